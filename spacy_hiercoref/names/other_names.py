"""Names that are plainly one entity's, as "Elm Park" and "ElmPark" or an old and a new name, and plain namesakes.

The corpora have too few of these for the entity stage to learn them, so they are joined or parted in the graph.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, earlier_equals
from ..decode.graph import components
from ..lang.keys import is_among, plain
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


def part_namesakes(mentions: Mentions, entity: Array) -> Array:
    """ "Another Ida Roe" and "a niece, also named Ida Roe" are not the Ida Roe of before."""
    rows = quick.flatnonzero(entity >= 0)
    if len(rows) < 2:
        return entity
    tokens, names = mentions.tokens, mentions.tokens.language.names
    before = tokens["previous"][mentions["name_head.whole_name"][rows, 0]]
    is_another, is_named = is_among(tokens["word"][before], names.another), tokens.has_kind("naming")[before]
    if not np.count_nonzero(is_another | is_named):
        return entity
    # In "Cassius Clay, also called Muhammad Ali", the one that is named has a name already.
    bearer = np.where(tokens["subject"][before] != tokens.blank, tokens["subject"][before], tokens["governor"][before])
    is_named &= is_among(tokens["previous.word"][before], names.also) & tokens.has_class("common_noun")[bearer]
    is_new = (is_another | (is_named & (mentions["name_length"][rows] > 0))) & mentions["is_likely_person"][rows]
    is_new &= ~mentions["is_modifier"][rows] & (mentions["stated_entry"][rows] == 0)
    is_new &= earlier_equals(mentions["name_number"][rows])[1] > 0
    parted = entity.copy()
    parted[rows[is_new]] = 3 * len(mentions) + rows[is_new]
    return parted


def _respelled(mentions: Mentions, rows: Array) -> Iterator[tuple[int, int]]:
    firsts: dict[object, tuple[int, tuple[str, ...]]] = {}
    # The host's entity may begin in the middle of a name.
    starts, heads = mentions["name_head.name_start"][rows], mentions["name_head"][rows]
    is_cut = (starts == heads - 1) & (mentions["name_head.whole_name"][rows, 0] == heads)
    columns = (rows.tolist(), mentions["doc"][rows].tolist(), mentions["name_parts"][rows], (is_cut * heads).tolist())
    for row, doc, name, cut_at in zip(*columns, strict=True):
        letters = "".join(name.words)
        if cut_at:
            whole = plain(mentions.tokens.text(cut_at - 1, cut_at)) + letters
            first, words = firsts.setdefault((doc, whole, *name[:1], name[2:4]), (row, name.words))
            if words == (whole,):
                yield first, row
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
