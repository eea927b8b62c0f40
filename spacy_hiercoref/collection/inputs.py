"""What `Collection.add` is given, as batches of readings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..clusters.cluster import get_clusters
from ..errors import HierCorefError
from ..texts.parsing import coref_name
from ..texts.resolving import Markup, Resolution, resolve_texts
from .entities import DocumentId, checked_id
from .reading import PACKED, Reading, read, unpack

Value = str | bytes | bytearray | Doc | Resolution | None
Batch = list[tuple[Any, Any]]


def batches(documents: Mapping[Any, Value] | Iterable[tuple[Any, Value]], size: int) -> Iterator[Batch]:
    """If the stream fails, what it gave until then comes first."""
    items = documents.items() if hasattr(documents, "items") else documents
    if isinstance(items, str | bytes | Doc) or not isinstance(items, Iterable):
        raise HierCorefError(f"add takes a mapping or a stream of (id, text), not {type(documents).__name__}.")
    stream = iter(items)
    while True:
        batch: Batch = []
        try:
            for item in islice(stream, size):
                if not isinstance(item, tuple | list) or len(item) != 2:
                    raise HierCorefError(f"add takes pairs of an id and a text, not {repr(item)[:60]}.")
                batch.append((checked_id(item[0]), item[1]))
        except Exception:
            yield batch
            raise
        if not batch:
            return
        yield batch


@dataclass(frozen=True)
class Reader:
    """The work that needs no store, and so can be done in other processes."""

    nlp: Language | None
    markup: Markup

    def __call__(self, batch: Batch) -> list[tuple[DocumentId, Reading | Exception]]:
        values = [value for _, value in batch]
        raw = [place for place, value in enumerate(values) if not _is_resolved(value)]
        if raw and self.nlp is not None:
            texts = [value.text if isinstance(value := values[place], Doc) else value for place in raw]
            results = resolve_texts(self.nlp, texts, markup=self.markup, return_errors=True)
            for place, result in zip(raw, results, strict=True):
                values[place] = result
        return [(id, self._read(value)) for (id, _), value in zip(batch, values, strict=True)]

    def _read(self, value: object) -> Reading | Exception:
        try:
            if isinstance(value, bytes | bytearray):
                return unpack(bytes(value))
            if isinstance(value, Doc) and self.nlp is not None and not get_clusters(value):
                # The host alone may have run on it.
                value = self.nlp.get_pipe(coref_name(self.nlp))(value.copy())
            if isinstance(value, Doc | Resolution):
                return read(value)
            return value if isinstance(value, Exception) else HierCorefError("It is not resolved, and nlp is None.")
        except HierCorefError as error:
            return error


def _is_resolved(value: object) -> bool:
    if isinstance(value, bytes | bytearray):
        return value.startswith(PACKED[:-2])
    return isinstance(value, Resolution) or (isinstance(value, Doc) and value.has_annotation("DEP"))
