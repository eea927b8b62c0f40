from dataclasses import replace

import numpy as np
import pytest
from spacy.util import registry

from spacy_hiercoref.decode import bell_tree as bell_tree_module
from spacy_hiercoref.decode.bell_tree import BEAM, HORIZON, beam_search, bell_tree
from spacy_hiercoref.decode.bestcut import BestCut
from spacy_hiercoref.decode.decoders import get_decoder
from spacy_hiercoref.decode.greedy import aggressive_merge, best_first, closest_first
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.training.fit_stop import untrained_bestcut

BESTCUT = untrained_bestcut(BestCut)
HE, SHE = 1, 2
RIVALS = {(0, 3): 0.9, (1, 3): 0.6, (2, 3): 0.4}


def genders(*traits):
    return {"traits": traits, "forbids": [{HE: SHE, SHE: HE}.get(trait, 0) for trait in traits]}


@pytest.mark.parametrize(
    ("decoder", "expected"),
    [
        (closest_first, [0, 1, 2, 1]),
        (best_first, [0, 1, 2, 0]),
        (aggressive_merge, [0, 0, 2, 0]),
        (beam_search, [0, 1, 2, 0]),
    ],
)
def test_which_antecedents_each_decoder_takes(graph_of, decoder, expected):
    assert decoder(graph_of(RIVALS), 0.5).tolist() == expected


@pytest.mark.parametrize("decoder", [closest_first, best_first, aggressive_merge, bell_tree, BESTCUT])
def test_a_pronoun_passes_over_an_entity_that_disagrees(graph_of, decoder):
    edges = {(1, 2): 0.95, (2, 3): 0.9, (0, 3): 0.6}
    graph = graph_of(edges, is_pronoun=[0, 0, 1, 1], **genders(0, HE, 0, SHE))
    assert decoder(graph, 0.5).tolist() == [0, 1, 1, 0]


def test_the_bell_tree_gives_up_an_early_link_for_a_better_late_one(graph_of):
    graph = graph_of({(0, 1): 0.6, (1, 2): 0.9}, **genders(HE, 0, SHE))
    assert closest_first(graph, 0.5).tolist() == [0, 0, 2]
    assert bell_tree(graph, 0.5).tolist() == [0, 1, 1]


def test_the_bell_tree_keeps_a_bounded_beam_of_bounded_paths(graph_of, monkeypatch):
    extend, sizes = bell_tree_module._extend, []

    def watched(beam, *arguments):
        sizes.append((len(beam), len(beam[0].entities)))
        return extend(beam, *arguments)

    monkeypatch.setattr(bell_tree_module, "_extend", watched)
    labels = beam_search(graph_of({(mention, mention + 1): 0.6 for mention in range(2000)}), 0.5)
    assert not labels.any()
    assert np.max(sizes, axis=0).tolist() == [BEAM, HORIZON - 1]


def test_bestcut_parts_mary_from_john(graph_of, mary_and_john):
    graph = graph_of(mary_and_john)
    assert BESTCUT(graph, 0.35).tolist() == [0, 1, 1, 1, 0]
    first = next(BESTCUT.decisions(graph, np.arange(5), 0.35))
    assert first.vertices[first.cuts].tolist() == [1, 2, 3]


def test_bestcut_cuts_one_strong_edge_between_two_tight_groups(graph_of):
    tight = {
        (left, right): 0.9 for start in (0, 3) for right in range(start, start + 3) for left in range(start, right)
    }
    graph = graph_of(tight | {(2, 3): 0.7})
    by_density = replace(BESTCUT.stop, weights=np.roll(BESTCUT.stop.weights, 1) * 10, bias=-3.0)
    assert not best_first(graph, 0.5).any()
    assert BestCut(by_density)(graph, 0.5).tolist() == [0, 0, 0, 3, 3, 3]


def test_a_pronoun_is_no_bridge_between_two_entities(graph_of):
    graph = graph_of({(0, 2): 0.9, (1, 2): 0.8, (1, 3): 0.7, (2, 3): 0.95}, is_pronoun=[0, 0, 1, 0])
    assert BESTCUT(graph, 0.5).tolist() == [0, 1, 0, 1]


def test_pronouns_alone_form_an_entity(graph_of):
    assert BESTCUT(graph_of({(0, 1): 0.9, (1, 2): 0.9}, is_pronoun=[1, 1, 1]), 0.5).tolist() == [0, 0, 0]


def test_by_type_keeps_entity_types_apart(graph_of):
    graph = graph_of({(0, 1): 0.9, (0, 2): 0.9}, entity_type=[1, 2, 1])
    assert BESTCUT(graph, 0.5).tolist() == [0, 0, 0]
    assert replace(BESTCUT, by_type=True)(graph, 0.5).tolist() == [0, 1, 0]


@pytest.mark.parametrize(("low", "high"), [(0.1, 1.0), (0.6, 1.0), (0.1, 0.4)])
def test_bestcut_does_bounded_work_on_a_component_of_thousands(graph_of, low, high):
    random, size = np.random.default_rng(0), 3000
    edges = {(left, right): random.uniform(low, high) for right in range(size) for left in range(right)[-10:]}
    graph = graph_of(edges)
    decisions = list(BESTCUT.decisions(graph, BESTCUT.contract(graph, 0.5), 0.5))
    assert sum(len(one.vertices) for one in decisions) < BESTCUT.largest_graph
    assert all(one.vertices.shape[1] <= BESTCUT.largest_graph for one in decisions)
    assert BESTCUT(graph, 0.5).tolist() == aggressive_merge(graph, 0.5).tolist()


def test_a_registered_decoder_may_name_entities_as_it_likes(graph_of):
    registry.misc.register("tests.all_in_one.v1", func=lambda: lambda graph, _: np.full(len(graph), 7))
    graph = graph_of({}, size=4, doc=[0, 0, 1, 1])
    assert get_decoder("tests.all_in_one.v1", BESTCUT)(graph, 0.5).tolist() == [0, 0, 2, 2]


def test_a_registered_decoder_must_label_every_mention(graph_of):
    registry.misc.register("tests.too_few.v1", func=lambda: lambda graph, _: [0])
    with pytest.raises(HierCorefError, match="one integer for each mention"):
        get_decoder("tests.too_few.v1", BESTCUT)(graph_of(RIVALS), 0.5)


def test_an_unknown_decoder_is_refused_with_the_known_ones():
    with pytest.raises(HierCorefError, match="bestcut, best_first"):
        get_decoder("worst_first", BESTCUT)
