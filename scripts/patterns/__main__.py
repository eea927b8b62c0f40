"""Writes short training texts from model-written, model-labelled patterns.

The public corpora are long documents, much of them speech, and hold few plain cases like "The lamp was dusty, so Ivan
cleaned it". People who try the resolver type exactly those.
"""

import argparse
import random
import re
from pathlib import Path

import words

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.marked_text import from_marked_text
from spacy_hiercoref.corpora.writing import write_corpus

CHOICE = re.compile(r"<(.*?)>")
LOWER_CASE_SHARE = 0.2
FORMS = ("he", "him", "his", "himself")
PRONOUNS = {"he": FORMS, "she": ("she", "her", "her", "herself")}
GENRE = "pattern"


class Slots(dict[str, str]):
    """Fills a slot at random when it is first asked for, with a word that no other slot has."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        first, second = chance.sample(list(PRONOUNS), 2)
        for person, gender in (("A", first), ("B", second), ("C", first)):
            self.add_person(person, gender)
        self["N"] = self.pick(words.NEUTRAL_NAMES)

    def __missing__(self, slot: str) -> str:
        name = slot.partition(".")[0]
        self[name], *others = self.pick(words.LISTS[name.rstrip("23")]).split("/")
        self.update({f"{name}.{number}": other for number, other in enumerate(others, 1)})
        if slot not in self:
            raise KeyError(slot)
        return self[slot]

    def pick(self, choices: str) -> str:
        phrases = [choice.replace("_", " ") for choice in choices.split()]
        taken = {value.removeprefix("the ") for value in self.values()}
        return self.chance.choice([phrase for phrase in phrases if phrase.partition("/")[0] not in taken] or phrases)

    def add_person(self, person: str, gender: str) -> None:
        first, last = self.pick(words.MALE_NAMES if gender == "he" else words.FEMALE_NAMES), self.pick(words.SURNAMES)
        ways = {"first": first, "last": last, "full": f"{first} {last}", "job": f"the {self.pick(words.LISTS['job'])}"}
        ways |= {"titled": f"{self.pick(words.TITLES[gender])} {last}", "gendered": self.pick(words.GENDERED[gender])}
        self[person] = ways[self.chance.choice(["first", *ways])]
        ways |= {"word": self.pick(words.WORD_NAMES[gender]), "animal": self.pick(words.GENDERED_ANIMALS[gender])}
        ways |= dict(zip(("formal", "nick"), self.pick(words.NICKNAMES[gender]).split("/"), strict=True))
        ways |= {"mr": self.pick(words.GENDERED_TITLES[gender]), "name": self.chance.choice([first, ways["full"]])}
        ways |= dict(zip(FORMS, PRONOUNS[gender], strict=True))
        self.update({f"{person}.{way}": text for way, text in ways.items()})


def versions(frame: str, at_least: int) -> list[str]:
    """Each option of a frame twice. Version n takes the nth option of every <one|other>, so choices stay in step."""
    options = max((choice.count("|") + 1 for choice in CHOICE.findall(frame)), default=1)
    pieces = [piece.split("|") for piece in CHOICE.split(frame)]
    count = max(2 * options, at_least)
    return ["".join(piece[copy % len(piece)] for piece in pieces) for copy in range(count)]


def make_document(frame: str, id: str, chance: random.Random) -> Document:
    slots = Slots(chance)
    marked = re.sub(r"\{(.*?)\}", lambda slot: slots[slot[1]], frame).replace("\\n", "\n").replace(" // ", "\n\n")
    marked = re.sub(r"\b([Aa]) (?=[aeio]|um)", r"\1n ", marked)
    marked = re.sub(r"(^|\n|(?<!Inc)[.?!] )(\[\d )*[a-z]", lambda found: found[0].upper(), marked)
    if chance.random() < LOWER_CASE_SHARE:
        marked = marked.lower()
    return from_marked_text(id, marked, GENRE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--each", type=int, default=4, help="the fewest texts from each pattern")
    arguments = parser.parse_args()
    chance = random.Random(0)
    lines = [
        line for path in sorted(Path(__file__).parent.glob("*.txt")) for line in path.read_text("utf-8").splitlines()
    ]
    frames = [line for line in lines if not line.startswith("#")]
    documents = [
        make_document(version, f"pattern-{number}-{copy}", chance)
        for number, frame in enumerate(frames, 1)
        for copy, version in enumerate(versions(frame, arguments.each))
    ]
    write_corpus(documents, arguments.output)
    print(f"{arguments.output.stem}: {len(documents)} documents")


if __name__ == "__main__":
    main()
