"""The titles that stand before a name."""

from ..words import FEMALE_TITLES, MALE_TITLES, TITLES, Title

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
TITLE_OF_WORD = {
    word: Title(TITLES.index(title), only_opens=listed is _OPENING_TITLES)
    for listed in (_OPENING_TITLES, _HONORIFICS)
    for title, words in listed.items()
    for word in words.split()
}

# The column `kind` differs in these, and must go on so for the weights that name it.
_OF_NO_KIND = """mlle fraulein senorita signorina sen rep gov gen rev capt col lt sgt admiral commander inspector
detective constable chancellor premier chairman ceo cousin count master sheikh major bishop cardinal nurse"""
_WITH_FULL_STOP = "mr mrs ms mme dr prof sen rep gov capt col gen lt sgt rev"


def _spellings(*titles: int) -> str:
    words = [word for word, title in TITLE_OF_WORD.items() if title.number in titles]
    bare = [word for word in words if word not in _OF_NO_KIND.split()]
    return " ".join([*bare, *(f"{word}." for word in words if word in _WITH_FULL_STOP.split())])


TITLE_KINDS = {
    "male title": _spellings(*MALE_TITLES),
    "female title": _spellings(*FEMALE_TITLES),
    "title": _spellings(TITLES.index("a rank")),
}
