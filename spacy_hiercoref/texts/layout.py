"""Which line breaks part paragraphs, turns, headings and list items, and which only wrap a line."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ..lang.language import Language
from ..tokens.turns import label_of
from .mail.replies import is_attribution
from .markup.markdown import lines_of_plain_text
from .markup.prose import PARAGRAPH
from .offsets import Change

WIDEST_WRAP = 200  # characters
_SHORT = 0.6  # of the widest line around: wrapping alone would not have ended a line this early
_LONGEST_TITLE = 10  # words
_SHORTEST_WRAP = 30

_WORDS = re.compile(r"\S(?:[^\n]*\S)?")
# What plain text has, and Markdown lacks.
_DECORATION = re.compile(r"[-=*_~#][-=*_~# \t]{2,}")
_FENCE = re.compile(r"(?:```|~~~(?=\w))\S*|~~~")
_BULLET = re.compile(r"(?:[•◦▪‣●]|\[[ xX]\])[ \t]+")
_SENTENCE_END = re.compile(r"""[.!?…:]["')\]]{0,3}$""")
_SENTENCE_INSIDE = re.compile(r"""[a-z]{3}[.!?]["')\]]{0,3} ["'(]?[A-Z]""")
_BROKEN_WORD = re.compile(r"\w(?:--?|[–—])$")
_SPACES = re.compile(r"[ \t]{2,}|\t")


class _Line(NamedTuple):
    block: int  # lines with no blank one between them
    indent: int
    depth: int  # of quotation
    quoted: tuple[int, int]  # where its marks of quotation are
    marker: str | None
    marked: int  # where the marker starts
    start: int
    end: int
    words: str  # after the marker, singly spaced


def layout_changes(text: str, language: Language) -> Iterator[Change]:
    """Lines end with LF, and the only other white space is spaces and tabs."""
    return _changes(text, list(_read_lines(text, lines_of_plain_text(text))), language, trust_blank_lines=False)


def line_break_changes(text: str, language: Language) -> Iterator[Change]:
    """For the prose of Markdown or HTML, which has lost its marks and has a blank line between its blocks."""
    places = ((*match.span(), False) for match in _WORDS.finditer(text))
    return _changes(text, list(_read_lines(text, places)), language, trust_blank_lines=True)


def _changes(text: str, lines: list[_Line], language: Language, *, trust_blank_lines: bool) -> Iterator[Change]:
    widths = {block: max(len(line.words) for line in group) for block, group in groupby(lines, lambda line: line.block)}
    has_turns = sum(_is_turn(line) for line in lines) > 1
    # As a word processor saves text: no blank lines, and lines too long to be wrapped ones or single sentences.
    line_each = len(widths) == 1 and any(
        len(line.words) > WIDEST_WRAP and _SENTENCE_INSIDE.search(line.words) for line in lines
    )
    # The model reads a pasted reply by its marks.
    keeps_depth = any(line.depth > above.depth and is_attribution(above.words) for above, line in pairwise(lines))
    opener = None  # the first line of this paragraph
    done = 0
    for number, line in enumerate(lines):
        before = lines[number - 1]
        if opener is None or _is_fenced_off(before, line, keeps_depth):
            is_new = True
        elif line.block != before.block:
            is_new = trust_blank_lines or opener.marker is not None or not _runs_on(before, line)
        elif opener.marker == "heading" or before.words.endswith("|"):
            is_new = True
        elif line.marker:
            is_new = _is_marked(opener, before, line, lines[number + 1 : number + 2])
        elif has_turns and _is_turn(line) and (_is_turn(opener) or _ends_sentence(before)):
            is_new = True
        elif line_each or (line.indent > before.indent + 1 and _ends_sentence(before) and not opener.marker):
            is_new = not line.words[0].islower()
        else:
            is_new = before is opener and not opener.marker and _is_title(before, line, widths[line.block], language)
        start = line.start if is_new else line.marked
        gap = "" if opener is None else PARAGRAPH if is_new else "" if _BROKEN_WORD.search(before.words[-3:]) else " "
        if is_new and keeps_depth and line.depth:
            yield done, line.quoted[0], gap
            yield from ((*match.span(), " ") for match in _SPACES.finditer(text, *line.quoted))
            done, gap = line.quoted[1], " "
        yield done, start, gap
        yield from ((*match.span(), " ") for match in _SPACES.finditer(text, start, line.end))
        opener, done = line if is_new else opener, line.end
    yield done, len(text), ""


def _read_lines(text: str, places: Iterable[tuple[int, int, bool]]) -> Iterator[_Line]:
    """`places` has the start and end of each line's words, and whether they are a heading."""
    block = last_end = 0
    for start, end, is_heading in places:
        if _DECORATION.fullmatch(text, start, end) and not _FENCE.fullmatch(text, start, end):
            continue
        block += text.count("\n", last_end, start) > 1
        last_end = end
        before = text[text.rfind("\n", 0, start) + 1 : start]
        marks = before.lstrip(" \t>")
        marked = start - len(marks)
        marker = "heading" if is_heading else "number" if marks[:1].isdigit() else "dash" if marks else None
        if bullet := _BULLET.match(text, start, end):
            start, marker = bullet.end(), marker or "bullet"
        indent = len(before.removesuffix(marks).expandtabs(4))
        quotes = before.removesuffix(marks)
        quoted = start - len(before) + quotes.find(">"), start - len(before) + quotes.rfind(">") + 1
        yield _Line(
            block, indent, quotes.count(">"), quoted, marker, marked, start, end, " ".join(text[start:end].split())
        )


def _ends_sentence(line: _Line) -> bool:
    return _SENTENCE_END.search(line.words[-4:]) is not None


def _is_turn(line: _Line) -> bool:
    return label_of(line.words) is not None


def _is_fenced_off(before: _Line, line: _Line, keeps_depth: bool) -> bool:
    """By a fence of code, or by a change in the depth of quotation, unless a mere wrap lost its mark."""
    if line.depth != before.depth and (keeps_depth or not line.words[0].islower() or _ends_sentence(before)):
        return True
    return any(_FENCE.fullmatch(one.words) for one in (before, line))


def _runs_on(before: _Line, line: _Line) -> bool:
    """A blank line in the middle of a sentence is a page break, or double spacing."""
    is_open = before.words[-1].isalpha() or before.words[-1] == ","
    is_wrapped = _SHORTEST_WRAP <= len(before.words) <= WIDEST_WRAP and not before.words.islower()
    return is_open and is_wrapped and not line.marker and line.words[0].islower()


def _is_marked(opener: _Line, before: _Line, line: _Line, following: list[_Line]) -> bool:
    """Wrapping too can put a dash at the start of a line."""
    if line.marker in ("heading", "bullet") or opener.marker or before.words.endswith(":"):
        return True
    goes_on = any(other.marker == line.marker or other.indent > line.indent + 1 for other in following)
    return goes_on or _ends_sentence(before)


def _is_title(line: _Line, after: _Line, width: int, language: Language) -> bool:
    words = line.words.split()
    is_short = len(line.words) + 1 + len(after.words.partition(" ")[0]) < _SHORT * width
    is_whole = line.words[-1].isalnum() and words[-1] not in language.words.leading_on and not line.words[0].islower()
    return is_short and is_whole and len(words) <= _LONGEST_TITLE and not after.words[0].islower()
