"""The entity stage: which names are one entity, which mentions belong to it, and whether it is a man or a woman."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, earlier_equals, sigmoid
from ..mentions.table import Mentions
from ..names.grouping import Grouping, group_names, place_mentions
from ..names.name_pairs import NamePairs
from ..names.names import Names, Shares, femininity
from ..names.reading import NO_NAME
from .linear import Linear

Mentions.given("named_entity")  # equal for the mentions whose names are one entity's; else NO_NAME
Mentions.given("name_sureness_probability")
Mentions.given("share_into_entity")
Mentions.given("share_from_entity")


class NamedEntities(NamedTuple):
    """The first three have a value for each mention. The rest say how they came about."""

    entity: Array  # NO_NAME for a mention without a name
    probability: Array  # that the mention corefers with the others of its entity
    femininity: Array  # of its entity: positive for a woman, negative for a man
    pairs: NamePairs
    pair_probability: Array
    grouping: Grouping


@dataclass(frozen=True)
class NameModel:
    by_parts: Linear  # over NamePairs: the log-odds that two names are one entity's
    in_context: Linear  # what the links between them add to that
    membership: Linear  # over Mentions: a name may be a mere modifier, or the inner half of an apposition

    def __call__(self, mentions: Mentions, shares: Shares) -> NamedEntities | None:
        """None if no mention has a name."""
        if not (mentions["name_number"] >= 0).any():
            return None
        pairs, probabilities, grouping, placed = self.place(Names(mentions, shares))
        entity = placed["named_entity"]
        has_others = (np.bincount(entity + 1)[entity + 1] > 1) & (entity != NO_NAME)
        membership = sigmoid(self.membership(placed)) * has_others if has_others.any() else np.zeros(len(entity))
        return NamedEntities(entity, membership, _pool(pairs.names, grouping)[entity], pairs, probabilities, grouping)

    def place(self, names: Names) -> tuple[NamePairs, Array, Grouping, Mentions]:
        """The last is the mention table with the columns that `membership` reads."""
        pairs = NamePairs(names)
        log_odds = np.zeros(0)
        if len(pairs):
            log_odds = self.by_parts(pairs) + self.in_context(pairs) * pairs["is_judged_in_context"]
            log_odds = np.where(pairs["are_two_in_one_sentence"], -np.abs(log_odds), log_odds)
        grouping = group_names(pairs, log_odds)
        entity, sureness = place_mentions(names, grouping)
        left, right, share = names.shares
        inside = share * (entity[left] == entity[right])
        placed = names.mentions.plus(
            named_entity=entity,
            name_sureness_probability=sureness,
            share_into_entity=np.bincount(right, inside, len(entity)),
            share_from_entity=np.bincount(left, inside, len(entity)),
        )
        return pairs, sigmoid(log_odds), grouping, placed


def _pool(names: Names, grouping: Grouping) -> Array:
    """Each entity's femininity, and at last a 0 for NO_NAME."""
    entities = np.array(grouping.entities)
    members = quick.flatnonzero(entities != NO_NAME)
    columns = quick.column_stack([names["count"], names["count"] * names["stated_femininity"], *names["he_and_she"].T])
    totals = np.zeros((len(names) + 1, columns.shape[1]))
    np.add.at(totals, entities[members], columns[members])
    return femininity(totals[:, 1] / np.maximum(totals[:, 0], 1), totals[:, 2:])


@Mentions.histogram(0.6, 0.75, 0.9, 0.999)
def name_sureness(mentions: Mentions) -> Array:
    return mentions["name_sureness_probability"]


@Mentions.histogram(0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)
def linked_to_entity(mentions: Mentions) -> Array:
    return mentions["share_into_entity"]


@Mentions.histogram(0.01, 0.05, 0.15, 0.3, 0.5, 0.8)
def linked_from_entity(mentions: Mentions) -> Array:
    return mentions["share_from_entity"]


@Mentions.feature()
def is_first_of_entity(mentions: Mentions) -> Array:
    return earlier_equals(mentions["named_entity"])[1] == 0


@Mentions.histogram(3, 5, 9)
def times_named(mentions: Mentions) -> Array:
    entity = mentions["named_entity"] + 1
    return np.bincount(entity)[entity]


@Mentions.feature()
def repeats_outer_name(mentions: Mentions) -> Array:
    """As "Flora" does in "her sister, Flora"."""
    name, head = mentions["named_entity"], mentions["name_head.whole_name"][:, 0]
    repeats = np.zeros(len(mentions), dtype=bool)
    for gap in (1, 2, 3):
        repeats[gap:] |= (name[gap:] == name[:-gap]) & (head[gap:] == head[:-gap])
    return repeats
