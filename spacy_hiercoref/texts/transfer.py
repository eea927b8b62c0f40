"""Lays the clean text's parse and clusters over the text as the user gave it."""

import re
import sys
from collections.abc import Iterable
from itertools import chain
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc, Span

from ..clusters.index import index_of
from ..clusters.keys import result_prefix_of
from ..clusters.storage import Found, FoundCluster, Link, Offsets, write_found
from ..columns.arrays import Array
from ..lang.wording import tokens_at
from .cleaning import SURROGATES
from .offsets import TrackedText

_ATTRIBUTES: list[int | str] = ["HEAD", "DEP", "TAG", "POS", "MORPH", "LEMMA", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID"]
_HEAD, _DEP, _TAG, _POS, _MORPH, _LEMMA, _IOB, _TYPE, _KB = range(len(_ATTRIBUTES))
_INSIDE, _OUTSIDE = 1, 2
_RUN = re.compile(r"\s+|\S+")


def transfer(parsed: Doc, cleaned: TrackedText, text: str, prefix: str) -> Doc:
    """What cleaning dropped, white space and markup, comes back as tokens that hang on a word beside them."""
    starts, lengths, is_space = parsed.to_array(["IDX", "LENGTH", "IS_SPACE"]).reshape(-1, 3).T.astype(np.intp)
    rows = np.flatnonzero(is_space == 0)
    offsets = map(cleaned.source, map(int, starts[rows]), map(int, (starts + lengths)[rows]))
    words, spaces, places = _tokenize(SURROGATES.sub("\N{REPLACEMENT CHARACTER}", text), offsets)
    doc = Doc(parsed.vocab, words, spaces)
    if not len(rows):
        return doc
    doc.from_array(_ATTRIBUTES, cast(Any, _annotations(parsed, rows, places, words)))
    # For each parsed token, the place of the last word up to it.
    place_of = places[(np.searchsorted(rows, np.arange(len(parsed)), side="right") - 1).clip(0)]

    def moved(span: Span) -> Span:
        return Span(doc, place_of[span.start], place_of[span.end - 1] + 1, span.label, kb_id=span.kb_id)

    def moved_characters(offsets: Offsets) -> Offsets:
        span = moved(tokens_at(parsed, *offsets))
        return span.start_char, span.end_char

    def moved_link(link: Link) -> Link:
        return Link(moved_characters(link.source), list(map(moved_characters, link.targets)), link.score)

    for key in parsed.spans:
        if result_prefix_of(key) != prefix:
            doc.spans[key] = [moved(span) for span in parsed.spans[key] if len(span)]
    index, clusters = index_of(parsed, prefix), []
    for number, (mentions, label) in enumerate(index.clusters):
        spans = [moved(tokens_at(parsed, mention.start, mention.end)) for mention in mentions]
        heads = [mention.head or mention.start for mention in mentions]
        clusters.append(
            FoundCluster(
                starts=[span.start for span in spans],
                ends=[span.end for span in spans],
                heads=[int(place_of[tokens_at(parsed, head, head + 1).start]) for head in heads],
                scores=[mention.score for mention in mentions],
                label=label,
                name=index.given_names.get(number),
                supports=[mention.support for mention in mentions],
            )
        )
    write_found(doc, Found(clusters, list(map(moved_link, index.quotes)), list(map(moved_link, index.parts))), prefix)
    return doc


def _tokenize(text: str, offsets: Iterable[Offsets]) -> tuple[list[str], list[bool], Array]:
    """Words and spaces that add up to the text, and the place among them of the word at each pair of offsets."""
    words: list[str] = []
    spaces: list[bool] = []
    places, done = [], 0
    for start, end in chain(offsets, [(len(text), len(text))]):
        for run in _RUN.findall(text, done, start):
            if words and run[0] == " ":
                spaces[-1], run = True, run[1:]
            if run:
                words.append(run)
                spaces.append(False)
        if end > start:
            places.append(len(words))
            words.append(sys.intern(text[start:end]))
            spaces.append(False)
        done = end
    return words, spaces, np.array(places, dtype=np.intp)


def _annotations(parsed: Doc, rows: Array, places: Array, words: list[str]) -> Array:
    """[word, attribute], where `places` are the words that the parsed tokens in `rows` became."""
    strings, source = parsed.vocab.strings, parsed.to_array(_ATTRIBUTES)
    table = np.zeros((len(words), len(_ATTRIBUTES)), dtype=np.uint64)
    table[places] = source[rows]
    heads = np.arange(len(words))
    heads[places] = _heads(parsed, rows, places)
    table[places[heads[places] == places], _DEP] = strings.add("ROOT")
    for extra in np.setdiff1d(np.arange(len(words)), places).tolist():
        following = int(np.searchsorted(places, extra))
        # At either end of the text, both are the same word.
        before, after = int(places[max(following - 1, 0)]), int(places[min(following, len(places) - 1)])
        is_space = words[extra].isspace()
        # A bullet or an opening asterisk belongs to the next word, and so does all that lies between them.
        opens = (not is_space and words[extra - 1].isspace()) or (extra - 1 != before and heads[extra - 1] == after)
        heads[extra] = after if opens else before
        labels = ("dep", "_SP", "SPACE") if is_space else ("punct", "", "PUNCT")
        table[extra, [_DEP, _TAG, _POS]] = [strings.add(label) for label in labels]
        table[extra, _LEMMA] = strings.add(words[extra])
        if after > extra and table[after, _IOB] == _INSIDE:
            table[extra, _IOB:] = table[after, _IOB:]
        elif source[rows[0], _IOB]:
            table[extra, _IOB] = _OUTSIDE
    table[:, _HEAD] = (heads - np.arange(len(words))).astype(np.uint64)
    return table


def _heads(parsed: Doc, rows: Array, places: Array) -> Array:
    """The parser can make white space a head. The first word under a root of white space takes over the others."""
    place_of = np.full(len(parsed), -1)
    place_of[rows] = places
    heads = place_of[rows + parsed.to_array(["HEAD"]).astype(np.intp)[rows]]
    stand_ins: dict[int, int] = {}
    for word in np.flatnonzero(heads < 0).tolist():
        above = parsed[int(rows[word])].head
        while place_of[above.i] < 0 and above.head.i != above.i:
            above = above.head
        heads[word] = place_of[above.i] if place_of[above.i] >= 0 else stand_ins.setdefault(above.i, places[word])
    return heads
