"""Runs a pipeline on texts of any length: the host on pieces, and `hier_coref` once on each whole."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import HierCorefError
from ..pipeline.hosts import coref_name
from ..progress import with_progress

PIECE_CHARS = 50_000  # the parser's memory grows with what it is given at once, as one text or as several
TEXTS_PER_BATCH = 256

# The last paragraph end, sentence end or space.
_CUTS = [re.compile(f".*{end}", re.DOTALL) for end in (r"\n\n", r"""[^\sA-Z]{3}[.!?]["')\]]? (?=["'(]?[A-Z])""", " ")]

Item = TypeVar("Item")


def split(text: str, size: int) -> list[str]:
    """Pieces of at most `size` characters, which add up to the text."""
    pieces, start = [], 0
    while len(text) - start > size:
        found = (cut.match(text, start, start + size) for cut in _CUTS)
        end = next((match.end() for match in found if match), start + size)
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]


def batches(items: Iterable[Item], length: Callable[[Item], int]) -> Iterator[list[Item]]:
    """As many as the parser takes at once. A longer item is alone in its batch."""
    batch: list[Item] = []
    total = 0
    for item in items:
        if batch and total + length(item) > PIECE_CHARS:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += length(item)
        if len(batch) == TEXTS_PER_BATCH or total > PIECE_CHARS:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def parse(nlp: Language, texts: Sequence[str], *, host_only: bool = False) -> list[Doc]:
    rest = nlp.pipe_names[nlp.pipe_names.index(coref_name(nlp)) :]
    pieces = [split(text, min(PIECE_CHARS, nlp.max_length)) for text in texts]
    flat = with_progress((piece for group in pieces for piece in group), "Parsing", sum(map(len, texts)), len)
    parsed = (doc for batch in batches(flat, len) for doc in _all_of(nlp, batch, rest))
    docs = [next(parsed) if len(group) == 1 else _joined(islice(parsed, len(group))) for group in pieces]
    return docs if host_only else finish(nlp, docs)


def finish(nlp: Language, docs: Sequence[Doc]) -> list[Doc]:
    """Runs `hier_coref`, and whatever follows it, on Docs that the host has parsed."""
    return _all_of(nlp, docs, nlp.pipe_names[: nlp.pipe_names.index(coref_name(nlp))])


def _joined(pieces: Iterable[Doc]) -> Doc:
    parts = [_without_vectors(doc) for doc in pieces]
    return Doc.from_docs(parts, ensure_whitespace=False, exclude=["tensor", "user_data"])  # type: ignore[call-arg]


def _all_of(nlp: Language, inputs: Sequence[str | Doc], disable: list[str]) -> list[Doc]:
    docs = list(nlp.pipe(inputs, disable=disable, batch_size=TEXTS_PER_BATCH))
    if len(docs) != len(inputs):
        raise HierCorefError("A component failed on this text, and the pipeline's error handler dropped it.")
    return docs


def _without_vectors(doc: Doc) -> Doc:
    """They are most of a parsed Doc's memory. A transformer keeps its own in `user_data`."""
    doc.tensor = doc.tensor[:0].copy()
    doc.user_data.clear()
    return doc
