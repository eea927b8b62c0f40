"""Which component processed a Doc. It is kept beside the Doc and not on it, so the Doc stays serialisable."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from spacy.tokens import Doc

if TYPE_CHECKING:
    from .coref import HierCoref

_COMPONENTS: "WeakSet[HierCoref]" = WeakSet()
_WRITERS: "WeakKeyDictionary[Doc, dict[str, HierCoref]]" = WeakKeyDictionary()


def note_component(component: "HierCoref") -> None:
    _COMPONENTS.add(component)


def note_writer(doc: Doc, component: "HierCoref") -> None:
    _WRITERS.setdefault(doc, {})[component.spans_prefix] = component


def writers_of(doc: Doc) -> list["HierCoref"]:
    """The latest first. A copy of a Doc, or one that `n_process` sent back, is known by its pipeline's vocabulary."""
    if doc in _WRITERS:
        return list(_WRITERS[doc].values())[::-1]
    return sorted((component for component in _COMPONENTS if component.vocab is doc.vocab), key=lambda c: c.name)
