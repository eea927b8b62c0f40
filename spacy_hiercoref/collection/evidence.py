"""The features of two profiles. Each has a name that can be read, and a value; their weights are learned."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from ..columns.arrays import Array
from ..lang.language import Language
from ..names.matching import conflict, is_short_form, words_in_common
from ..names.parts import NameParts
from ..names.relations import PART_RELATIONS, TITLE_RELATIONS, relate
from .profiles import Profile, known_as, letters, neighbour_key, word_class

# From the closest to the least close.
LIKENESSES = ("the same name", "the same word", "a variant", "a shorter name", "one word of a name", "a word in common")
_VARIANTS = ("the same first and last names", "one entry of WordNet")
_KINDS = {"PERSON": "a person", "ORGANIZATION": "an organisation", "GPE": "a place", "LOCATION": "a place"}
_PAIRS = {"a person": "people", "an organisation": "organisations", "a place": "places", "a thing": "things"}
ALIKE_ROLES = 0.65  # the cosine at which two roles count neither as alike nor as unlike
# Fitting keeps the weights of these on their own side of 0, so that more in common never speaks against two names.
FOR = (
    *("other names in common", "a large share of other names in common", "rare names in common", "words in common"),
    *("like topics", "like roles", "a role of the one is in the other's text", "they share an alias"),
)
AGAINST = ("their genders differ", "a document names both", "unlike roles", "only a lesser name of the one fits")


class Names(NamedTuple):
    """How two names compare, whatever their context."""

    likeness: str | None  # None if they have nothing in common
    relation: str
    facts: tuple[str, ...]


@lru_cache(maxsize=2**15)
def compare(language: Language, first: NameParts, second: NameParts) -> Names:
    fuller, shorter = sorted((first, second), key=lambda name: (int(name.fullness), len(letters(name)), name))[::-1]
    relation = "the same words" if letters(first) == letters(second) else words_in_common(language, fuller, shorter)
    senses = known_as(language, first), known_as(language, second)
    is_word = shorter.fullness < 2
    if relation == "the same words" and letters(first) != letters(second):
        relation = "the words before the other's 'of'"
    if relation == "the same words":
        likeness = "the same word" if is_word and fuller.fullness < 2 else "the same name"
    elif senses[0] and senses[0] == senses[1] and relation not in ("the other's last word", "the other's first word"):
        likeness, relation = "a variant", "one entry of WordNet"
    elif relation in _VARIANTS:
        likeness = "a variant"
    elif is_short_form(language, fuller, shorter):
        likeness = "one word of a name" if is_word else "a shorter name"
    elif relation == "no word in common":
        return Names(None, relation, ())
    else:
        likeness = "a word in common"
    facts = []
    if is_word and relation != "an acronym":
        facts.append(f"the word is {word_class(language, shorter.words[0])}")
    if senses[0] and senses[1] and senses[0] != senses[1]:
        facts.append("they are two entries of WordNet")
    elif known_as(language, shorter):
        facts.append("WordNet has the shorter name")
    if titles := relate(language, fuller, shorter).titles:
        facts.append(f"titles: {TITLE_RELATIONS[titles]}")
    if first.generation or second.generation:
        facts.append(f"generations: {PART_RELATIONS[1 if first.generation == second.generation else 2]}")
    if extra := set(fuller.words + fuller.qualifier).difference(shorter.words, shorter.qualifier):
        facts += sorted({f"the fuller adds {word_class(language, word)}" for word in extra})
    return Names(likeness, relation, tuple(facts))


def veto(first: Profile, second: Profile) -> str | None:
    """Why the two are never joined."""
    return conflict(first.language, first.parts, second.parts)


def features(first: Profile, second: Profile, common_topic: Array) -> dict[str, float] | None:
    """None if no name of the one is like a name of the other. The order of the two makes no difference."""
    language = first.language
    names = main = compare(language, first.parts, second.parts)
    if (first.other_names or second.other_names) and main.likeness not in LIKENESSES[:2]:
        own, others = ([one.parts, *one.other_names] for one in (first, second))
        best = min((compare(language, one, other) for one in own for other in others), key=_closeness)
        names = best if _closeness(best)[0] < _closeness(main)[0] else main
    if names.likeness is None:
        return None
    kinds = sorted(_KINDS.get(one.type, "a thing") for one in (first, second))
    pair = _PAIRS[kinds[0]] if kinds[0] == kinds[1] else " and ".join(kinds)
    found = {names.likeness: 1.0, f"{names.likeness}; {pair}": 1.0, f"they are {pair}": 1.0}
    found[f"words: {names.relation}"] = found[f"words: {names.relation}; {pair}"] = 1.0
    who = "people" if "a person" in kinds else "others"
    for fact in names.facts:
        found[f"{fact}; {names.likeness}; {who}"] = 1.0
    facts = _context(first, second, common_topic)
    if names is not main:
        facts["only a lesser name of the one fits"] = 1.0
    elif names.likeness not in LIKENESSES[:2] and not first.aliases.isdisjoint(second.aliases):
        facts["they share an alias"] = 1.0
    for fact, value in facts.items():
        if value:
            found[fact] = found[f"{fact}; {names.likeness}; {who}"] = value
    return found


def _closeness(names: Names) -> tuple[int, str, tuple[str, ...]]:
    return (*LIKENESSES, None).index(names.likeness), names.relation, names.facts


def _context(first: Profile, second: Profile, common_topic: Array) -> dict[str, float]:
    """Each is in FOR or in AGAINST."""
    shared = first.neighbour_words & second.neighbour_words
    rare = sum(word_class(first.language, word) == "a rare word" for word in shared)
    words = len(first.words.keys() & second.words.keys())
    genders = first.femininity * second.femininity
    facts = {
        "other names in common": min(sqrt(len(shared)), 2),
        "a large share of other names in common": _share(len(shared), first.neighbour_words, second.neighbour_words),
        "rare names in common": min(sqrt(rare), 2),
        "words in common": _share(words, first.words, second.words),
        "like topics": _topic_likeness(first.direction, second.direction, common_topic),
        "their genders differ": sqrt(-genders) if genders < 0 else 0,
        "a document names both": _names(first, second) or _names(second, first),
        "a role of the one is in the other's text": not (
            first.roles.keys().isdisjoint(second.words) and second.roles.keys().isdisjoint(first.words)
        ),
    }
    if (likeness := role_likeness(first, second)) is not None:
        facts["like roles" if likeness > 0 else "unlike roles"] = min(abs(likeness), 1)
    return facts


def role_likeness(first: Profile, second: Profile) -> float | None:
    """Of their two closest roles: 1 for the same, about -1 for a plumber and a violinist."""
    if not (len(first.role_vectors) and len(second.role_vectors)):
        return None
    return (float((first.role_vectors @ second.role_vectors.T).max()) - ALIKE_ROLES) / (1 - ALIKE_ROLES)


def _topic_likeness(first: Array, second: Array, common: Array) -> float:
    """The cosine of what is left of the two without the direction that all texts have."""
    one, other = float(first @ common), float(second @ common)
    return max(float(first @ second) - one * other, 0) / sqrt(max((1 - one**2) * (1 - other**2), 1e-4))


def _share(count: int, first: frozenset[str] | dict[str, int], second: frozenset[str] | dict[str, int]) -> float:
    return sqrt(count / (min(len(first), len(second)) + 1))


def _names(profile: Profile, other: Profile) -> bool:
    """Whether the other's name, if it is not also its own, stands beside it in a document."""
    return neighbour_key(other.parts) in profile.neighbours and letters(other.parts) not in profile.aliases
