"""Cuts long documents into passages, as an encoder learns more from many short steps than from a few long ones."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc

from ..corpora.document import Document
from .gold import Annotated

TOKENS_PER_PASSAGE = 500  # about two of the encoder's windows


def in_passages(gold: Annotated) -> Annotated:
    """Each keeps its document's id, and so is held out with it."""
    passages = [one for pair in zip(gold.documents, gold.docs, strict=True) for one in _passages(*pair)]
    return replace(gold, documents=[document for document, _ in passages], docs=[doc for _, doc in passages])


def _passages(document: Document, doc: Doc) -> Iterator[tuple[Document, Doc]]:
    count = round(len(doc) / TOKENS_PER_PASSAGE)
    if count < 2:
        yield document, doc
        return
    starts: dict[int, int] = {}
    for sentence in doc.sents:
        starts.setdefault(sentence.start * count // len(doc), sentence.start)
    for first, end in zip(starts.values(), [*list(starts.values())[1:], len(doc)], strict=True):
        part, shift = doc[first:end].as_doc(), doc[first].idx
        last = shift + len(part.text)
        inside = ([(a - shift, b - shift) for a, b in one if shift <= a and b <= last] for one in document.clusters)
        yield Document(document.id, part.text, list(filter(None, inside)), document.genre), part
