"""Who is speaking at each point of a text: "my uncle" can be moved only within one voice."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from ..discourse.turns import label_of
from ..mentions.reading import read_tokens


class Voices:
    def __init__(self, doc: Doc, text: str, turns: Iterable[tuple[int, int, str]] = ()) -> None:
        tokens = read_tokens([doc])
        self._token_starts = tokens["start_char"][:-1]
        self._innermost_quotations = tokens["open_marks"].max(axis=1)
        speakers: dict[int, str] = {}
        for start, end, speaker in sorted(turns):
            speakers[start] = speaker
            speakers[end] = ""
        speakers = speakers or dict(_written_turns(text))
        self._turn_starts = sorted(speakers)
        self._speakers = ["", *(speakers[start] for start in self._turn_starts)]

    def at(self, char: int) -> tuple[str, int]:
        """The speaker, and the mark that opens the innermost quotation (-1 outside one)."""
        speaker = self._speakers[bisect_right(self._turn_starts, char)]
        return speaker, int(self._innermost_quotations[self._token_starts.searchsorted(char, "right") - 1])


def _written_turns(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.splitlines(keepends=True):
        if line.lstrip().startswith(("—", "–")):
            yield start, str(start)  # a turn by someone unknown, so each is a voice of its own
        elif label := label_of(line):
            yield start, label
        start += len(line)
