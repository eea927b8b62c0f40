"""Gives a Doc that `Span.as_doc` made the clusters, quotations and plurals that lie inside it."""

from collections.abc import Iterator

import numpy as np
from spacy.tokens import Doc

from ..lang.wording import tokens_at
from .keys import result_prefix_of
from .origins import origin_of
from .storage import Found, FoundCluster, Link, Offsets, Stored, read_stored, write_found


def fill_excerpt(doc: Doc) -> None:
    """Where the same words stand at several places of the whole, only what holds at them all is kept."""
    whole = None if not len(doc) or any(map(result_prefix_of, doc.spans)) else origin_of(doc)
    if whole is None:
        return
    stored = read_stored(whole)
    kept = None
    for start in _places(doc, whole):
        found = _inside(doc, stored, start)
        kept = found if kept is None else _shared(kept, found)
        if not any(kept):
            break
    if kept is not None:
        write_found(doc, kept, stored.prefix)


def _places(excerpt: Doc, whole: Doc) -> Iterator[int]:
    """The characters of the whole at which the excerpt's tokens follow."""
    own, (words, starts) = excerpt.to_array(["ORTH", "IDX"]), whole.to_array(["ORTH", "IDX"]).T
    for first in np.flatnonzero(words == own[0, 0]).tolist():
        rows = slice(first, first + len(own))
        if np.array_equal(words[rows], own[:, 0]) and np.array_equal(starts[rows] - starts[first], own[:, 1]):
            yield int(starts[first])


def _inside(doc: Doc, stored: Stored, start: int) -> Found:
    end = start + doc[:].end_char

    def moved(places: list[Offsets]) -> list[Offsets]:
        return [(low - start, high - start) for low, high in places if start <= low and high <= end]

    clusters = []
    for mentions, label in stored.clusters:
        inside = [mention for mention in mentions if start <= mention.start and mention.end <= end]
        if len(inside) >= min(len(mentions), 2):
            spans = [tokens_at(doc, mention.start - start, mention.end - start) for mention in inside]
            heads = [(mention.head or mention.start) - start for mention in inside]
            clusters.append(
                FoundCluster(
                    [span.start for span in spans],
                    [span.end for span in spans],
                    [tokens_at(doc, head, head + 1).start for head in heads],
                    [mention.score for mention in inside],
                    label,
                    stored.names.get(mentions[0][:2]),
                )
            )
    quotes = [
        Link(source, moved(list(quote.targets)), quote.score)
        for quote in stored.quotes
        for source in moved([quote.source])
    ]
    plurals = [
        Link(places[0], places[1:], plural.score)
        for plural in stored.parts
        if len(places := moved([plural.source, *plural.targets])) > len(plural.targets)
    ]
    return Found(clusters, quotes, plurals)


def _shared(first: Found, second: Found) -> Found:
    def agreed(own: list, others: list) -> list:
        return [item for item in own if any(item[:2] == other[:2] for other in others)]  # the places, not the scores

    return Found(
        agreed(first.clusters, second.clusters), agreed(first.quotes, second.quotes), agreed(first.parts, second.parts)
    )
