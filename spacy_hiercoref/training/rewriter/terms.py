"""Fits the judge of the history's words, on ballots that come from networks which did not see the dialogue."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier

from ...chats.evidence import Ballot
from ...chats.judging import TermJudge, Verdict, leaning_evidence
from ...chats.network import Perceptron, measured
from ...chats.terms import Evidence, question_evidence, term_evidence
from ...columns.arrays import Array
from .fitting import Example
from .logistic import fit_logistic
from .sources import FOLDS

UNITS, EPOCHS, BATCH, RATE, DECAY = 32, 8, 512, 0.003, 0.15
LEAST_QUESTIONS = 30  # that must have a feature


def fit_term_judge(
    examples: Sequence[Example], ballots: Sequence[Sequence[Ballot]], seed: int = 0
) -> tuple[TermJudge, list[Verdict]]:
    """Also each example's verdict."""
    pairs = list(zip(examples, ballots, strict=True))
    shared = [question_evidence(example.question, found) for example, found in pairs]
    terms, chances = _fit_terms(examples, shared, [term_evidence(one.question, found) for one, found in pairs], seed)
    evidence = list(map(leaning_evidence, shared, ballots, chances))
    rows = zip(evidence, examples, strict=True)
    leaning = fit_logistic((values, bool(one.key.wanted), one.source.calibration) for values, one in rows)
    return TermJudge(terms, leaning), list(map(Verdict, ballots, chances, map(leaning, evidence)))


def _fit_terms(
    examples: Sequence[Example], shared: Sequence[Evidence], by_term: Sequence[dict[str, Evidence]], seed: int
) -> tuple[Perceptron, list[dict[str, float]]]:
    counts = Counter(
        name for one, terms in zip(shared, by_term, strict=True) for name in set(one).union(*terms.values())
    )
    columns = sorted(name for name, count in counts.items() if count >= LEAST_QUESTIONS)
    blocks = [measured(one, list(terms.values()), columns) for one, terms in zip(shared, by_term, strict=True)]
    rows, sizes = np.concatenate(blocks), list(map(len, blocks))
    labels = np.array([term in one.key.wanted for one, terms in zip(examples, by_term, strict=True) for term in terms])
    weights = np.repeat([one.source.calibration for one in examples], sizes)
    folds = np.repeat([one.fold for one in examples], sizes)
    networks = [
        _fit_perceptron(rows[folds != fold], labels[folds != fold], weights[folds != fold], seed + fold)
        for fold in range(FOLDS)
    ]
    model = Perceptron(columns, *map(np.stack, zip(*networks, strict=True)))
    return model, [
        dict(zip(terms, model.probabilities(block)[one.fold].tolist(), strict=True))
        for one, terms, block in zip(examples, by_term, blocks, strict=True)
    ]


def _fit_perceptron(rows: Array, labels: Array, weights: Array, seed: int) -> tuple[Array, Array]:
    """The mean of the weights of its last epochs, for rows that are not standardised."""
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.1
    model = MLPClassifier((UNITS,), alpha=DECAY, batch_size=BATCH, learning_rate_init=RATE)
    model.set_params(random_state=np.random.RandomState(seed))
    standardised, inputs, outputs = (rows - mean) / spread, [], []
    for _ in range(EPOCHS):
        model.partial_fit(standardised, labels, weights, classes=[False, True])
        first = model.coefs_[0] / spread[:, None]
        inputs.append(np.vstack([first, model.intercepts_[0] - mean @ first]))
        outputs.append(np.append(model.coefs_[1], model.intercepts_[1]))
    return np.mean(inputs[EPOCHS // 2 :], axis=0), np.mean(outputs[EPOCHS // 2 :], axis=0)
