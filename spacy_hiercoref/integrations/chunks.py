"""Resolves the chunks that someone else's splitter cut from a document, with names from the whole of it."""

import html
import re
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from ..texts.entities import locate_names
from ..texts.offsets import Change, TrackedText
from ..texts.resolving import Markup, Resolution, resolve_texts
from ..texts.workers import WorkerPipeline


class Chunk(NamedTuple):
    resolved: str
    original_text: str
    entities: list[str]

    @property
    def metadata(self) -> dict[str, str | list[str]]:
        return {"original_text": self.original_text, "entities": self.entities}


class ChunkResolver:
    def __init__(self, nlp: Language | None, markup: Markup, filters: dict[str, Any]) -> None:
        self._nlp, self._default = nlp, WorkerPipeline("en_core_web_sm", {})
        self._options: dict[str, Any] = filters | {"markup": markup}
        self._resolve([])  # so that a mistake in the arguments shows now

    def __call__(self, documents: Sequence[str], chunks: Iterable[Sequence[str]]) -> Iterator[Chunk]:
        """Each document's chunks are in its own order, and may overlap."""
        for document, its_chunks in zip(self._resolve(documents), chunks, strict=True):
            finder, names = _Finder(document), locate_names(document)
            for chunk in its_chunks:
                places = list(finder.places(chunk))
                changes = [change for place in places for change in place.changes(document)]
                bounds = [[bisect_left(names, (edge,)) for edge in place.in_source] for place in places]
                found = dict.fromkeys(name for low, high in bounds for _, name in names[low:high])
                yield Chunk(TrackedText(chunk).changed(changes).text, chunk, list(found))

    def _resolve(self, documents: Sequence[str]) -> Iterator[Resolution]:
        return resolve_texts(self._nlp or self._default.get(), documents, return_errors=False, **self._options)


class _Letters:
    """A text's letters and digits alone, as splitters trim and rejoin the rest."""

    def __init__(self, tracked: TrackedText) -> None:
        self.tracked = tracked
        self.offsets = np.flatnonzero(np.fromiter(map(str.isalnum, tracked.text), bool, len(tracked.text)))
        self.letters = re.sub(r"[\W_]+", "", tracked.text)
        self._last = (-1, 0)

    def find(self, letters: str) -> int:
        """Where the next chunk begins: with as little overlap as can be, or else after a gap, or else anywhere."""
        start, end = self._last
        at = self.letters.rfind(letters, max(start, end - len(letters) + 1), end + len(letters))
        for origin in (end, 0):
            at = at if at >= 0 else self.letters.find(letters, origin)
        if at >= 0:
            self._last = at, at + len(letters)
        return at


class _Place(NamedTuple):
    """A chunk, or one line of it, as found in the source or in the prose that a browser would show."""

    view: _Letters
    at: int
    offsets: list[int]  # of its letters, in the chunk
    chunk: str
    is_unescaped: bool

    @property
    def in_source(self) -> tuple[int, int]:
        first, last = self.view.offsets[[self.at, self.at + len(self.offsets) - 1]].tolist()
        return self.view.tracked.source(first, last + 1)

    def changes(self, document: Resolution) -> Iterator[Change]:
        """They are chosen afresh for the chunk, so that `first_only` names each entity once in it."""
        start, end = map(document._editor.cleaned.position, self.in_source)
        span = document._parsed.char_span(start, end, alignment_mode="expand") if start < end else None
        for edit in document._editor.edits(span) if span else ():
            old = document.text[edit.start_char : edit.end_char]
            old, new = map(html.unescape if self.is_unescaped else str, (old, edit.text))
            letter = int(np.searchsorted(self.view.offsets, self.view.tracked.position(edit.start_char))) - self.at
            # A splitter may have cut the words in two.
            if 0 <= letter < len(self.offsets) and self.chunk.startswith(old, start := self.offsets[letter]):
                yield start, start + len(old), new


class _Finder:
    def __init__(self, document: Resolution) -> None:
        self._cleaned = document._editor.cleaned
        self._source = _Letters(TrackedText(document.text))

    @cached_property
    def _shown(self) -> _Letters:
        """For a splitter that strips the tags."""
        prose = self._cleaned.prose
        return _Letters(self._cleaned.changed(prose.code_changes(self._cleaned.text) if prose else ()))

    def places(self, chunk: str) -> Iterator[_Place]:
        if place := self._place(chunk, 0, len(chunk)):
            yield place
            return
        # Some splitters leave lines out, or add a heading.
        lines = [place for line in re.finditer(".+", chunk) if (place := self._place(chunk, *line.span()))]
        if not lines and any(map(str.isalnum, chunk)):
            warnings.warn("A chunk was left as it is, as the splitter changed its words.", stacklevel=2)
        yield from lines

    def _place(self, chunk: str, start: int, end: int) -> _Place | None:
        offsets = [at for at in range(start, end) if chunk[at].isalnum()]
        letters = "".join(chunk[at] for at in offsets)
        for is_shown in (False, True) if letters else ():
            view = self._shown if is_shown else self._source
            if (at := view.find(letters)) >= 0:
                return _Place(view, at, offsets, chunk, is_shown)
        return None
