"""English coreference for spaCy: `nlp.add_pipe("hier_coref")`."""

# Every `Language()` in the environment imports this module through an entry point, so it loads nothing by itself.

import sys
from importlib import import_module
from types import FrameType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .clusters.cluster import Cluster, get_clusters
    from .columns.table import Feature
    from .decode.graph import Graph
    from .errors import CorpusError, HierCorefError, WeightsError
    from .explanations.explaining import explain
    from .explanations.render import render
    from .explanations.result import Explanation
    from .pipeline.extensions import register_extensions
    from .rewrite.edits import Edit, get_edits, resolve
    from .texts.resolving import Resolution, resolve_text, resolve_texts

__all__ = [
    "Cluster",
    "CorpusError",
    "Edit",
    "Explanation",
    "Feature",
    "Graph",
    "HierCorefError",
    "Resolution",
    "WeightsError",
    "explain",
    "get_clusters",
    "get_edits",
    "register_extensions",
    "render",
    "resolve",
    "resolve_text",
    "resolve_texts",
]

_MODULES = {
    "Cluster": ".clusters.cluster",
    "CorpusError": ".errors",
    "Edit": ".rewrite.edits",
    "Explanation": ".explanations.result",
    "Feature": ".columns.table",
    "Graph": ".decode.graph",
    "HierCorefError": ".errors",
    "Resolution": ".texts.resolving",
    "WeightsError": ".errors",
    "explain": ".explanations.explaining",
    "get_clusters": ".clusters.cluster",
    "get_edits": ".rewrite.edits",
    "register_extensions": ".pipeline.extensions",
    "render": ".explanations.render",
    "resolve": ".rewrite.edits",
    "resolve_text": ".texts.resolving",
    "resolve_texts": ".texts.resolving",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _loaded_as_entry_point() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if frame.f_globals.get("__name__") in ("catalogue", "importlib.metadata", "importlib_metadata"):
            return True
        frame = frame.f_back
    return False


# Whoever imports this package wants `doc._.coref_clusters` on saved Docs. A program that merely has it installed
# may want those names for something else.
if not _loaded_as_entry_point():
    import_module(".pipeline.extensions", __name__).offer_extensions()
