"""A name's parts: its title, its own words, a suffix, and what follows "of". Letter case plays no part."""

from collections.abc import Sequence
from typing import NamedTuple

from ..lang.keys import plain
from ..lang.language import Language
from ..lang.words import TITLES

_RANK = TITLES.index("a rank")


class NameParts(NamedTuple):
    """ "Dr. Ann Hale Jr." has a title, two words and a generation; "Bank of Peru Ltd" has a qualifier."""

    title: int  # a place in TITLES
    words: tuple[str, ...]
    generation: str
    qualifier: tuple[str, ...]
    legal_suffix: str

    @property
    def fullness(self) -> float:
        """How much the name says. A fuller name fits fewer entities."""
        return len(self.words) + len(self.qualifier) + bool(self.generation) + 0.5 * bool(self.title)


def read_name(language: Language, name: Sequence[str], qualifier: Sequence[str] = ()) -> NameParts:
    """From a name's tokens, and those of the name after its "of". A title alone has no words."""
    words, title = _bare(name), 0
    while len(words) > 1 and words[0] in language.words.endearments:
        del words[0]
    start = 0
    for place, word in enumerate(words):
        found = language.words.titles.get(word)
        # After a title, a name starts anew: "Old Mr. Hale", "US President Ford".
        if found and (place == start or (place + 1 < len(words) and not found.only_opens)):
            start, title = place + 1, found.number if title in (0, _RANK) else title
    words, after_of = words[start:], _bare(qualifier)
    ending, legal_suffix = after_of or words, ""
    while len(ending) > 1 and ending[-1] in language.names.legal_suffixes:
        legal_suffix = ending.pop()
    generations = language.names.generations
    generation = generations[words.pop()] if len(words) > 1 and words[-1] in generations else ""
    return NameParts(title, tuple(words), generation, tuple(after_of), legal_suffix)


def _bare(tokens: Sequence[str]) -> list[str]:
    """In lower case, without full stops or the tokens that are only marks."""
    words = (plain(token).partition("--")[0].replace(".", "").strip("_-,'\"") for token in tokens)
    return [word for word in words if word and word != "&"]
