"""Who is speaking at each point of a text: "my uncle" can be moved only within one voice."""

import re
from bisect import bisect_right
from collections.abc import Iterable

_QUOTE_OR_BREAK = re.compile(r"""["“”«»]|(?<![\w.,!?])['‘](?=\w)|(?<=\S)['’](?!\w)|\n\s*\n""")
_SPEAKER_LABEL = re.compile(r"^[ \t]*([A-Z][\w.'’-]*(?: [A-Z0-9][\w.'’-]*){0,3})[ \t]*:|^[ \t]*[—–]", re.MULTILINE)


class Voices:
    def __init__(self, text: str, turns: Iterable[tuple[int, int, str]] = ()) -> None:
        self._quote_starts, self._quotes = _quotations(text)
        marks: dict[int, str] = {}
        for start, end, speaker in sorted(turns):
            marks[start] = speaker
            marks[end] = ""
        if not marks:
            # A dash opens a turn by someone unknown, so each is a voice of its own.
            marks = {match.start(): match[1] or str(match.start()) for match in _SPEAKER_LABEL.finditer(text)}
        self._turn_starts = sorted(marks)
        self._speakers = ["", *(marks[start] for start in self._turn_starts)]

    def at(self, char: int) -> tuple[str, int]:
        """The speaker, and where the innermost quotation opened (-1 outside one)."""
        speaker = self._speakers[bisect_right(self._turn_starts, char)]
        return speaker, self._quotes[bisect_right(self._quote_starts, char)]


def _quotations(text: str) -> tuple[list[int], list[int]]:
    starts, voices = [], [-1]
    opened: list[tuple[bool, int]] = []  # (is double, where)
    for match in _QUOTE_OR_BREAK.finditer(text):
        mark, at = match[0], match.start()
        is_double = mark in '"“”«»'
        is_open = bool(opened) and opened[-1][0] == is_double
        if mark[0] == "\n":
            opened.clear()
        elif mark == '"':
            if any(double for double, _ in opened[-2:]):
                del opened[-1 if is_open else -2 :]
            else:
                opened.append((True, at))
        elif mark in "“«" or (not is_double and text[at + 1 : at + 2].isalnum()):
            opened.append((is_double, at))
        elif is_open:
            opened.pop()
        starts.append(at)
        voices.append(opened[-1][1] if opened else -1)
    return starts, voices
