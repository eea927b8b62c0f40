"""Fits a judge, on verdicts that come from networks which did not see the dialogue, and chooses its limits on dev."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...chats.editing import Editor
from ...chats.judging import Judge, Limits, Verdict, contenders, need_evidence
from ...chats.network import Logistic
from ...chats.placing import Placer
from .fitting import Example
from .logistic import fit_logistic

UNTRAINED = Judge(Logistic({}), Logistic({}), Limits(0.15, 1.4, 0.45, 0.3, 0.5))
# A further insertion under 0.45 still adds wanted words, but the question seldom reads well with it.
LOWEST, HIGHEST = Limits(0.0, 0.2, 0.45, 0.1, 0.2), Limits(0.3, 2.0, 0.6, 0.4, 0.5)
VALUES, ROUNDS = 7, 2  # that are tried of each limit
WORTH_OF_SHORTFALL = 2.0  # in points of F1, for each point by which a measure is under its floor


def with_trust(judge: Judge, examples: Sequence[Example], verdicts: Sequence[Verdict]) -> Judge:
    trust = fit_logistic(
        (values, share, example.source.calibration)
        for example, verdict in zip(examples, verdicts, strict=True)
        for ballot in verdict.ballots
        for candidate, values in contenders(example.question, ballot, verdict)
        if (share := example.key.share_right(ballot.gap, candidate)) is not None
    )
    return replace(judge, trust=trust)


def with_limits(judge: Judge, measure: Callable[[Limits], Mapping[str, float]], floors: Mapping[str, float]) -> Judge:
    """Those with the best F1 among the ones that keep the other measures above their floors, found one at a time."""

    def worth(limits: Limits) -> float:
        found = measure(limits)
        return found["f1"] - WORTH_OF_SHORTFALL * sum(max(floor - found[name], 0) for name, floor in floors.items())

    limits = judge.limits
    for name, lowest, highest in [*zip(Limits._fields, LOWEST, HIGHEST, strict=True)] * ROUNDS:
        values = np.linspace(lowest, highest, VALUES).round(2).tolist()
        limits = max((limits, *(limits._replace(**{name: value}) for value in values)), key=worth)
    return replace(judge, limits=limits)


def with_need(judge: Judge, examples: Sequence[Example], placers: Sequence[Placer]) -> Judge:
    rows = []
    for number, (example, placer) in enumerate(zip(examples, placers, strict=True)):
        proposals, wanted = placer.proposals(judge.limits), example.key.wanted
        # Users choose other thresholds, so some questions are also seen with no edit, or with every one.
        for least in [None, *{0: [1.0], 1: [0.1]}.get(number % 5, [])]:
            made = [one.proposal for one in Editor(example.question, {"min_probability": least}).make(proposals)]
            is_lacking = bool(wanted) and all(wanted.isdisjoint(one.phrase.terms) for one in made)
            rows.append((need_evidence(placer.verdict, made), is_lacking, example.source.calibration))
    return replace(judge, need=fit_logistic(rows, 0.1))
