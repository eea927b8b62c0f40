import numpy as np

from spacy_hiercoref.columns.arrays import logit, sigmoid
from spacy_hiercoref.learn.adagrad import AdaGrad
from spacy_hiercoref.learn.maxent import fit_binary_maxent, fit_maxent

SCHEDULE = AdaGrad(epochs=10, rate=0.2, l2=0.0)
RANDOM_CODES = np.random.default_rng(0).integers(3, size=(6000, 1)).astype(np.uint16)
ROWS, OFFSETS = np.arange(len(RANDOM_CODES)), np.zeros(1, dtype=np.intp)
CHANCES = np.array([0.1, 0.5, 0.8])
LABELS = np.random.default_rng(1).random(len(ROWS)) < CHANCES[RANDOM_CODES[:, 0]]


def test_probabilities_match_the_frequencies():
    weights = fit_binary_maxent(RANDOM_CODES, OFFSETS, 3, LABELS, ROWS, SCHEDULE)
    np.testing.assert_allclose(sigmoid(weights), CHANCES, atol=0.03)


def test_nothing_is_added_to_base_scores_that_are_already_right():
    base = logit(CHANCES)[RANDOM_CODES[:, 0]]
    np.testing.assert_allclose(fit_binary_maxent(RANDOM_CODES, OFFSETS, 3, LABELS, ROWS, SCHEDULE, base), 0, atol=0.2)


def test_only_the_given_rows_teach():
    weights = fit_binary_maxent(RANDOM_CODES, OFFSETS, 3, LABELS, ROWS[RANDOM_CODES[:, 0] > 0], SCHEDULE)
    assert weights[0] == 0 and weights[2] > 1


def test_rows_that_allow_several_classes_settle_on_the_one_they_share():
    allowed = np.array([[True, True, False], [False, True, True]])[ROWS % 2]
    weights = fit_maxent(RANDOM_CODES, OFFSETS, 3, allowed, ROWS, SCHEDULE)
    assert (np.exp(weights[:, 1]) / np.exp(weights).sum(axis=1) > 0.95).all()


def test_l2_shrinks_the_weights():
    free, shrunk = (fit_binary_maxent(RANDOM_CODES, OFFSETS, 3, LABELS, ROWS, AdaGrad(l2=l2)) for l2 in (0.0, 500.0))
    assert np.abs(shrunk).sum() < 0.8 * np.abs(free).sum()
