from dataclasses import replace

import numpy as np

from spacy_hiercoref.decode.entity_cut import EntityCut
from spacy_hiercoref.decode.graph import FEMALE
from spacy_hiercoref.decode.whole_cut import WholeCut
from spacy_hiercoref.training.fit_stop import untrained_bestcut

WHOLE, WITHOUT_PRONOUNS = untrained_bestcut(WholeCut), untrained_bestcut(EntityCut)


def with_names(graph, names):
    return replace(graph, name=np.array(names), name_probability=np.zeros(len(names)), share=graph.probability)


def test_a_description_reaches_a_name_through_its_pronoun(graph_of):
    # Ada, "she", "the patient".
    graph = with_names(graph_of({(0, 1): 0.95, (0, 2): 0.3, (1, 2): 0.8}, 3, is_pronoun=[0, 1, 0]), [0, -1, -1])
    assert WHOLE(graph, 0.5).tolist() == [0, 0, 0]
    assert WITHOUT_PRONOUNS(graph, 0.5).tolist() == [0, 0, 2]


def test_a_chain_of_pronouns_joins_one_name_by_its_strongest_spare_link(graph_of):
    # "She", a name, another name, "she".
    edges, is_pronoun = {(0, 3): 0.9, (1, 3): 0.7, (2, 3): 0.6}, np.array([1, 0, 0, 1])
    graph = with_names(graph_of(edges, 4, is_pronoun=is_pronoun, traits=is_pronoun * FEMALE), [-1, 0, 1, -1])
    assert WHOLE(graph, 0.5).tolist() == [0, 0, 2, 0]
    assert WHOLE(graph, 0.8).tolist() == WITHOUT_PRONOUNS(graph, 0.5).tolist() == [0, 1, 2, 0]


def test_the_stop_model_sees_what_each_side_is_called(graph_of):
    # A noun, "she", another noun, "it".
    edges = {(0, 1): 0.9, (0, 2): 0.6, (2, 3): 0.9}
    graph = with_names(graph_of(edges, 4, is_pronoun=[0, 1, 0, 1], traits=[0, FEMALE, 0, 4]), [-1] * 4)
    weights = WHOLE.stop.weights - 3 * (np.array(WHOLE.stop_features) == "called-differently")
    assert WHOLE(graph, 0.5).tolist() == [0, 0, 0, 0]
    assert replace(WHOLE, stop=replace(WHOLE.stop, weights=weights))(graph, 0.5).tolist() == [0, 0, 2, 2]
