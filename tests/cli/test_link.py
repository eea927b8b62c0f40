import base64
import csv
import io
import json
import sys
from pathlib import Path

import pytest

from spacy_hiercoref import resolve_text
from spacy_hiercoref.cli import link_job
from spacy_hiercoref.cli.app import run
from spacy_hiercoref.collection.collection import Collection
from spacy_hiercoref.texts import parsing, workers

TEXTS = {
    "a": "Astrid Halvorsen joined Microsoft in May. She runs its sales.",
    "b": "Microsoft said that Astrid Halvorsen had doubled sales.",
    "c": "Peter Lund flew to Lisbon.",
}


def save(name, texts):
    Path(name).write_text("".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in texts))
    return name


@pytest.fixture(autouse=True)
def in_a_scratch_folder(monkeypatch, tmp_path, nlp):
    monkeypatch.setattr(workers, "_load", lambda model, settings: nlp)
    monkeypatch.setattr(link_job, "load_host", lambda model: nlp)
    monkeypatch.chdir(tmp_path)
    save("in.jsonl", TEXTS.items())


@pytest.fixture
def link(capsys):
    def call(*arguments, status=0):
        actual = run(["link", *arguments])
        out, err = capsys.readouterr()
        assert actual == status, err
        return out, err

    return call


def stored():
    with Collection("news.db", create=False) as collection:
        return dict(collection.documents)


def test_files_go_into_a_store_that_is_exported_later(link):
    table, err = link("in.jsonl", "--store", "news.db")
    assert ["Astrid", "Halvorsen", "PERSON", "Astrid", "Halvorsen", "3", "2"] in [
        line.split()[1:] for line in table.splitlines()
    ]
    assert "texts added: 3" in err and stored() == TEXTS
    assert link("--store", "news.db", "-o", "out.csv") == ("", "")
    rows = csv.DictReader(io.StringIO(Path("out.csv").read_text()))
    assert {row["name"]: row["documents"] for row in rows}.items() >= {"Microsoft": "2", "Lisbon": "1"}.items()
    for name, start in {"out.graphml": "<?xml", "out.html": "<!DOCTYPE", "out.jsonl": '{"id"'}.items():
        link("--store", "news.db", "-o", name)
        assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_an_interrupted_run_carries_on(link, monkeypatch):
    whole, _ = link("in.jsonl", "--format", "jsonl")
    packed, pack = [], link_job._pack

    def interrupted(record, number, result):
        packed.append(record.id)
        if packed == ["a", "b"]:
            raise KeyboardInterrupt
        return pack(record, number, result)

    monkeypatch.setattr(parsing, "TEXTS_PER_BATCH", 1)
    monkeypatch.setattr(link_job, "_pack", interrupted)
    link("in.jsonl", "--store", "news.db", status=130)
    assert list(stored()) == ["a"]
    out, err = link("in.jsonl", "--store", "news.db", "--format", "jsonl")
    assert packed == ["a", "b", "b", "c"] and out == whole and "there already: 1" in err
    assert "texts added: 3" in link("in.jsonl", "--store", "news.db", "--again")[1]


def test_a_file_is_known_again_by_its_path(link):
    Path("a.md").write_text(f"# News\n\n{TEXTS['a']}")
    Path("b.eml").write_text(f"From: Bo Dahl <bo@example.org>\n\n{TEXTS['b']}")
    link("a.md", "b.eml", "--store", "news.db")
    assert "texts added: 0; there already: 2" in link("./a.md", "b.eml", "--store", "news.db")[1]


def test_no_text_takes_the_place_of_another_unnoticed(link, monkeypatch):
    other = save("other.jsonl", [("a", "Bo Dahl left."), ("b", TEXTS["b"])])
    _, err = link("in.jsonl", other, "--store", "news.db", status=1)
    assert "other.jsonl:1: in.jsonl:1 has the id 'a' too" in err and stored() == TEXTS
    assert "replaced by another text with the same id: 1" in link(other, "--store", "news.db")[1]
    assert "texts added: 5" in link("in.jsonl", other, "--id-field", "")[1]
    for text in ("Ines Moe sang.", "Omar Reyes bowed."):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        link("-", "--store", "news.db")
    assert len(stored()) == 5


def test_results_from_elsewhere_are_not_parsed_again(link, nlp, monkeypatch):
    expected, _ = link("in.jsonl", "--format", "jsonl")
    assert run(["resolve", "in.jsonl", "-o", "docs.spacy"]) == 0
    packed = {id: base64.b64encode(Collection.pack(resolve_text(nlp, text))).decode() for id, text in TEXTS.items()}
    save("packed.json", [*packed.items(), ("d", "bm8=")])
    monkeypatch.setattr(workers, "_load", None)
    assert link("docs.spacy", "--format", "jsonl")[0] == expected
    out, err = link("packed.json", "--packed-field", "text", "--format", "jsonl", status=1)
    assert out == expected and "packed.json:4: not a result" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in.jsonl", "--store", "kept.csv"], "not a collection"),
        (["in.jsonl", "--store", "kept.csv", "-o", "./kept.csv"], "both the store and the output"),
        (["kept.csv", "-o", "kept.csv"], "both input and output"),
        (["missing.txt", "-o", "kept.csv"], "No such file"),
        (["--store", "missing.db", "-o", "kept.csv"], "no such file"),
        (["in.jsonl", "--store", "news.db", "-o", "out.xlsx"], "cannot write"),
    ],
)
def test_a_refusal_changes_no_file(link, arguments, cause):
    Path("kept.csv").write_text("text\n" + "Mine.\n" * 50)
    assert cause in link(*arguments, status=1)[1]
    assert Path("kept.csv").read_text() == "text\n" + "Mine.\n" * 50 and len(list(Path().iterdir())) == 2


def test_progress_shows_on_a_terminal(link, monkeypatch):
    Path("a.txt").write_text(TEXTS["a"])
    assert "Linking" not in link("a.txt")[1]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Linking:   0%" in link("a.txt")[1]
