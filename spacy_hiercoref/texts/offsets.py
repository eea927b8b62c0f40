"""A text that is changed in steps, and remembers where each character came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

Change = tuple[int, int, str]  # start, end, and what to put there


def spread(start: int, end: int, new: str) -> list[Change]:
    """One change as two, so that each new character has a source of its own if a token ends between them."""
    cut = end - len(new) + 1
    return [(start, cut, new[0]), (cut, end, new[1:])] if start < cut < end else [(start, end, new)]


class _Step(NamedTuple):
    """Where the changes lie in the new text. `shifts[k]` leads back to the old text after k of them."""

    starts: list[int]
    ends: list[int]
    shifts: list[int]


@dataclass(frozen=True)
class TrackedText:
    text: str
    steps: tuple[_Step, ...] = ()

    def changed(self, changes: Iterable[Change]) -> "TrackedText":
        """The changes are in text order and don't overlap."""
        step = _Step([], [], [0])
        pieces, done = [], 0
        for start, end, new in changes:
            pieces += [self.text[done:start], new]
            done = end
            if len(new) != end - start:
                step.starts.append(start - step.shifts[-1])
                step.ends.append(step.starts[-1] + len(new))
                step.shifts.append(end - step.ends[-1])
        text = "".join([*pieces, self.text[done:]])
        return TrackedText(text, (*self.steps, step) if step.starts else self.steps)

    def source(self, start: int, end: int) -> tuple[int, int]:
        """Where these characters are in the first text, without anything that was dropped at their edges."""
        for starts, ends, shifts in reversed(self.steps):
            start += shifts[bisect_right(ends, start)]
            end += shifts[bisect_left(starts, end)]
        return start, end

    def position(self, offset: int) -> int:
        """Where an offset into the first text is now."""
        return bisect_left(range(len(self.text)), offset, key=lambda at: self.source(at, at + 1)[0])
