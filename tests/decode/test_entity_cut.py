from dataclasses import replace

import numpy as np
import pytest

from spacy_hiercoref.decode.entity_cut import EntityCut
from spacy_hiercoref.decode.greedy import best_first
from spacy_hiercoref.training.fit_stop import untrained_bestcut

CUT = untrained_bestcut(EntityCut)


@pytest.fixture
def named_graph(graph_of):
    """Each name surely belongs to its entity, and an edge's share is its probability."""

    def build(edges, names, **columns):
        graph, names = graph_of(edges, len(names), **columns), np.array(names)
        return replace(graph, name=names, name_probability=(names >= 0) * 0.9, share=graph.probability)

    return build


def test_a_named_entity_is_whole_without_any_edge(named_graph):
    graph = named_graph({}, [0, 1, 0, 1])
    assert CUT(graph, 0.5).tolist() == [0, 1, 0, 1]
    assert CUT(graph, 0.95).tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("largest_graph", [2, 12])
def test_a_description_never_bridges_two_names(named_graph, largest_graph):
    # A firm, "the company", another firm, "the company".
    graph = named_graph({(0, 1): 0.9, (1, 3): 0.7, (2, 3): 0.8}, [0, -1, 1, -1])
    assert replace(CUT, largest_graph=largest_graph)(graph, 0.5).tolist() == [0, 0, 2, 2]


def test_a_pronoun_never_bridges_two_names(named_graph):
    graph = named_graph({(0, 1): 0.9, (1, 2): 0.9}, [0, -1, 1], is_pronoun=[0, 1, 0])
    assert CUT(graph, 0.5).tolist() == [0, 0, 2]


def test_a_pronoun_goes_to_the_entity_with_most_of_its_probability(named_graph):
    graph = named_graph({(0, 3): 0.3, (1, 3): 0.3, (2, 3): 0.35}, [0, 0, 1, -1], is_pronoun=[0, 0, 0, 1])
    assert (CUT(graph, 0.2)[3], best_first(graph, 0.2)[3]) == (0, 2)
