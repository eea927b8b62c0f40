"""The decoders by name, users' own among them."""

from collections.abc import Callable

import numpy as np
from spacy.util import registry

from ..columns.arrays import Array, last_marked, next_marked
from ..errors import HierCorefError
from .bell_tree import bell_tree
from .bestcut import BestCut
from .graph import Graph
from .greedy import aggressive_merge, best_first, closest_first

Decoder = Callable[[Graph, float], Array]

_UNTRAINED = {decoder.__name__: decoder for decoder in (best_first, closest_first, aggressive_merge, bell_tree)}
DECODERS = ("bestcut", *_UNTRAINED)


def check_decoder(name: object) -> None:
    if not isinstance(name, str) or (name not in DECODERS and not registry.has("misc", name)):
        raise HierCorefError(
            f"Unknown decoder {name!r}. Use one of {', '.join(DECODERS)}, or a name that you registered with "
            "@spacy.registry.misc."
        )


def get_decoder(name: str, bestcut: BestCut) -> Decoder:
    check_decoder(name)
    if name in DECODERS:
        return _UNTRAINED.get(name, bestcut)
    decoder = registry.get("misc", name)()

    def checked(graph: Graph, threshold: float) -> Array:
        labels = np.asarray(decoder(graph, threshold))
        if labels.shape != (len(graph),) or (len(graph) and labels.dtype.kind not in "iu"):
            raise HierCorefError(f"The decoder '{name}' must return one integer for each mention.")
        return _by_first_mention(graph.doc, labels.astype(np.intp))

    return checked


def keep_entries(graph: Graph, entities: Array) -> Array:
    """Whatever the decoder did, the names of an entry with aliases end in one entity, which has no other entry's.

    An entity with several entries is split: each of its mentions goes with the last such name before it.
    """
    if not (graph.entry >= 0).any():
        return entities
    order = np.argsort(entities, kind="stable")
    owners, entries = entities[order], graph.entry[order]
    before, after = last_marked(entries >= 0), next_marked(entries >= 0).clip(max=len(order) - 1)
    nearest = np.where((before >= 0) & (owners[before] == owners), before, after)
    entry = np.full(len(order), -1)
    entry[order] = np.where(owners[nearest] == owners, entries[nearest], -1)
    return _by_first_mention(entry, np.where(entry >= 0, -1, entities))


def _by_first_mention(*keys: Array) -> Array:
    """For each mention, the first that has all the same keys."""
    _, first, inverse = np.unique(np.stack(keys, axis=1), axis=0, return_index=True, return_inverse=True)
    return first[inverse.reshape(-1)]
