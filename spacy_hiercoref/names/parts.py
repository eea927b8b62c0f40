"""A name's parts: its title, its own words, a suffix, and what follows "of". Letter case plays no part."""

from collections.abc import Sequence
from typing import NamedTuple

from ..lexicon.keys import plain
from ..lexicon.word_lists import ENDEARMENTS

# After one of these, a name starts anew: "Old Mr. Hale", "US President Ford".
_HONORIFICS = {
    "Mr": "mr mister monsieur herr senor signor",
    "a man's title": "sir uncle",
    "Mrs": "mrs madame madam mme frau senora signora",
    "Miss": "miss mademoiselle mlle fraulein senorita signorina",
    "Ms": "ms",
    "a woman's title": "aunt auntie",
    "a rank": "dr doctor prof professor president senator sen rep gov governor captain capt colonel col lieutenant lt "
    "sergeant sgt admiral commander inspector detective constable rev reverend mayor minister secretary chancellor "
    "premier chairman ceo coach officer cousin",
}
# These are also surnames or parts of other names, so they are titles only at the start.
_OPENING_TITLES = {
    "a man's title": "lord king prince duke count baron emperor pope father brother master grandpa sheikh",
    "a woman's title": "lady dame queen princess duchess countess baroness empress mother sister grandma granny",
    "a rank": "general gen major judge justice bishop cardinal nurse",
}
TITLES = ("no title", *_HONORIFICS)
MALE_TITLES, FEMALE_TITLES = (1, 2), (3, 4, 5, 6)
_HONORIFIC, _OPENING_TITLE = (
    {word: TITLES.index(title) for title, words in listed.items() for word in words.split()}
    for listed in (_HONORIFICS, _OPENING_TITLES)
)
TITLE_WORDS = frozenset(_HONORIFIC | _OPENING_TITLE)
PARTICLES = frozenset("de du da di del della der den van von la le el al bin ibn &".split())
_GENERATIONS = {"jr": "jr", "junior": "jr", "sr": "sr", "senior": "sr"} | {
    numeral: numeral for numeral in "ii iii iv vi vii viii".split()
}
LEGAL_SUFFIXES = frozenset(
    "inc corp co ltd llc llp lp plc gmbh ag sa nv bv pty corporation incorporated limited company esq".split()
)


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


def read_name(name: Sequence[str], qualifier: Sequence[str] = ()) -> NameParts:
    """From a name's tokens, and those of the name after its "of". A title alone has no words."""
    words, title = _bare(name), 0
    while len(words) > 1 and words[0] in ENDEARMENTS:
        del words[0]
    start = 0
    for place, word in enumerate(words):
        found = _HONORIFIC.get(word) or (_OPENING_TITLE.get(word) if place == start else 0)
        if found and (place + 1 < len(words) or place == start):
            start, title = place + 1, found if title in (0, TITLES.index("a rank")) else title
    words, after_of = words[start:], _bare(qualifier)
    ending, legal_suffix = after_of or words, ""
    while len(ending) > 1 and ending[-1] in LEGAL_SUFFIXES:
        legal_suffix = ending.pop()
    generation = _GENERATIONS[words.pop()] if len(words) > 1 and words[-1] in _GENERATIONS else ""
    return NameParts(title, tuple(words), generation, tuple(after_of), legal_suffix)


def _bare(tokens: Sequence[str]) -> list[str]:
    """In lower case, without full stops or the tokens that are only marks."""
    words = (plain(token).partition("--")[0].replace(".", "").strip("_-,'\"") for token in tokens)
    return [word for word in words if word and word != "&"]
