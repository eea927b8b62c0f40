"""Prepares a Document for the formats that put mentions on tokens."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from ..errors import CorpusError
from .document import Document, Offsets
from .problems import excerpt

if TYPE_CHECKING:
    from spacy.language import Language

PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n")
_WORD, _WORDS = re.compile(r"\S+"), re.compile(r"\S+(?: \S+)*")


class Tokenized:
    """A document whose tokens cover all but its white space, and have an edge at each edge of a mention or turn.

    Its own tokens and sentences are kept where they allow that. No mention crosses a sentence.
    """

    def __init__(self, document: Document) -> None:
        self.where = document.source or f"document {document.id!r}"
        self.document = document = _with_tokens(_trimmed(document, self.where))
        self._starts = [start for start, _ in document.tokens]
        self._ends = [end for _, end in document.tokens]
        self.speakers: list[str | None] = [None] * len(document.tokens)
        for start, end, speaker in document.speakers:
            turn = self.indices((start, end))
            self.speakers[turn.start : turn.stop] = [speaker] * len(turn)
        self.sentences = self._find_sentences()
        if len(self.sentences) != len(document.sentences):  # the enhanced graph's numbers no longer hold
            document.words = [word._replace(deps="_", empty_before=(), empty_after=()) for word in document.words]

    def indices(self, span: Offsets) -> range:
        """The tokens that overlap these characters."""
        return range(bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1]))

    def gap_before(self, index: int) -> str:
        """The white space before a token. The index after the last gives the end of the text."""
        start = self._ends[index - 1] if index else 0
        return self.document.text[start : self._starts[index] if index < len(self._starts) else None]

    def _find_sentences(self) -> list[range]:
        document = self.document
        count = len(document.tokens)
        firsts = {bisect_left(self._starts, start) for start, _ in document.sentences}
        if not document.words:  # with words there may be trees, which a new boundary would cut
            firsts.update(i for i in range(1, count) if self.speakers[i] != self.speakers[i - 1])
        for span in [*(mention for cluster in document.clusters for mention in cluster), *document.multiword_tokens]:
            firsts.difference_update(self.indices(span)[1:])
        return [range(first, stop) for first, stop in pairwise(sorted({0, *firsts, count}))]


def _trimmed(document: Document, where: str) -> Document:
    """The same document with no white space at the edges of its mentions."""

    def trim(span: Offsets) -> Offsets:
        start, end = span
        words = document.text[start:end]
        if not (0 <= start < end <= len(document.text) and words.strip()):
            raise CorpusError(f"{where}: the mention {excerpt(list(span))} covers no word of the text")
        return end - len(words.lstrip()), start + len(words.rstrip())

    return replace(
        document,
        clusters=[[trim(mention) for mention in cluster] for cluster in document.clusters if cluster],
        entity_types={trim(mention): label for mention, label in document.entity_types.items()},
        pieces={trim(mention): [trim(piece) for piece in pieces] for mention, pieces in document.pieces.items()},
    )


def _with_tokens(document: Document) -> Document:
    text = document.text
    if not document.tokens:
        doc = _english()(text)
        paragraphs = {match.end() for match in PARAGRAPH_BREAK.finditer(text)}
        starts = sorted({sentence.start_char for sentence in doc.sents} | paragraphs | {len(text)})
        tokens = [(token.idx, token.idx + len(token)) for token in doc if not token.is_space]
        document = replace(document, tokens=tokens, words=[], sentences=document.sentences or list(pairwise(starts)))

    spans = [*document.tokens, *(mention for cluster in document.clusters for mention in cluster)]
    spans += [piece for pieces in document.pieces.values() for piece in pieces]
    spans += [(start, end) for start, end, _ in document.speakers]
    cuts = sorted({0, len(text), *(edge for span in spans for edge in span)})
    # A corpus's own token may have spaces inside, and the scorers count it as one.
    given = set(document.tokens)
    tokens = [m.span() for cut in pairwise(cuts) for m in (_WORDS if cut in given else _WORD).finditer(text, *cut)]
    if tokens == document.tokens:
        return document
    return replace(document, tokens=tokens, words=[], multiword_tokens=[])


@cache
def _english() -> "Language":
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.max_length = 2**31  # spaCy's limit is for the parser's memory
    return nlp
