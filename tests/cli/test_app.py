import errno
import json
import os
import signal
import subprocess
import sys

import pytest

from spacy_hiercoref.cli import convert
from spacy_hiercoref.cli.app import run

PROGRAM = [sys.executable, "-m", "spacy_hiercoref"]
RECORD = json.dumps({"id": "a", "text": "Zoë ran. " * 100, "clusters": []}) + "\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"]])
def test_help_lists_the_commands(capsys, arguments):
    assert run(arguments) == 0
    assert {"convert", "score"} <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize("arguments", [["unknown"], ["score", "a"], ["score", "a", "b", "--match", "x"], ["--x"]])
def test_a_usage_error_is_one_line(capsys, arguments):
    assert run(arguments) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("error: ") and "--help" in line


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (OSError(errno.ENOSPC, "No space left on device", "out"), 1, "error: out: No space left on device\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_how_a_command_ends(capsys, monkeypatch, failure, status, message):
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr(convert, "iter_corpus", fail)
    assert run(["convert", "a.jsonl", "b.jsonl"]) == status
    assert capsys.readouterr().err == message


@posix
def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "in.jsonl").write_text(RECORD * 1000)
    command = [*PROGRAM, "convert", tmp_path / "in.jsonl", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["id"] == "a"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_termination_leaves_the_previous_output(tmp_path, name, status):
    (tmp_path / "out.jsonl").write_text("previous")
    command = [*PROGRAM, "convert", "-", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write((RECORD * 1000).encode())  # more than a pipe holds, so writing has begun when it returns
        process.stdin.flush()
        process.send_signal(getattr(signal, name))
        assert (process.stderr.read(), process.wait()) == (b"", status)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.jsonl", "previous")]


def test_control_characters_in_a_name_are_escaped(capsys):
    assert run(["convert", "a\x1b[2J\rb\u202e.jsonl", "-"]) == 1
    assert capsys.readouterr().err.startswith(r"error: a\x1b[2J\rb\u202e.jsonl: ")
