"""Quick clusterings that come before the decoder's, so that a link can be judged by its antecedent's whole entity."""

from typing import NamedTuple

import numpy as np

from ..columns import quick
from ..columns.arrays import (
    Array,
    best_in_runs,
    dense_ids,
    earlier_equals,
    first_true,
    follow,
    last_marked,
    softmax_in_runs,
)
from ..mentions.context import CLUES
from ..mentions.types import ANIMAL
from ..pairs.table import Pairs
from ..tokens.labels import NOMINAL, PERSON, PRONOUN
from .name_model import NamedEntities

MISFITS = (
    *("an impossible pair", "a member that makes an impossible pair", "a thing for a person"),
    *("'he' and 'she'", "'it' or 'they' with 'he' or 'she'"),
)
_HE_SHE_IT_THEY = [CLUES.index(clue) for clue in ("he", "she", "it", "they")]


class Penalties(NamedTuple):
    """What the second draft takes off a margin. Without amounts there is no second draft."""

    amounts: tuple[float, ...] = ()  # for each of MISFITS
    surely_a_thing: float = 0.0  # is a description with a lower chance of being a person or an animal


NO_PENALTIES = Penalties()


class Draft:
    """Each mention joins the last of its named entity, or else its best antecedent if one is likelier than none."""

    def __init__(self, pairs: Pairs, margins: Array, named: NamedEntities | None = None) -> None:
        self.mentions, self.margins = pairs.mentions, margins
        left, right, rows = pairs["left"], pairs["right"], pairs.mentions.rows
        # For each pair, its softmax probability among the anaphor's candidates and having no antecedent.
        self.shares = softmax_in_runs(right, margins, outside=True)
        self.best = best_in_runs(right, margins)
        taken = self.best[np.bincount(right, self.shares, len(rows))[right[self.best]] > 0.5]
        self.antecedents = rows.copy()
        self.antecedents[right[taken]] = left[taken]
        if named is not None and named.probability.any():
            members = quick.flatnonzero(named.probability > 0.5)
            earlier, _ = earlier_equals(named.entity[members])
            self.antecedents[members] = np.where(earlier >= 0, members[earlier], members)
        self.entities = follow(self.antecedents)
        self.later_clues = _sum_over_followers(self.antecedents, self.mentions["clues"])
        # The mentions, entity by entity, with running totals of their clues.
        self._places = np.sort(self.entities * len(rows) + rows)
        self._members = self._places % max(len(rows), 1)
        self._totals = np.zeros((len(rows) + 1, len(CLUES)), dtype=np.int32)
        np.cumsum(self.mentions["clues"][self._members], axis=0, out=self._totals[1:])

    def entity_and_anaphor(self, left: Array, right: Array) -> Array:
        """A key that is equal for an anaphor's links into one entity."""
        return self.entities[left] * len(self.mentions) + right

    def entity_shares(self, pairs: Pairs) -> Array:
        """For each pair, the sum of the shares of its anaphor's links into the same entity."""
        groups = dense_ids(self.entity_and_anaphor(pairs["left"], pairs["right"]))
        return np.bincount(groups, self.shares)[groups]

    def members_before(self, pairs: Pairs) -> Array:
        """[2, pair]: the range of members that are the mentions of the left's entity before the right."""
        first = self.entities[pairs["left"]] * len(self.mentions)
        return self._places.searchsorted(np.array([first, first + pairs["right"]]))

    def count_clues(self, first: Array, end: Array, clues: list[int] | slice = slice(None)) -> Array:
        """[range, clue]: how many members in each range have each clue."""
        totals = self._totals[:, clues]
        return totals.take(end, axis=0) - totals.take(first, axis=0)

    def latest(self, end: Array) -> Array:
        return self._members[end - 1]

    def anchor(self, first: Array, end: Array) -> Array:
        """Each range's last name; failing that, its last nominal, or its first pronoun."""
        named, described = (
            last_marked(wanted[self._members])[end - 1]
            for wanted in (self.mentions["has_name"], self.mentions["gramtype"] != PRONOUN)
        )
        return self._members[np.where(named >= first, named, np.maximum(described, first))]


def misfits(pairs: Pairs, draft: Draft, excluded: Array, surely_a_thing: float) -> Array:
    """How the left's draft entity does not fit the right: one plus a place in MISFITS, or 0."""
    is_kind = pairs.mentions["clues"][:, _HE_SHE_IT_THEY][pairs["right"]]
    first, end = draft.members_before(pairs)
    has_kind = draft.count_clues(first, end, _HE_SHE_IT_THEY) > 0
    is_new = is_kind.any(axis=1) & ~(is_kind & has_kind).any(axis=1)
    sexed, has_sexed = is_kind[:, 0] | is_kind[:, 1], has_kind[:, 0] | has_kind[:, 1]
    is_excluded = quick.isin(
        draft.entity_and_anaphor(pairs["left"], pairs["right"]), draft.entity_and_anaphor(*excluded.T)
    )
    size = len(pairs.mentions)
    return first_true(
        quick.isin(pairs["left"] * size + pairs["right"], excluded[:, 0] * size + excluded[:, 1]),
        is_excluded,
        _is_thing_for_person(pairs, draft, surely_a_thing),
        is_new & sexed & has_sexed,
        is_new & (sexed | has_sexed) & has_kind.any(axis=1),
    )


def _is_thing_for_person(pairs: Pairs, draft: Draft, surely_a_thing: float) -> Array:
    """As "the company" is for a name that is called "she" anywhere in the text."""
    mentions, entities, right = pairs.mentions, draft.entities, pairs["right"]
    alive = mentions["type_probabilities"][:, [PERSON, ANIMAL]].sum(axis=1)
    is_thing = (mentions["gramtype"] == NOMINAL) & (alive < surely_a_thing)
    sexed = draft.later_clues[:, CLUES.index("he")] + draft.later_clues[:, CLUES.index("she")]
    entity = entities[pairs["left"]]
    is_person = sexed[entity] > sexed[right] * (entities[right] == entity)
    return is_thing[right] & is_person & mentions["is_likely_person"][pairs["left"]]


def _sum_over_followers(antecedents: Array, clues: Array) -> Array:
    """[mention, clue]: how many of the mentions whose chain of antecedents leads to each mention have each clue."""
    totals = clues.astype(np.int32)
    above = np.where(antecedents == np.arange(len(antecedents)), -1, antecedents)
    while (rows := quick.flatnonzero(above >= 0)).size:
        np.add.at(totals, above[rows], totals[rows])
        above[rows] = above[above[rows]]
    return totals
