"""Hands what markup and headers say about a text to the model, as span groups on its Doc."""

import re
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..clusters.keys import QUOTED_BLOCKS
from ..tokens.letters import ADDRESSEES_KEY
from ..tokens.verbatim import VERBATIM_KEY
from .cleaning import CleanText
from .mail.message import Message
from .mail.replies import Line, find_stretches

Mark = tuple[int, int, str]  # offsets into the user's text, and a label

_LINE = re.compile(r"((?:[ \t]*>)*)[ \t]*([^\r\n]*)")
_QUOTED_LINES = re.compile(r"(?<![^\r\n\ufeff])(?:[ \t]*>[^\r\n]*(?:\r\n?|\n|$))+")


def mark(doc: Doc, text: str, cleaned: CleanText, message: Message | None, speakers_key: str | None) -> None:
    standings = cleaned.prose.standings if cleaned.prose else ()
    verbatim = [(start, end, "") for start, end, standing in standings if standing.is_fixed(cleaned.language)]
    if message is not None:
        stretches = find_stretches(message, list(_lines(text, cleaned)))
        verbatim += [(stretch.start, stretch.end, "") for stretch in stretches if stretch.is_header]
        _set(doc, ADDRESSEES_KEY, cleaned, [(*stretch[:2], stretch.addressee) for stretch in stretches])
        if speakers_key is not None:
            _set(doc, speakers_key, cleaned, [stretch[:3] for stretch in stretches])
    if verbatim:
        _set(doc, VERBATIM_KEY, cleaned, sorted(verbatim))
    if quoted := list(_quoted(text, cleaned)):
        _set(doc, QUOTED_BLOCKS, cleaned, quoted)


def _quoted(text: str, cleaned: CleanText) -> Iterator[Mark]:
    if cleaned.prose is None:
        return ((*match.span(), "") for match in _QUOTED_LINES.finditer(text))
    return ((start, end, "") for start, end, standing in cleaned.prose.standings if standing.quotations)


def _set(doc: Doc, key: str, cleaned: CleanText, marks: Iterable[Mark]) -> None:
    places = ((cleaned.position(start), cleaned.position(end), label) for start, end, label in marks)
    spans = (doc.char_span(start, end, label, alignment_mode="expand") for start, end, label in places if start < end)
    doc.spans[key] = [span for span in spans if span]


def _lines(body: str, cleaned: CleanText) -> Iterator[Line]:
    prose = cleaned.prose
    for match in _LINE.finditer(body if prose is None else prose.text):
        if not (words := match[2].strip()):
            continue
        if prose is None:
            yield Line(*match.span(), match[1].count(">"), words)
        else:
            start, end = prose.shown.source(*match.span(2))
            yield Line(start, end, prose.standing_at(start).quotations + match[1].count(">"), " ".join(words.split()))
