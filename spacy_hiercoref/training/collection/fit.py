"""Fits the pair model of collections, on the pairs that the index would propose and on made-up namesakes."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from ...collection.evidence import AGAINST, FOR, UNLIKE_ROLES, features, role_likeness
from ...collection.keys import keys_of
from ...collection.lexicon import is_known_place, known_as
from ...collection.likeness import ONE_WORD, SAME_WORD, SHORTER, compare
from ...collection.pair_model import PairModel
from ...collection.profiles import PERSON, Profile, letters, pooled
from ...columns.arrays import Array, sigmoid
from .examples import Example

LARGEST_POOL = 8
ARTICLE, TOPIC = "one article", "one topic"
FEWEST_GROUPS = 3  # that have a feature


class Settings(NamedTuple):
    """They set how often two like names are two entities, which no corpus tells. They were chosen on dev."""

    within: int = 8  # pairs for each profile, from its own topic or article
    across: int = 2  # and from others
    later_stories: float = 0.5  # for each pair of one entity from two documents
    namesakes: float = 0.5  # tries for each person
    l2: float = 2.0


class Pair(NamedTuple):
    first: Profile
    second: Profile
    group: str
    are_one: bool
    source: str | None = None  # ARTICLE or TOPIC, if both are from one


def fit_pair_model(code: str, examples: Sequence[Example], settings: Settings, seed: int = 0) -> PairModel:
    chance = random.Random(seed)
    common_topic = np.array(mean_direction([example.profile.direction for example in examples]))
    examples = [*examples, *_pools(examples, chance)]
    pairs = list(_proposed(examples, settings, chance))
    pairs += [*_later_stories(pairs, examples, settings, chance), *_namesakes(examples, settings, chance)]
    rows = [(found, pair) for pair in pairs if (found := _features(pair, common_topic))]
    groups = Counter(name for name, _ in {(name, pair.group) for found, pair in rows for name in found})
    names = sorted(name for name, count in groups.items() if count >= FEWEST_GROUPS)
    column = {name: number for number, name in enumerate(names)}
    cells = [
        (value, row, column[name])
        for row, (found, _) in enumerate(rows)
        for name, value in found.items()
        if name in column
    ]
    values, *places = zip(*cells, strict=True)
    inputs = sparse.csr_array((np.array(values, dtype=float), places), shape=(len(rows), len(names)))
    labels = np.array([pair.are_one for _, pair in rows])

    def loss(weights: Array) -> tuple[float, Array]:
        scores = inputs @ weights
        value = (np.logaddexp(0, scores) - labels * scores).sum() + settings.l2 * weights @ weights / 2
        return value, inputs.T @ (sigmoid(scores) - labels) + settings.l2 * weights

    facts = [name.partition(";")[0] for name in names]
    bounds = [(0 if fact in FOR else None, 0 if fact in AGAINST else None) for fact in facts]
    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x.round(3).tolist()
    weights = {name: weight for name, weight in zip(names, fitted, strict=True) if weight and name != ARTICLE}
    return PairModel(weights, {code: common_topic.tolist()})


def mean_direction(topics: Sequence[Array | list[int]]) -> list[float]:
    total = np.array(topics, dtype=np.float64).sum(axis=0)
    return (total / np.linalg.norm(total)).round(3).tolist()


def _pools(examples: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    """A store compares pools too."""
    by_entity = defaultdict(list)
    for example in examples:
        by_entity[example.group, example.entity].append(example)
    for own in by_entity.values():
        for _ in range(len(own) // 3):
            members = chance.sample(own, chance.randint(2, min(len(own) - 1, LARGEST_POOL)))
            documents = frozenset().union(*(member.documents for member in members))
            yield members[0]._replace(profile=pooled(*(member.profile for member in members)), documents=documents)


def _proposed(examples: Sequence[Example], settings: Settings, chance: random.Random) -> Iterator[Pair]:
    keys, filed = [keys_of(example.profile) for example in examples], defaultdict(list)
    for number, own in enumerate(keys):
        for key in own.filed:
            filed[key].append(number)
    for number, example in enumerate(examples):
        others = [
            examples[other] for other in sorted({one for key in keys[number].asked for one in filed[key]} - {number})
        ]
        is_lone = example.profile.size == 1
        within = [one for one in others if one.group == example.group]
        within = [
            one for one in within if one.documents.isdisjoint(example.documents) or (is_lone and one.profile.size == 1)
        ]
        across = [one for one in others if one.group != example.group]
        for candidates, most in ((within, settings.within), (across, settings.across)):
            for other in chance.sample(candidates, min(most, len(candidates))):
                if (same := _are_one(example, other)) is not None:
                    source = ARTICLE if example.is_piece else TOPIC
                    yield Pair(
                        example.profile,
                        other.profile,
                        example.group,
                        same,
                        source if other.group == example.group else None,
                    )


def _features(pair: Pair, common_topic: Array) -> dict[str, float] | None:
    """The pieces of an article about a person repeat few other names, while those about a relative repeat that person.

    So they teach how people's names compare, and one feature that does not ship stands for their context.
    """
    found = features(pair.first, pair.second, common_topic)
    is_short = found and not found.keys().isdisjoint((SHORTER, ONE_WORD, SAME_WORD))
    if found and is_short and pair.source == ARTICLE and PERSON in (pair.first.kind, pair.second.kind):
        found = {name: value for name, value in found.items() if name.partition(";")[0] not in FOR}
        found[ARTICLE] = 1.0
    return found


def _are_one(first: Example, second: Example) -> bool | None:
    """Where the key is silent, by its fullest names: equal ones are one entity's, but for a person's single word."""
    if (first.group, first.entity) == (second.group, second.entity):
        return True
    language, both = first.profile.language, (first, second)
    if first.group != second.group:
        if not all(example.profile.letters in map(letters, example.names) for example in both):
            return None  # a wrong boundary, which the key's name says nothing about
        places = {known_as(language, example.profile.parts) for example in both}
        if len(places) == 1 and all(not one.is_person and is_known_place(language, one.profile.parts) for one in both):
            return True
    one, other = (max(example.names, key=lambda name: (name.fullness, name)) for example in both)
    is_alike = letters(one) == letters(other) or known_as(language, one) == known_as(language, other) != 0
    if first.is_person or second.is_person:
        return is_alike and min(one.fullness, other.fullness) >= 2
    if first.group != second.group and compare(language, one, other).relation == "an acronym":
        return None
    return is_alike


def _later_stories(
    pairs: Sequence[Pair], examples: Sequence[Example], settings: Settings, chance: random.Random
) -> Iterator[Pair]:
    """A topic's documents tell one story in like words. In a later story, only the names around may be the same."""
    alike = [pair for pair in pairs if pair.source == TOPIC and pair.are_one]
    for pair in chance.sample(alike, int(settings.later_stories * len(alike))):
        if not pair.first.neighbour_words.isdisjoint(pair.second.neighbour_words):
            other = chance.choice(examples).profile
            yield pair._replace(second=replace(pair.second, words=other.words, topic=other.topic))


def _namesakes(examples: Sequence[Example], settings: Settings, chance: random.Random) -> Iterator[Pair]:
    """A person of another group is given this one's name: a surname alone, or a full name and an unlike role."""
    people = [example for example in examples if example.is_person]
    bare = [one for one in people if one.profile.parts.fullness < 2]
    full = [one for one in people if one.profile.parts.fullness >= 2 and one.profile.roles]
    for pool in (full, bare):
        for _ in range(int(settings.namesakes * len(pool)) * (len(pool) > 1)):
            first, second = chance.sample(pool, 2)
            one, other = first.profile, replace(second.profile, names=first.profile.names)
            is_telling = (
                PERSON in (one.kind, other.kind) if pool is bare else (role_likeness(one, other) or 1) < UNLIKE_ROLES
            )
            if first.group != second.group and is_telling:
                yield Pair(one, other, first.group, False)
