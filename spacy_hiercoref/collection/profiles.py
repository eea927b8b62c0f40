"""What one document, or several pooled, say about a named entity. It is all that the pair model sees."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

import numpy as np

from ..columns.arrays import Array
from ..lang.language import Language
from ..lang.pronouns import HE, PRONOUN_CLASSES, SHE
from ..lang.words import FEMALE_TITLES, MALE_TITLES
from ..names.matching import is_short_form, parse_name
from ..names.parts import NameParts
from ..names.relations import acronyms
from .lexicon import KNOWN_NAME, RARE, entry, is_like_a_persons, word_class

Counts = dict[str, int]

# How many of each a pool keeps, so that a comparison costs the same however often an entity is named.
MOST = {"names": 8, "types": 6, "pronouns": 4, "roles": 12, "neighbours": 32, "words": 64}
FULL_NAME_WORTH = 2  # mentions of a name of one word
PERSON, PERSON_OR_FIRM, LONE_WORD = "a person", "a person or a firm", "a lone word"
_KINDS = {"PERSON": PERSON, "ORGANIZATION": "an organisation", "FACILITY": "a facility"}
_KINDS |= {"GPE": "a place", "LOCATION": "a place"}


@dataclass(frozen=True, eq=False)
class Profile:
    language: Language
    size: int  # how many documents' clusters are pooled in it
    names: Counts  # as they are worded in a sentence, with any article
    types: Counts  # a type counts more where the name or a pronoun bears it out
    pronouns: Counts  # by their names in PRONOUN_CLASSES
    roles: Counts  # the nouns that describe it
    neighbours: Counts  # the words of the other names in its documents, each name as one string
    words: Counts  # of the sentences that mention it
    topic: list[int]  # the sum of its documents' mean word vectors

    def to_data(self) -> dict[str, Any]:
        return {"size": self.size, **{field: getattr(self, field) for field in MOST}, "topic": self.topic}

    @cached_property
    def json(self) -> str:
        return json.dumps(self.to_data(), separators=(",", ":"))

    @cached_property
    def type(self) -> str:
        return max(self.types, key=lambda type: (type != "UNK", self.types[type]))

    @cached_property
    def kind(self) -> str:
        """The host's type for an unfamiliar name is little more than a guess."""
        is_guess = sum(self.types.values()) == self.size
        if self.parts.fullness == 1 and is_guess and self.type in ("PERSON", "UNK"):
            return LONE_WORD
        if self.type == "ORGANIZATION" and is_guess and is_like_a_persons(self.language, self.parts):
            return PERSON_OR_FIRM
        return _KINDS.get(self.type, "a thing")

    @cached_property
    def name(self) -> str:
        """The full name that is used most. One use of a longer name, which may be a mistake, does not outweigh many."""
        if len(self.names) == 1:
            return next(iter(self.names))
        parts = {name: parse_name(self.language, name) for name in self.names}
        uses: dict[str, int] = {}
        for name, count in self.names.items():
            uses[letters(parts[name])] = uses.get(letters(parts[name]), 0) + count

        def rank(name: str) -> tuple[Any, ...]:
            is_full = parts[name].fullness >= 2
            worth = uses[letters(parts[name])] * (FULL_NAME_WORTH if is_full else 1)
            is_plain = not name.isupper(), not (is_full and parts[name].title)
            is_spelled_out = not acronyms(self.language, parts[name]).isdisjoint(uses)
            return (
                is_full and (self.type == "PERSON" or is_spelled_out),
                worth,
                *is_plain,
                parts[name].fullness,
                self.names[name],
                len(name),
            )

        return max(self.names, key=rank)

    @cached_property
    def parts(self) -> NameParts:
        return parse_name(self.language, self.name)

    @cached_property
    def letters(self) -> str:
        return letters(self.parts)

    @cached_property
    def neighbour_key(self) -> str:
        return neighbour_key(self.parts)

    @cached_property
    def aliases(self) -> frozenset[str]:
        return frozenset(letters(parse_name(self.language, name)) for name in self.names)

    @cached_property
    def other_names(self) -> list[NameParts]:
        """Those that say something that the main name does not."""
        if len(self.aliases) == 1:
            return []
        found = dict.fromkeys(parse_name(self.language, name) for name in self.names)
        others = (parts for parts in found if letters(parts) != self.letters)
        return [parts for parts in others if not is_short_form(self.language, self.parts, parts)]

    @cached_property
    def femininity(self) -> float:
        """From -1 for a man to 1 for a woman, by titles, pronouns and a given name."""
        titles = [parse_name(self.language, name).title for name in self.names]
        evidence = 3 * sum((title in FEMALE_TITLES) - (title in MALE_TITLES) for title in titles)
        evidence += self.pronouns.get(PRONOUN_CLASSES[SHE], 0) - self.pronouns.get(PRONOUN_CLASSES[HE], 0)
        if self.type == "PERSON" and len(self.parts.words) > 1:
            gender = self.language.lexicon.words.name_gender[entry(self.language, self.parts.words[0])]
            evidence += (0, -2, -1, 0, 1, 2)[gender]
        return max(min(evidence / 3, 1), -1)

    @cached_property
    def neighbour_words(self) -> frozenset[str]:
        found = frozenset().union(*(_telling_words(self.language, name) for name in self.neighbours))
        return found.difference(self.parts.words, self.parts.qualifier)

    @cached_property
    def direction(self) -> Array:
        topic = np.array(self.topic, dtype=np.float32)
        return topic / max(float(topic @ topic) ** 0.5, 1)

    @cached_property
    def role_vectors(self) -> Array:
        lexicon = self.language.lexicon
        rows = [row for role in self.roles if (row := lexicon.words.vector[entry(self.language, role)])]
        return lexicon.vectors[rows].astype(np.float32) / 127


@lru_cache(maxsize=2**10)
def pooled(*profiles: Profile) -> Profile:
    """Of two things that are as common, the one from a later profile is kept."""
    if len(profiles) == 1:
        return profiles[0]
    counts = {field: _commonest((getattr(one, field) for one in profiles[::-1]), most) for field, most in MOST.items()}
    topic = list(map(sum, zip(*(one.topic for one in profiles), strict=True)))
    return Profile(profiles[0].language, sum(one.size for one in profiles), topic=topic, **counts)


def _commonest(counts: Iterable[Counts], most: int) -> Counts:
    first, *rest = counts
    total = dict(first)
    for more in rest:
        for key, count in more.items():
            total[key] = total.get(key, 0) + count
    return total if len(total) <= most else dict(sorted(total.items(), key=itemgetter(1), reverse=True)[:most])


@lru_cache(maxsize=2**12)
def from_json(language: Language, text: str) -> Profile:
    return Profile(language, **json.loads(text))


def letters(name: NameParts) -> str:
    """Equal for "Oak Haven", "OakHaven Inc." and "the Haven of Oak"."""
    return "".join(name.qualifier + name.words)


def neighbour_key(name: NameParts) -> str:
    return " ".join(name.qualifier + name.words)


@lru_cache(maxsize=2**16)
def _telling_words(language: Language, name: str) -> frozenset[str]:
    """Its last word, and those that are neither common words nor given names."""
    *words, last = name.split() or [name]
    return frozenset([last, *(word for word in words if word_class(language, word) in (RARE, KNOWN_NAME))])


def without_article(language: Language, name: str) -> str:
    """A capital makes it part of the name, as in "The Hague"."""
    first, _, rest = name.partition(" ")
    return rest if rest and first in language.names.articles else name
