import json
from pathlib import Path

import pytest

from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.experiments.claims import Check, Claim
from spacy_hiercoref.experiments.page import BEGIN, END, around_results, update_page
from spacy_hiercoref.experiments.report import Gain, Section, Table, to_json, to_markdown


@pytest.fixture
def sections(between):
    claims = [
        Claim("A wins", [Check("F1", between(1, 3))]),
        Claim("B wins", [Check("MUC", between(-1, 2)), Check("B3", between(-3, -1))]),
        Claim("C is good", [Check("F", between(70, 80), 77, is_gain=False)], in_paper=False),
    ]
    rows = [{"System": "A", "Leaves": 1, "F": 61.2345}, {"System": "B", "F": 60.0, "Gain": Gain(between(-3, 1))}]
    return [Section("Paper", claims, [Table("Table 1", "A note.", rows)])]


def test_the_verdicts_are_in_words_and_come_before_the_scores(sections):
    verdicts, scores = (part.splitlines() for part in to_markdown(sections, "Preface.").split("\n## Paper\n"))
    assert verdicts[0] == "Preface."
    assert "| Paper | 1 | 1 | 0 |" in verdicts
    assert verdicts[-3:] == [
        "| A wins | **holds** | ✓ F1 +2.0 [+1.0, +3.0] |",
        "| B wins | **does not hold** | ? MUC +0.5 [-1.0, +2.0]<br>✗ B3 -2.0 [-3.0, -1.0] |",
        "| *Not in the paper:* C is good | **not shown** | ? F 75.0 [70.0, 80.0] |",
    ]
    assert scores[-4:] == [
        "| System | Leaves | F | Gain |",
        "| --- | ---: | ---: | ---: |",
        "| A | 1 | 61.2 |  |",
        "| B |  | 60.0 | -1.0 [-3.0, +1.0] |",
    ]


def test_the_json_is_strict_and_has_the_intervals(sections):
    results = json.loads(json.dumps(to_json(sections, {"host": "sm"}), allow_nan=False))
    [section] = results["sections"]
    assert results["host"] == "sm"
    assert section["claims"][2] == {
        "claim": "C is good",
        "in_paper": False,
        "verdict": "not shown",
        "checks": [{"check": "F", "value": 75, "interval": [70, 80], "above": 77, "verdict": "not shown"}],
    }
    assert section["tables"][0]["rows"][1]["Gain"] == {"value": -1, "interval": [-3, 1]}


def test_only_the_generated_part_of_a_page_changes(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"Before ✓\n{BEGIN}\nstale\n{END}\nAfter\n", encoding="utf-8")
    for results in ("first\n", "second\n"):
        update_page(page, results)
        assert page.read_text(encoding="utf-8") == f"Before ✓\n{BEGIN}\n\n{results}\n{END}\nAfter\n"


@pytest.mark.parametrize("text", ["Text", BEGIN, END, f"{END}\n{BEGIN}"])
def test_a_page_without_both_markers_in_order_is_left_alone(tmp_path, text):
    page = tmp_path / "page.md"
    page.write_text(text)
    with pytest.raises(HierCorefError, match="the page needs the line"):
        update_page(page, "results")
    assert page.read_text() == text


def test_the_docs_page_has_its_method_outside_the_markers():
    before, _ = around_results(Path(__file__).parents[2] / "docs/experiments.md")
    assert "## Method" in before
