"""Keeps the graph of a store up to date. A change cuts only the few entities that it touches again."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from ..lang.language import Language
from ..names.grouping import LIKELY
from .cutting import Part, Vertex, is_short_for, partition
from .keys import exact_key, keys_of
from .pair_model import PairModel
from .profiles import LONE_WORD, PERSON, Profile, from_json, pooled
from .store import Store

# A cluster joins a vertex of its own name at once, and for good, above this probability. A person may have a namesake
# who is yet to come, so until a few documents have said who is meant, it takes more.
SURE, SURE_OF_PERSON, FEW = 0.75, 0.95, 4
MOST_VERTICES = 5  # of an entity: beyond that, its strongest edges are contracted
MOST_ENTITIES = 3  # cut again for one vertex
FOUND_BY_KEY = 4  # of the oldest vertices, which tend to be the largest, and as many of the newest for its own name
POOLED_AGAIN = 32  # of a vertex's clusters, when one is taken out
# A large vertex pools only one document in SAMPLED, and gets no more keys, unless a document brings a new name.
LARGE, SAMPLED = 8, 7

_VERTICES = "SELECT id, entity, is_pinned, profile FROM vertices"
_CANDIDATES = f"""
{_VERTICES} WHERE id IN (
    SELECT vertex FROM json_each(?) AS asked JOIN keys ON keys.key = asked.value AND keys.vertex IN (
        SELECT vertex FROM keys WHERE key = asked.value ORDER BY vertex LIMIT {FOUND_BY_KEY}
    )
    UNION ALL SELECT * FROM (SELECT vertex FROM keys WHERE key = ? ORDER BY vertex DESC LIMIT {FOUND_BY_KEY})
)"""
_NAMESAKES = f"{_VERTICES} WHERE id IN (SELECT vertex FROM keys WHERE key = ? ORDER BY vertex LIMIT {MOST_VERTICES})"
NEW = 0  # the id of a vertex, or of an entity, that is not in the store yet


class Linker:
    """For use inside one of the store's transactions."""

    def __init__(self, store: Store, language: Language, model: PairModel) -> None:
        self.store, self.language, self.model = store, language, model

    def vertices_of(self, entity: int) -> list[Vertex]:
        return self._read(f"{_VERTICES} WHERE entity = ? ORDER BY id", entity)

    def _read(self, query: str, *values: object) -> list[Vertex]:
        rows = self.store.rows(query, *values)
        return [Vertex(id, entity, bool(pinned), from_json(self.language, text)) for id, entity, pinned, text in rows]

    def candidates(self, vertex: Vertex) -> list[Vertex]:
        asked = json.dumps(list(keys_of(vertex.profile).asked))
        return [one for one in self._read(_CANDIDATES, asked, exact_key(vertex.profile.parts)) if one.id != vertex.id]

    def add(self, document: int, profile: Profile, entity: int = NEW, is_pinned: bool = False) -> int:
        """Stores a document's cluster, and gives its id. It starts in `entity`, and stays there if it is pinned."""
        twin = None if is_pinned else self._twin(profile)
        if twin is None:
            vertex = self._insert(profile, entity or self.new_entity(), is_pinned)
        elif twin.profile.size < LARGE or document % SAMPLED == 0 or not profile.aliases <= twin.profile.aliases:
            vertex = self._grow(twin, profile)
        else:
            vertex = twin
        cluster = self.store.run(
            "INSERT INTO clusters VALUES (NULL, ?, ?, ?, ?, ?)",
            *(document, vertex.id, vertex.entity, exact_key(profile.parts), profile.json),
        )
        # A vertex that only grows is looked at again each time that it doubles.
        has_doubled = vertex is not twin and vertex.profile.size.bit_count() == 1
        if twin is None or has_doubled or vertex.profile.aliases != twin.profile.aliases:
            self._cut_around(vertex, is_alone=not twin and not is_pinned)
        return cluster

    def new_entity(self) -> int:
        return self.store.run("INSERT INTO entities VALUES (NULL, NULL)")

    def _twin(self, profile: Profile) -> Vertex | None:
        """A vertex of the same name that is surely the same entity, unless a second entity has one too."""
        named = self._read(_NAMESAKES, exact_key(profile.parts))
        sure = [one for one in named if _are_twins(self.model, one.profile, profile)]
        is_clear = len({one.entity for one in sure}) == 1
        return max(sure, key=lambda one: self.model(one.profile, profile)) if is_clear else None

    def _insert(self, profile: Profile, entity: int, is_pinned: bool) -> Vertex:
        id = self.store.run("INSERT INTO vertices VALUES (NULL, ?, ?, ?)", entity, is_pinned, profile.json)
        self._file(id, profile)
        return Vertex(id, entity, is_pinned, profile)

    def _file(self, vertex: int, profile: Profile) -> None:
        self.store.run_many(
            "INSERT OR IGNORE INTO keys VALUES (?, ?)", [(vertex, key) for key in keys_of(profile).filed]
        )

    def _grow(self, vertex: Vertex, profile: Profile) -> Vertex:
        grown = pooled(vertex.profile, profile)
        self.store.run("UPDATE vertices SET profile = ? WHERE id = ?", grown.json, vertex.id)
        if grown.size <= LARGE or not profile.aliases <= vertex.profile.aliases:
            self._file(vertex.id, profile)
        return vertex._replace(profile=grown)

    def _cut_around(self, vertex: Vertex, is_alone: bool) -> None:
        candidates = self.candidates(vertex)
        edges = sorted((-self.model(vertex.profile, one.profile), one.entity) for one in candidates)
        linked = list(dict.fromkeys(entity for weight, entity in edges if -weight > LIKELY and entity != vertex.entity))
        if linked or not is_alone:
            entities = [vertex.entity, *linked[:MOST_ENTITIES]]
            graph = [vertex if one.id == vertex.id else one for entity in entities for one in self.vertices_of(entity)]
            self._cut(sorted(graph, key=lambda one: one.id))

    def _cut(self, graph: Sequence[Vertex]) -> None:
        """An entity's id follows the vertex that gives it its name. Of several ids, the largest entity's lasts."""
        parts = partition(self.model, graph, self.candidates)
        members: dict[int, Part] = defaultdict(list)
        for one in graph:
            members[one.entity].append(one)
        ranks = {
            entity: (any(one.is_pinned for one in own), sum(one.profile.size for one in own), -entity)
            for entity, own in members.items()
        }
        bearers = {_bearer(own).id for own in members.values()}
        for part in parts:
            ids = sorted((one.entity for one in part if one.id in bearers), key=ranks.__getitem__)
            entity = ids.pop() if ids else self.new_entity()
            self.store.run_many(
                "UPDATE vertices SET entity = ? WHERE id = ?",
                [(entity, one.id) for one in part if one.entity != entity],
            )
            for merged in ids:
                self._forward(merged, entity)
            self._contract(part)

    def _forward(self, merged: int, entity: int) -> None:
        self.store.run("UPDATE entities SET successor = ? WHERE id = ? OR successor = ?", entity, merged, merged)

    def _contract(self, part: Part) -> None:
        while len(part) > MOST_VERTICES:
            pair = max(combinations(part, 2), key=lambda pair: self._closeness(pair[0].profile, pair[1].profile))
            gone, kept = sorted(pair, key=lambda one: (one.profile.size, -one.id))
            joined = self._grow(kept, gone.profile)._replace(is_pinned=gone.is_pinned or kept.is_pinned)
            self.store.run("UPDATE vertices SET is_pinned = ? WHERE id = ?", joined.is_pinned, kept.id)
            self.store.run("UPDATE clusters SET vertex = ? WHERE vertex = ?", kept.id, gone.id)
            self._delete(gone.id)
            part = [joined, *(one for one in part if one not in pair)]

    def _closeness(self, first: Profile, second: Profile) -> tuple[bool, float]:
        return first.letters == second.letters, self.model(first, second)

    def _delete(self, vertex: int) -> None:
        self.store.run("DELETE FROM keys WHERE vertex = ?", vertex)
        self.store.run("DELETE FROM vertices WHERE id = ?", vertex)

    def after_removal(self, vertices: Iterable[int]) -> None:
        """These have lost clusters, which may have been all that held their entities together."""
        entities = {self.store.value("SELECT entity FROM vertices WHERE id = ?", vertex) for vertex in vertices}
        for vertex in vertices:
            self._pool_again(vertex)
        for entity in sorted(entities):
            self._cut(self.vertices_of(entity))

    def _pool_again(self, vertex: int) -> None:
        """From its latest clusters, and one for each other name."""
        rows = self.store.rows(
            f"""SELECT profile FROM clusters WHERE id IN (
                SELECT * FROM (SELECT id FROM clusters WHERE vertex = ?1 ORDER BY id DESC LIMIT {POOLED_AGAIN})
                UNION ALL SELECT max(id) FROM clusters WHERE vertex = ?1 GROUP BY name
            ) ORDER BY id""",
            vertex,
        )
        if not rows:
            self._delete(vertex)
            return
        profiles = [from_json(self.language, text) for (text,) in rows]
        self.store.run("UPDATE vertices SET profile = ? WHERE id = ?", pooled(*profiles).json, vertex)
        self.store.run("DELETE FROM keys WHERE vertex = ?", vertex)
        for profile in profiles:
            self._file(vertex, profile)

    def merge(self, kept: int, merged: int) -> None:
        self.store.run("UPDATE vertices SET entity = ? WHERE entity = ?", kept, merged)
        self._forward(merged, kept)
        self._pin(kept)

    def separate(self, entity: int, clusters: Sequence[tuple[int, int]]) -> int:
        """Gives a new entity these clusters, each with its present vertex."""
        other, moved = self.new_entity(), dict[int, int]()
        for cluster, vertex in clusters:
            if vertex not in moved:
                moved[vertex] = self.store.run("INSERT INTO vertices VALUES (NULL, ?, 1, '')", other)
            self.store.run("UPDATE clusters SET vertex = ? WHERE id = ?", moved[vertex], cluster)
        for vertex in (*moved, *moved.values()):
            self._pool_again(vertex)
        self._pin(entity)
        self._pin(other)
        return other

    def _pin(self, entity: int) -> None:
        """What is pinned stays in its entity, and two entities with pinned vertices are never joined."""
        self.store.run("UPDATE vertices SET is_pinned = 1 WHERE entity = ?", entity)
        self.store.run(
            """INSERT OR REPLACE INTO decisions SELECT documents.id, name, entity FROM vertices
            JOIN clusters ON vertex = vertices.id JOIN documents ON number = document WHERE entity = ?""",
            entity,
        )
        self._contract(self.vertices_of(entity))


def _are_twins(model: PairModel, first: Profile, second: Profile) -> bool:
    is_one_name = first.letters == second.letters and first.parts.generation == second.parts.generation
    is_open = first.kind in (PERSON, LONE_WORD) and (first.size < FEW or first.parts.fullness < 2)
    return is_one_name and model(first, second) > (SURE_OF_PERSON if is_open else SURE)


def _bearer(vertices: Part) -> Vertex:
    def rank(vertex: Vertex) -> tuple[bool, bool, int, int]:
        is_short = any(is_short_for(vertex.profile, other.profile) for other in vertices)
        return vertex.is_pinned, not is_short, vertex.profile.size, -vertex.id

    return max(vertices, key=rank)
