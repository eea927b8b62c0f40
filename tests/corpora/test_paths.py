import os
import sys
from pathlib import Path

import pytest

from spacy_hiercoref.corpora.paths import check_output, files_in, without_output
from spacy_hiercoref.errors import HierCorefError


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in/a.txt", "in/.hidden/b.txt", "elsewhere/c.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("words")


def test_linked_folders_are_read_once():
    os.symlink("../elsewhere", "in/linked")
    os.symlink("../elsewhere", "in/twice")
    os.symlink("../in", "elsewhere/back")
    os.symlink("nowhere", "in/broken.txt")
    assert files_in("in") == [Path("in/a.txt"), Path("in/broken.txt"), Path("in/linked/c.txt")]


@pytest.mark.parametrize("output", ["in/a.txt", "./in//a.txt", "missing/../in/a.txt", "soft", "hard", "door/a.txt"])
def test_no_spelling_of_an_input_is_written_over(output):
    os.symlink("in/a.txt", "soft")
    os.link("in/a.txt", "hard")
    os.symlink("in", "door")
    for given in ("in/a.txt", "in"):
        with pytest.raises(HierCorefError, match=r"a\.txt: is both input and output"):
            check_output(output, [None, "elsewhere", given])
    with pytest.raises(HierCorefError, match="is both input and output"):
        without_output(files_in("in"), output)
    assert without_output(files_in("in"), output, is_read=False) == []


def test_the_standard_streams_may_be_files(monkeypatch):
    with open("in/a.txt") as source, open("in/new.txt", "w") as target:
        monkeypatch.setattr(sys, "stdin", source)
        monkeypatch.setattr(sys, "stdout", target)
        with pytest.raises(HierCorefError, match="<stdin>: is both"):
            check_output("in/a.txt", ["-"])
        assert without_output(files_in("in"), "-") == [Path("in/a.txt")]
