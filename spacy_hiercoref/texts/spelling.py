"""Gives a replacement, which was taken from the clean text, the quotes and accents of the user's own."""

import re
import unicodedata

from ..lang.language import DEFAULT_CODE, language_for
from .markup.prose import Prose
from .offsets import TrackedText

_OPENING = re.compile(r"""(?<![^\s(\[])["']""")


class Spelling:
    def __init__(self, text: str, prose: Prose | None = None, language: str = DEFAULT_CODE) -> None:
        self._prose = prose
        text = text if prose is None else prose.text
        self._curly_single = language_for(language).grammar.apostrophe_of(text) == "’"
        self._curly_double = text.count("“") * 2 > text.count('"')
        self._is_decomposed = not text.isascii() and unicodedata.is_normalized("NFD", text)

    def __call__(self, words: str) -> str:
        if self._curly_single:
            words = _curl(words, "'", "‘", "’")
        if self._curly_double:
            words = _curl(words, '"', "“", "”")
        if self._prose is not None:
            words = TrackedText(words).changed(self._prose.code_changes(words)).text
        return unicodedata.normalize("NFD", words) if self._is_decomposed else words


def _curl(words: str, straight: str, opening: str, closing: str) -> str:
    return _OPENING.sub(lambda match: match[0].replace(straight, opening), words).replace(straight, closing)
