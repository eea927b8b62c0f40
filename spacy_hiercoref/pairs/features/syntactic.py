"""How two mentions stand to each other in the parse."""

import numpy as np

from ...columns import quick
from ...columns.arrays import Array, first_true, mix
from ...columns.table import WORDS
from ...lang import pronouns
from ...mentions.comparing import LONGEST_CLIMB
from ..table import Pairs

CONSTRUCTIONS: tuple[str, ...] = (
    "other sentence",
    "left holds right",
    "right holds left",
    "apposition",
    "copula",
    "conjuncts",
    "subject after a fronted pronoun",
)
CONSTRUCTIONS += ("subject and object", "subject and oblique", "arguments of one word", "subject of right's clause")
CONSTRUCTIONS += ("subject of a clause above", "left commands right", "right commands left", "same clause")
CONSTRUCTIONS += ("same sentence",)


@Pairs.column
def rows_in_one_sentence(pairs: Pairs) -> Array:
    return quick.flatnonzero(pairs["same_sentence"])


@Pairs.feature()
def apposition(pairs: Pairs) -> Array:
    return (pairs["left.head.apposed"] == pairs["right.head"]) | (pairs["right.head.apposed"] == pairs["left.head"])


@Pairs.feature()
def copula(pairs: Pairs) -> Array:
    return (pairs["left.head.equated"] == pairs["right.head"]) | (pairs["right.head.equated"] == pairs["left.head"])


def _commands(pairs: Pairs, upper: str, lower: str) -> Array:
    head = pairs[f"{lower}.head"]
    return (pairs[f"{upper}.head.anchor.governor.leftmost"] <= head) & (
        head <= pairs[f"{upper}.head.anchor.governor.rightmost"]
    )


@Pairs.feature(CONSTRUCTIONS)
def construction(pairs: Pairs) -> Array:
    """The configurations that binding theory cares about, tightest first."""
    near = pairs.take(pairs["rows_in_one_sentence"])
    left = near["left.head.anchor"]
    rules_predicate = near["right.head.predicate.subject"] == left
    oblique = near["right.head.preposition"] != pairs.mentions.tokens.blank
    found = np.zeros(len(pairs), dtype=np.intp)
    found[pairs["rows_in_one_sentence"]] = first_true(
        (near["left.start"] <= near["right.head"]) & (near["right.end"] <= near["left.end"]),
        (near["right.start"] <= near["left.head"]) & (near["left.end"] <= near["right.end"]),
        near["apposition"],
        near["copula"],
        near.equal("head.anchor"),
        near["right.head.later_subject"] == near["left.head"],
        rules_predicate & ~oblique,
        rules_predicate,
        near.equal("head.predicate"),
        near["right.head.clause.subject"] == left,
        near["left.is_subject"] & _commands(near, "left", "right"),
        _commands(near, "left", "right"),
        _commands(near, "right", "left"),
        near.equal("head.clause"),
        quick.full(len(near), True),
    )
    return found


@Pairs.feature(WORDS)
def path(pairs: Pairs) -> Array:
    """The dependency labels from the right head up to the common ancestor and down to the left head."""
    near = pairs.take(pairs["rows_in_one_sentence"])
    steps = LONGEST_CLIMB + 1
    meets = (near["right.ancestors"][:, :, None] == near["left.ancestors"][:, None, :]).reshape(-1, steps**2)
    up, down = np.divmod(meets.argmax(axis=1), steps)
    climbs = pairs.mentions["climbs"]
    keys = np.zeros(len(pairs), dtype=np.uint64)
    found = mix(climbs[near["right"], up], climbs[near["left"], down])
    keys[pairs["rows_in_one_sentence"]] = np.where(meets.any(axis=1), found, np.uint64(1))
    return keys


@Pairs.feature()
def same_governing_category(pairs: Pairs) -> Array:
    return pairs.equal("governing_category")


@Pairs.feature(("none", "same role and word", "same role", "same word"))
def parallelism(pairs: Pairs) -> Array:
    role, word = pairs.equal("head.role"), pairs.equal("head.predicate.lemma")
    return first_true(role & word, role, word)


@Pairs.feature(
    (
        "no relative pronoun",
        "left has the clause, and is just before",
        "left has the clause",
        "left is just before",
        "left holds it",
        "none of these",
    )
)
def relative(pairs: Pairs) -> Array:
    is_relative = pairs.mentions.has_class("relative_pronoun")[pairs["right"]]
    has_clause = pairs["right.head.clause.anchor.governor"] == pairs["left.head"]
    is_before = pairs["right.head.noun_before"] == pairs["left.head"]
    holds = (pairs["left.head"] < pairs["right.head"]) & (pairs["right.head"] < pairs["left.end"])
    return is_relative * first_true(has_clause & is_before, has_clause, is_before, holds, is_relative)


@Pairs.feature(("no", "of the verb that it is joined to", "of the verb above"))
def earlier_object(pairs: Pairs) -> Array:
    """Whether the right is an object pronoun, and the left the object before: "wash the cups and put them away"."""
    mentions, tokens = pairs.mentions, pairs.mentions.tokens
    rows = quick.flatnonzero(mentions["head.case"] == pronouns.OBJECT)
    if not len(rows):
        return np.zeros(len(pairs), dtype=np.intp)
    verb, governor = mentions["head.predicate"][rows], tokens["governor"]
    verb = np.where(mentions["is_subject"][rows], governor[verb], verb)  # "make them stronger"
    wanted, kinds = np.zeros((2, len(mentions)), dtype=np.intp)
    wanted[rows], kinds[rows] = tokens["direct_object"][governor[verb]], 2 - tokens.has_relation("conjunct")[verb]
    return (wanted[pairs["right"]] == pairs["left.head"]) * kinds[pairs["right"]]
