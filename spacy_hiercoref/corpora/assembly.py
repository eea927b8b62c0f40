"""The steps that readers and writers share."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import CorpusError
from ..metrics import clean_clusters
from .document import Bracketed, Document, Offsets
from .problems import excerpt, warn


def set_bracketed(document: Document, entities: Iterable[Iterable[Bracketed]]) -> None:
    """`set_clusters`, with the pieces, type and head of each mention that it keeps."""
    given = [list(entity) for entity in entities]
    clusters: list[list[Offsets]] = []
    kept: dict[Offsets, Bracketed] = {}
    for entity in given:
        clusters.append([])
        for one in entity:
            ends = one.pieces[0][0], one.pieces[-1][1]
            if kept.setdefault(ends, one).pieces == one.pieces:
                clusters[-1].append(ends)
            elif not document.as_given:
                document.as_given = given
                words = excerpt(document.text[slice(*ends)])
                warn(document.source, f"two mentions have different pieces of {words}; only `score` keeps both")
    document.pieces = {mention: one.pieces for mention, one in kept.items() if len(one.pieces) > 1}
    document.entity_types = {mention: one.entity_type for mention, one in kept.items() if one.entity_type}
    document.heads = {mention: one.head for mention, one in kept.items() if one.head}
    set_clusters(document, clusters)


def set_clusters(document: Document, clusters: Iterable[Sequence[Offsets | None]]) -> None:
    """Give the document its clusters in text order. None stands for a mention that covers no word.

    A repeated mention stays in the first cluster that has it.
    """
    clusters = list(clusters)
    given = [[m for m in cluster if m and not document.text[m[0] : m[1]].isspace()] for cluster in clusters]
    if blank := sum(map(len, clusters)) - sum(map(len, given)):
        warn(document.source, f"left out {blank} mention(s) that cover only white space")
    kept = clean_clusters(given)
    repeats = sum(map(len, given)) - sum(map(len, kept))
    if repeats:
        seen: set[Offsets] = set()
        for start, end in (mention for cluster in given for mention in cluster):
            if (start, end) in seen:
                break
            seen.add((start, end))
        others = f" (and {repeats - 1} more)" if repeats > 1 else ""
        warn(document.source, f"repeated mention {excerpt(document.text[start:end])}{others}: only the first counts")
    document.clusters = sorted(map(sorted, kept))


def join_turns(spans: Iterable[Offsets], speakers: Iterable[str | None]) -> list[tuple[int, int, str]]:
    """One turn for each run of spans with the same speaker."""
    turns: list[tuple[int, int, str]] = []
    previous = None
    for (start, end), speaker in zip(spans, speakers, strict=True):
        if speaker:
            turns.append((turns.pop()[0] if speaker == previous else start, end, speaker))
        previous = speaker
    return turns


def parse_number(value: str, what: str, where: str) -> int:
    # int() alone takes signs, underscores and other scripts' digits.
    if not (value.isascii() and value.isdigit() and len(value) < 12):
        raise CorpusError(f"{where}: {what} must be a whole number, not {excerpt(value)}")
    return int(value)


def check_writable(document: Document) -> None:
    """Refuse what would make a CoNLL file unreadable."""
    strings = [document.id, document.text, document.genre or "", *(speaker for _, _, speaker in document.speakers)]
    if any("\0" in string for string in strings):
        where = document.source or f"document {document.id!r}"
        raise CorpusError(f"{where}: has a NUL character, which CoNLL files cannot hold; write JSON Lines instead")


def as_list(value: object, field: str, where: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise CorpusError(f'{where}: expected a list in "{field}", not {excerpt(value)}')
    return list(value)


def as_numbers(value: object, names: Sequence[str], field: str, where: str) -> list[int]:
    """A JSON list with a whole number for each name. A data frame turns 3 into 3.0."""
    numbers = list(value) if isinstance(value, list | tuple) else []
    if len(numbers) == len(names) and all(type(n) in (int, float) and n % 1 == 0 for n in numbers):
        return list(map(int, numbers))
    raise CorpusError(f'{where}: expected [{", ".join(names)}] as whole numbers in "{field}", not {excerpt(value)}')
