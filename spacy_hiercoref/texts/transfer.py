"""Lays the clean text's parse and clusters over the text as the user gave it."""

import re
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc, Span

from ..clusters.cluster import index_of
from ..clusters.heads import tokens_at
from ..clusters.storage import FoundCluster, prefix_of, write_clusters
from ..columns.arrays import Array
from .cleaning import SURROGATES
from .offsets import TrackedText

_ATTRIBUTES: list[int | str] = ["HEAD", "DEP", "TAG", "POS", "MORPH", "LEMMA", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID"]
_HEAD, _DEP, _TAG, _POS, _MORPH, _LEMMA, _IOB, _TYPE, _KB = range(len(_ATTRIBUTES))
_INSIDE, _OUTSIDE = 1, 2
_RUN = re.compile(r"\s+|\S+")


def transfer(parsed: Doc, cleaned: TrackedText, text: str, prefix: str) -> Doc:
    """What cleaning dropped, white space and markup, comes back as tokens that hang on a word beside them."""
    kept = [token for token in parsed if not token.text.isspace()]
    offsets = [cleaned.source(token.idx, token.idx + len(token)) for token in kept]
    words, spaces, places = _tokenize(SURROGATES.sub("\N{REPLACEMENT CHARACTER}", text), offsets)
    doc = Doc(parsed.vocab, words, spaces)
    if not kept:
        return doc
    rows = np.array([token.i for token in kept])
    # For each parsed token, the place of the last word up to it.
    place_of = np.array(places)[(np.searchsorted(rows, np.arange(len(parsed)), side="right") - 1).clip(0)].tolist()
    doc.from_array(_ATTRIBUTES, cast(Any, _annotations(parsed, rows, np.array(places), words)))

    def moved(span: Span) -> Span:
        return Span(doc, place_of[span.start], place_of[span.end - 1] + 1, span.label, kb_id=span.kb_id)

    for key in parsed.spans:
        if prefix_of(key) != prefix:
            doc.spans[key] = [moved(span) for span in parsed.spans[key] if len(span)]
    clusters = []
    for mentions, label in index_of(parsed, prefix).clusters:
        spans = [moved(tokens_at(parsed, mention.start, mention.end)) for mention in mentions]
        heads = [mention.head or mention.start for mention in mentions]
        clusters.append(
            FoundCluster(
                starts=[span.start for span in spans],
                ends=[span.end for span in spans],
                heads=[place_of[tokens_at(parsed, head, head + 1).start] for head in heads],
                scores=[mention.score for mention in mentions],
                label=label,
            )
        )
    write_clusters(doc, clusters, prefix)
    return doc


def _tokenize(text: str, offsets: Sequence[tuple[int, int]]) -> tuple[list[str], list[bool], list[int]]:
    """Words and spaces that add up to the text, and the place among them of the word at each pair of offsets."""
    words: list[str] = []
    spaces: list[bool] = []
    places, done = [], 0
    for start, end in [*offsets, (len(text), len(text))]:
        for run in _RUN.findall(text, done, start):
            if words and run[0] == " ":
                spaces[-1], run = True, run[1:]
            if run:
                words.append(run)
                spaces.append(False)
        if end > start:
            places.append(len(words))
            words.append(text[start:end])
            spaces.append(False)
        done = end
    return words, spaces, places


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
        labels = ("dep", "_SP", "SPACE") if is_space else ("punct", "NFP", "PUNCT")
        table[extra, [_DEP, _TAG, _POS]] = [strings.add(label) for label in labels]
        table[extra, _LEMMA] = strings.add(words[extra])
        if after > extra and table[after, _IOB] == _INSIDE:
            table[extra, _IOB:] = table[after, _IOB:]
        elif source[rows[0], _IOB]:
            table[extra, _IOB] = _OUTSIDE
    table[:, _HEAD] = (heads - np.arange(len(words))).astype(np.uint64)
    return table


def _heads(parsed: Doc, rows: Array, places: Array) -> list[int]:
    """The parser can make white space a head. The first word under a root of white space takes over the others."""
    place_of = dict(zip(rows.tolist(), places.tolist(), strict=True))
    stand_ins: dict[int, int] = {}
    heads = []
    for row, place in place_of.items():
        above = parsed[row].head
        while above.i not in place_of and above.head.i != above.i:
            above = above.head
        heads.append(place_of[above.i] if above.i in place_of else stand_ins.setdefault(above.i, place))
    return heads
