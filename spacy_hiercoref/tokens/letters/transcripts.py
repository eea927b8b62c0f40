"""Transcripts whose labels hold a time or a role, as in "[10:02] Ines:". Each turn is read as a little letter."""

import re
from itertools import pairwise

from ...lang.speech import SENDER, LetterPart
from ..turns import is_label
from .finding import Letter

LONGEST_HEADING = 1000  # characters before the first turn
LONGEST_TURN = 5000

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[AaPp][Mm])?"
_NAME = r"(?:[A-Z][a-z]{1,2}\. )?[^\W\d_a-z][\w'’-]{0,30}(?: [\w'’-]{1,30}){0,3}?"
_SIGN = re.compile(r"[)\]]:|:\d\d")
_LABEL = re.compile(
    rf"(?<![^\s])(?:[\[(]?(?:[\d/.-]{{6,10}},? )?(?P<time>{_TIME})[\])]?(?: [-–|])? |(?<=\n)|(?<=[.!?] ))"
    rf"(?P<name>{_NAME})"
    rf"(?:(?P<role> [\[(](?![A-Z]+[\])]|\d{{4}})[^\n\[(]{{1,30}}[\])])?:(?=\s)| [\[(]?(?P<after>{_TIME})[\])]?(?=\n))"
)


def find_turns(text: str, start: int, end: int, other_labels: str) -> list[Letter]:
    """Nothing if every label is a plain `Name:`, as the token table knows those."""
    if not _SIGN.search(text, start, min(end + 1, start + LONGEST_HEADING)):
        return []
    others = other_labels.split()
    labels = [match for match in _LABEL.finditer(text, start, end + 1) if _is_speaker(match["name"].split(), others)]
    speakers = len({label["name"] for label in labels})
    is_odd = any(label["time"] or label["role"] or label["after"] for label in labels)
    if speakers < 2 or not is_odd or labels[0].start() > start + LONGEST_HEADING:
        return []
    ends = [*(label.start() for label in labels[1:]), end]
    ends = [min(last, label.end() + LONGEST_TURN) for label, last in zip(labels, ends, strict=True)]
    turns = [
        Letter(
            label.start(), last, [LetterPart(SENDER, *label.span(), label.span("name"))], None, [(label.start(), last)]
        )
        for label, last in zip(labels, ends, strict=True)
    ]
    if speakers == 2:
        for earlier, later, (first, second) in zip(turns, turns[1:], pairwise(labels), strict=False):
            earlier.answer = later if first["name"] != second["name"] else None
    return turns


def _is_speaker(words: list[str], other_labels: list[str]) -> bool:
    return is_label(words) and words[0].lower() not in other_labels
