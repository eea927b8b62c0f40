import errno
import os

import pytest

from spacy_hiercoref.atomic import atomic_directory, atomic_file
from spacy_hiercoref.errors import HierCorefError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")
failures = pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_text() for p in folder.rglob("*")}


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "weights").write_text("old")
    return tmp_path / "model"


def test_a_file_appears_only_at_the_end(tmp_path):
    with atomic_file(tmp_path / "new" / "out") as temporary:
        temporary.write_text("new")
        assert not (tmp_path / "new" / "out").exists()
    assert contents(tmp_path) == {"new": False, "new/out": "new"}


def test_a_folder_is_replaced_and_keeps_what_the_user_added(tmp_path, model):
    (model / "vocab").mkdir()
    added = {"model/LICENSE": "mine", "model/.notes": "mine", "model/vocab/extra": "mine"}
    for name, text in added.items():
        (tmp_path / name).write_text(text)
    with atomic_directory(model, marker="weights") as temporary:
        (temporary / "vocab").mkdir()
        (temporary / "weights").write_text("new")
    assert contents(tmp_path) == {"model": False, "model/weights": "new", "model/vocab": False, **added}


@failures
def test_a_failure_keeps_the_previous_version(tmp_path, model, failure):
    with pytest.raises(type(failure)), atomic_file(model / "weights") as temporary:
        temporary.write_text("half")
        raise failure
    with pytest.raises(type(failure)), atomic_directory(model) as temporary:
        (temporary / "weights").write_text("half")
        raise failure
    assert contents(tmp_path) == {"model": False, "model/weights": "old"}


@failures
def test_a_failure_between_the_two_renames_is_undone(tmp_path, model, monkeypatch, failure):
    replace = os.replace

    def failing(source, target):
        if source.suffix == ".tmp":
            raise failure
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises(type(failure)), atomic_directory(model) as temporary:
        (temporary / "weights").write_text("new")
    assert contents(tmp_path) == {"model": False, "model/weights": "old"}


def test_a_full_disk_names_the_output(tmp_path):
    with pytest.raises(OSError) as caught, atomic_file(tmp_path / "out"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert caught.value.filename == str(tmp_path / "out")


def test_folders_that_are_not_earlier_output_are_refused(model, monkeypatch):
    with pytest.raises(HierCorefError, match="other files"), atomic_directory(model, marker="meta.json"):
        pass
    monkeypatch.chdir(model)
    with pytest.raises(HierCorefError, match="working directory"), atomic_directory(".."):
        pass


def test_a_file_and_a_folder_do_not_replace_each_other(model):
    with pytest.raises(IsADirectoryError), atomic_file(model):
        pass
    with pytest.raises(NotADirectoryError), atomic_directory(model / "weights"):
        pass


@posix
def test_links_modes_and_pipes_survive(tmp_path, model):
    (model / "weights").chmod(0o600)
    (tmp_path / "link").symlink_to(model / "weights")
    with atomic_file(tmp_path / "link") as temporary:
        temporary.write_text("new")
    assert (model / "weights").read_text() == "new"
    assert (model / "weights").stat().st_mode & 0o777 == 0o600
    os.mkfifo(tmp_path / "pipe")
    with atomic_file(tmp_path / "pipe") as temporary:
        assert temporary.is_fifo()


@posix
def test_a_private_output_is_private_while_it_is_written(model):
    (model / "weights").chmod(0o640)
    with atomic_file(model / "weights") as file, atomic_directory(model.with_name("new")) as new:
        assert file.stat().st_mode & 0o077 == 0 and new.stat().st_mode == model.stat().st_mode
    assert (model / "weights").stat().st_mode & 0o777 == 0o640
    with atomic_directory(model) as folder:
        assert folder.stat().st_mode & 0o077 == 0


@posix
@pytest.mark.parametrize("mode", ["ab", "wb"])
def test_a_file_that_the_shell_opened_is_added_to(tmp_path, mode):
    with open(tmp_path / "log", mode, buffering=0) as log:
        log.write(b"before ")
        (tmp_path / "stdout").symlink_to(f"/dev/fd/{log.fileno()}")
        for path in (tmp_path / "stdout", f"/dev/fd/{log.fileno()}"):
            with atomic_file(path) as temporary:
                temporary.write_text("new ")
        log.write(b"after")
    assert (tmp_path / "log").read_text() == "before new new after"
