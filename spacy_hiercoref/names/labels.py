"""Mentions that a number, a letter or a bracket tells apart: "Gate 4" and "Gate 9", "Orm (lake)" and "Orm (town)".

The pair model sees little difference between them, so they are kept apart in the graph, whatever the weights.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..columns import quick
from ..columns.arrays import Array
from ..lang.labels import CLASS
from ..mentions.table import Mentions
from ..tokens.labels import NER, PLURAL, PRONOUN
from ..tokens.table import SHAPES, Tokens
from .matching import LABEL

MOST_RIVALS = 40  # earlier mentions that one is kept from, so that the cost stays linear
LONGEST_BRACKET = 4  # tokens
LONGEST_OPENING = 5  # tokens before a head


class Labelled(NamedTuple):
    row: int
    label: tuple[str, ...]
    is_name: bool  # the label comes last, and picks out one thing: "Gate 4", unlike "a 2019 report"


def keep_labels_apart(mentions: Mentions, entity: Array, probability: Array) -> tuple[Array, Array, Array]:
    """From each mention's named entity and its chance of belonging there, to those two and the pairs to exclude."""
    excluded: list[tuple[int, int]] = []
    if families := _families(mentions):
        entity, probability = entity.copy(), probability.copy()
    for family in families:
        for place, (row, label, _) in enumerate(family):
            earlier = family[max(place - MOST_RIVALS, 0) : place]
            excluded += [(other.row, row) for other in earlier if _differ(other.label, label)]
        _rename(family, entity, probability, 2 * len(mentions))
    return entity, probability, np.array(excluded, dtype=np.intp).reshape(-1, 2)


def _differ(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    return not (set(first) <= set(second) or set(second) <= set(first))


def _rename(family: list[Labelled], entity: Array, probability: Array, first_unused: int) -> None:
    """A named entity with several labels is split, and a label that makes a name joins its mentions."""
    labels: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    for row, label, _ in family:
        labels[int(entity[row])].add(label)
    is_mixed = {old: any(_differ(min(found, key=len), label) for label in found) for old, found in labels.items()}
    renamed: dict[tuple[int, tuple[str, ...]], int] = {}
    named: dict[tuple[str, ...], int] = {}
    for row, label, _ in family:
        if (old := int(entity[row])) >= 0:
            entity[row] = renamed.setdefault((old, label), first_unused + row if is_mixed[old] else old)
            named.setdefault(label, int(entity[row]))
    for row, label, is_name in family:
        if is_name:
            entity[row] = entity[row] if entity[row] >= 0 else named.setdefault(label, first_unused + row)
            probability[row] = 1


def _families(mentions: Mentions) -> list[list[Labelled]]:
    """The labelled mentions of each noun in each Doc, if they have more than one label."""
    tokens = mentions.tokens
    is_label = np.array([_is_label(spelling) for spelling in tokens.spellings], dtype=bool)[tokens["spelling"]]
    opens = tokens["tag"] == CLASS["opening_bracket"]
    if np.count_nonzero(is_label | opens) < 2:
        return []
    is_label &= _labels_something(tokens)
    word, head = tokens["word_in_doc"], mentions["head"]
    is_noun = np.bincount(word, tokens.has_class("noun"))[word] > 0  # anywhere in the Doc: a label misleads the tagger
    # The parser makes either word of "Gate 4" the head.
    noun = np.where(is_label[head] & (mentions["start"] < head), tokens["previous"][head], head)
    start, after = np.maximum(mentions["start"], noun - LONGEST_OPENING), tokens["following"][noun]
    before = quick.cumsum(is_label) - is_label
    is_wanted = (before[noun] > before[np.minimum(start, noun)]) | is_label[after] | opens[after]
    is_wanted &= is_noun[noun] & (mentions["gramtype"] != PRONOUN) & ~mentions["is_coordination"]
    rows = quick.flatnonzero(is_wanted & (mentions["stated_entry"] == 0))
    if len(rows) < 2:
        return []
    # A count labels nothing, and one person may be both "the 2019 winner" and "the 2021 winner".
    has_opening = mentions["has_name"] | ~mentions["is_likely_person"]
    is_count = (mentions["number"] == PLURAL)[rows]
    is_aside = ~tokens.has_class("noun adjective hyphen") & (tokens["shape"] != SHAPES.index("year"))
    is_aside |= tokens["shape"] == SHAPES.index("capitals")
    closes, seen = tokens["tag"] == CLASS["closing_bracket"], set()
    families: dict[tuple[int, int], list[Labelled]] = defaultdict(list)
    for row, counts in zip(rows.tolist(), is_count.tolist(), strict=True):
        stem, follower = int(noun[row]), int(after[row])
        places = [place for place in range(start[row], stem) if is_label[place] and has_opening[row]]
        places = [place for place in places if not tokens.text(place, place + 1).endswith(".")]  # an initial
        places = [place for place in places if not (counts and _is_count(tokens, place, is_noun))]
        if is_label[follower]:
            places.append(follower)
        elif opens[follower] and tokens.at("is_capitalised", stem):
            length = int(closes[follower : follower + LONGEST_BRACKET + 2].argmax())
            if not is_aside[follower + 1 : follower + length].any():
                places += range(follower + 1, follower + length)
        if places:
            label = tuple(tokens.text(place, place + 1).lower().rstrip(".") for place in places)
            is_name = places[-1] > stem and stem not in seen and tokens.at("ner", stem) != NER["DATE"]
            families[tokens.at("doc", stem), tokens.at("lemma", stem)].append(Labelled(row, label, is_name))
            seen.add(stem)
    return [family for family in families.values() if len({member.label for member in family}) > 1]


@lru_cache(maxsize=2**14)
def _is_label(spelling: str) -> bool:
    """Letters count only as capitals."""
    return (spelling.isupper() or not spelling.isalpha()) and bool(LABEL.fullmatch(spelling.lower().replace(".", "0")))


def _labels_something(tokens: Tokens) -> Array:
    """Unlike an amount, a word that is spelled with one letter, or what opens the next phrase."""
    is_word = (tokens["listed_pronoun"] > 0) & tokens.has_relation("subject")
    is_word |= tokens.has_class("determiner") & tokens["opens_sentence"]
    return ~is_word & ~NER.among(tokens["ner"], "QUANTITY TIME") & ~tokens.has_class("punctuation")


def _is_count(tokens: Tokens, place: int, is_noun: Array) -> bool:
    is_number = tokens.text(place, place + 1).isdigit() and tokens.at("shape", place) != SHAPES.index("year")
    return is_number and not is_noun[tokens.at("previous", place)]
