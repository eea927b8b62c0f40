import json
import shutil
from pathlib import Path

import pytest
import spacy

from spacy_hiercoref.cli.app import run
from spacy_hiercoref.model.storage import load
from spacy_hiercoref.training.settings import load_settings

DATA = Path(__file__).parents[1] / "training/data"
WEIGHTS = "hier_coref/weights.zip"
TRAIN = ["train", "train.jsonl", "dev.jsonl", "--output", "model"]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def fails(capsys, *arguments):
    """The error's line. Nothing may be left behind."""
    before = sorted(Path().rglob("*"))
    assert run(arguments) == 1
    out, err = capsys.readouterr()
    [line] = err.splitlines()
    assert (out, sorted(Path().rglob("*"))) == ("", before)
    return line


def test_the_pipeline_loads_scores_as_reported_and_is_reproducible(capsys):
    assert run([*TRAIN, "--start-from", "shipped", "--seed", "3", "--cache", "parses"]) == 0
    out, err = capsys.readouterr()
    assert err == ""
    assert "anti[doping]" in out and "all pairs" in out

    nlp = spacy.load("model")
    assert nlp.meta["name"] != "core_web_sm"
    assert nlp.meta["requirements"][-1].startswith("spacy-hiercoref>=")
    assert [span.text for span in nlp("Lena Fox arrived late. She apologised.")._.coref_clusters[0]] == [
        "Lena Fox",
        "She",
    ]
    assert run(["evaluate", "dev.jsonl", "--model", "model"]) == 0
    assert capsys.readouterr().out.split("\n\n")[0] in out

    # From the recorded settings and the cached parses.
    again = ["train", "--config", "model/training.cfg", "--start-from", "shipped", "--cache", "parses", "-o", "again"]
    assert run(again) == 0
    assert Path("again", WEIGHTS).read_bytes() == Path("model", WEIGHTS).read_bytes()

    # A trained pipeline serves as host and as starting point, and is replaced.
    Path("model/NOTES").write_text("mine")
    assert run([*TRAIN, "--model", "model", "--start-from", "model"]) == 0
    assert Path("model/NOTES").read_text() == "mine"
    assert spacy.load("model").pipe_names == nlp.pipe_names
    assert Path("again", WEIGHTS).read_bytes() != Path("model", WEIGHTS).read_bytes()


def test_one_document_in_another_format(capsys):
    Path("one.jsonl").write_text(Path("train.jsonl").read_text().splitlines()[0])
    assert run(["convert", "one.jsonl", "one.conll"]) == 0
    assert run(["train", "one.conll", "one.conll", "--output", "model"]) == 0
    assert "1 of 1 dev documents are trained on too" in capsys.readouterr().err
    assert load("model").about["documents"] == {"train": 1}


def test_a_config_with_its_own_corpus_feature_and_overrides():
    Path("mine.py").write_text(
        "import spacy\nfrom spacy_hiercoref import Feature\n"
        "spacy.registry.misc('tests_adjacent', func=lambda: Feature(lambda pairs: pairs['right'] - pairs['left'] == 1))"
    )
    Path("mine.cfg").write_text(
        '[pairs]\nmore_templates = ["tests_adjacent"]\n[corpora]\n[corpora.extra]\npath = "train.jsonl"'
    )
    changes = ["--set", "decoding.decoder=best_first", "--set", "pairs.window=5"]
    assert run([*TRAIN, "--config", "mine.cfg", "--code", "mine.py", *changes]) == 0
    component = spacy.load("model").get_pipe("hier_coref")
    linker = component.resolver.linker()
    assert (component.decoder, linker.window, linker.scorer.templates.names[-1]) == ("best_first", 5, "tests_adjacent")
    assert list(load_settings("model/training.cfg").corpora) == ["train", "extra"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "-o", "model"], "nothing to train on"),
        (["train", "train.jsonl", "-o", "model"], "give DEV"),
        (["train", "missing.jsonl", "dev.jsonl", "-o", "model"], "missing.jsonl"),
        (["train", "train.jsonl", "plain.jsonl", "-o", "model"], "plain.jsonl: no document has two mentions"),
        (["train", "train.jsonl", "dev.jsonl", "-o", "."], "inside ."),
        ([*TRAIN, "--cache", "model/parses"], "inside model"),
        (["train", ".", "dev.jsonl", "-o", "model", "--cache", "parses"], "the cache is inside the corpus"),
        (["evaluate", ".", "--cache", "parses"], "the cache is inside the corpus"),
        ([*TRAIN, "--set", "epochs"], "SECTION.NAME=VALUE"),
        ([*TRAIN, "--set", "pairs.epoch=2"], "pairs.epoch: no such setting"),
        ([*TRAIN, "--config", "missing.cfg"], "missing.cfg"),
        ([*TRAIN, "--code", "plain.jsonl"], "importing it failed"),
        ([*TRAIN, "--start-from", "missing"], "no weights.zip there"),
    ],
)
def test_bad_input_is_one_line(capsys, arguments, message):
    Path("plain.jsonl").write_text(json.dumps({"id": "a", "text": "It rained.", "clusters": [[[0, 2]]]}))
    assert message in fails(capsys, *arguments)


@pytest.mark.parametrize("output", ["notes", "notes/mine.txt", "notes/mine.txt/model"])
def test_the_output_is_checked_before_the_host_is_loaded(capsys, output):
    Path("notes").mkdir()
    Path("notes/mine.txt").write_text("keep")
    assert "error: notes" in fails(capsys, *TRAIN[:-1], output, "--model", "no_such_pipeline").replace(
        f"{Path.cwd()}/", ""
    )


def test_an_interrupted_run_leaves_the_earlier_model(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    Path("model/hier_coref").mkdir(parents=True)
    Path("model", WEIGHTS).write_text("earlier")
    before = sorted(Path().rglob("*"))
    monkeypatch.setattr("spacy_hiercoref.training.fit.fit", interrupt)
    assert run(TRAIN) == 130
    assert (Path("model", WEIGHTS).read_text(), sorted(Path().rglob("*"))) == ("earlier", before)
