from itertools import product

import numpy as np
import pytest

from spacy_hiercoref.decode.conversation import CHANGES, STAY, SWAP, changes_of_role, forward_backward, state_odds


def test_roles_follow_the_people_and_not_their_places():
    changes = changes_of_role(np.array([[-1, 7, 8], [-1, 8, 7]]))[1].reshape(3, 3, 3, 3)
    assert (changes[1, 2, 2, 1], changes[1, 2, 1, 2], changes[1, 2, 0, 0]) == (STAY, SWAP, CHANGES - 1)


def test_probabilities_are_those_of_listing_every_path():
    random = np.random.default_rng(0)
    changes = changes_of_role(np.array([[-1, 1, 2], [-1, 2, 3], [-1, 3, 1]]))
    odds, change_odds = state_odds(random.normal(size=(3, 3, 2))), np.exp(random.normal(size=(3, CHANGES)))
    expected = np.zeros_like(odds)
    for path in product(range(9), repeat=3):
        moves = [change_odds[step, changes[step, path[step - 1], path[step]]] for step in (1, 2)]
        expected[range(3), path] += odds[range(3), path].prod() * np.prod(moves)
    forward, backward, scales = forward_backward(odds, changes, change_odds)
    assert forward * backward == pytest.approx(expected / expected[0].sum())
    assert scales.prod() == pytest.approx(expected[0].sum())
