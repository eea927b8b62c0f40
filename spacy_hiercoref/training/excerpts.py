"""Short passages of annotated documents, as texts of their own.

Without them, the only short texts in training are the generated patterns. Nearly every description in those refers back
to something, so a model would learn to link whatever it meets in a short text.
"""

import re
from collections.abc import Iterator

from ..corpora.document import Document
from ..lang import pronouns
from ..lang.language import DEFAULT_CODE, language_for

LENGTHS = (450, 180, 350, 550)  # in characters: the limits that the excerpts of a document take in turn
_EXCERPT = re.compile(r"(.*)-excerpt-\d+", re.DOTALL)


def whole_id(document: Document) -> str:
    """The id of the document that this one is an excerpt of, or else its own."""
    excerpt = _EXCERPT.fullmatch(document.id)
    return excerpt[1] if excerpt else document.id


def excerpts(document: Document, most: int) -> Iterator[Document]:
    """Runs of two or more sentences that can be read alone, from the document's start on."""
    sentences, first, count = document.sentences, 0, 0
    while first < len(sentences) and count < most:
        start = sentences[first][0]
        ends = [end for _, end in sentences[first:] if end - start <= LENGTHS[count % len(LENGTHS)]]
        if len(ends) > 1 and (excerpt := _cut(document, start, ends[-1], count)):
            yield excerpt
            first, count = first + len(ends), count + 1
        else:
            first += 1


def _cut(document: Document, start: int, end: int, number: int) -> Document | None:
    """None if nothing in it corefers, or if it has a pronoun whose antecedent is left behind."""
    clusters = []
    for cluster in map(sorted, document.clusters):
        inside = [(first, last) for first, last in cluster if start <= first and last <= end]
        if inside and inside[0] != cluster[0] and _needs_antecedent(document.text[slice(*inside[0])]):
            return None
        if len(inside) > 1:
            clusters.append([(first - start, last - start) for first, last in inside])
    id = f"{document.id}-excerpt-{number}"
    return Document(id, document.text[start:end], clusters, document.genre) if clusters else None


def _needs_antecedent(words: str) -> bool:
    pronoun = language_for(DEFAULT_CODE).words.pronouns.get(words.lower())
    return pronoun is not None and pronoun.pronoun_class >= pronouns.HE
