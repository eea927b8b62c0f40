"""One spelling for the many ways to save a text. The host's parse changes with every stray space or curly quote."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..lang.language import DEFAULT_CODE, language_for
from .layout import layout_changes, line_break_changes
from .markup.html import read_html
from .markup.markdown import read_markdown
from .markup.prose import Prose
from .offsets import Change, TrackedText, spread

READERS = {"markdown": read_markdown, "html": read_html}
LONGEST_WORD = 300  # spaCy's tokenizer takes quadratic time on a run without spaces

SURROGATES = re.compile("[\ud800-\udfff]")
_PLAIN = str.maketrans("‘’‚‛ʼ“”„‟‐‑", "'''''\"\"\"\"--")
_LINE_END = re.compile(r"\r\r\n|\r\n?|[\v\x85\u2028]|([\f\u2029])")
_ODD_SPACE = re.compile(r"[^\S\n\t ]|[\x00-\x08\x0e-\x1f\x7f-\x9f]")
# Soft hyphens, zero-width spaces, direction marks and byte-order marks.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}m")
_NOT_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]+")
_LONGEST_LETTER = 32  # code points; normalising a longer pile of accents is quadratic
# Each may run over a line's end, but not a paragraph's.
_INSIDE = r"(?:(?!\n\s*\n)[^{}]){{1,500}}"
_LINK = re.compile(r"!?\[(?P<text>" + _INSIDE.format(r"\[\]") + r")\]\([^()\s]{1,2000}\)")
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}|_{1,3})(?=\S)(?P<text>" + _INSIDE.format("*_") + r")(?<=\S)\1(?![\w*])",
)
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{LONGEST_WORD + 1},}}")


@dataclass(frozen=True)
class CleanText(TrackedText):
    prose: Prose | None = None  # if the text had markup
    markup: str | None = None
    language: str = DEFAULT_CODE


def clean(text: str, markup: str | None = None, language: str = DEFAULT_CODE) -> CleanText:
    """Single spaces, a blank line between paragraphs, straight quotes, composed accents and no markup."""
    tracked, prose = TrackedText(SURROGATES.sub("\N{REPLACEMENT CHARACTER}", text)), None
    if markup is not None:
        prose = Prose(tracked.changed(_marks_and_returns(text)))
        READERS[markup](prose)
        tracked = prose.finish()
    tracked = TrackedText(tracked.text.translate(_PLAIN), tracked.steps)
    characters = (_colour_codes, _line_ends, _odd_spaces, _invisibles, _accents)
    lines = partial(line_break_changes if prose else layout_changes, language=language_for(language))
    layout = (lines,) if prose else (_links, _emphasis, lines)
    for changes in (*characters, *layout, _long_runs):
        tracked = tracked.changed(changes(tracked.text))
    return CleanText(tracked.text, tracked.steps, prose, markup, language)


def _marks_and_returns(text: str) -> Iterator[Change]:
    return ((*match.span(), "" if match[1] else "\n") for match in re.finditer(r"\A(\ufeff)|\r\r\n|\r\n?", text))


def _colour_codes(text: str) -> Iterator[Change]:
    return ((*match.span(), "") for match in _COLOUR_CODE.finditer(text))


def _line_ends(text: str) -> Iterator[Change]:
    return ((*match.span(), "\n\n" if match[1] else "\n") for match in _LINE_END.finditer(text))


def _odd_spaces(text: str) -> Iterator[Change]:
    return ((*match.span(), " ") for match in _ODD_SPACE.finditer(text))


def _invisibles(text: str) -> Iterator[Change]:
    return ((*match.span(), "") for match in _INVISIBLE.finditer(text))


def _accents(text: str) -> Iterator[Change]:
    for run in _NOT_ASCII.finditer(text):
        start = run.start()
        for end in range(start + 1, run.end() + 1):
            if end < run.end() and _joins_letter(text[end]) and end - start < _LONGEST_LETTER:
                continue
            letter = unicodedata.normalize("NFC", text[start:end])
            if letter != text[start:end] and len(letter) <= end - start:
                yield from spread(start, end, letter)
            start = end


def _joins_letter(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"  # or ends a Hangul syllable


def _links(text: str) -> Iterator[Change]:
    return _unwrap(_LINK, text)


def _emphasis(text: str) -> Iterator[Change]:
    return _unwrap(_EMPHASIS, text)


def _unwrap(markup: re.Pattern[str], text: str) -> Iterator[Change]:
    for match in markup.finditer(text):
        yield match.start(), match.start("text"), ""
        yield match.end("text"), match.end(), ""


def _long_runs(text: str) -> Iterator[Change]:
    for run in _LONG_RUN.finditer(text):
        yield from ((at, at, " ") for at in range(run.start() + LONGEST_WORD, run.end(), LONGEST_WORD))
