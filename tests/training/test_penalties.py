import numpy as np

from spacy_hiercoref.model.selection import draft_links
from spacy_hiercoref.pairs.table import Pairs
from spacy_hiercoref.training.fit_penalties import fit_penalties


def test_only_a_misfit_that_misleads_is_penalised(marked):
    mentions = marked("[The cook] said [he] would stay. [The baker] said [she] would go.")
    pairs = Pairs(mentions, np.array([0, 0, 2]), np.array([1, 3, 3]))
    links = draft_links(pairs, np.array([5, 4, 3], dtype=np.float32))
    impossible, genders, others = fit_penalties(links, np.array([True, False, True]))
    assert genders > 1 and impossible == others == 0
    assert fit_penalties(links, np.array([True, True, False])) == (0, 0, 0)
