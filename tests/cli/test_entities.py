import csv
import json

import pytest

from spacy_hiercoref.cli.app import run
from spacy_hiercoref.texts import workers

PAGE = '<p>Peter Lund flew to Lisbon.</p><p>"I am late," said Lund. He ran <code>Make</code>.</p>'
PETER = {"id": "a.html", "name": "Peter Lund", "type": "PERSON", "aliases": ["Peter Lund", "Lund"]}


@pytest.fixture
def entities(monkeypatch, tmp_path, capsys, nlp):
    def load(model, settings):
        monkeypatch.setattr(nlp.get_pipe("hier_coref"), "singletons", settings["singletons"])
        return nlp

    def call(*arguments):
        assert run(["entities", *arguments]) == 0
        return capsys.readouterr().out

    monkeypatch.setattr(workers, "_load", load)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.html").write_text(PAGE)
    (tmp_path / "b.csv").write_text("ID,text\n=7\x1b,It rained.\n=8,Anna Berg sang.\n")
    return call


def test_json_lines(entities):
    peter, lisbon = map(json.loads, entities("a.html", "--format", "jsonl").splitlines())
    assert peter == PETER | {"mentions": 4, "quotations": 1}
    assert (lisbon["name"], lisbon["mentions"], lisbon["quotations"]) == ("Lisbon", 1, 0)
    assert len(entities("a.html", "--format", "jsonl", "--no-singletons").splitlines()) == 1


def test_dates_lists_and_repeats_are_left_out(entities, tmp_path):
    (tmp_path / "c.txt").write_text("On Monday, Anna Berg and Paul Reyes met a clerk, Omar Haddad, at Ernst & Young.")
    names = [json.loads(line)["name"] for line in entities("c.txt", "--format", "jsonl").splitlines()]
    assert sorted(names) == ["Anna Berg", "Ernst & Young", "Omar Haddad", "Paul Reyes"]


def test_a_table_for_each_text(entities):
    lines = [" ".join(line.split()) for line in entities("a.html", "b.csv").splitlines()]
    assert lines[:2] == ["a.html", "Name Type Aliases Mentions Quotations"]
    assert "Peter Lund PERSON Peter Lund; Lund 4 1" in lines and r"=7\x1b: no named entities" in lines


def test_csv(entities):
    entities("b.csv", "-o", "out.csv")
    with open("out.csv", newline="") as stream:
        assert list(csv.reader(stream)) == [
            ["id", "name", "type", "aliases", "mentions", "quotations"],
            ["'=8", "Anna Berg", "PERSON", "Anna Berg", "1", "0"],
        ]
