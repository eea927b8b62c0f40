import numpy as np

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.training.fit_blend import EVEN_BLEND, BlendExamples, fit_blend
from spacy_hiercoref.training.held_out import is_held_out


def test_each_node_trusts_the_scorer_that_is_right_there():
    random, anaphors = np.random.default_rng(0), np.repeat(np.arange(2000), 4)
    labels, nodes = (np.arange(len(anaphors)) % 4 == 0).astype(np.int8), anaphors % 2
    telling, noise = 3 * labels - 1.5 + random.normal(size=len(labels)), random.normal(size=len(labels))
    terms = np.column_stack([np.where(nodes, noise, telling), np.where(nodes, telling, noise), np.ones(len(labels))])
    zeros = np.zeros(len(labels), dtype=int)
    weights = fit_blend([BlendExamples(terms, nodes, zeros, anaphors, labels, zeros)], np.tile(EVEN_BLEND, (2, 1, 1)))
    (linear_0, encoder_0, _), (linear_1, encoder_1, _) = weights[:, 0]
    assert linear_0 > encoder_0 + 0.5 and encoder_1 > linear_1 + 0.5


def test_the_texts_of_a_pattern_are_held_out_together():
    sides = [{is_held_out(Document(f"pattern-{frame}-{copy}", "")) for copy in range(5)} for frame in range(70)]
    assert all(len(side) == 1 for side in sides) and 3 < sides.count({True}) < 20
