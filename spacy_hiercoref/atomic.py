"""Output that appears whole or not at all, so that an interruption or a full disk never damages what was there."""

import errno
import os
import shutil
import signal
import stat
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import HierCorefError


def unwind_on_signals() -> None:
    """For a program's `main`: when it is killed or its terminal closes, remove temporary files as Ctrl-C does."""
    for name in ("SIGTERM", "SIGHUP"):
        # Windows has no SIGHUP, and `nohup` ignores it on purpose.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


@contextmanager
def atomic_file(path: str | Path) -> Iterator[Path]:
    """Yield an empty temporary file, which replaces `path` if the block succeeds. Close it inside the block."""
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if os.path.exists(path) and not os.path.isfile(path):
        yield Path(path)  # a pipe or a device can be written to, but must not be replaced
        return
    if (descriptor := _descriptor_behind(path)) is not None:
        # The shell opened this file, perhaps to append to it, so it is neither replaced nor opened again.
        with tempfile.TemporaryDirectory() as folder, open(descriptor, "wb", closefd=False) as stream:
            (temporary := Path(folder, "output")).touch()
            yield temporary
            with open(temporary, "rb") as written:
                shutil.copyfileobj(written, stream)
        return
    with _sibling(path) as (target, temporary):
        temporary.touch(0o600 if target.exists() else 0o666)
        yield temporary
        _flush(temporary)
        if target.exists():
            _copy_access(target, temporary)
        os.replace(temporary, target)


@contextmanager
def atomic_directory(path: str | Path, *, marker: str | None = None) -> Iterator[Path]:
    """Yield an empty temporary folder, which replaces `path` if the block succeeds. Files of other names are kept.

    With `marker`, a folder that has content but no file of that name is refused: it is not earlier output.
    """
    _check_replaceable(path, marker)
    with _sibling(path) as (target, temporary):
        temporary.mkdir(0o700 if target.exists() else 0o777)
        yield temporary
        for file in temporary.rglob("*"):
            if file.is_file():
                _flush(file)
        # No portable call swaps two folders, so the old one steps aside until the new one is in place.
        previous = temporary.with_suffix(".old")
        try:
            if target.exists():
                _copy_access(target, temporary)
                os.replace(target, previous)
            os.replace(temporary, target)
        finally:
            if previous.exists() and not target.exists():
                os.replace(previous, target)
            elif previous.exists():
                _move_others(previous, target)
                shutil.rmtree(previous, ignore_errors=True)


def _descriptor_behind(path: str | Path) -> int | None:
    """Of /dev/stdout, /dev/fd/3, or a link to such a name."""
    step = Path(path)
    if os.path.isfile(step):  # so the links have an end
        while os.path.realpath(step.parent) != os.path.realpath("/dev/fd"):
            if not step.is_symlink():
                return None
            step = step.parent / os.readlink(step)
        return int(step.name)
    return None


def _copy_access(old: Path, new: Path) -> None:
    """Until now only its owner could read the new one. The old one's rights for a group go to no other group."""
    status = old.stat()
    if new.stat().st_gid != status.st_gid:
        with suppress(PermissionError):
            os.chown(new, -1, status.st_gid)
    new.chmod(stat.S_IMODE(status.st_mode) & ~(0 if new.stat().st_gid == status.st_gid else stat.S_IRWXG))


def _move_others(old: Path, new: Path) -> None:
    for entry in list(old.iterdir()):
        if not os.path.lexists(new / entry.name):
            os.replace(entry, new / entry.name)
        elif entry.is_dir() and not entry.is_symlink():
            _move_others(entry, new / entry.name)


def _check_replaceable(path: str | Path, marker: str | None) -> None:
    target = Path(os.path.realpath(path))
    if not target.exists():
        return
    if not target.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(path))
    if Path.cwd().is_relative_to(target):
        raise HierCorefError(f"{path}: will not replace the working directory; name a new folder")
    if marker and any(target.iterdir()) and not (target / marker).exists():
        raise HierCorefError(f"{path}: will not replace a folder that has other files in it; name a new folder")


@contextmanager
def _sibling(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """The real path behind any link, and a hidden name beside it that is cleared away afterwards."""
    target = Path(os.path.realpath(path))
    # A rename is atomic only within one file system.
    temporary = target.with_name(f".{target.name[:40]}.{uuid.uuid4().hex[:12]}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield target, temporary
    except OSError as error:
        # Name the file that the user asked for. A failed write names none.
        if error.errno and (error.filename is None or temporary.name in str(error.filename)):
            error.filename = str(path)
        raise
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
        with suppress(OSError):
            temporary.unlink()


def _flush(file: Path) -> None:
    """Some file systems report a full disk only now."""
    with open(file, "rb+" if os.name == "nt" else "rb") as stream:
        os.fsync(stream.fileno())
