"""Finds the files in a folder, and keeps a command from writing over its input or reading its own output."""

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

from ..errors import CorpusError, HierCorefError
from .decoding import name_of
from .problems import OnError, report


def files_in(folder: str | Path, on_error: OnError = None) -> list[Path]:
    """The files of a folder and its subfolders, less hidden ones, in name order.

    Links are followed, but no folder is entered twice. A broken link is listed, so that reading it reports it.
    """

    def unreadable(error: OSError) -> None:
        report(CorpusError(f"{error.filename}: {error.strerror}"), on_error)

    found: list[Path] = []
    entered = set()
    for root, folders, names in os.walk(folder, onerror=unreadable, followlinks=True):
        if (real := os.path.realpath(root)) in entered:
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(root, name) for name in names if not name.startswith(".")]
    return sorted(file for file in found if os.path.isfile(file) or not os.path.exists(file))


def check_output(output: str | Path, given: Iterable[str | Path | None]) -> None:
    """Refuse an output that is one of the given files, or a file of a given folder such as a model's.

    "-" stands for the file behind standard output or input. For a folder of texts, use `without_output`.
    """
    if (written := _identity(output, "stdout")) is None:
        return
    for path in filter(None, given):
        is_folder = str(path) != "-" and os.path.isdir(path)
        for file in files_in(path, lambda _: None) if is_folder else [path]:
            if _identity(file, "stdin") == written:
                raise HierCorefError(f"{name_of(file)}: is both input and output; write to another file")


def without_output(files: Iterable[Path], output: str | Path, *, is_read: bool = True) -> list[Path]:
    """A folder's files, less the output. That is refused if it would be read, unless the shell has just emptied it."""
    written = _identity(output, "stdout")
    kept = []
    for file in files:
        if written is None or _identity(file, "stdin") != written:
            kept.append(file)
        elif is_read and file.stat().st_size:
            advice = "write outside the input folder, or delete this file if it is earlier output"
            raise HierCorefError(f"{file}: is both input and output; {advice}")
    return kept


def is_inside(path: str | Path, folder: str | Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def check_cache(cache: Path | None, corpora: Iterable[str]) -> None:
    """Refuse a folder of parses that the next run would read as part of a corpus."""
    for corpus in corpora:
        if cache and is_inside(cache, corpus):
            steps = Path(os.path.realpath(cache)).relative_to(os.path.realpath(corpus)).parts
            if not any(step.startswith(".") for step in steps):
                raise HierCorefError(f"{cache}: the cache is inside the corpus {corpus}; keep it elsewhere")


def _identity(path: str | Path, standard_stream: str) -> tuple[int, int] | None:
    """The same for every spelling of a file's path and every link to it. None if there is no such file."""
    try:
        # As in `atomic_file`, "missing/../a.txt" is "a.txt".
        status = os.stat(getattr(sys, standard_stream).fileno() if str(path) == "-" else os.path.realpath(path))
    except (OSError, ValueError, AttributeError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
