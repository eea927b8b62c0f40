"""What a user reads from a collection. All but an entity's id, name and type are fetched when asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from ..errors import HierCorefError
from ..lang.language import language_for
from ..texts.cleaning import SURROGATES
from .profiles import Profile, from_json, pooled, without_article
from .store import Store

DocumentId = str | int
LONGEST_CONTEXT = 200  # characters on each side of a mention
PAGE = 500  # rows that are read at once

_CLUSTERS = "vertices JOIN clusters ON clusters.vertex = vertices.id"
_DOCUMENTS = "JOIN documents ON documents.number = clusters.document"


class NotFoundError(HierCorefError, KeyError):
    __str__ = HierCorefError.__str__


class Mention(NamedTuple):
    """The offsets are into the document's text. `before + words + after` is its sentence, without markup."""

    document: DocumentId
    start_char: int
    end_char: int
    text: str
    entity: int
    is_name: bool
    sentence: int
    before: str
    after: str
    words: str


@dataclass(frozen=True)
class Entity:
    id: int
    name: str = field(compare=False)
    type: str = field(compare=False)
    _store: Store = field(repr=False)

    @cached_property
    def aliases(self) -> list[str]:
        """Its distinct names, the most used first."""
        query = f"""SELECT text FROM {_CLUSTERS} JOIN aliases ON cluster = clusters.id WHERE entity = ?
            GROUP BY text ORDER BY sum(count) DESC, min(cluster), text"""
        with self._store.reading():
            return [text for (text,) in self._store.rows(query, present_id(self._store, self.id))]

    @cached_property
    def documents(self) -> list[DocumentId]:
        """In the order of adding."""
        query = f"SELECT documents.id FROM {_CLUSTERS} {_DOCUMENTS} WHERE entity = ? GROUP BY number ORDER BY number"
        with self._store.reading():
            return [id for (id,) in self._store.rows(query, present_id(self._store, self.id))]

    @cached_property
    def mention_count(self) -> int:
        query = f"SELECT count(*) FROM {_CLUSTERS} JOIN mentions ON cluster = clusters.id WHERE entity = ?"
        with self._store.reading():
            return self._store.value(query, present_id(self._store, self.id))

    @cached_property
    def mentions(self) -> list[Mention]:
        """Names, descriptions and pronouns, in the order of the documents and of their texts."""
        with self._store.reading():
            return read_mentions(self._store, "entity = ?", present_id(self._store, self.id))


def present_id(store: Store, entity: int) -> int:
    """An id that was merged away leads to the entity that took it."""
    return store.value("SELECT successor FROM entities WHERE id = ?", entity) or entity


def read_mentions(store: Store, condition: str, value: int) -> list[Mention]:
    rows = store.rows(
        f"""SELECT documents.id, start_char, end_char, mentions.text, entity, is_name, sentence,
            sentences.text, start_in_sentence, end_in_sentence
        FROM {_CLUSTERS} {_DOCUMENTS} JOIN mentions ON cluster = clusters.id
        JOIN sentences ON sentences.document = clusters.document AND sentences.number = sentence
        WHERE {condition} ORDER BY clusters.document, start_char, end_char DESC""",
        value,
    )
    return [
        Mention._make([*own, bool(is_name), number, *_in_context(text, low, high)])
        for *own, is_name, number, text, low, high in rows
    ]


def _in_context(text: str, low: int, high: int) -> tuple[str, str, str]:
    return text[max(low - LONGEST_CONTEXT, 0) : low], text[high : high + LONGEST_CONTEXT], text[low:high]


def read_profile(store: Store, entity: int) -> Profile:
    rows = store.rows("SELECT profile FROM vertices WHERE entity = ? ORDER BY id DESC", entity)
    if not rows:
        raise NotFoundError(f"The collection has no entity {entity}.")
    language = language_for(store.language or "")
    return pooled(*(from_json(language, text) for (text,) in rows))


def read_entity(store: Store, entity: int) -> Entity:
    profile = read_profile(store, entity)
    return Entity(entity, without_article(profile.language, profile.name), profile.type, store)


class Entities:
    """In order of id."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __iter__(self) -> Iterator[Entity]:
        query, last = f"SELECT DISTINCT entity FROM vertices WHERE entity > ? ORDER BY entity LIMIT {PAGE}", 0
        while True:
            with self._store.reading():
                page = [read_entity(self._store, id) for (id,) in self._store.rows(query, last)]
            if not page:
                return
            yield from page
            last = page[-1].id

    def __len__(self) -> int:
        with self._store.reading():
            return self._store.value("SELECT count(DISTINCT entity) FROM vertices")


class Documents(Mapping[DocumentId, str]):
    """From each id to its text, in the order of adding."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __getitem__(self, id: DocumentId) -> str:
        with self._store.reading():
            return self._store.value("SELECT text FROM documents WHERE number = ?", document_number(self._store, id))

    def __iter__(self) -> Iterator[DocumentId]:
        query, last = f"SELECT number, id FROM documents WHERE number > ? ORDER BY number LIMIT {PAGE}", 0
        while True:
            with self._store.reading():
                page = self._store.rows(query, last)
            if not page:
                return
            yield from (id for _, id in page)
            last = page[-1][0]

    def __len__(self) -> int:
        with self._store.reading():
            return self._store.value("SELECT count(*) FROM documents")


def checked_id(id: object) -> DocumentId:
    if isinstance(id, Integral) and not isinstance(id, bool) and abs(int(id)) < 2**63:
        return int(id)
    if isinstance(id, str) and not SURROGATES.search(id):
        return str(id)
    raise HierCorefError(f"A document's id must be valid Unicode text or a 64-bit integer, not {id!r}.")


def document_number(store: Store, id: DocumentId) -> int:
    number = store.value("SELECT number FROM documents WHERE id = ?", checked_id(id))
    if number is None:
        raise NotFoundError(f"The collection has no document {id!r}.")
    return number
