import numpy as np
import pytest

from spacy_hiercoref.columns.templates import Templates
from spacy_hiercoref.model.analysis import link_probabilities
from spacy_hiercoref.model.calibration import Calibration
from spacy_hiercoref.model.drafts import Penalties
from spacy_hiercoref.model.linear import Linear
from spacy_hiercoref.model.linker import make_graph
from spacy_hiercoref.model.links import Links
from spacy_hiercoref.model.selection import FURTHEST_BEHIND, LEAST_MARGIN, draft_links, select_links
from spacy_hiercoref.pairs.table import Pairs

TEXT = "[Helen Berg] met [Thomas Lund]. [The pilot] smiled. [She] waved. [He] left."
# Helen Berg, the pilot and she are one entity, and Thomas Lund and he another.
MARGINS = {(0, 1): -3, (0, 2): 3, (0, 3): 1, (1, 3): -2, (2, 3): 2, (1, 4): 3, (3, 4): -1}


def scored(mentions, margins):
    left, right = np.array(list(margins), dtype=np.intp).reshape(-1, 2).T
    return Pairs(mentions, left, right), np.array(list(margins.values()), dtype=np.float32)


def by_pair(links, values):
    return dict(zip(zip(links["left"].tolist(), links["right"].tolist(), strict=True), values, strict=True))


@pytest.fixture
def links(marked):
    return draft_links(*scored(marked(TEXT), MARGINS))


def test_weak_pairs_and_a_pronouns_distant_rivals_are_dropped(marked):
    mentions, far_ahead = marked(TEXT), FURTHEST_BEHIND + 1
    blocks = [{(0, 1): LEAST_MARGIN - 1}, {(0, 2): far_ahead, (1, 2): 0, (0, 3): far_ahead, (1, 3): 0, (2, 3): 2}]
    kept = select_links(mentions, [scored(mentions, block) for block in blocks])
    assert by_pair(kept, kept["margin"]) == {(0, 2): far_ahead, (1, 2): 0, (0, 3): far_ahead, (2, 3): 2}


def test_a_share_is_a_softmax_with_room_for_no_antecedent(links):
    shares = by_pair(links, links["share"])
    assert shares[0, 2] == pytest.approx(np.exp(3) / (1 + np.exp(3)))
    assert shares[2, 3] == pytest.approx(np.exp(2) / (1 + np.exp([1, -2, 2]).sum()))
    assert [pair for pair, best in by_pair(links, links["is_best"]).items() if best] == [(0, 1), (0, 2), (2, 3), (1, 4)]


def test_the_draft_takes_the_best_link_of_a_mention_that_wants_one(links):
    assert links.draft.antecedents.tolist() == [0, 1, 0, 2, 1]
    assert links.draft.entities.tolist() == [0, 1, 0, 0, 1]


def test_an_entitys_mentions_pool_their_shares(links):
    shares, pooled = by_pair(links, links["share"]), by_pair(links, 1 / (1 + np.exp(-links["entity_share_log_odds"])))
    assert pooled[0, 3] == pooled[2, 3] == pytest.approx(shares[0, 3] + shares[2, 3], abs=1e-4)
    assert pooled[1, 3] == pytest.approx(shares[1, 3], abs=1e-4)


def test_the_entity_is_seen_as_it_stands_before_the_anaphor(links, named):
    stand_ins = by_pair(links, zip(links["anchor"], links["latest"], strict=True))
    assert (stand_ins[0, 2], stand_ins[0, 3], stand_ins[3, 4], stand_ins[1, 4]) == ((0, 0), (0, 2), (0, 3), (1, 1))
    sizes = by_pair(links, named(links, "entity_size"))
    assert (sizes[0, 2], sizes[0, 3], sizes[3, 4]) == ("under 2", "from 2", "from 3")


