"""Running text from tokens. A host parses that better than tokens joined by spaces."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_hiercoref.corpora.document import Offsets

_OPENING = re.compile(r"[(\[¿¡“„]+")
_CLOSING = re.compile(r"[.,;:!?%…)\]”]+|-\w.*")


class Marks(NamedTuple):
    """A language's quotation marks, and its other tokens that hold on to a neighbour."""

    opening: str
    closing: str
    either_way: str = '"'
    after_apostrophe: str = ""  # a pattern of the endings that it joins to the word before


def running_text(sentences: Iterable[tuple[bool, Sequence[str]]], marks: Marks) -> tuple[str, list[Offsets]]:
    """The text and its tokens. Each sentence comes after whether it begins a paragraph."""
    text, tokens = "", list[Offsets]()
    for is_new, words in sentences:
        gap, unclosed = "\n\n" if is_new else " ", set[str]()
        for before, word in zip(["", *words], words, strict=False):
            opens = bool(_OPENING.fullmatch(word)) or word in set(marks.opening)
            closes = bool(_CLOSING.fullmatch(word)) or word in set(marks.closing)
            if word in set(marks.either_way):
                unclosed ^= {word}
                opens, closes = word in unclosed, word not in unclosed
            elif before == "'" and re.fullmatch(marks.after_apostrophe, word):
                closes = True
            text += "" if not text or (before and closes) else gap
            tokens.append((len(text), len(text) + len(word)))
            text, gap = text + word, "" if opens else " "
    return text, tokens
