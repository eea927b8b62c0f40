"""Fits the entity stage: which two names are one entity, and which mentions of a name belong to it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..columns.arrays import Array, best_in_runs
from ..columns.templates import Templates
from ..mentions.table import Mentions
from ..model.linear import Linear
from ..model.name_model import NameModel
from ..names.name_pairs import NamePairs
from ..names.names import Names, Shares
from ..names.reading import NO_NAME
from .fit_calibration import fit_logistic, one_hot
from .gold import NO_ENTITY, Annotated
from .settings import NameSettings

Example = tuple[Annotated, Mentions, Shares]


def name_pair_examples(gold: Annotated, mentions: Mentions, shares: Shares) -> tuple[NamePairs, Array, Array]:
    """The pairs, whether each is one entity, and whether the corpus can tell. A name's entity is its commonest."""
    names = Names(mentions, shares)
    pairs, entities = NamePairs(names), gold.entities_of(mentions)[names.uses]
    found, counts = np.unique(np.stack([names.used, entities])[:, entities != NO_ENTITY], axis=1, return_counts=True)
    name, entity = found[:, best_in_runs(found[0], counts)]
    owners = -1 - np.arange(len(names))
    owners[name] = entity
    # Where a document marks no singletons, a name that is unmarked is one.
    marks_all = np.array([any(len(cluster) == 1 for cluster in document.clusters) for document in gold.documents])
    is_known = (owners >= 0) | ~marks_all[names["mention.doc"]]
    fuller, shorter = pairs["fuller"], pairs["shorter"]
    return pairs, owners[fuller] == owners[shorter], is_known[fuller] & is_known[shorter]


def untrained_names(config: NameSettings) -> NameModel:
    by_parts, in_context = (Templates(NamePairs, names) for names in (config.templates, config.context_templates))
    return NameModel(*map(Linear.zero, (by_parts, in_context, Templates(Mentions, config.member_templates))))


def fit_name_pairs(start: NameModel, examples: Iterable[Example], config: NameSettings) -> NameModel:
    """The parts are fitted alone first, because they must also serve where the context says nothing."""
    rows = []
    for example in examples:
        pairs, same, is_known = name_pair_examples(*example)
        if len(pairs):
            columns = (start.by_parts.templates.encode(pairs), start.in_context.templates.encode(pairs), same)
            rows.append([column[is_known] for column in columns])
    if not rows:
        return start
    part_codes, context_codes, labels = map(np.concatenate, zip(*rows, strict=True))
    by_parts = _fit(start.by_parts, part_codes, labels, config.l2)
    base = one_hot(by_parts.templates, part_codes) @ by_parts.weights
    return replace(start, by_parts=by_parts, in_context=_fit(start.in_context, context_codes, labels, config.l2, base))


def fit_membership(start: NameModel, example: Example, config: NameSettings) -> NameModel:
    """From mentions whose named entity has others. A member corefers with one of those."""
    gold, mentions, shares = example
    if not (mentions["name_number"] >= 0).any():
        return start
    *_, placed = start.place(Names(mentions, shares))
    named, entities = placed["named_entity"], gold.entities_of(mentions)
    rows = np.flatnonzero((np.bincount(named + 1)[named + 1] > 1) & (named != NO_NAME))
    _, both, counts = np.unique(named[rows] * 2**32 + entities[rows], return_inverse=True, return_counts=True)
    labels = (counts[both] > 1) & (entities[rows] != NO_ENTITY)
    codes = start.membership.templates.encode(placed)[rows]
    return replace(start, membership=_fit(start.membership, codes, labels, config.l2))


def _fit(start: Linear, codes: Array, labels: Array, l2: float, base: Array | float = 0.0) -> Linear:
    weights = fit_logistic(one_hot(start.templates, codes), labels, l2, start.weights, base)
    return Linear(start.templates, weights.astype(np.float32))
