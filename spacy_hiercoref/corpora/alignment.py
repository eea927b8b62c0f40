"""Pairs a key's documents with a response's, and their mentions, across formats and differences of spacing."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import numpy as np

from ..errors import CorpusError
from ..metrics import match_heads
from .conll import split_part
from .document import Bracketed, Document, Offsets
from .heads import has_tree, head_finder, overlap_finder
from .problems import excerpt, warn

Clusters = list[list[Offsets]]
Edges = tuple[int, ...]  # the start and end of each piece of a mention
Heads = dict[Any, Offsets]

# Tokenisers respell quotes, and `` and '' are two characters for one.
_QUOTES = dict.fromkeys("‘’`", "'") | dict.fromkeys('"“”', "''")


def pair_documents(key: Sequence[Document], response: Sequence[Document]) -> list[tuple[Document, Document]]:
    """Pair by id, and documents without one in order. Both sides must have the same documents."""
    waiting = defaultdict(list)
    for position, document in reversed(list(enumerate(response))):
        waiting[_spelled_alike(document.id)].append(position)
    partner = {i: found.pop() for i, document in enumerate(key) if (found := waiting[_spelled_alike(document.id)])}
    # Neural resolvers add the part number to every id.
    for side, other in ((key, response), (response, key)):
        if not partner:
            positions = {document.id: position for position, document in enumerate(other)}
            numbered = ("{}_{}".format(*split_part(document.id)) for document in side)
            matches = [(i, positions.pop(id)) for i, id in enumerate(numbered) if id in positions]
            partner = dict(matches) if side is key else {j: i for i, j in matches}

    missing = [i for i in range(len(key)) if i not in partner]
    extra = sorted(set(range(len(response))) - set(partner.values()))
    leftovers = list(zip(missing, extra, strict=False))
    if len(missing) == len(extra) and not any(key[i].named and response[j].named for i, j in leftovers):
        partner.update(leftovers)
        return [(document, response[partner[i]]) for i, document in enumerate(key)]
    odd, lacking = (key[missing[0]], "response") if missing else (response[extra[0]], "key")
    raise CorpusError(
        f"{odd.source}: document {odd.id!r} is not in the {lacking} "
        f"(documents only in the key: {len(missing)}; only in the response: {len(extra)})"
    )


def align_clusters(basis: Document, other: Document) -> tuple[Clusters, Clusters]:
    """The clusters of both documents, as offsets into the text of `basis` and without spaces at their edges."""
    ours, theirs = _Squeezed(basis.text), _Squeezed(other.text)
    if ours.text == theirs.text:
        return ours.locate(basis.clusters, ours), ours.locate(other.clusters, theirs)

    common = next(i for i, (a, b) in enumerate(zip_longest(ours.text, theirs.text)) if a != b)
    difference = f"{theirs.excerpt_at(common)} where {basis.source} has {ours.excerpt_at(common)}"
    # The reference scorer compares token positions and never looks at the words.
    if basis.tokens and len(basis.tokens) == len(other.tokens):
        starts = {old[0]: new[0] for old, new in zip(other.tokens, basis.tokens, strict=True)}
        ends = {old[1]: new[1] for old, new in zip(other.tokens, basis.tokens, strict=True)}
        if all(start in starts and end in ends for cluster in other.clusters for start, end in cluster):
            warn(other.source, f"compared by token position, as the words differ: {difference}")
            return basis.clusters, [[(starts[start], ends[end]) for start, end in c] for c in other.clusters]
    raise CorpusError(f"{other.source}: document {other.id!r} has a different text: {difference}")


def align_by_words(key: Document, response: Document) -> tuple[list[list[Edges]], list[list[Edges]]]:
    """Two mentions are the same if they have the same words, so a discontinuous one is not the span around it."""
    (wanted, _), (given, _) = _align_mentions(key, response)
    return wanted, given


def align_by_head(
    key: Document, response: Document, parse: Callable[[Document], Document], *, singletons: bool
) -> tuple[list[list[Edges]], list[list[Edges]]]:
    """`align_by_words`, with each response mention rewritten to the key mention that it matches by head.

    A mention's head is the one that its own file names, or else the other file, or else the trees of either.
    `parse` is called only if all of these fail.
    """
    order = -1 if has_tree(response) and not has_tree(key) else 1
    basis, other = (key, response)[::order]
    (wanted, key_heads), (given, response_heads) = _align_mentions(basis, other)[::order]
    mentions = [mention for cluster in wanted + given for mention in cluster]
    named = {token: token for token in basis.tokens} | response_heads | key_heads
    if not has_tree(basis) and not (basis.tokens and all(mention in named for mention in mentions)):
        basis = parse(basis)
    pieces: Any = {edges: list(zip(edges[::2], edges[1::2], strict=True)) for edges in mentions}
    basis = replace(basis, pieces=pieces)
    return wanted, match_heads(
        wanted,
        given,
        head_finder(replace(basis, heads=named)),
        singletons=singletons,
        response_head_of=head_finder(replace(basis, heads=named | response_heads)),
        overlap=overlap_finder(basis),
    )


def _align_mentions(basis: Document, other: Document) -> list[tuple[list[list[Any]], Heads]]:
    """For each document, its clusters and the heads that it names, in the text of `basis`."""
    sides = [_entities_of(basis), _entities_of(other)]
    # Each mention is aligned as a cluster of its pieces and its head.
    spans = ([[*one.pieces, *filter(None, [one.head])] for entity in side for one in entity] for side in sides)
    flat = (replace(document, clusters=its) for document, its in zip((basis, other), spans, strict=True))
    results = []
    for entities, aligned in zip(sides, map(iter, align_clusters(*flat)), strict=True):
        clusters: list[list[Edges]] = []
        heads = {}
        for entity in entities:
            clusters.append([])
            for one, moved in zip(entity, aligned, strict=False):
                clusters[-1].append(_edges(moved[: len(one.pieces)], basis.text))
                if one.head:
                    heads[clusters[-1][-1]] = moved[-1]
        results.append((clusters, heads))
    return results


def _entities_of(document: Document) -> list[list[Bracketed]]:
    heads = document.heads or {}
    return document.as_given or [
        [Bracketed(document.pieces.get(ends, [ends]), head=heads.get(ends)) for ends in cluster]
        for cluster in document.clusters
    ]


def _edges(pieces: list[Offsets], text: str) -> Edges:
    """Pieces with no word between them are one."""
    edges = list(pieces[0])
    for start, end in pieces[1:]:
        edges[-1:] = [edges[-1], start, end] if text[edges[-1] : start].strip() else [end]
    return tuple(edges)


class _Squeezed:
    """A text without what formats disagree about: white space, the shape of quotes and the normal form of accents."""

    def __init__(self, original: str) -> None:
        self.original = original
        folded = list(map(_fold, original))
        self.text = "".join(folded)
        self.positions = np.cumsum([0, *map(len, folded)])  # offset in the original -> offset in `text`

    def locate(self, clusters: Clusters, source: "_Squeezed") -> Clusters:
        """Move mentions from the original of `source` to this one."""
        spans = source.positions[np.array([m for cluster in clusters for m in cluster], dtype=int).reshape(-1, 2)]
        starts = np.searchsorted(self.positions, spans[:, 0], side="right") - 1
        ends = np.searchsorted(self.positions, spans[:, 1], side="left")
        moved = zip(starts.tolist(), ends.tolist(), strict=True)
        return [[next(moved) for _ in cluster] for cluster in clusters]

    def excerpt_at(self, position: int) -> str:
        start = int(np.searchsorted(self.positions, position, side="right")) - 1
        return excerpt(self.original[start : start + 25]) if position < len(self.text) else "the end of the text"


@lru_cache(maxsize=4096)
def _fold(character: str) -> str:
    return "" if character.isspace() else _QUOTES.get(character) or unicodedata.normalize("NFD", character)


def _spelled_alike(id: str) -> str:
    return " ".join(unicodedata.normalize("NFC", id).split())
