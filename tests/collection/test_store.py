import pickle
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from spacy_hiercoref import Collection, HierCorefError


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def newer(file):
    Collection(file).close()
    run_sql(file, "PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda file: file.write_text("Some notes.\n" * 100), "not a collection"),
        (lambda file: file.write_text("x"), "not a collection"),
        (lambda file: run_sql(file, "CREATE TABLE documents (id)"), "not a collection"),
        (lambda file: run_sql(file, "PRAGMA journal_mode = WAL; CREATE TABLE t (id)"), "not a collection"),
        (newer, "Upgrade"),
    ],
)
def test_a_foreign_or_newer_file_is_not_touched(tmp_path, make, message):
    make(file := tmp_path / "file.db")
    before = file.read_bytes()
    with pytest.raises(HierCorefError, match=message):
        Collection(file)
    assert file.read_bytes() == before and list(tmp_path.iterdir()) == [file]


def test_a_path_that_cannot_be_used(tmp_path):
    for path, create, cause in [("", True, "not a file"), ("a/b.db", True, "folder"), ("b.db", False, "no such file")]:
        with pytest.raises(HierCorefError, match=cause):
            Collection(tmp_path / path, create=create)
    assert not list(tmp_path.iterdir())


KILLED = """
import os, pickle, sys
from spacy_hiercoref import Collection
from spacy_hiercoref.collection import collection
news, insert = pickle.load(sys.stdin.buffer), collection.insert
collection.insert = lambda *given: (insert(*given), given[2] == "shares" and os._exit(9))
Collection(sys.argv[1]).add(None, news, batch_size=2)
"""


def test_a_kill_loses_only_the_batch_that_was_being_written(tmp_path, news, filled, groups):
    file = tmp_path / "news.db"
    assert subprocess.run([sys.executable, "-c", KILLED, file], input=pickle.dumps(news)).returncode == 9
    with Collection(file) as collection:
        assert list(collection.documents) == ["hired", "quoted"] and not collection.find("Peter Quill")
        collection.add(None, {id: packed for id, packed in news.items() if id not in collection.documents})
        assert groups(collection) == groups(filled)


def test_a_full_disk_loses_nothing(tmp_path, news, groups):
    with Collection(tmp_path / "news.db") as collection:
        collection.add(None, news)
        before = groups(collection)
        collection._store.run("PRAGMA max_page_count = 1")  # SQLite then refuses to grow, as on a full disk
        with pytest.raises(HierCorefError, match="disk is full"):
            collection.add(None, [("goal", news["hired"]), *((number, news["goal"]) for number in range(63))])
        assert groups(collection) == before


def test_a_reader_and_a_writer_do_not_wait_for_each_other(tmp_path, news):
    with Collection(tmp_path / "news.db") as writer, Collection(tmp_path / "news.db") as reader:
        writer.add(None, {"hired": news["hired"]})
        with reader.snapshot():
            assert len(reader.documents) == 1
            writer.add(None, news)
            assert len(reader.documents) == 1
        with writer._store.writing():
            writer._store.run("DELETE FROM documents")
            assert len(reader.documents) == 4


def test_threads_take_turns(news, filled, groups):
    collection = Collection()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda pair: collection.add(None, [pair]), news.items()))
    assert groups(collection) == groups(filled)


def test_a_removed_document_leaves_no_words_in_the_file(tmp_path, news):
    with Collection(file := tmp_path / "news.db") as collection:
        collection.add(None, news)
        collection.remove("goal")
    assert b"Brindle" in file.read_bytes() and not any(
        word in file.read_bytes().lower() for word in (b"peter", b"strik")
    )