@pytest.mark.parametrize(
    ("text", "anchor"),
    [
        ("[Helen] won. [Berg] smiled. [The pilot] waved. [She] left.", 1),
        ("[The woman] won. [The pilot] smiled. [She] waved. [She] left.", 1),
        ("[She] won. [She] smiled. [She] waved. [She] left.", 0),
    ],
)
def test_the_anchor_is_the_latest_name_or_nominal_or_else_the_first_pronoun(marked, text, anchor):
    assert draft_links(*scored(marked(text), {(0, 1): 5, (1, 2): 5, (2, 3): 5}))["anchor"][-1] == anchor


def test_a_feature_can_be_read_from_a_stand_in(links, named):
    assert by_pair(links, named(links, "gender_evidence"))[2, 3] == "left has none"
    assert by_pair(links, named(links, "anchor.gender_evidence"))[2, 3] == "agree by a name"
    assert by_pair(links, named(links, "latest.left.gramtype"))[0, 3] == "nominal"


def test_gender_is_judged_by_the_whole_entity(links, named):
    genders = by_pair(links, named(links, "entity_gender"))
    assert (genders[2, 3], genders[1, 3], genders[0, 2]) == ("agrees", "disagrees", "anaphor has none")


def test_later_pronouns_speak_for_a_mention_without_gender(marked, named):
    mentions = marked("[Thomas Berg] met [Helen Lund]. [The pilot] smiled. [She] waved. [She] left.")
    links = draft_links(*scored(mentions, {(0, 2): -2, (1, 2): -2, (2, 3): 5, (3, 4): 5}))
    assert named(links, "followers_gender")[:2] == ["disagrees", "agrees"]
    assert named(links, "followers") == ["from 3", "from 3", "from 2", "under 2"]


@pytest.mark.parametrize("slopes", [(2, 0, 0), (2, 0.5, -1)])
def test_calibration_is_logistic_in_the_measures(links, slopes):
    bias = Linear(Templates(Links, ["bias"]), np.array([-1], dtype=np.float32))
    measures = np.column_stack([links["margin"], links["share_log_odds"], links["entity_share_log_odds"]])
    expected = 1 / (1 + np.exp(1 - measures @ slopes))
    assert Calibration(bias, np.tile(slopes, (9, 1)))(links) == pytest.approx(expected, abs=1e-5)


def test_the_shipped_calibration_takes_a_text_with_no_links(marked, nlp):
    calibration = nlp.get_pipe("hier_coref").resolver.linker().calibration
    assert [calibration(select_links(marked(text), [])).shape for text in ("Hush.", "[Helen] left.")] == [(0,), (0,)]


def test_a_mentions_score_is_its_best_link_back_or_else_forward(links):
    graph = make_graph(links, np.array([0.95, 0.6, 0.7, 0.99, 0.8, 0.5, 0.9]), agreement=False)
    assert link_probabilities(graph, np.array([0, 1, 0, 0, 1])).tolist() == [0.7, 0.5, 0.6, 0.8, 0.5]


def test_an_entity_that_is_he_takes_no_share_of_a_she(marked):
    mentions = marked("[The pilot] said that [he] was tired. [The guard] said that [she] was not.")
    links = draft_links(*scored(mentions, {(0, 1): 5, (0, 3): 5, (2, 3): 4}), penalties=Penalties((5, 5, 5, 4, 2), 0.3))
    assert links.draft.entities.tolist() == [0, 0, 2, 2]
    assert by_pair(links, links["share"])[2, 3] > 0.9


def test_blocks_of_links_get_the_probabilities_of_the_whole(nlp, monkeypatch):
    component = nlp.get_pipe("hier_coref")
    doc = nlp("Helen Berg met Thomas Lund. She gave him her map, and he lost it. Berg forgave him. " * 3)
    whole = component.analyse([doc]).graph.probability
    monkeypatch.setattr("spacy_hiercoref.model.links.LINKS_PER_BLOCK", 7)
    assert len(whole) > 14
    assert component.analyse([doc]).graph.probability == pytest.approx(whole)
