"""Lets a Doc that `Span.as_doc` made find the Doc that it was cut from.

`as_doc` copies no span group. Of what it does hand on, the user hooks make spaCy warn whenever a Doc is saved. That
leaves the function that finds noun chunks, which is never saved, pickled or copied. So it is wrapped here.
"""

from typing import Any
from weakref import ref

from spacy.tokens import Doc


class _Origin:
    """It has enough to build its Doc again, so it need not keep that alive."""

    def __init__(self, doc: Doc, find_chunks: Any) -> None:
        self.find_chunks, self._doc = find_chunks, ref(doc)
        self._words, self._groups = doc.to_array(["ORTH", "SPACY"]), doc.spans
        self._rebuilt: Doc | None = None

    def __call__(self, doclike: Any) -> Any:
        if self.find_chunks is None:
            raise NotImplementedError("This Doc's language has no noun chunks.")
        return self.find_chunks(doclike)

    def whole(self, excerpt: Doc) -> Doc | None:
        if (doc := self._doc()) is not None:
            return None if doc is excerpt else doc
        if self._rebuilt is None:
            words = [excerpt.vocab.strings[word] for word in self._words[:, 0].tolist()]
            self._rebuilt = Doc(excerpt.vocab, words, (self._words[:, 1] > 0).tolist())
            self._rebuilt.spans.from_bytes(self._groups.to_bytes())
        return self._rebuilt


def mark_as_origin(doc: Any) -> None:  # a Doc; spaCy's stubs lack the attribute
    own = doc.noun_chunks_iterator
    doc.noun_chunks_iterator = _Origin(doc, own.find_chunks if isinstance(own, _Origin) else own)


def origin_of(doc: Any) -> Doc | None:
    mark = doc.noun_chunks_iterator
    return mark.whole(doc) if isinstance(mark, _Origin) else None
