from types import SimpleNamespace

import numpy as np
import pytest

from spacy_hiercoref.model.selection import draft_links
from spacy_hiercoref.pairs.table import Pairs
from spacy_hiercoref.training.fit_vetoes import fit_penalties, fit_sure_gender


def test_only_a_misfit_that_misleads_is_penalised(marked):
    mentions = marked("[The cook] said [he] would stay. [The baker] said [she] would go.")
    pairs = Pairs(mentions, np.array([0, 0, 2]), np.array([1, 3, 3]))
    links = draft_links(pairs, np.array([5, 4, 3], dtype=np.float32))
    *impossible, genders, others = fit_penalties(links, np.array([True, False, True])).amounts
    assert genders > 1 and not any([*impossible, others])
    assert fit_penalties(links, np.array([True, True, False])).amounts == (0,) * 5


@pytest.mark.parametrize(("is_right", "expected"), [(False, 2.0), (True, 2.8)])
def test_a_gender_is_sure_where_links_against_it_are_wrong(marked, is_right, expected):
    mentions = marked("[Ana] said [he] would stay, and [he] did.")
    links = draft_links(Pairs(mentions, np.array([0, 0]), np.array([1, 2])), np.zeros(2, dtype=np.float32))
    links.named = SimpleNamespace(femininity=np.array([2.2 + 0.4 * is_right, 0, 0]))
    assert fit_sure_gender(links, np.array([0.9, 0.9]), np.array([is_right] * 2), 2.4) == expected
