"""Fits what the encoder's marks add to the networks' verdict, on dialogues that neither has seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from ...chats.judging import Verdict
from ...chats.marks import Marks
from ...chats.merging import (
    SLOT,
    Merger,
    merged_leaning_evidence,
    merged_term_evidence,
    option_evidence,
    slot_evidence,
)
from ...chats.network import Chooser, Logistic
from ...columns.arrays import Array, softmax_in_runs
from .fitting import Example
from .logistic import fit_logistic

PULL = 2.0  # towards leaving the probabilities as they are

Case = tuple[Example, Verdict, Marks]


def fit_merger(slots: Chooser, cases: Sequence[Case]) -> Merger:
    merger = Merger(_fit_choices(slots, cases), Logistic({}), Logistic({}))
    by_term = [
        merged_term_evidence(example.question, verdict, marks, merger.ballots(example.question, verdict, marks))
        for example, verdict, marks in cases
    ]
    terms = fit_logistic(
        (evidence, term in example.key.wanted, example.source.calibration)
        for (example, _, _), found in zip(cases, by_term, strict=True)
        for term, evidence in found.items()
    )
    chances = [{term: terms(evidence) for term, evidence in found.items()} for found in by_term]
    leaning = fit_logistic(
        (merged_leaning_evidence(verdict, marks, own), bool(example.key.wanted), example.source.calibration)
        for (example, verdict, marks), own in zip(cases, chances, strict=True)
    )
    return replace(merger, terms=terms, leaning=leaning)


def _fit_choices(slots: Chooser, cases: Sequence[Case]) -> dict[str, list[float]]:
    choices: dict[str, list[tuple[Array, Array, float]]] = {}
    for example, verdict, marks in cases:
        question, weight = example.question, example.source.weight
        for ballot in verdict.ballots:
            credits = example.key.credits(ballot.gap, ballot.options)
            choices.setdefault(ballot.gap.family, []).append(
                (option_evidence(question, ballot, marks), credits, weight)
            )
            if placing := example.placing(ballot.gap, ballot.options, credits):
                evidence = slot_evidence(placing.slots, slots((), placing.features), marks)
                choices.setdefault(SLOT, []).append((evidence, placing.credits, weight))
    return {family: _fit(*zip(*found, strict=True)) for family, found in choices.items()}


def _fit(blocks: Sequence[Array], credits: Sequence[Array], weights: Sequence[float]) -> list[float]:
    rows, credit = np.concatenate(blocks), np.concatenate(credits)
    owners, unchanged = np.repeat(np.arange(len(blocks)), list(map(len, blocks))), np.eye(1, rows.shape[1])[0]

    def loss(values: Array) -> tuple[float, Array]:
        chances = softmax_in_runs(owners, rows @ values)
        right = np.bincount(owners, chances * credit) + 1e-9
        slopes = (chances - chances * credit / right[owners]) * np.array(weights)[owners]
        change = values - unchanged
        return float(PULL * change @ change - np.log(right) @ weights), slopes @ rows + 2 * PULL * change

    return list(minimize(loss, unchanged, jac=True).x.round(3).tolist())
