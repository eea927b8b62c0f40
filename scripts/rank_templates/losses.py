"""What each template is worth: the rise in held-out loss if it goes, and the others are rescaled to make up for it.

A template's score is one input of a small softmax model, whose loss is taken to be quadratic around its best scales.
This is Optimal Brain Surgeon (Hassibi and Stork 1993), with a scale in place of each weight.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_hiercoref.columns.arrays import Array, earlier_equals, run_bounds, run_starts, softmax_in_runs
from spacy_hiercoref.columns.table import Table
from spacy_hiercoref.mentions.table import Mentions
from spacy_hiercoref.model.linear import Linear
from spacy_hiercoref.model.linker import Linker
from spacy_hiercoref.pairs.table import Pairs
from spacy_hiercoref.training.examples import RIGHT, UNKNOWN, pair_labels, supervised_anaphors
from spacy_hiercoref.training.fit_mentions import boundary_examples, type_labels
from spacy_hiercoref.training.gold import NO_ENTITY
from spacy_hiercoref.training.sources import Source

HOPELESS = -10.0  # a wrong pair with a lower margin adds nothing to the loss
PULL = 2.0  # of the scales, towards those of the trained model
NEWTON_STEPS = 3


class Choices(NamedTuple):
    """Groups of rows, of which the model should choose a right one."""

    terms: Array  # [row, template]
    groups: Array
    right: Array
    kinds: Array  # each kind of row has a free bias, as any remaining template could learn one
    base: Array | float = 0.0


class Loss:
    def __init__(self, examples: Sequence[tuple[Choices, float]]) -> None:
        """Each corpus's choices, with their importance."""
        templates, kinds = examples[0][0].terms.shape[1], max(int(one.kinds.max()) for one, _ in examples) + 1
        trained = np.append(np.ones(templates), np.zeros(kinds))
        self.scales = trained.copy()
        for _ in range(NEWTON_STEPS):
            gradient, curvature = PULL * (self.scales - trained), PULL * np.eye(len(trained))
            for choices, importance in examples:
                first, second = _derivatives(choices, self.scales)
                gradient, curvature = gradient + importance * first, curvature + importance * second
            self.inverse = np.linalg.inv(curvature)
            self.scales -= self.inverse @ gradient

    def rise(self, dropped: Array) -> float:
        scales = self.scales[dropped]
        return float(scales @ np.linalg.solve(self.inverse[np.ix_(dropped, dropped)], scales)) / 2

    def drop(self, dropped: Array) -> None:
        gain = np.linalg.solve(self.inverse[np.ix_(dropped, dropped)], self.inverse[dropped]).T
        self.scales, self.inverse = (
            self.scales - gain @ self.scales[dropped],
            self.inverse - gain @ self.inverse[dropped],
        )


def _derivatives(choices: Choices, scales: Array) -> tuple[Array, Array]:
    terms, groups, right, kinds, base = choices
    inputs = np.hstack([terms, np.eye(len(scales) - terms.shape[1], dtype=np.float32)[kinds]])
    scores = inputs @ scales.astype(np.float32) + base
    shares, wanted = softmax_in_runs(groups, scores), softmax_in_runs(groups, np.where(right, scores, -1e9))
    weighted = inputs * shares[:, None].astype(np.float32)
    means = np.add.reduceat(weighted, run_bounds(groups)[:-1])
    return (shares - wanted) @ inputs, weighted.T @ inputs - means.T @ means


def _terms(linear: Linear, rows: Table) -> Array:
    return np.stack(list(linear.templates.terms(rows, linear.weights)), axis=-1)


def _or_none(choices: Choices) -> Choices:
    """Every group gets one more row, which scores 0 and is right if no other is."""
    terms, groups, right, kinds, base = choices
    starts = np.flatnonzero(run_starts(groups))
    return Choices(
        np.insert(terms, starts, 0, axis=0),
        np.insert(groups, starts, groups[starts]),
        np.insert(right, starts, ~np.logical_or.reduceat(right, starts)),
        np.insert(kinds + 1, starts, 0),
        np.insert(base + np.zeros(len(right)), starts, 0),
    )


def boundary_choices(source: Source, linear: Linear, side: str) -> Choices:
    boundaries, right = boundary_examples(source.gold, side)
    return Choices(_terms(linear, boundaries), boundaries["mention"], right, np.zeros(len(right), np.intp))


def type_choices(source: Source, linear: Linear, mentions: Mentions) -> Choices:
    allowed = type_labels(source, mentions)
    rows, types = np.flatnonzero(allowed.any(axis=1)), allowed.shape[1]
    terms = _terms(linear, mentions)[rows].reshape(len(rows) * types, -1)
    return Choices(terms, rows.repeat(types), allowed[rows].ravel(), np.tile(np.arange(types), len(rows)))


def chance_choices(source: Source, referential: Linear, anaphoric: Linear, mentions: Mentions) -> Iterator[Choices]:
    entities = source.gold.entities_of(mentions)
    corefers = source.gold.corefers(entities)
    for linear, holds in (referential, corefers), (anaphoric, corefers & (earlier_equals(entities)[1] > 0)):
        yield _or_none(Choices(_terms(linear, mentions), mentions.rows, holds, mentions["subtype"]))


def pair_choices(source: Source, linker: Linker, mentions: Mentions) -> Choices:
    entities, scorer, kept = source.gold.entities_of(mentions), linker.scorer, []
    supervised = supervised_anaphors(source, mentions, entities)
    for pairs, margins in linker.scored_pairs(mentions):
        labels = pair_labels(source, pairs, entities)
        matters = supervised[pairs["right"]] & (labels != UNKNOWN) & ((margins > HOPELESS) | (labels == RIGHT))
        kept.append((pairs["left"][matters], pairs["right"][matters], labels[matters]))
    left, right, labels = map(np.concatenate, zip(*kept, strict=True))
    pairs = Pairs(mentions, left, right)
    own = np.stack(list(scorer.templates.terms(pairs, scorer.weights, scorer.nodes(pairs))), axis=-1)
    terms = np.hstack([own, _terms(scorer.shared, pairs), _terms(scorer.anaphor, mentions)[right]])
    return _or_none(Choices(terms, right, labels == RIGHT, pairs["right.subtype"]))


def link_choices(source: Source, linker: Linker, mentions: Mentions) -> Choices:
    links, entities = (
        linker.links(mentions),
        source.gold.entities_of(mentions),
    )
    right = (entities[links["left"]] == entities[links["right"]]) & (entities[links["right"]] != NO_ENTITY)
    terms = _terms(linker.calibration.features, links)
    base = linker.calibration.log_odds(links) - terms.sum(axis=1)
    return _or_none(Choices(terms, np.arange(len(links)), right, links["right.subtype"], base))
