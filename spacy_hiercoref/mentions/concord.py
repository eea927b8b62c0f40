"""Grammatical gender and number, in the languages whose hosts give them. "Das Mädchen" may be "es" or "sie"."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array
from ..columns.table import WORDS
from ..lang import pronouns
from ..lang.concord import CELL_SETS, FEMININE_ONE, MANY, MASCULINE_ONE, NEUTER_ONE, ONE
from ..lang.labels import CLASS
from ..tokens.labels import NAME, PLURAL, PRONOUN
from .table import Mentions

# For each value of `gender_clue`. A doubtful name may be either.
_EITHER = MASCULINE_ONE | FEMININE_ONE
_CELLS_OF_CLUE = np.array(
    [_EITHER, MASCULINE_ONE, MASCULINE_ONE, _EITHER, _EITHER, _EITHER, FEMININE_ONE, FEMININE_ONE]
)
# For each value of `slot`. The last is that of the pronouns that show no gender.
_CELLS_OF_SLOT = np.array([0, MASCULINE_ONE, FEMININE_ONE, NEUTER_ONE, MANY, ONE])
_SLOT_OF_PRONOUN = np.array([0, 0, 0, 0, 1, 2, 5, 4, 5, 4])


@Mentions.feature(CELL_SETS)
def cells(mentions: Mentions) -> Array:
    """Those of the pronouns that could stand for it. Hosts only guess at the gender of a name."""
    own, clue, is_one = mentions["head.cells"], mentions["gender_clue"], mentions["number"] != PLURAL
    by_sex = _CELLS_OF_CLUE[clue]
    named = np.where(is_one, np.where(mentions["is_likely_person"], by_sex, own | NEUTER_ONE), MANY)
    described = own | by_sex * ((clue > 0) & is_one)
    kinds = [mentions["is_coordination"], mentions["gramtype"] == PRONOUN, mentions["gramtype"] == NAME]
    return quick.select(kinds, [MANY, own, named], described)


@Mentions.feature(WORDS)
def pronoun_word(mentions: Mentions) -> Array:
    """A pronoun's own word with its class, as many share a class; else the subtype."""
    subtype = mentions["subtype"].astype(np.uint64)
    return np.where(mentions["gramtype"] == PRONOUN, mentions["head.word"] + subtype, subtype)


def slot_by_concord(mentions: Mentions) -> Array:
    found = mentions["cells"]
    exact = (found[:, None] == _CELLS_OF_SLOT).argmax(axis=1)
    by_cells = np.where(found & ONE == 0, 4, np.where(exact > 0, exact, 5))
    by_class = _SLOT_OF_PRONOUN[mentions["pronoun"]]
    return np.where((mentions["pronoun"] > 0) & (by_class != 5), by_class, by_cells)


def suits_by_concord(mentions: Mentions) -> Array:
    """[mention, slot]"""
    suits = mentions["cells"][:, None] & _CELLS_OF_SLOT > 0
    if not mentions.tokens.language.words.things_are_he_or_she:
        suits[:, 1:3] &= (mentions["personhood"] >= 2)[:, None]
    is_party = (mentions["pronoun"] > 0) & (mentions["pronoun"] < pronouns.HE)
    suits &= ~(is_party | (mentions["head.tag"] == CLASS["relative_pronoun"]))[:, None]
    suits[:, 0] = is_party
    return suits
