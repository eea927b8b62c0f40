import runpy
from pathlib import Path

import pytest

from spacy_hiercoref.corpora.gap import GapRow
from spacy_hiercoref.evaluation.gap import score_gap

SCRIPTS = Path(__file__).parents[2] / "scripts"
judge_replacements = runpy.run_path(str(SCRIPTS / "replacements.py"))["judge_replacements"]
expected_calibration_error = runpy.run_path(str(SCRIPTS / "reliability.py"))["expected_calibration_error"]


def test_calibration_error_weighs_bins_by_their_size():
    assert expected_calibration_error([(1.0, True), (1.0, True), (0.4, True)]) == pytest.approx(0.6 / 3)
    assert expected_calibration_error([(0.5, True), (0.5, False)]) == 0


@pytest.mark.parametrize(
    ("response", "precision", "recall"),
    [
        ("Ida Moss met [the poet Eva]1. [She]1 smiled.", 1, 1),
        ("[Ida Moss]1 met [the poet Eva]1. [She]1 smiled.", 0.5, 1),
        ("Ida [Moss]1 met the poet Eva. [She]1 smiled.", 0, 0),
        ("[Ida Moss]1 met the poet [Eva]1. She smiled.", 0, 0),
    ],
)
def test_gap_links_a_name_that_holds_a_mentions_head(result_of, response, precision, recall):
    result = result_of("Ida Moss met the poet Eva. She smiled.", response)
    row = GapRow("a", result.doc.text, (27, 30), (0, 8), (22, 25), False, True)
    scores = score_gap([row], [result])
    assert (scores["overall"]["precision"], scores["overall"]["recall"]) == (precision, recall)
    assert scores["feminine"] == scores["overall"]


def test_gap_does_not_link_a_name_that_only_owns_the_mention(result_of):
    result = result_of("Ida's aunt met Eva. She smiled.", "[Ida's aunt]1 met Eva. [She]1 smiled.")
    row = GapRow("a", result.doc.text, (20, 23), (0, 3), (15, 18), True, False)
    assert score_gap([row], [result])["overall"]["recall"] == 0


def test_a_replacement_is_right_only_with_a_word_of_the_keys_cluster(result_of):
    result = result_of(
        "[Ida]1 met [Eva]2. [She]1 smiled. Then [she]2 waved. Later [she]2 left. [They]3 say that [they]3 care.",
        "[Ida]1 met Eva. [She]1 smiled. Then [she]1 waved. Later she left. [They]3 say that [they]3 care.",
    )
    found = judge_replacements([result], 0)
    assert (found.precision, found.recall) == pytest.approx((1 / 2, 1 / 3))


def test_of_the_pronouns_that_the_key_leaves_out_only_it_and_they_are_judged(result_of):
    result = result_of(
        "Ida bought a lamp. She smiled, and it broke.", "[Ida]1 bought [a lamp]2. [She]1 smiled, and [it]2 broke."
    )
    assert [is_right for _, is_right in judge_replacements([result], 0).judged] == [False]
