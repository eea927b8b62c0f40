"""Inside a direct quotation, new words go in square brackets, so that nobody is misquoted."""

import re

from .voices import Voices

_REACH = 200  # characters of an editor's insertion, on each side
_OPEN_INSERTION = re.compile(r"\[[^][\n]*\Z")
_CLOSING = re.compile(r"[^][\n]*\]")
_GLOSS = re.compile(r"(?:['’]\w+)? ?\[[^\W\d][^][\n]*\](?![(\[])")  # and not a footnote's number, or a link


def as_an_editor_would(words: str, text: str, start: int, end: int, voices: Voices) -> str | None:
    """The words for `text[start:end]`. None where an editor has already said who is meant, as in "He [Voss] lied"."""
    if not voices.is_quoted(start) or words.startswith(f"{text[start:end]} ["):
        return words
    if _GLOSS.match(text, end, end + _REACH):
        return None
    is_inserted = _OPEN_INSERTION.search(text, max(start - _REACH, 0), start) and _CLOSING.match(
        text, end, end + _REACH
    )
    return words if is_inserted else f"[{words}]"
