import json
from pathlib import Path

import pytest

from spacy_hiercoref.cli.app import run

GOOD = {"id": "a", "text": "Bo's dog barked. It ran.", "clusters": [[[0, 8], [17, 19]], [[0, 2]]]}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_through_every_format(capsys):
    Path("in.jsonl").write_text(json.dumps(GOOD))
    for source, target in [("in.jsonl", "a.conll"), ("a.conll", "a.spacy"), ("a.spacy", "a.conllu"), ("a.conllu", "-")]:
        assert run(["convert", source, target]) == 0
    out, err = capsys.readouterr()
    record = json.loads(out)
    assert (record["id"], record["text"], record["clusters"], err) == ("a", GOOD["text"], sorted(GOOD["clusters"]), "")


def test_a_bad_record_is_reported_and_the_others_are_written(capsys):
    records = [GOOD, GOOD | {"clusters": [[[0, 99]]]}, GOOD | {"id": "c"}]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert run(["convert", "in.jsonl", "out.txt", "--format", "jsonl"]) == 1
    assert [json.loads(line)["id"] for line in Path("out.txt").read_text().splitlines()] == ["a", "c"]
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("error: in.jsonl:2: [0, 99]")


@pytest.mark.parametrize("content", [b"", b"{broken", bytes(range(256)), b'{\n "id": 1\n}'], ids=range(4))
def test_nothing_readable_leaves_the_previous_output(capsys, content):
    Path("in.jsonl").write_bytes(content)
    Path("out.conll").write_text("previous")
    assert run(["convert", "in.jsonl", "out.conll"]) == 1
    assert Path("out.conll").read_text() == "previous"
    lines = capsys.readouterr().err.splitlines()
    assert lines and all(line.startswith("error: in.jsonl") for line in lines)


def test_an_unknown_suffix_is_refused(capsys):
    assert run(["convert", "in.jsonl", "out.xml"]) == 1
    assert "out.xml: cannot tell which format" in capsys.readouterr().err


@pytest.mark.parametrize("source", ["corpus", "corpus/../corpus/in.jsonl"])
def test_the_input_is_never_written_over(capsys, source):
    Path("corpus").mkdir()
    Path("corpus/in.jsonl").write_text(content := json.dumps(GOOD) + "\n{broken")
    assert run(["convert", source, "corpus/in.jsonl"]) == 1
    assert Path("corpus/in.jsonl").read_text() == content
    assert "is both input and output" in capsys.readouterr().err


def test_a_second_run_does_not_read_the_output_of_the_first():
    Path("in.jsonl").write_text(json.dumps(GOOD))
    assert [run(["convert", ".", "all.jsonl"]) for _ in range(2)] == [0, 1]
    assert len(Path("all.jsonl").read_text().splitlines()) == 1
