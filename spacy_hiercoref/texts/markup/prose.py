"""What both markup readers produce: the prose of a source, and the places where words may be put back."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..offsets import Change, TrackedText, spread

PARAGRAPH = "\n\n"
STAND_IN = re.compile(r"[Xx][0-9]+")

Escape = Callable[[str], str]


class Standing(NamedTuple):
    """What markup says about whose words these are."""

    is_verbatim: bool = False
    quotations: int = 0  # how many are open
    language: str = ""

    def is_fixed(self, language: str) -> bool:
        return self.is_verbatim or not (self.language or language).startswith(language)


class Prose:
    """Takes the pieces of `source` that a reader would see, in order. What lies between them is dropped."""

    def __init__(self, source: TrackedText) -> None:
        self.source = source
        self.shown = TrackedText("")  # the prose, once it is finished
        self.standings: list[tuple[int, int, Standing]] = []
        self.link_labels: set[str] = set()  # in square brackets, these words would be a link
        self.code: dict[str, str] = {}  # each stand-in, and the inline code whose place it holds in the sentence
        self._stand_ins: dict[str, str] = {}
        self._taken, self._number = set(STAND_IN.findall(source.text.upper())), 0
        self._changes: list[Change] = []
        self._done, self._gap = 0, ""
        self._open_code: list[tuple[int, int]] = []
        self._runs: list[tuple[int, int, Escape]] = []  # unbroken by markup, and so replaceable

    @property
    def text(self) -> str:
        return self.shown.text

    def add_text(self, start: int, end: int, escape: Escape | None, shown: str | None, standing: Standing) -> None:
        """`shown` is what the characters mean, if not themselves. Without `escape`, they may not be replaced."""
        if not self._done < end:  # indentation that the parser made out of a tab
            return
        start = max(start, self._done)
        if self._open_code and self.source.text[start].isdigit():  # it would become part of the stand-in
            self.add_break(" ")
        self._add(start, end, shown)
        self._note(start, end, standing)
        if escape is not None:
            if self._runs and self._runs[-1][1:] == (start, escape):
                start = self._runs.pop()[0]
            self._runs.append((start, end, escape))

    def add_code(self, start: int, end: int, standing: Standing) -> None:
        """Pieces of code with no text between them are one word."""
        if self._done < end:
            self._open_code.append((max(start, self._done), end))
            self._note(start, end, standing)

    def add_space_in_code(self) -> None:
        self._open_code += [(end, end) for _, end in self._open_code[-1:]]

    def add_break(self, gap: str = PARAGRAPH) -> None:
        self._close_code()
        self._gap = (self._gap + gap).strip(" ")[: len(PARAGRAPH)] or " "

    def finish(self) -> TrackedText:
        """From here on, offsets are into the user's text."""
        end = len(self.source.text)
        self._add(end, end, None)
        changes, self._changes = self._changes, []
        self._runs = [(*self.source.source(start, end), escape) for start, end, escape in self._runs]
        self.standings = [(*self.source.source(start, end), standing) for start, end, standing in self.standings]
        self.shown = self.source.changed(changes)
        return self.shown

    def escape_at(self, start: int, end: int) -> Escape | None:
        """How to write words in place of these characters of the user's text. None if markup would go with them."""
        run = bisect_right(self._runs, start, key=lambda run: run[0]) - 1
        return self._runs[run][2] if run >= 0 and end <= self._runs[run][1] else None

    def standing_at(self, offset: int) -> Standing:
        number = bisect_right(self.standings, offset, key=lambda row: row[0]) - 1
        return self.standings[number][2] if number >= 0 else Standing()

    def code_changes(self, text: str) -> Iterator[Change]:
        """Puts the code back, in a text that has stand-ins."""
        found = ((match, self.code.get(match[0].upper())) for match in STAND_IN.finditer(text))
        return ((*match.span(), code) for match, code in found if code is not None)

    def _note(self, start: int, end: int, standing: Standing) -> None:
        if self.standings and self.standings[-1][2] == standing:
            start = self.standings.pop()[0]
        self.standings.append((start, end, standing))

    def _add(self, start: int, end: int, shown: str | None) -> None:
        self._close_code()
        if start > self._done or self._gap:
            self._changes.append((self._done, start, self._gap))
        if shown is not None:
            self._changes += spread(start, end, shown)
        self._done, self._gap = end, ""

    def _close_code(self) -> None:
        if self._open_code:
            pieces, self._open_code = self._open_code, []
            code = "".join(self.source.text[start:end] or " " for start, end in pieces).strip("` \n")
            while code not in self._stand_ins:
                self._number += 1
                if (name := f"X{self._number}") not in self._taken:
                    self._stand_ins[code], self.code[name] = name, code
            self._add(pieces[0][0], pieces[-1][1], self._stand_ins[code])
