"""The head word of a mention: the one that its file names, or else the one that the dependency tree gives."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from .document import Document, Offsets, Word


def has_tree(document: Document) -> bool:
    # Some tools fill the HEAD column with zeros, which is no tree.
    return any(word.head not in (None, i) for i, word in enumerate(document.words))


def head_finder(document: Document) -> Callable[[Offsets], int | None]:
    """A function from a mention to the index of its head token, or to None if it covers no token."""
    tokens_of = _token_finder(document)

    def head_of(mention: Offsets) -> int | None:
        if document.heads and mention in document.heads:
            return next(iter(tokens_of(document.heads[mention])), None)
        inside = tokens_of(mention)
        return _find_head(document.words, inside) if inside else None

    return head_of


def overlap_finder(document: Document) -> Callable[[Offsets, Offsets], float]:
    """A function that gives the share of a key mention's tokens that a response mention has."""
    tokens_of = _token_finder(document)
    return lambda key, response: len({*tokens_of(key)} & {*tokens_of(response)}) / max(len(tokens_of(key)), 1)


def _token_finder(document: Document) -> Callable[[Offsets], list[int]]:
    starts = [start for start, _ in document.tokens]
    ends = [end for _, end in document.tokens]

    def tokens_of(span: Offsets) -> list[int]:
        pieces = document.pieces.get(span, [span])
        return [i for start, end in pieces for i in range(bisect_right(ends, start), bisect_left(starts, end))]

    return tokens_of


def _find_head(words: Sequence[Word], inside: Sequence[int]) -> int:
    """Of these tokens, the first that is nearest to the root, and punctuation only as a last resort."""
    members = {i for i in inside if words[i].deprel != "punct"} or set(inside)
    tops = [i for i in members if words[i].head == i or words[i].head not in members]
    return min(tops or members, key=lambda i: (_depth(words, i), i))


def _depth(words: Sequence[Word], index: int | None) -> int:
    path = set()  # a damaged tree can have a cycle
    while index is not None and index not in path:
        path.add(index)
        index = words[index].head
    return len(path)
