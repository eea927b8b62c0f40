"""BestCut (Nicolae and Nicolae, section 2.3): cut the graph of names and nominals, then attach the pronouns."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from ..columns.arrays import Array, as_tuples, run_bounds, sigmoid
from .graph import Entities, Graph, components
from .mincut import propose_cuts
from .stopping import STOP_FEATURES, StopModel, stop_features

GRAPHS_AT_ONCE = 512


class Examination(NamedTuple):
    cuts: Array  # [graph, vertex]: the proposed cut
    features: Array  # [graph, stop feature]
    trust: Array  # it multiplies the chance that the graph is one entity, and is 0 if it cannot be


Examiner = Callable[[Array, Array], Examination]  # from the weights of graphs of one size, and their vertices
Judge = Callable[[Examination, Array], Array]  # from that and the vertices, to the chance that each graph is one entity


class Decisions(NamedTuple):
    """The cuts proposed for subgraphs of one size. A vertex is named by its first mention."""

    vertices: Array  # [graph, vertex]
    cuts: Array  # [graph, vertex]
    stop_probability: Array


def pronoun_edges(graph: Graph, entities: Array) -> Array:
    """The edges left for after the cuts. A name or a nominal may follow a pronoun only as the first of its entity."""
    is_first = entities == np.arange(len(graph))
    return graph.is_pronoun[graph.right] | (graph.is_pronoun[graph.left] & is_first[graph.right])


@dataclass(frozen=True)
class BestCut:
    stop: StopModel
    by_type: bool = False  # one graph for each entity type, as in the paper
    weakest_edge: float = 0.1
    largest_graph: int = 12
    short_text_trust: float = 1.0  # only EntityCut reads it
    stop_features: ClassVar[tuple[str, ...]] = STOP_FEATURES

    def __call__(self, graph: Graph, threshold: float) -> Array:
        graph = self.prepare(graph, threshold)
        entities = self.start(graph, threshold)
        labels = entities.labels()
        # Most short texts have nothing to cut.
        if np.count_nonzero(self._nominal_edges(graph) & (labels[graph.left] != labels[graph.right])):
            nominal = self.nominal_graph(graph)
            vertex = self.contract(nominal, threshold)
            kept = self.kept_edges(graph, vertex, self.decisions(nominal, vertex, threshold), threshold)
            entities.merge_all(graph.strongest_first(kept))
        self.attach_pronouns(graph, entities, threshold)
        return entities.labels()

    def prepare(self, graph: Graph, threshold: float) -> Graph:
        """The graph that is cut. Its edges keep their places."""
        return graph

    def start(self, graph: Graph, threshold: float) -> Entities:
        """The entities before any edge is looked at."""
        return Entities(graph)

    def examiner(self, graph: Graph, vertex: Array) -> Examiner:
        def examine(weights: Array, vertices: Array) -> Examination:
            cuts = propose_cuts(weights)
            return Examination(cuts, stop_features(weights, cuts), np.ones(len(cuts)))

        return examine

    def attach_pronouns(self, graph: Graph, entities: Entities, threshold: float) -> None:
        edges = pronoun_edges(graph, entities.labels()) & (graph.probability > threshold)
        entities.attach(graph.strongest_first(edges))

    def kept_edges(self, graph: Graph, vertex: Array, decisions: Iterable[Decisions], threshold: float) -> Array:
        """The edges between names and nominals that no cut has crossed."""
        side = np.arange(len(graph))
        for vertices, _, stop_probability in decisions:
            whole = vertices[stop_probability > threshold]
            side[whole] = whole[:, :1]
        side = side[vertex]
        return self._nominal_edges(graph) & (side[graph.left] == side[graph.right])

    def _nominal_edges(self, graph: Graph) -> Array:
        edges = (
            ~graph.is_pronoun[graph.left] & ~graph.is_pronoun[graph.right] & (graph.probability >= self.weakest_edge)
        )
        return edges & (graph.entity_type[graph.left] == graph.entity_type[graph.right]) if self.by_type else edges

    def nominal_graph(self, graph: Graph) -> Graph:
        return graph.with_edges(self._nominal_edges(graph))

    def contract(self, graph: Graph, threshold: float) -> Array:
        """Each mention's vertex. A component that is too large loses its strongest edges to merges until it fits."""
        entities = self.start(graph, threshold)
        vertex = entities.labels()
        if len(graph) <= self.largest_graph:
            return vertex
        component = components(len(graph), vertex[graph.left], vertex[graph.right])
        excess, component = np.bincount(component, minlength=len(graph)) - self.largest_graph, component[vertex]
        edges = graph.strongest_first((excess[component[graph.left]] > 0) & (graph.probability > threshold))
        remaining = excess.tolist()
        columns = (graph.left[edges], graph.right[edges], component[graph.left[edges]])
        for left, right, owner in as_tuples(*columns):
            if remaining[owner] > 0 and entities.find(left) != entities.find(right):
                remaining[owner] -= entities.merge(left, right)
        return entities.labels()

    def decisions(
        self, graph: Graph, vertex: Array, threshold: float, judge: Judge | None = None
    ) -> Iterator[Decisions]:
        """The main loop. A cut's sides are smaller than its graph, so the queue empties from the largest size down."""
        queue: dict[int, list[tuple[Array, Array]]] = defaultdict(list)
        for vertices, weights in self._subgraphs(graph, vertex):
            queue[vertices.shape[1]].append((vertices, weights))
        if not queue:
            return
        examine = self.examiner(graph, vertex)
        for size in range(self.largest_graph, 1, -1):
            if size not in queue:
                continue
            all_vertices, all_weights = (np.concatenate(parts) for parts in zip(*queue.pop(size), strict=True))
            for start in range(0, len(all_vertices), GRAPHS_AT_ONCE):
                vertices, weights = (array[start : start + GRAPHS_AT_ONCE] for array in (all_vertices, all_weights))
                cuts, features, trust = examination = examine(weights, vertices)
                stops = trust * (judge(examination, vertices) if judge else sigmoid(self.stop.log_odds(features)))
                yield Decisions(vertices, cuts, stops)
                made = np.flatnonzero(stops <= threshold)
                graphs, sides = np.tile(made, 2), np.concatenate([cuts[made], ~cuts[made]])
                sizes = sides.sum(axis=1)
                for part in set(sizes[sizes > 1].tolist()):
                    rows, places = graphs[sizes == part, None], np.nonzero(sides[sizes == part])[1].reshape(-1, part)
                    queue[part].append(
                        (vertices[rows, places], weights[rows[:, None], places[..., None], places[:, None]])
                    )

    def _subgraphs(self, graph: Graph, vertex: Array) -> Iterator[tuple[Array, Array]]:
        """The connected components, by size. One that is still too large has only weak edges, and falls apart."""
        between = vertex[graph.left] != vertex[graph.right]
        left, right, probability = vertex[graph.left[between]], vertex[graph.right[between]], graph.probability[between]
        component = components(len(graph), left, right)
        order = np.argsort(component, kind="stable")
        bounds = run_bounds(component[order])
        sizes = np.diff(bounds)
        number, place = np.zeros((2, len(graph)), dtype=np.intp)
        edge_sizes = np.bincount(component, minlength=len(graph))[component[left]]
        for size in set(sizes[(sizes > 1) & (sizes <= self.largest_graph)].tolist()):
            vertices = order[bounds[:-1][sizes == size, None] + np.arange(size)]
            number[vertices], place[vertices] = np.indices(vertices.shape)
            weights, edges = np.zeros((*vertices.shape, size)), edge_sizes == size
            np.maximum.at(weights, (number[left[edges]], place[left[edges]], place[right[edges]]), probability[edges])
            yield vertices, np.maximum(weights, weights.transpose(0, 2, 1))
