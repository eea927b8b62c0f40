"""Coreference for spaCy: `nlp.add_pipe("hier_coref")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .pipeline.extensions import offer_extensions

# The rest is imported on first use: reading a saved Doc needs neither the model nor the command line.
if TYPE_CHECKING:
    from .chats.resolving import resolve_messages
    from .clusters.cluster import Cluster, get_clusters
    from .clusters.links import Quote
    from .collection.collection import Collection
    from .columns.table import Feature
    from .decode.graph import Graph
    from .errors import CorpusError, HierCorefError, WeightsError
    from .explanations.explaining import explain
    from .explanations.render import render
    from .explanations.result import Explanation
    from .pipeline.extensions import register_extensions
    from .rewrite.editor import Edit
    from .rewrite.edits import get_edits, resolve
    from .texts.resolving import Resolution, resolve_text, resolve_texts
    from .texts.workers import worker_pipeline

__all__ = [
    "Cluster",
    "Collection",
    "CorpusError",
    "Edit",
    "Explanation",
    "Feature",
    "Graph",
    "HierCorefError",
    "Quote",
    "Resolution",
    "WeightsError",
    "explain",
    "get_clusters",
    "get_edits",
    "register_extensions",
    "render",
    "resolve",
    "resolve_messages",
    "resolve_text",
    "resolve_texts",
    "worker_pipeline",
]

_MODULES = {
    "Cluster": ".clusters.cluster",
    "Collection": ".collection.collection",
    "CorpusError": ".errors",
    "Edit": ".rewrite.editor",
    "Explanation": ".explanations.result",
    "Feature": ".columns.table",
    "Graph": ".decode.graph",
    "HierCorefError": ".errors",
    "Quote": ".clusters.links",
    "Resolution": ".texts.resolving",
    "WeightsError": ".errors",
    "explain": ".explanations.explaining",
    "get_clusters": ".clusters.cluster",
    "get_edits": ".rewrite.edits",
    "register_extensions": ".pipeline.extensions",
    "render": ".explanations.render",
    "resolve": ".rewrite.edits",
    "resolve_messages": ".chats.resolving",
    "resolve_text": ".texts.resolving",
    "resolve_texts": ".texts.resolving",
    "worker_pipeline": ".texts.workers",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# Whoever imports this package wants `doc._.coref_clusters` on saved Docs.
offer_extensions()
