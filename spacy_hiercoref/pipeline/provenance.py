"""Which component processed a Doc. It is kept beside the Doc and not on it, so the Doc stays serialisable."""

from typing import Protocol
from weakref import WeakKeyDictionary, WeakSet

from spacy.tokens import Doc
from spacy.vocab import Vocab


class Writer(Protocol):
    name: str
    spans_prefix: str
    vocab: Vocab


_COMPONENTS: "WeakSet[Writer]" = WeakSet()
_WRITERS: "WeakKeyDictionary[Doc, dict[str, Writer]]" = WeakKeyDictionary()


def note_component(component: Writer) -> None:
    _COMPONENTS.add(component)


def note_writer(doc: Doc, component: Writer) -> None:
    _WRITERS.setdefault(doc, {})[component.spans_prefix] = component


def writers_of(doc: Doc) -> list[Writer]:
    """The latest first. A copy of a Doc, or one that `n_process` sent back, is known by its pipeline's vocabulary."""
    if doc in _WRITERS:
        return list(_WRITERS[doc].values())[::-1]
    return sorted((component for component in _COMPONENTS if component.vocab is doc.vocab), key=lambda c: c.name)
