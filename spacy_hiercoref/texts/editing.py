"""Moves the replacements that were chosen on the clean text into the text as the user gave it."""

import re
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..lang.language import language_for
from ..lang.pronouns import HE, SHE
from ..rewrite.edits import Edit, get_edits
from .cleaning import CleanText
from .markup.prose import Escape, Prose
from .spelling import Spelling

RANGE_FILTERS = ("skip", "chunks")  # those that take offsets

_MARKS = re.compile(r"[*_\[\]>]")
_NAME_IN_CODE = re.compile(r"[\w./@-]+(?:\(\))?")
_BRACKETED = re.compile(r"\[([^\W_][^\[\]]+)\]")


class TextEdit(NamedTuple):
    """Put `text` in place of the characters from `start_char` to `end_char`. `cluster` is an index."""

    start_char: int
    end_char: int
    text: str
    cluster: int | None  # None only for a plural that is split
    score: float


class TextEditor:
    def __init__(self, text: str, cleaned: CleanText, filters: dict[str, Any]) -> None:
        self.text, self.cleaned, self.spelling = text, cleaned, Spelling(text, cleaned.prose, cleaned.language)
        self._filters = filters | {
            name: [(cleaned.position(start), cleaned.position(end)) for start, end in filters[name]]
            for name in RANGE_FILTERS
            if filters.get(name) is not None
        }

    def edits(self, parsed: Doc | Span, origin: int = 0) -> list[TextEdit]:
        """Chosen on the clean text, so that layout has no say in them. It begins at `origin` in the parsed Doc."""
        ranges = {name: pairs for name in RANGE_FILTERS if (pairs := self._filters.get(name))}
        shifted = {name: [(start + origin, end + origin) for start, end in pairs] for name, pairs in ranges.items()}
        filters: dict[str, Any] = self._filters | shifted
        return [moved for edit in get_edits(parsed, **filters) if (moved := self._moved(edit, origin))]

    def _moved(self, edit: Edit, origin: int) -> TextEdit | None:
        low, high = edit.start_char - origin, edit.end_char - origin
        start, end = self.cleaned.source(low, high)
        old, given = self.cleaned.text[low:high], self.text[start:end]
        kept, words = (given, edit.text[len(old) :]) if edit.text.startswith(f"{old} [") else ("", edit.text)
        escape: Escape | None
        if (prose := self.cleaned.prose) is not None:
            language = self.cleaned.language
            is_ours = not prose.standing_at(start).is_fixed(language)
            escape = prose.escape_at(start, end) if is_ours and _can_carry_code(prose, old, words, language) else None
        else:  # half of a pair of marks must not go with the old words
            escape = str if kept or _MARKS.findall(old) == _MARKS.findall(given) else None
        cluster = None if edit.cluster is None else edit.cluster.i
        return escape and TextEdit(start, end, kept + self._written(words, start, end, escape), cluster, edit.score)

    def _written(self, words: str, start: int, end: int, escape: Escape) -> str:
        """The brackets round a name in a quotation are escaped only where Markdown would make a link of them."""
        words, prose = self.spelling(words), self.cleaned.prose
        if prose is not None and (match := _BRACKETED.fullmatch(words)):
            is_beside_mark = self.text.endswith(tuple("![]\\"), 0, start) or self.text.startswith(tuple("([]:"), end)
            if not is_beside_mark and match[1].casefold() not in prose.link_labels:
                return f"[{escape(match[1])}]"
        return escape(words)


def _can_carry_code(prose: Prose, old: str, words: str, language: str) -> bool:
    """A name such as `parse()` can stand for "it", as plain text. Longer code cannot, and no code is a person."""
    pronoun = language_for(language).words.pronouns.get(re.split(r"\W", old.lower())[0])
    is_person = pronoun is not None and pronoun.pronoun_class in (HE, SHE)
    return all(_NAME_IN_CODE.fullmatch(code) and not is_person for _, _, code in prose.code_changes(words))
