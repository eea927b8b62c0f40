"""Puts a document into a store and takes it out, inside one of the store's transactions."""

from ..lang.language import language_for
from .entities import DocumentId, present_id
from .keys import alias_key, exact_key
from .linking import NEW, Linker
from .pair_model import PairModel
from .profiles import Profile
from .reading import Reading
from .store import Store


def linker_of(store: Store, model: PairModel) -> Linker:
    return Linker(store, language_for(store.language or ""), model)


def insert(store: Store, model: PairModel, id: DocumentId, reading: Reading) -> None:
    """In place of any with this id, whose entities keep their ids."""
    store.run("INSERT OR IGNORE INTO about VALUES ('language', ?)", reading.language)
    number, earlier = store.value("SELECT number FROM documents WHERE id = ?", id), {}
    if number is not None:
        query = "SELECT name, entity FROM clusters JOIN vertices ON vertices.id = vertex WHERE document = ?"
        earlier = dict(store.rows(query, number))
        delete(store, model, number)
    number = store.run("INSERT INTO documents VALUES (?, ?, ?, ?)", number, id, reading.markup, reading.text)
    store.run_many("INSERT INTO sentences VALUES (?, ?, ?)", [(number, *sentence) for sentence in reading.sentences])
    decided = dict(store.rows("SELECT name, entity FROM decisions WHERE document = ?", id))
    linker, ids, aliases, mentions = linker_of(store, model), [], [], []
    for cluster in reading.clusters:
        profile = Profile(linker.language, **cluster.profile)
        name = exact_key(profile.parts)
        if name in decided:
            own = linker.add(number, profile, present_id(store, decided[name]), is_pinned=True)
        else:
            entity = earlier.pop(name, NEW)
            is_free = entity and present_id(store, entity) == entity and not linker.vertices_of(entity)
            own = linker.add(number, profile, entity if is_free else NEW)
        ids.append(own)
        aliases += [(own, text, alias_key(linker.language, text), count) for text, count in cluster.aliases]
        mentions += [(own, *mention) for mention in cluster.mentions]
    store.run_many("INSERT INTO aliases VALUES (?, ?, ?, ?)", aliases)
    store.run_many("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", mentions)
    edits = [(number, *edit[:3], None if edit[3] is None else ids[edit[3]], *edit[4:]) for edit in reading.edits]
    store.run_many("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)", edits)


def delete(store: Store, model: PairModel, number: int) -> None:
    vertices = [vertex for (vertex,) in store.rows("SELECT DISTINCT vertex FROM clusters WHERE document = ?", number)]
    for table in ("aliases", "mentions"):
        store.run(f"DELETE FROM {table} WHERE cluster IN (SELECT id FROM clusters WHERE document = ?)", number)
    for table in ("clusters", "sentences", "edits"):
        store.run(f"DELETE FROM {table} WHERE document = ?", number)
    store.run("DELETE FROM documents WHERE number = ?", number)
    linker_of(store, model).after_removal(vertices)
