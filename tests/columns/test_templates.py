import numpy as np
import pytest

from spacy_hiercoref.columns.templates import Templates
from spacy_hiercoref.pairs.table import Pairs

NAMES = [
    *("bias", "head_match", "left.head.word", "left.form*right.form*left.head.tag*right.head.tag"),
    *("same_sentence*left.head.governor.dep*right.number", "right.head.governor.lemma*left.head.governor.tag*path"),
]


@pytest.mark.parametrize("names", [NAMES, NAMES[:1], NAMES[2:3]])
def test_a_small_table_scores_as_the_sum_of_its_templates_terms(marked, names):
    mentions = marked("[Helen Berg] fed [[her] dog]. [It] thanked [the pilots].")
    pairs, templates = Pairs(mentions, *np.triu_indices(len(mentions), 1)), Templates(Pairs, names)
    weights = np.random.default_rng(0).integers(-999, 999, (3, templates.width)).astype(np.float32)
    for arguments in [(weights[0],), (weights.T,), (weights, np.arange(len(pairs)) % 3)]:
        assert np.array_equal(templates.score(pairs, *arguments), sum(templates.terms(pairs, *arguments)))
