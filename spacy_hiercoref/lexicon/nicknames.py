"""English given names and their nicknames, from the table that `scripts/build_nicknames.py` writes."""

import re
from functools import cache
from pathlib import Path

NICKNAMES_FILE = Path(__file__).parents[1] / "data" / "nicknames.txt"
_DIMINUTIVE_ENDING = re.compile(r"(?<=...)(ie|ey|i)$")


def formal_names(nickname: str) -> frozenset[str]:
    """The given names that a word in lower case may be short for. "Kitty" and "Kittie" are one nickname."""
    return _formal_names().get(_DIMINUTIVE_ENDING.sub("y", nickname), frozenset())


@cache
def _formal_names() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for name, *nicknames in map(str.split, NICKNAMES_FILE.read_text(encoding="utf-8").splitlines()):
        for nickname in nicknames:
            spelling = _DIMINUTIVE_ENDING.sub("y", nickname)
            found[spelling] = found.get(spelling, frozenset()) | {name}
    return found
