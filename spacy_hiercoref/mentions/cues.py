"""What the words around a mention say about its referent, and which mention "the former" or "the latter" picks."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true
from ..lang.keys import is_among
from ..lang.labels import RELATION
from ..lang.words import CUE, KIND
from ..tokens.labels import NAME, NOMINAL, PRONOUN
from ..tokens.table import Tokens
from .table import Mentions
from .types import FINE_TYPES

FURTHEST_CHOICE = 16  # mentions back from "the latter"


@Tokens.column
def cues(tokens: Tokens) -> Array:
    return tokens.language.words.cues_of_key(tokens["lemma"])


# For each value of the token column `role`, the list that shows a firm, a person or an animal.
_FIRM, _PERSON, _ANIMAL = (
    np.array([0, CUE[does], done_to, done_to, 0, has, has, 0, has, 0, 0])
    for does, done_to, has in (
        ("a firm does", CUE["is done to a firm"], CUE["a firm has"]),
        ("a person does", CUE["is done to a person"], CUE["a person has"]),
        ("an animal does", 0, 0),
    )
)


@Mentions.feature(("nothing", "a firm", "an animal", "a person"))
def context_suggests(mentions: Mentions) -> Array:
    """By the verb that the mention is an argument of, or by what it owns."""
    found, role = mentions["head.predicate.cues"], mentions["head.role"]
    is_agent = mentions["head.preposition.dep"] == RELATION["passive_agent"]
    role = np.where(is_agent, 1, role)
    return first_true((found & _FIRM[role]) > 0, (found & _ANIMAL[role]) > 0, (found & _PERSON[role]) > 0)


@Mentions.feature(("no name", "nothing", "a firm", "a person"))
def name_suggests(mentions: Mentions) -> Array:
    """The same, pooled over every use of a name in the Doc."""
    suggested, word = mentions["context_suggests"], mentions["head.word_in_doc"]
    is_firm = (suggested == 1) | ((mentions["description.cues"] & CUE["names a firm"]) > 0)
    is_firm |= mentions["head.kind"] == KIND["company suffix"]
    balance = np.bincount(word, is_firm * 1.0 - (suggested > 1))[word]
    return (mentions["gramtype"] == NAME) * (1 + (balance > 0) + 2 * (balance < 0))


@Mentions.feature()
def is_word_for_firm(mentions: Mentions) -> Array:
    return ((mentions["head.cues"] & CUE["names a firm"]) > 0) & (mentions["gramtype"] == NOMINAL)


@Mentions.feature(("neither", "the former", "the latter"))
def former_or_latter(mentions: Mentions) -> Array:
    word, words = mentions["head.word"], mentions.tokens.language.words
    is_latter = is_among(word, words.latter) | is_among(mentions["head.adjective.word"], words.latter)
    return np.where(is_among(word, words.former), 1, 2 * is_latter) * ~mentions["is_coordination"]


@Mentions.column
def picked_mention(mentions: Mentions) -> Array:
    """For "the former" and "the latter", the mention meant; else -1."""
    picked = quick.full(len(mentions), -1)
    picks = mentions["former_or_latter"]
    if not np.count_nonzero(picks):
        return picked
    is_phrase = mentions["is_conjunct"] | ~mentions.has_relation("compound_part adjective_modifier")
    is_thing = is_phrase & (mentions["gramtype"] != PRONOUN) & (picks == 0) & ~mentions["is_coordination"]
    is_thing &= mentions["fine_type"] != FINE_TYPES.index("time")
    head, conjunct, kind = mentions["head"], mentions["head.conjunct"], mentions["fine_type"] * 3 + mentions["gramtype"]
    at = mentions.at
    for row in quick.flatnonzero(picks).tolist():
        rows = np.arange(max(row - FURTHEST_CHOICE, 0), row)
        is_near = (at("doc", rows) == at("doc", row)) & (at("end", rows) <= at("start", row))
        is_near &= at("head.sentence", rows) >= at("head.sentence", row) - 2
        if choices := _two_choices(rows[is_near & is_thing[rows]].tolist(), head, conjunct, kind):
            picked[row] = choices[picks[row] - 1]
    return picked


def _two_choices(rows: list[int], head: Array, conjunct: Array, kind: Array) -> tuple[int, int] | None:
    """The last two things that are joined by "and" or "or"; failing that, the last two of one type, or the last two."""
    pairs = [(first, second) for second in rows[::-1] for first in rows[::-1] if first < second]
    return max(pairs, key=lambda p: (conjunct[p[0]] == head[p[1]], kind[p[0]] == kind[p[1]]), default=None)


@Mentions.feature(("neither", "picks a mention", "is picked"))
def picking(mentions: Mentions) -> Array:
    picked = mentions["picked_mention"]
    found = (picked >= 0).astype(np.intp)
    found[picked[picked >= 0]] = 2
    return found


@Mentions.column
def named_subjects_so_far(mentions: Mentions) -> Array:
    return quick.cumsum(mentions["is_subject"] & (mentions["gramtype"] == NAME))
