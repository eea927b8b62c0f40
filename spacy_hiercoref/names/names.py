"""The name table: a row for each distinct name of a Doc, with what all its mentions together say about it."""

from typing import NamedTuple

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true, run_starts
from ..columns.table import Table
from ..lang import pronouns
from ..lang.words import FEMALE_TITLES, MALE_TITLES, TITLES
from ..mentions.table import Mentions
from ..tokens.labels import GPE, LOCATION, ORGANIZATION, PERSON

# How far each value of the mention column `gender_clue` speaks for a woman, or against.
_FEMININITY_OF_CLUE = np.array([0, -2, -2, -1, 0, 1, 2, 2])
_FEMININITY_OF_TITLE = np.array(
    [9 * ((title in FEMALE_TITLES) - (title in MALE_TITLES)) for title in range(len(TITLES))]
)
PRONOUNS_WORTH = 3  # the most that "he" and "she" can add, on that scale


class Shares(NamedTuple):
    """The pair model's opinion: how likely each left mention is to be its right mention's antecedent."""

    left: Array
    right: Array
    share: Array


class Names(Table):
    def __init__(self, mentions: Mentions, shares: Shares) -> None:
        self.mentions, self.shares, self.language = mentions, shares, mentions.tokens.language
        self.uses = quick.flatnonzero(mentions["name_number"] >= 0)  # the mentions that have a name
        self.used = mentions["name_number"][self.uses]  # and which name each has
        first = self.uses[run_starts(np.maximum.accumulate(self.used))]  # names are numbered as they come
        super().__init__(len(first), {"mention": first, "count": np.bincount(self.used)}, mentions)
        self.parts = mentions["name_parts"][first].tolist()

    def total(self, values: Array) -> Array:
        """The sum over each name's mentions."""
        return np.bincount(self.used, values[self.uses], len(self))

    def called(self, pronoun: int) -> Array:
        """For each mention, how many of these pronouns are expected to stand for it."""
        left, right, share = self.shares
        return np.bincount(left, share * (self.mentions["pronoun"][right] == pronoun), len(self.mentions))


Names.given("mention", link=Mentions)  # its first
Names.given("count")


@Names.column
def last_token(names: Names) -> Array:
    last = np.zeros(len(names), dtype=np.intp)
    last[names.used] = names.mentions["head"][names.uses]
    return last


@Names.histogram(2, 3, 6)
def frequency(names: Names) -> Array:
    return names["count"]


@Names.histogram(2)
def length(names: Names) -> Array:
    return np.array([len(parts.words) for parts in names.parts], dtype=np.intp)


@Names.feature(TITLES)
def title(names: Names) -> Array:
    return np.array([parts.title for parts in names.parts], dtype=np.intp)


@Names.column
def he_and_she(names: Names) -> Array:
    return quick.column_stack([names.total(names.called(pronoun)) for pronoun in (pronouns.HE, pronouns.SHE)])


@Names.column
def stated_femininity(names: Names) -> Array:
    """By a title or a given name. A bare surname has none: it may be a man's and his wife's."""
    is_given = names["mention.name_first.name_frequency"] > 1
    by_words = names.total(_FEMININITY_OF_CLUE[names.mentions["gender_clue"]]) / names["count"]
    return _FEMININITY_OF_TITLE[names["title"]] + by_words * is_given


def femininity(stated: Array, he_and_she: Array) -> Array:
    """Positive for a woman and negative for a man, from the words of a name and the pronouns that stand for it."""
    he, she = he_and_she.T
    return stated + PRONOUNS_WORTH * (she - he) / (she + he + 1)


@Names.feature(("unknown", "a man", "a woman"))
def gender(names: Names) -> Array:
    evidence = femininity(names["stated_femininity"], names["he_and_she"])
    return (evidence < -1) + 2 * (evidence > 1)


@Names.feature(("other", "a person", "an organisation", "a place"))
def kind(names: Names) -> Array:
    entity_type = names["mention.entity_type"]
    is_person = (entity_type == PERSON) | (names["title"] > 0) | (names["he_and_she"].sum(axis=1) > names["count"] / 3)
    return first_true(is_person, entity_type == ORGANIZATION, (entity_type >= LOCATION) & (entity_type <= GPE))


@Names.feature(("unknown", "a rare given name", "a given name", "a surname", "a common word"))
def last_word(names: Names) -> Array:
    given = names["mention.name_last.name_frequency"]
    is_common = names["mention.name_last.common_sense"] > 0
    return np.where(
        given > 1, 2, first_true(given > 0, given > 1, names["mention.name_last.is_family_name"] > 0, is_common)
    )


@Names.feature()
def has_legal_suffix(names: Names) -> Array:
    return np.array([bool(parts.legal_suffix) for parts in names.parts], dtype=bool)
