import json
from pathlib import Path

import pytest

from spacy_hiercoref.experiments.command import main
from spacy_hiercoref.experiments.page import BEGIN, END

ROOT = Path(__file__).parents[2]


def run(folder, *options):
    paths = ["--corpus", folder, "--output", folder / "out", "--configs", ROOT / "configs"]
    return main([str(argument) for argument in (*paths, *options)])


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    """A whole run on the stories of the training tests. There are no test files for it to read."""
    folder = tmp_path_factory.mktemp("corpus")
    for split in ("train", "dev"):
        lines = (ROOT / f"tests/training/data/{split}.jsonl").read_text("utf-8").splitlines()
        (folder / f"ontogum-{split}.jsonl").write_text("\n".join(lines))
        stories = list(map(json.loads, lines))
        for story in stories:
            story["entity_types"] = [[*span, "person"] for span in story["clusters"][0]]
        for scheme in ("gum", "litbank"):
            (folder / f"{scheme}-{split}.jsonl").write_text("\n".join(map(json.dumps, stories)))
    (folder / "page.md").write_text(f"Method\n{BEGIN}\n{END}\n")
    assert run(folder, "--report-on", "dev", "--documents", 3, "--page", folder / "page.md") == 0
    return folder


@pytest.fixture(scope="module")
def results(done):
    return json.loads((done / "out/results.json").read_text("utf-8"))


def column(results, section, table, name):
    [tables] = [one["tables"] for one in results["sections"] if one["title"] == section]
    [rows] = [one["rows"] for one in tables if one["title"].startswith(table)]
    return [row.get(name) for row in rows]


def test_the_page_gets_the_results_without_their_details(done, results):
    markdown = (done / "out/results.md").read_text("utf-8").split("\n\n", 1)[1]
    page = (done / "page.md").read_text("utf-8")
    assert set(page.splitlines()) - set(markdown.splitlines()) == {"Method", BEGIN, END}
    assert "### Table 4" in page and "### Table 2: Bell tree" in markdown and "### Table 2" not in page
    assert "The scores are optimistic" in markdown
    assert results["documents"] == {"train": 3, "dev": 2, "test": 2}
    assert all(section["claims"] for section in results["sections"])


@pytest.mark.parametrize("mentions", ["gold", "detected"])
def test_lassalle_and_deniss_tables(results, mentions):
    section = f"Lassalle and Denis, {mentions} mentions"
    leaves = dict(zip(*(column(results, section, "Table 1", name) for name in ("System", "Leaves")), strict=True))
    assert 1 == leaves["SINGLE"] < leaves["RIGHT-TYPE"] < leaves["GRAMTYPE"] < leaves["Product, uncut"]
    assert leaves["Product, cut"] < leaves["Product, uncut"]
    for decoder in ("Closest-first", "Best-first", "Aggressive-merge", "BestCut", "Bell tree"):
        systems = column(results, section, f"Table 2: {decoder}", "System")
        assert {"SINGLE", "RIGHT-TYPE", "GRAMTYPE", "BEST HIERARCHY"} <= set(systems)
        assert ("SOON" in systems, "NGCARDIE" in systems) == (decoder == "Closest-first", decoder == "Best-first")
    assert min(column(results, section, "Table 2: Best-first", "Mean")) > 0


def test_bestcuts_tables_the_typer_and_the_training_time(results):
    paper = "Nicolae and Nicolae"
    assert column(results, paper, "Table 4", "Mentions") == ["key"] * 3 + ["detected"] * 3 + ["no types"] * 3
    assert column(results, paper, "Table 5", "ECM-F")[-1] == column(results, paper, "Table 4", "ECM-F")[0] > 0
    assert all(score["value"] > 0 for score in column(results, "The mention typer", "Entity types", "F")[::2])
    assert column(results, "Training time", "A hierarchy", "Work") == ["Pair features and learning", "Learning alone"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "ontogum-train.jsonl: no such file"),
        (["--configs", ROOT / "docs"], "the papers' configs are not here"),
        (["--page", ROOT / "pyproject.toml"], "the page needs the line"),
    ],
)
def test_a_mistake_is_one_line_and_writes_no_results(tmp_path, capsys, options, message):
    assert run(tmp_path, *options) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert not list(tmp_path.glob("out/*"))
