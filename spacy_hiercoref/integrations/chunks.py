"""Resolves the chunks that someone else's splitter cut from a document, with names from the whole of it."""

import html
import re
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.language import Language

from ..errors import HierCorefError
from ..texts.editing import TextEditor
from ..texts.entities import locate_names
from ..texts.offsets import TrackedText
from ..texts.resolving import Markup, Resolution, checked_filters, resolve_texts
from ..texts.workers import WorkerPipeline

if TYPE_CHECKING:
    from ..collection.collection import Collection

_BY_CHUNK = ("first_only", "chunks")


class Source(NamedTuple):
    """A document, and its chunks in its own order. They may overlap."""

    id: str
    text: str
    chunks: Sequence[str]


class Chunk(NamedTuple):
    resolved: str
    metadata: dict[str, str]  # strings only, as many vector stores take no lists

    def additions(self, own: dict[str, Any]) -> dict[str, str]:
        """Where the chunk's own metadata has one of our keys, ours gets a prefix."""
        return {key if own.get(key, new) == new else f"coref_{key}": new for key, new in self.metadata.items()}


class _Edit(NamedTuple):
    start: int  # in the chunk
    end: int
    text: str
    in_source: tuple[int, int]
    is_unescaped: bool


class _Draft(NamedTuple):
    """What is kept of a chunk until a collection has seen every document."""

    text: str
    edits: list[_Edit]
    in_source: list[tuple[int, int]]
    names: list[str]

    def finished(self, wordings: dict[tuple[int, int], str], **lists: Iterable[object]) -> Chunk:
        changes = (
            (start, end, (html.unescape if is_unescaped else str)(wordings.get(in_source, text)))
            for start, end, text, in_source, is_unescaped in self.edits
        )
        joined = {key: "; ".join(str(item).replace(";", ",") for item in items) for key, items in lists.items()}
        return Chunk(TrackedText(self.text).changed(changes).text, {"original_text": self.text} | joined)


class ChunkResolver:
    def __init__(
        self, nlp: Language | None, markup: Markup, filters: dict[str, Any], collection: "Collection | None" = None
    ) -> None:
        if collection is not None and not hasattr(collection, "mentions_of"):
            raise HierCorefError(f"collection must be a Collection, not {type(collection).__name__}.")
        self._nlp, self._default = nlp, WorkerPipeline("en_core_web_sm", {})
        self.markup, self.collection, self._filters = markup, collection, checked_filters(self.nlp, filters)
        self._resolve([])  # so that a mistake in the arguments shows now

    @property
    def nlp(self) -> Language:
        return self._nlp or self._default.get()

    def __call__(self, sources: Sequence[Source]) -> Iterator[Chunk]:
        resolved = zip(sources, self._resolve([source.text for source in sources]), strict=True)
        if self.collection is None:
            for source, document in resolved:
                yield from (draft.finished({}, entities=draft.names) for draft in self._drafts(source, document))
            return
        if len({source.id for source in sources}) < len({source[:2] for source in sources}):
            raise HierCorefError("Two different documents have one id, so a collection would keep only the last.")
        drafts: list[list[_Draft]] = []

        def documents() -> Iterator[tuple[str, Resolution]]:
            for source, document in resolved:
                drafts.append(list(self._drafts(source, document)))
                yield source.id, document

        self.collection.add(None, documents())
        for source, its_drafts in zip(sources, drafts, strict=True):
            yield from _linked(self.collection, source.id, its_drafts)

    def _resolve(self, texts: Sequence[str]) -> Iterator[Resolution]:
        filters = {name: value for name, value in self._filters.items() if name not in _BY_CHUNK}
        return resolve_texts(self.nlp, texts, return_errors=False, markup=self.markup, **filters)

    def _drafts(self, source: Source, document: Resolution) -> Iterator[_Draft]:
        finder, names = _Finder(document), locate_names(document)
        editor = TextEditor(document.text, document._editor.cleaned, self._filters)
        for chunk in source.chunks:
            places = list(finder.places(chunk))
            in_source = [place.in_source for place in places]
            edits = [edit for place in places for edit in place.edits(document, editor)]
            yield _Draft(chunk, edits, in_source, _within(names, in_source))


def _linked(collection: "Collection", id: str, drafts: Sequence[_Draft]) -> list[Chunk]:
    with collection.snapshot():
        wordings = {(start, end): text for start, end, text in collection.edits_of(id)}
        mentions = sorted((mention.start_char, mention.entity) for mention in collection.mentions_of(id))
        names = {entity.id: entity.name for entity in collection.entities_of(id)}
    found = [_within(mentions, draft.in_source) for draft in drafts]
    return [
        draft.finished(wordings, entities=map(names.get, ids), entity_ids=ids)
        for draft, ids in zip(drafts, found, strict=True)
    ]


def _within(located: Sequence[tuple[int, Any]], ranges: Iterable[tuple[int, int]]) -> list[Any]:
    """Each distinct value whose offset is in one of the ranges."""
    bounds = ([bisect_left(located, (edge,)) for edge in edges] for edges in ranges)
    return list(dict.fromkeys(value for low, high in bounds for _, value in located[low:high]))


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

    def edits(self, document: Resolution, editor: TextEditor) -> Iterator[_Edit]:
        """They are chosen afresh for the chunk, so that `first_only` names each entity once in it."""
        start, end = map(editor.cleaned.position, self.in_source)
        span = document._parsed.char_span(start, end, alignment_mode="expand") if start < end else None
        for edit in editor.edits(span) if span else ():
            old = (html.unescape if self.is_unescaped else str)(document.text[edit.start_char : edit.end_char])
            letter = int(np.searchsorted(self.view.offsets, self.view.tracked.position(edit.start_char))) - self.at
            # A splitter may have cut the words in two.
            if 0 <= letter < len(self.offsets) and self.chunk.startswith(old, start := self.offsets[letter]):
                yield _Edit(start, start + len(old), edit.text, edit[:2], self.is_unescaped)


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
