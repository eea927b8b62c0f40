"""`Collection`: one entity for each person, firm or place in many documents."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, closing
from numbers import Integral
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import HierCorefError
from ..lang.language import language_for
from ..texts.markup.escaping import escape
from ..texts.offsets import TrackedText
from ..texts.processes import ordered_map
from ..texts.resolving import Markup, Resolution, resolve_texts
from .documents import delete, insert, linker_of
from .entities import (
    DocumentId,
    Documents,
    Entities,
    Entity,
    Mention,
    NotFoundError,
    document_number,
    present_id,
    read_entity,
    read_mentions,
    read_profile,
)
from .explaining import LinkExplanation, Side, explain_sides, read_side
from .inputs import Reader, Value, batches
from .keys import alias_key
from .pair_model import shipped_model
from .reading import Reading, read
from .store import Store

_CLUSTERS = "clusters JOIN vertices ON vertices.id = vertex"


class Collection:
    """Kept in one SQLite file, or without a path in memory. With `create=False`, the file must be there."""

    def __init__(self, path: str | os.PathLike[str] | None = None, *, create: bool = True) -> None:
        self.path = None if path is None else Path(path).absolute()
        self._store, self._model = Store(self.path, create or path is None), shipped_model()
        self.entities, self.documents = Entities(self._store), Documents(self._store)

    def add(
        self,
        nlp: Language | None,
        documents: Mapping[Any, Value] | Iterable[tuple[Any, Value]],
        *,
        markup: Markup = None,
        n_process: int = 1,
        batch_size: int = 64,
    ) -> None:
        """Each batch is one transaction. If a document fails, those before it are kept.

        A resolved Doc, a Resolution or the bytes of `pack` may stand for a text, and need no `nlp`.
        """
        n_process = os.cpu_count() or 1 if n_process == -1 else n_process
        for name, number in {"n_process": n_process, "batch_size": batch_size}.items():
            if not isinstance(number, int) or number < 1:
                raise HierCorefError(f"{name} must be a whole number from 1, not {number!r}.")
        if nlp is not None:
            resolve_texts(nlp, [], markup=markup)  # a bad pipeline or setting is no fault of any one text
        work = ordered_map(Reader(nlp, markup), batches(documents, batch_size), n_process, start_method=None)
        with closing(work):
            for batch in work:
                with self._store.writing():
                    failure = self._insert(batch)
                if failure:
                    raise HierCorefError(f"Cannot add document {failure[0]!r}. {failure[1]}") from failure[1]

    def _insert(self, batch: list[tuple[DocumentId, Reading | Exception]]) -> tuple[DocumentId, Exception] | None:
        """Up to the first that fails, which it returns."""
        for id, reading in batch:
            if isinstance(reading, Exception):
                return id, reading
            if (language := self._store.language) not in (None, reading.language):
                return id, HierCorefError(f"It is in '{reading.language}', and the collection is in '{language}'.")
            insert(self._store, self._model, id, reading)
        return None

    @staticmethod
    def pack(result: Resolution | Doc) -> bytes:
        """All that `add` needs of a resolved text, to send from another process or machine."""
        return read(result).pack()

    def remove(self, id: DocumentId) -> None:
        with self._store.writing():
            delete(self._store, self._model, document_number(self._store, id))

    def __getitem__(self, entity: int) -> Entity:
        with self._store.reading():
            return read_entity(self._store, self._id(entity))

    def __contains__(self, entity: object) -> bool:
        try:
            return bool(self._id(entity))
        except NotFoundError:
            return False

    __iter__ = None  # Python would otherwise try the ids from 0

    def find(self, name: str) -> list[Entity]:
        """Those with this alias, whatever its case, accents and punctuation. The one that uses it most comes first."""
        if not isinstance(name, str):
            raise HierCorefError(f"find takes a name, not {type(name).__name__}.")
        query = f"""SELECT entity FROM {_CLUSTERS} JOIN aliases ON cluster = clusters.id WHERE key = ?
            GROUP BY entity ORDER BY sum(count) DESC, entity"""
        with self._store.reading():
            rows = self._store.rows(query, alias_key(language_for(self._store.language or ""), name))
            return [read_entity(self._store, entity) for (entity,) in rows]

    def entities_of(self, id: DocumentId) -> list[Entity]:
        """In order of first mention."""
        query = f"SELECT entity FROM {_CLUSTERS} WHERE document = ? GROUP BY entity ORDER BY min(clusters.id)"
        with self._store.reading():
            rows = self._store.rows(query, document_number(self._store, id))
            return [read_entity(self._store, entity) for (entity,) in rows]

    def mentions_of(self, id: DocumentId) -> list[Mention]:
        with self._store.reading():
            return read_mentions(self._store, "clusters.document = ?", document_number(self._store, id))

    def full_name(self, entity: Entity | int) -> str:
        """As it is worded in a sentence, with any article."""
        with self._store.reading():
            return read_profile(self._store, self._id(entity)).name

    def edits_of(self, id: DocumentId) -> list[tuple[int, int, str]]:
        """The start, end and new words of each replacement that `resolve` makes."""
        query = f"""SELECT start_char, end_char, edits.text, entity, name_start, name_end
            FROM edits LEFT JOIN ({_CLUSTERS}) ON clusters.id = cluster WHERE edits.document = ? ORDER BY start_char"""
        with self._store.reading():
            number = document_number(self._store, id)
            [(text, markup)] = self._store.rows("SELECT text, markup FROM documents WHERE number = ?", number)
            rows, names = self._store.rows(query, number), language_for(self._store.language or "").names
            full = {entity: self.full_name(entity) for entity in {row[3] for row in rows} - {None}}
        edits = []
        for start, end, words, entity, low, high in rows:
            if entity is not None:
                name = re.sub(r" ?\(.*\)$", "", full[entity])
                if text[start].isupper() and name.partition(" ")[0] in names.articles:
                    name = name[0].upper() + name[1:]
                words = words[:low] + escape(name, markup) + names.after_name(name, words[high:])
            edits.append((start, end, words))
        return edits

    def resolve(self, id: DocumentId) -> str:
        """The document's text, with the collection's full names in place of its pronouns."""
        with self._store.reading():
            return TrackedText(self.documents[id]).changed(self.edits_of(id)).text

    def merge(self, first: Entity | int, second: Entity | int) -> Entity:
        """Makes them one for good, under the id of the first."""
        with self._store.writing():
            kept, merged = self._id(first), self._id(second)
            if kept != merged:
                linker_of(self._store, self._model).merge(kept, merged)
            return read_entity(self._store, kept)

    def separate(self, entity: Entity | int, documents: Iterable[DocumentId] | DocumentId) -> Entity:
        """Gives its mentions in these documents to a new entity for good, and returns that one."""
        ids = [documents] if isinstance(documents, str | Integral) else list(documents)  # type: ignore[arg-type]
        query = f"SELECT clusters.id, vertex FROM {_CLUSTERS} WHERE document = ? AND entity = ?"
        with self._store.writing():
            entity, moved = self._id(entity), dict[int, int]()
            for id in ids:
                if not (rows := self._store.rows(query, document_number(self._store, id), entity)):
                    raise HierCorefError(f"Document {id!r} does not mention entity {entity}.")
                moved.update(rows)
            if not 0 < len(moved) < self._store.value(f"SELECT count(*) FROM {_CLUSTERS} WHERE entity = ?", entity):
                raise HierCorefError(f"separate takes some of the documents of entity {entity}, not all or none.")
            return read_entity(self._store, linker_of(self._store, self._model).separate(entity, list(moved.items())))

    def explain(self, first: Entity | Mention | int, second: Entity | Mention | int) -> LinkExplanation:
        """Why they were or were not joined. One entity given twice has its first document compared with the rest."""
        with self._store.reading():
            one, other = self._side(first), self._side(second)
            if one[0] == other[0] and not (isinstance(first, Mention) or isinstance(second, Mention)):
                ids = [given.id if isinstance(given, Entity) else given for given in (first, second)]
                if merged := [int(id) for id in ids if isinstance(id, Integral) and id != one[0]]:
                    test = f"first_entity = {merged[0]}"
                else:
                    test = f"clusters.id = (SELECT min(clusters.id) FROM {_CLUSTERS} WHERE entity = ?1)"
                one, other = (
                    read_side(self._store, f"entity = ?1 AND {no} {test}", one[0]) or one for no in ("", "NOT")
                )
        return explain_sides(self._model, one, other)

    def _side(self, given: Entity | Mention | int) -> Side:
        if isinstance(given, Mention):
            inside = "SELECT 1 FROM mentions WHERE cluster = clusters.id AND start_char = ? AND end_char = ?"
            number = document_number(self._store, given.document)
            side = read_side(self._store, f"document = ? AND EXISTS ({inside})", number, *given[1:3])
        else:
            side = read_side(self._store, "entity = ?", self._id(given))
        if side is None:
            raise NotFoundError("The collection no longer has that mention.")
        return side

    def _id(self, entity: object) -> int:
        id = entity.id if isinstance(entity, Entity) else entity
        if isinstance(id, Integral) and 0 < int(id) < 2**63:
            with self._store.reading():
                present = present_id(self._store, int(id))
                if self._store.value("SELECT 1 FROM vertices WHERE entity = ? LIMIT 1", present):
                    return present
        raise NotFoundError(f"The collection has no entity with the id {id!r}.")

    def snapshot(self) -> AbstractContextManager[None]:
        """Inside it, all that is read is of one state, whatever another process writes."""
        return self._store.reading()

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> "Collection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        if self.path is None:
            raise HierCorefError("A collection in memory cannot be copied or pickled. Give it a path.")
        return type(self), (self.path,)

    def __repr__(self) -> str:
        return f"Collection({'' if self.path is None else repr(str(self.path))})"
