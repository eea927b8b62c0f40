"""Fits what the links of a joint reading add to the chooser's probabilities."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.optimize import minimize

from ...chats.evidence import Ballot
from ...chats.together import Links, link_evidence
from ...columns.arrays import Array, softmax_in_runs
from .fitting import Example

PULL = 2.0  # towards leaving the probabilities as they are


def fit_links(held_out: Iterable[tuple[Example, Sequence[Ballot], Mapping[int, Links]]]) -> dict[str, list[float]]:
    """The weights of `link_evidence`, by the family of the gap."""
    choices: dict[str, list[tuple[Array, Array, float]]] = {}
    for example, ballots, links in held_out:
        for ballot in ballots:
            if (evidence := link_evidence(example.question, ballot, links)) is not None:
                credits = example.key.credits(ballot.gap, ballot.options)
                choices.setdefault(ballot.gap.family, []).append((evidence, credits, example.source.weight))
    return {family: _fit(*zip(*found, strict=True)) for family, found in choices.items()}


def _fit(blocks: Sequence[Array], credits: Sequence[Array], weights: Sequence[float]) -> list[float]:
    rows, credit = np.concatenate(blocks), np.concatenate(credits)
    owners, unchanged = np.repeat(np.arange(len(blocks)), list(map(len, blocks))), np.eye(1, rows.shape[1])[0]

    def loss(values: Array) -> float:
        right = np.bincount(owners, softmax_in_runs(owners, rows @ values) * credit)
        return float(PULL * ((values - unchanged) ** 2).sum() - np.log(right + 1e-9) @ weights)

    return list(minimize(loss, unchanged).x.round(3).tolist())
