"""From the probabilities of name pairs to named entities.

Names are placed from the fullest to the shortest, so a short name finds every entity that it could belong to. If
several fit, each of its mentions is placed by its own context, and the name never makes one entity of two.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..columns import quick
from ..columns.arrays import Array
from ..lang import pronouns
from .name_pairs import NamePairs
from .names import Names
from .reading import NO_NAME

LIKELY = 0.5
POSSIBLE = 0.15  # an entity that is less likely than this is no rival for a name
DOMINANT = 0.7  # the share of the evidence at which a name is no longer ambiguous
UNSEEN_USES = 1  # added to each entity's size, so that two mentions do not outweigh one
MOST_PASSING_USES = 2
MOST_USES_PER_NAMING = 6
MOST_RIVALS = 12  # weighed for one mention, so that the cost stays linear
WRONG_GENDER = 0.1  # of a choice's weight, if the pronouns that follow the mention disagree with it


class Choice(NamedTuple):
    """An entity that a name could belong to. An entity has the number of its first name."""

    entity: int
    probability: float
    pair: int  # the row of NamePairs that speaks most for it
    best_probability: float  # of that row


class Grouping(NamedTuple):
    entities: list[int]  # for each name; NO_NAME if it is ambiguous
    choices: list[list[Choice]]  # for each name, those that it was given to


def group_names(pairs: NamePairs, log_odds: Array) -> Grouping:
    names = pairs.names
    counts, stated = names["count"].tolist(), names["mention.stated_entry"].tolist()
    related: dict[int, list[tuple[int, int, float]]] = defaultdict(list)
    # That two names have nothing in common is no reason against a third that has both: "Jo", "Miss March".
    bears = (pairs["shares_words"] | (log_odds > 0)) & ~pairs["are_strangers"] if len(pairs) else log_odds
    for row in bears.nonzero()[0].tolist():
        related[int(pairs["shorter"][row])].append((row, int(pairs["fuller"][row]), float(log_odds[row])))
    grouping, sizes = Grouping(list(range(len(names))), [[] for _ in counts]), counts.copy()
    entries: dict[tuple[int, int], int] = {}
    stated_entities: set[int] = set()
    for name in pairs.order:
        if name not in related and not stated[name]:
            continue
        options = _options(related.get(name, []), grouping.entities, counts)
        if stated[name]:
            options = [option for option in options if option.entity not in stated_entities]
        choices = _choose(options, sizes, counts[name], bool(names.parts[name].title))
        entity = NO_NAME if len(choices) > 1 else choices[0].entity if choices else name
        if stated[name]:
            entity = entries.setdefault((names["mention.doc"][name], stated[name]), name if entity < 0 else entity)
            stated_entities.add(entity)
            choices = [choice for choice in choices if choice.entity == entity]
        grouping.entities[name], grouping.choices[name] = entity, choices
        if entity not in (name, NO_NAME):
            sizes[entity] += counts[name]
    return grouping


def _options(related: list[tuple[int, int, float]], entities: list[int], counts: list[int]) -> list[Choice]:
    """An entity is judged by all its names that bear on this one, each weighing as much as it is used."""
    by_entity: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
    for row, fuller, score in related:
        if entities[fuller] != NO_NAME:
            by_entity[entities[fuller]].append((score, row, counts[fuller]))
    options = []
    for entity, scored in by_entity.items():
        mean = sum(score * count for score, _, count in scored) / sum(count for *_, count in scored)
        best, row, _ = max(scored)
        options.append(Choice(entity, _probability(mean), row, _probability(best)))
    return options


def _choose(options: list[Choice], sizes: list[int], count: int, has_title: bool) -> list[Choice]:
    """One entity; several, if the name is ambiguous; or none, if it is an entity's own."""
    # "Mrs. Hale" has many women to choose from, even if all but one are known to be "Miss".
    weights = {
        option: _odds(option.best_probability if has_title else option.probability)
        * (sizes[option.entity] + UNSEEN_USES)
        for option in options
    }
    total = sum(weight for option, weight in weights.items() if option.best_probability > POSSIBLE)
    options = [option for option in options if option.probability > LIKELY]
    best = max(options, key=weights.__getitem__, default=None)
    if best and weights[best] >= DOMINANT * total:
        return [best]
    # A title is there to tell namesakes apart. And a name that is used far more than they are is not theirs to share.
    most_uses = MOST_PASSING_USES if has_title else MOST_USES_PER_NAMING * sum(sizes[one.entity] for one in options)
    return options if count <= most_uses else []


