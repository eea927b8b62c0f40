"""Grammatical gender and number, in the languages whose hosts give them. "Das Mädchen" may be "es" or "sie"."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true
from ..columns.table import WORDS
from ..lang import pronouns
from ..lang.concord import CELL_SETS, FEMININE_ONE, MANY, MASCULINE_ONE, NEUTER_ONE, ONE
from ..lang.labels import CLASS
from ..lang.words import CUE
from ..tokens.labels import NAME, PLURAL, PRONOUN
from .table import FORMS, Mentions

SHORTEST_STORY, PRONOUN_SHARE_OF_STORY = 1500, 0.04  # the corpora's long news has under 0.03, and most novels over 0.05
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
    titled = by_sex & np.where(clue == 0, mentions["description.cells"], 0)  # "la présidente Untel"
    person = np.where(titled > 0, titled, by_sex)
    named = np.where(
        is_one, np.where(mentions["is_likely_person"], person, own | NEUTER_ONE | by_sex * (clue > 0)), MANY
    )
    # A noun of the common gender, as Dutch "de man" is, keeps only its sex.
    described = np.where((clue > 0) & is_one, np.where(own & _EITHER == _EITHER, own & ~_EITHER, own) | by_sex, own)
    kinds = [mentions["is_coordination"], mentions["gramtype"] == PRONOUN, mentions["gramtype"] == NAME]
    return quick.select(kinds, [MANY, own, named], described)


@Mentions.feature(WORDS)
def pronoun_word(mentions: Mentions) -> Array:
    """A pronoun's own word with its form, as many share one; else the form alone."""
    form = mentions["form"].astype(np.uint64)
    is_ending = mentions["head.is_verb_as_pronoun"] & (mentions["head.case"] == pronouns.SUBJECT)
    word = np.where(is_ending, np.uint64(len(FORMS)), mentions["head.word"])
    return np.where(mentions["gramtype"] == PRONOUN, word + form, form)


@Mentions.column
def agreeing_so_far(mentions: Mentions) -> Array:
    """[mention, cell set]: how many up to this one a pronoun with those cells could stand for."""
    return _agreeing(mentions).cumsum(axis=0)


@Mentions.column
def agreeing_subjects_so_far(mentions: Mentions) -> Array:
    return (_agreeing(mentions) & mentions["is_subject"][:, None]).cumsum(axis=0)


def _agreeing(mentions: Mentions) -> Array:
    is_rival = (mentions["pronoun"] == 0) | (mentions["pronoun"] >= pronouns.HE)
    is_rival &= mentions["head.case"] != pronouns.REFLEXIVE
    return (mentions["cells"] * is_rival)[:, None] & np.arange(len(CELL_SETS)) > 0


@Mentions.feature()
def is_said_of_thing(mentions: Mentions) -> Array:
    """As "was expensive" or "repaired" is, where the pronoun could as well be a person's."""
    cues = mentions["head.predicate.cues"] | mentions["head.predicate.complement.cues"] * mentions["is_subject"]
    is_doer = mentions["is_subject"] & (mentions["head.predicate.direct_object"] != mentions.tokens.blank)
    return (cues & CUE["a thing is or does"] > 0) & ~is_doer & (mentions["head.case"] != pronouns.POSSESSIVE)


@Mentions.feature()
def is_in_story(mentions: Mentions) -> Array:
    """In a long text that is full of personal pronouns. The corpora of such texts mark little but people."""
    tokens = mentions.tokens
    is_personal = (tokens["pronoun"] > 0) & (tokens["pronoun"] <= pronouns.SHE)
    lengths, personal = np.bincount(tokens["doc"]), np.bincount(tokens["doc"], is_personal)
    return ((lengths >= SHORTEST_STORY) & (personal >= PRONOUN_SHARE_OF_STORY * lengths))[mentions["doc"]]


def number_of_pronoun(mentions: Mentions) -> Array:
    found = mentions["head.cells"]
    return first_true(found & MANY == 0, found & ONE == 0)


def shows_sex_alone(mentions: Mentions) -> Array:
    """German "sein" may also be a neuter noun's, and "ihr" a plural's."""
    return mentions["head.cells"] & ~_EITHER == 0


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
