"""The wordings in which a pronoun stands for nothing, as in "it is raining"."""

import re
from collections.abc import Sequence

from .keys import plain

REACH = 12  # tokens on each side that a wording may look at


class Dummies:
    """Each wording is a regular expression over plain tokens with spaces between, and `IT` in the pronoun's place."""

    def __init__(self, *wordings: str) -> None:
        self._wordings = re.compile("|".join(wordings))

    def is_dummy(self, words: Sequence[str], place: int) -> bool:
        """Whether the neuter pronoun at that place of a turn's or a paragraph's tokens stands for nothing."""
        before, after = words[max(place - REACH, 0) : place], words[place + 1 : place + REACH]
        return self._wordings.search(" ".join([*map(plain, before), "IT", *map(plain, after)])) is not None