def _probability(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def _odds(probability: float) -> float:
    return probability / (1.02 - probability)


def place_mentions(names: Names, grouping: Grouping) -> tuple[Array, Array]:
    """Each mention's named entity or NO_NAME, and how likely it is that its name belongs there."""
    number = names.mentions["name_number"]
    entities = np.array([*grouping.entities, NO_NAME], dtype=np.intp)[number]
    sureness = np.array([*(choices[0].probability if choices else 1.0 for choices in grouping.choices), 0.0])[number]
    ambiguous = quick.flatnonzero((number >= 0) & (entities == NO_NAME))
    if len(ambiguous):
        context = _Context(names, grouping, entities.copy())
        for row, name in zip(ambiguous.tolist(), number[ambiguous].tolist(), strict=True):
            weights = context.weights(row, name)
            best = max(weights, key=weights.__getitem__)
            entities[row], sureness[row] = best, weights[best] / sum(weights.values())
    return entities, sureness


class _Context:
    """What the mentions with unambiguous names say about one with an ambiguous name."""

    def __init__(self, names: Names, grouping: Grouping, entities: Array) -> None:
        self.genders, self.sentences = names["gender"].tolist(), names.mentions["head.sentence"].tolist()
        self.femininity = names.called(pronouns.SHE) - names.called(pronouns.HE)
        left, right, self.shares = names.shares
        self.linked, self.bounds = entities[left], quick.searchsorted(right, np.arange(len(entities) + 1))
        self.members: dict[int, list[int]] = defaultdict(list)
        for row, entity in zip(names.uses.tolist(), entities[names.uses].tolist(), strict=True):
            self.members[entity].append(row)
        self.odds = {
            name: {choice.entity: _odds(choice.probability) for choice in choices}
            for name, choices in enumerate(grouping.choices)
            if len(choices) > 1
        }
        self.crowds = {
            name: sorted((row, entity) for entity in odds for row in self.members[entity])
            for name, odds in self.odds.items()
            if len(odds) > MOST_RIVALS
        }

    def weights(self, row: int, name: int) -> dict[int, float]:
        """For each entity that the mention may belong to. Of a crowd, only those named nearby or linked to count."""
        links, odds = slice(self.bounds[row], self.bounds[row + 1]), self.odds[name]
        shares: dict[int, float] = defaultdict(float)
        for entity, share in zip(self.linked[links].tolist(), self.shares[links].tolist(), strict=True):
            shares[entity] += share
        rivals = list(odds) if name not in self.crowds else [*_nearby(self.crowds[name], row), *odds.keys() & shares]
        return {entity: odds[entity] * self._support(row, entity, shares[entity]) for entity in rivals}

    def _support(self, row: int, entity: int, share: float) -> float:
        """More for an entity that the pair model links the mention to, and for one that was named just before."""
        earlier = bisect_left(self.members[entity], row)
        distance = abs(self.sentences[row] - self.sentences[self.members[entity][max(earlier - 1, 0)]])
        disagrees = self.femininity[row] * (0, 1, -1)[self.genders[entity]] > LIKELY
        return (share + (1 if earlier else 0.2) / (1 + distance)) * (WRONG_GENDER if disagrees else 1)


def _nearby(crowd: list[tuple[int, int]], row: int) -> list[int]:
    place = bisect_left(crowd, (row,))
    return [entity for _, entity in crowd[max(place - MOST_RIVALS, 0) : place + 1]]
