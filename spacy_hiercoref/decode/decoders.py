"""The decoders by name, users' own among them."""

from collections.abc import Callable

import numpy as np
from spacy.util import registry

from ..columns.arrays import Array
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
        keys = np.stack([graph.doc, labels.astype(np.intp)], axis=1)
        _, first, inverse = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        return first[inverse.reshape(-1)]

    return checked
