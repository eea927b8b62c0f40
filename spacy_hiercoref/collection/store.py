"""The SQLite file of a collection. This is a released format: every later version must open it.

Version 1 has the tables of SCHEMA, `application_id` APPLICATION and `user_version` 1. A profile is the JSON of
`Profile.to_data`. `vertices.profile` and `keys` can be made again from `clusters`.
"""

import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import HierCorefError

APPLICATION = int.from_bytes(b"hcrf", "big")
FORMAT_VERSION = 1
PATIENCE = 60  # seconds to wait for another writer
CACHE_KIB = 64_000

SCHEMA = """
-- The first document sets 'language'.
CREATE TABLE about (key TEXT PRIMARY KEY, value);
CREATE TABLE documents (number INTEGER PRIMARY KEY, id NOT NULL UNIQUE, markup TEXT, text TEXT NOT NULL);
-- Those that hold a mention, as plain prose.
CREATE TABLE sentences (
    document INTEGER NOT NULL, number INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (document, number)
);
-- No id is used twice. One that was merged away has a successor, and one with no vertex is not shown.
CREATE TABLE entities (id INTEGER PRIMARY KEY, successor INTEGER);
CREATE INDEX entities_by_successor ON entities (successor) WHERE successor IS NOT NULL;
CREATE TABLE vertices (
    id INTEGER PRIMARY KEY, entity INTEGER NOT NULL, is_pinned INTEGER NOT NULL, profile TEXT NOT NULL
);
CREATE INDEX vertices_by_entity ON vertices (entity);
CREATE TABLE keys (vertex INTEGER NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (vertex, key)) WITHOUT ROWID;
CREATE INDEX keys_by_key ON keys (key, vertex);
-- The named clusters of the documents. `name` is the key of its main name.
CREATE TABLE clusters (
    id INTEGER PRIMARY KEY, document INTEGER NOT NULL, vertex INTEGER NOT NULL, first_entity INTEGER NOT NULL,
    name INTEGER NOT NULL, profile TEXT NOT NULL
);
CREATE INDEX clusters_by_document ON clusters (document);
CREATE INDEX clusters_by_vertex ON clusters (vertex);
CREATE TABLE aliases (
    cluster INTEGER NOT NULL, text TEXT NOT NULL, key INTEGER NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (cluster, text)
) WITHOUT ROWID;
CREATE INDEX aliases_by_key ON aliases (key);
-- The first two offsets are into the document's text, and the last two into the sentence's.
CREATE TABLE mentions (
    cluster INTEGER NOT NULL, start_char INTEGER NOT NULL, end_char INTEGER NOT NULL, text TEXT NOT NULL,
    is_name INTEGER NOT NULL, sentence INTEGER NOT NULL, start_in_sentence INTEGER NOT NULL,
    end_in_sentence INTEGER NOT NULL, PRIMARY KEY (cluster, start_char, end_char)
) WITHOUT ROWID;
-- If there is a cluster, its entity's name goes in place of that part of `text` which the last two offsets give.
CREATE TABLE edits (
    document INTEGER NOT NULL, start_char INTEGER NOT NULL, end_char INTEGER NOT NULL, text TEXT NOT NULL,
    cluster INTEGER, name_start INTEGER NOT NULL, name_end INTEGER NOT NULL
);
CREATE INDEX edits_by_document ON edits (document);
-- Where the user put a document's name. It goes by the document's id, so that it outlives a replacement.
CREATE TABLE decisions (
    document NOT NULL, name INTEGER NOT NULL, entity INTEGER NOT NULL, PRIMARY KEY (document, name)
) WITHOUT ROWID;
"""


class Store:
    """One connection, which threads take turns to use."""

    def __init__(self, path: Path | None, create: bool) -> None:
        self.path, self._lock = path, threading.RLock()
        if path is not None and not path.is_file() and (path.exists() or not create or not path.parent.is_dir()):
            cause = "it is not a file" if path.exists() else "no such folder" if create else "no such file"
            raise HierCorefError(f"Cannot open the collection {path}: {cause}.")
        with self._guarded():
            self._sql = sqlite3.connect(path or ":memory:", PATIENCE, isolation_level=None, check_same_thread=False)
            weakref.finalize(self, self._sql.close)
            try:
                self._open(create)
            except BaseException:
                self._sql.close()
                raise

    def _open(self, create: bool) -> None:
        if create and self.value("PRAGMA page_count") == 0 and not (self.path and self.path.stat().st_size):
            with self.writing():
                if not self.value("SELECT count(*) FROM sqlite_master"):  # another process may have been quicker
                    for statement in SCHEMA.split(";\n"):
                        self.run(statement)
                    self.run(f"PRAGMA application_id = {APPLICATION}")
                    self.run(f"PRAGMA user_version = {FORMAT_VERSION}")
        if self.value("PRAGMA application_id") != APPLICATION:
            raise HierCorefError(f"{self.path} is not a collection of spacy-hiercoref. It was left as it is.")
        if (version := self.value("PRAGMA user_version")) != FORMAT_VERSION:
            raise HierCorefError(
                f"{self.path} is a collection of format {version}, and this spacy-hiercoref reads format "
                f"{FORMAT_VERSION}. Upgrade spacy-hiercoref."
            )
        self.run(f"PRAGMA cache_size = -{CACHE_KIB}")
        self.run("PRAGMA secure_delete = ON")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of the changes are kept, or none."""
        with self._guarded():
            if self._sql.in_transaction:
                raise HierCorefError("A collection cannot be changed inside its own snapshot().")
            if self.value("PRAGMA application_id"):
                self.run("PRAGMA journal_mode = WAL")  # so that readers and the writer never wait for each other
            with self._transaction("BEGIN IMMEDIATE"):
                yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read is of one state, whatever another process writes."""
        with self._guarded():
            if self._sql.in_transaction:
                yield
            else:
                with self._transaction("BEGIN"):
                    yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._sql:
            self._sql.execute(begin)
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            if "not a database" in str(error):
                raise HierCorefError(
                    f"{self.path} is not a collection of spacy-hiercoref. It was left as it is."
                ) from None
            raise HierCorefError(f"Cannot use the collection {self.path or 'in memory'}: {error}") from error

    # The following are for use inside `reading` or `writing`.

    @property
    def language(self) -> str | None:
        return self.value("SELECT value FROM about WHERE key = 'language'")

    def run(self, statement: str, *values: Any) -> int:
        """Gives the id of the row that it inserts."""
        return self._sql.execute(statement, values).lastrowid or 0

    def run_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        self._sql.executemany(statement, rows)

    def rows(self, query: str, *values: Any) -> list[Any]:
        return self._sql.execute(query, values).fetchall()

    def value(self, query: str, *values: Any) -> Any:
        """The first of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def close(self) -> None:
        with self._guarded():
            self._sql.close()
