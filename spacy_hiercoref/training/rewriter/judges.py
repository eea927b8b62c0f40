"""Fits a judge, on ballots and probabilities that come from networks which did not see the dialogue."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from ...chats.editing import Editor
from ...chats.evidence import Ballot
from ...chats.judging import Judge, Verdict, contenders, leaning_evidence, need_evidence
from ...chats.network import Chooser, Logistic, Perceptron, measured
from ...chats.placing import Placer
from ...chats.terms import Evidence, question_evidence, term_evidence
from ...columns.arrays import Array
from .fitting import FOLDS, Example

UNITS, EPOCHS, BATCH, RATE, DECAY = 32, 8, 512, 0.003, 0.15
LEAST_QUESTIONS = 30  # that must have a feature


def fit_judge(
    slots: Chooser, examples: Sequence[Example], ballots: Sequence[Sequence[Ballot]], seed: int = 0
) -> tuple[Judge, list[Verdict]]:
    """Also each example's verdict."""
    pairs = list(zip(examples, ballots, strict=True))
    shared = [question_evidence(example.question, found) for example, found in pairs]
    terms, chances = _fit_terms(examples, shared, [term_evidence(one.question, found) for one, found in pairs], seed)
    evidence = list(map(leaning_evidence, shared, ballots, chances))
    rows = zip(evidence, examples, strict=True)
    leaning = _logistic([(values, bool(one.key.wanted), one.source.calibration) for values, one in rows], 1.0)
    verdicts = list(map(Verdict, ballots, chances, map(leaning, evidence)))
    judged = [
        (values, share, example.source.calibration)
        for example, verdict in zip(examples, verdicts, strict=True)
        for ballot in verdict.ballots
        for candidate, values in contenders(example.question, ballot, verdict)
        if (share := example.key.share_right(ballot.gap, candidate)) is not None
    ]
    judge = Judge(terms, leaning, _logistic(judged, 1.0), Logistic({}))
    return replace(judge, need=_fit_need(judge, slots, examples, verdicts)), verdicts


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


def _fit_need(judge: Judge, slots: Chooser, examples: Sequence[Example], verdicts: Sequence[Verdict]) -> Logistic:
    rows = []
    for number, (example, verdict) in enumerate(zip(examples, verdicts, strict=True)):
        proposals, wanted = Placer(example.question, verdict, judge, slots).proposals(), example.key.wanted
        # Users choose other thresholds, so some questions are also seen with no edit, or with every one.
        for least in [None, *{0: [1.0], 1: [0.1]}.get(number % 5, [])]:
            made = [one.proposal for one in Editor(example.question, {"min_probability": least}).make(proposals)]
            is_lacking = bool(wanted) and all(wanted.isdisjoint(one.phrase.terms) for one in made)
            evidence = need_evidence(verdict, made)
            rows.append((evidence, is_lacking, example.source.calibration))
    return _logistic(rows, 0.1)


def _logistic(rows: Sequence[tuple[Evidence, float, float]], freedom: float) -> Logistic:
    """From each row's evidence, its label from 0 to 1, and its weight."""
    parts = [
        (values, label, weight * (share if label else 1 - share)) for values, share, weight in rows for label in (0, 1)
    ]
    values, labels, weights = zip(*(part for part in parts if part[2]), strict=True)
    columns = DictVectorizer()
    matrix = columns.fit_transform(values)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    model = LogisticRegression(C=freedom, fit_intercept=False, max_iter=1000).fit(matrix, labels, weights)
    found = zip(columns.feature_names_, model.coef_[0].round(3).tolist(), strict=True)
    return Logistic({name: weight for name, weight in found if weight})
