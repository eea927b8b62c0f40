"""Short texts whose links follow from agreement and from what is said. The corpora have only long ones."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from spacy_hiercoref.corpora.document import Document

PARTS = Path(__file__).with_name("languages_patterns.txt")
# A and B are a man and a woman in either order, T and U things, P a plural, and F a firm. A letter alone is the
# first mention, and `.s`, `.o` and `.d` are a subject, an object and a description.
FRAMES = """A takes a thing T. A.s of a person | A takes a thing T. T.s of a thing | A takes a thing T. T.s of a thing
A takes a thing T. A.s takes a pronoun T.o | A takes a thing T. B takes a pronoun T.o
A takes a person B. B.s of a person | A takes a person B. A.s of a person | A takes a person B. B.s takes a pronoun A.o
A owns A. A.s of a person | A takes a person B. B.s owns B | A of a person. dummies. A.s owns A
T.d of a thing. T.s of a thing | T.d of a thing. dummies. T.s of a thing | T.d of a thing. A takes a pronoun T.o
A takes a thing U. B takes a thing T. T.s of a thing | A takes a thing T. dummies. A.s of a person
A takes a thing T. U.d of a thing. A.s of a person | P of several. P.s of several | P of several. A takes a pronoun P.o
F of a firm. F.s of a firm | F of a firm. F.d of a firm | F of a firm. A of a person. F.d of a firm. A.s owns A
relatives A of a person. A of a person | A takes a thing T. T.d of a thing"""
_SENTENCE = re.compile(r"(relatives )?(?:([A-Z](?:\.\w)?) )?([a-z ]+?)(?: ([A-Z](?:\.\w)?))?")
_MENTION = re.compile(r"<(\w)([^>]*)>")


class Writer:
    def __init__(self, code: str) -> None:
        lines = (line.split(": ") for line in PARTS.read_text(encoding="utf-8").splitlines() if line.startswith(code))
        self.parts = {name[3:]: [item.split("/") for item in items.split(", ")] for name, items in lines}
        self.random = random.Random(code)

    def pick(self, name: str, gender: str = "") -> list[str]:
        return self.random.choice([item for item in self.parts[name] if not gender or item[0] == gender])

    def person(self, sex: str) -> list[str]:
        if self.random.random() < 0.3:
            return self.pick("people", sex)
        return [sex, *self.pick("men" if sex == "m" else "women") * 2]

    def text(self, frame: str) -> str:
        """With each mention as `<Awords>`."""
        first, second = self.random.sample("mf", 2)
        thing, other = self.random.sample(self.parts["things"], 2)
        cast = {"A": self.person(first), "B": self.person(second), "T": thing, "U": other, "F": self.pick("firms")}
        cast["P"] = ["p", *self.pick("plurals") * 2]
        if "relatives" in frame:
            cast["A"] = [first, *self.pick("men" if first == "m" else "women") * 2]
        return " ".join(self.sentence(sentence, cast) for sentence in frame.split(". "))

    def sentence(self, frame: str, cast: dict[str, list[str]]) -> str:
        is_relative, subject, kind, target = _SENTENCE.fullmatch(frame).groups()
        words = self.pick(kind)[0]
        if kind == "owns":
            stem = self.pick("pronouns", cast[target][0])[3]
            words = re.sub(r"~(\w*)", lambda ending: f"<{target}{stem}{ending[1]}>", words)
        elif target:
            words = words.replace("_", self.mention(target, cast, 1)).replace("a <" + target + "el ", f"<{target}al ")
        if subject:
            opening = self.mention(subject, cast, 2)
            words = f"{self.pick('relatives')[0].replace('_', opening) if is_relative else opening} {words}"
        words = re.sub(r">s\b", "s>", words)  # a genitive's ending
        return re.sub(r"^(<\w)?(\w)", lambda start: (start[1] or "") + start[2].upper(), words) + "."

    def mention(self, role: str, cast: dict[str, list[str]], place: int) -> str:
        letter, _, form = role.partition(".")
        noun = cast[letter]
        if form in ("s", "o"):
            return f"<{letter}{self.pick('pronouns', noun[0])[1 + (form == 'o')]}>"
        return f"<{letter}{noun[1 if role == 'F.d' else place]}>"


def patterns(code: str, count: int) -> Iterator[Document]:
    writer, frames = Writer(code), re.split(r" \| |\n", FRAMES)
    if code == "es":  # it has no subject pronoun for a thing
        frames = [frame for frame in frames if not re.search(r"[TF]\.s", frame)]
    for number in range(count):
        marked = writer.text(frames[number % len(frames)])
        clusters: dict[str, list[tuple[int, int]]] = {}
        for before, mention in enumerate(_MENTION.finditer(marked)):
            start = mention.start() - 3 * before
            clusters.setdefault(mention[1], []).append((start, start + len(mention[2])))
        linked = [cluster for cluster in clusters.values() if len(cluster) > 1]
        yield Document(f"{code}-pattern-{number}", _MENTION.sub(r"\2", marked), linked)
