"""Named entities that are plainly one: "Elm Park" and "ElmPark", or a name and the one that it was changed to.

The corpora have too few of these for the entity stage to learn them, so they are joined in the graph.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..columns import quick
from ..columns.arrays import Array
from ..decode.graph import components
from ..lang.keys import plain
from ..mentions.table import Mentions
from .matching import PLAIN_LETTERS

LONGEST_RENAMING = 8  # tokens


def join_other_names(mentions: Mentions, entity: Array, probability: Array) -> tuple[Array, Array]:
    """From each mention's named entity and its chance of belonging there, to the same after joining."""
    rows = quick.flatnonzero((entity >= 0) & (mentions["stated_entry"] == 0) & (mentions["name_number"] >= 0))
    if len(rows) < 2:
        return entity, probability
    pairs = [
        pair for pair in (*_respelled(mentions, rows), *_renamed(mentions, rows)) if entity[pair[0]] != entity[pair[1]]
    ]
    if not pairs:
        return entity, probability
    joined, probability = np.array(pairs).T, probability.copy()
    probability[joined] = 1
    return quick.append(components(entity.max() + 1, *entity[joined]), -1)[entity], probability


def _respelled(mentions: Mentions, rows: Array) -> Iterator[tuple[int, int]]:
    firsts: dict[object, tuple[int, tuple[str, ...]]] = {}
    for row, doc, name in zip(rows.tolist(), mentions["doc"][rows].tolist(), mentions["name_parts"][rows], strict=True):
        letters = "".join(name.words)
        key = doc, letters if letters.isascii() else letters.translate(PLAIN_LETTERS), name.title, name[2:4]
        first, words = firsts.setdefault(key, (row, name.words))
        if words != name.words:
            yield first, row


def _renamed(mentions: Mentions, rows: Array) -> Iterator[tuple[int, int]]:
    """The second name must be a phrase of its own, unlike the club in "Hale, formerly Ashford manager"."""
    tokens, head = mentions.tokens, mentions["name_head"][rows]
    by_head = dict(zip(head.tolist(), rows.tolist(), strict=True))  # the innermost mention of each
    for first, second in pairwise(sorted(by_head)):
        start, end = tokens.at("whole_name", first)[1], tokens.at("whole_name", second)[0]
        if not 1 < end - start <= LONGEST_RENAMING:
            continue
        between = plain(tokens.text(start, end)).rstrip(" \"'")
        articles = "|".join(tokens.language.names.articles)
        if re.fullmatch(f"(?:{tokens.language.names.renamings})(?: (?:{articles}))?", between):
            is_object = tokens.has_relation("adposition_object")[first] and between[0].isalpha()  # "a street in X was"
            is_role = tokens.at("common_sense", second) and mentions.at("is_likely_person", by_head[first])
            is_role = is_role and end < second and not tokens.at("name_frequency", end)
            if not (is_object or is_role or tokens.has_relation("premodifier possessor")[second]):
                yield by_head[first], by_head[second]
