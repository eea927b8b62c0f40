"""Grammatical gender and number, as a set of the cells that a word may fill, and the readings of pronouns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .keys import plain
from .pronouns import CASES, PRONOUN_CLASSES, Pronoun
from .words import FEMALE_TITLES, MALE_TITLES, MARK_KINDS, TITLES, Title, Words

# Masculine, feminine and neuter in the singular, and masculine and feminine in the plural.
CELLS = "mfnMF"
MASCULINE_ONE, FEMININE_ONE, NEUTER_ONE, MASCULINE_MANY, FEMININE_MANY = (1 << place for place in range(len(CELLS)))
ONE, MANY = MASCULINE_ONE | FEMININE_ONE | NEUTER_ONE, MASCULINE_MANY | FEMININE_MANY
ENDING_LETTERS = 12
CELL_SETS = tuple(
    "".join(cell for place, cell in enumerate(CELLS) if cells >> place & 1) or "none"
    for cells in range(2 ** len(CELLS))
)


def cells_of(letters: str) -> int:
    return sum(1 << CELLS.index(letter) for letter in letters)


def ending_key(word: str) -> int:
    """Its last letters, five bits each and the last lowest, so that a compound's head is found by a mask."""
    letters = plain(word).rpartition("-")[2][: -ENDING_LETTERS - 1 : -1]
    return sum((ord(letter) % 31 + 1) << 5 * place for place, letter in enumerate(letters))


class PronounReading(NamedTuple):
    pronoun: Pronoun
    cells: int  # of its referent, and not of what it owns
    conditions: tuple[frozenset[str], ...]  # the word must have one of each set's tags and features


Readings = dict[str, list[PronounReading]]


def read_pronouns(table: str) -> Readings:
    """From lines such as `she subject f PRON|DET Number=Sing: sie`. The first reading that fits a word is its own.

    A third-person pronoun that shows no sex is of the class "it". A relative pronoun is a reflexive "this", as the
    syntax binds it. The condition `Capital` is a capital letter that the word's place does not explain,
    and `Object` is an object's relation.
    """
    readings: Readings = {}
    for line in filter(str.strip, table.splitlines()):
        description, _, words = line.partition(": ")
        name, case, cells, *conditions = description.split()
        pronoun = Pronoun(PRONOUN_CLASSES.index(name), CASES.index(case))
        reading = PronounReading(pronoun, cells_of(cells), tuple(frozenset(one.split("|")) for one in conditions))
        for word in words.split():
            readings.setdefault(plain(word), []).append(reading)
    return readings


def make_words(readings: Readings, kinds: Mapping[str, str], titles: Mapping[str, str], **others: Any) -> Words:
    """From lists as the language spells them. `titles` has one for any of TITLES, without full stops."""
    title_of_word = {
        word: Title(TITLES.index(title)) for title, words in titles.items() for word in plain(words).split()
    }
    title_kinds = {
        kind: " ".join(f"{word} {word}." for word, title in title_of_word.items() if title.number in numbers)
        for kind, numbers in (
            ("male title", MALE_TITLES),
            ("female title", FEMALE_TITLES),
            ("title", [len(TITLES) - 1]),
        )
    }
    return Words(
        # For code that has a word without its tags: the last reading, which has the fewest conditions.
        pronouns={word: found[-1].pronoun for word, found in readings.items()},
        kinds=title_kinds | {kind: plain(words) for kind, words in kinds.items()} | MARK_KINDS,
        cues={cue: plain(words) for cue, words in others.pop("cues", {}).items()},
        titles=title_of_word,
        has_labels_of_plays=True,
        **others,
    )
