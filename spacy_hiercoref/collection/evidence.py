"""The features of two profiles. Each has a name that can be read, and a value; their weights are learned.

What follows a semicolon in a name says for which kind of pair the weight holds.
"""

from functools import lru_cache
from math import sqrt

from ..columns.arrays import Array
from .lexicon import is_place_word
from .likeness import LIKENESSES, SAME_NAME, SAME_WORD, VARIANT, Names, compare
from .profiles import LONE_WORD, PERSON, PERSON_OR_FIRM, Profile

ALIKE_ROLES, UNLIKE_ROLES = 0.6, 0.45  # cosines: an actor and a host have 0.56, and a plumber and a violinist 0.31
# Fitting keeps the weights of these on their own side of 0, so that more in common never speaks against two names.
FOR = (
    *("other names in common", "a large share of other names in common", "known places in common", "words in common"),
    *("like topics", "like roles", "a role of the one is in the other's text", "they share an alias"),
)
AGAINST = ("their genders differ", "a document names both", "unlike roles", "only a lesser name of the one fits")


def names_of(first: Profile, second: Profile) -> Names:
    return compare(first.language, first.parts, second.parts)


def features(first: Profile, second: Profile, common_topic: Array | None) -> dict[str, float] | None:
    """None if their names rule it out that they are one. The order of the two makes no difference."""
    names = main = names_of(first, second)
    if main.veto:
        return None
    is_same = main.likeness in (SAME_NAME, SAME_WORD)
    if main.likeness is None and (first.other_names or second.other_names):
        own, others = ([one.parts, *one.other_names] for one in (first, second))
        best = min((compare(first.language, one, other) for one in own for other in others), key=_closeness)
        names = main if best.veto else best
    if names.likeness is None:
        return None
    kinds = (first.kind, second.kind) if names.is_first_fuller else (second.kind, first.kind)
    found, which = _of_names(names, *kinds)
    facts = _context(first, second, common_topic)
    facts["only a lesser name of the one fits"] = names is not main
    facts["they share an alias"] = not is_same and names is main and not first.aliases.isdisjoint(second.aliases)
    return found | {fact + which: value for fact, value in facts.items() if value}


@lru_cache(maxsize=2**12)
def _of_names(names: Names, fuller: str, shorter: str) -> tuple[dict[str, float], str]:
    """And the ending of the other features' names."""
    is_alike = names.likeness in (SAME_NAME, SAME_WORD, VARIANT)
    kinds = " and ".join(sorted((fuller, shorter))) if is_alike else f"{shorter} for {fuller}"
    who = "others" if PERSON not in (fuller, shorter) else "people"
    who = (
        "a person and another"
        if who == "people" and not {fuller, shorter} <= {PERSON, PERSON_OR_FIRM, LONE_WORD}
        else who
    )
    if names.likeness == SAME_NAME and fuller == shorter:  # the order tells only a club from its city
        names = names._replace(relation="the same words")
    tests = [kinds, who, names.relation, f"{names.relation}; {who}", *(f"{fact}; {who}" for fact in names.facts)]
    found = [f"{names.likeness}; {test}" for test in tests]
    found += [f"{names.likeness}", f"{names.likeness}; {names.relation}; {kinds}"]
    is_full = names.likeness == SAME_NAME or names.relation == "the same first and last names"
    is_equal = is_alike and who != "people"  # a surname needs its context, even beside itself
    return dict.fromkeys(found, 1.0), f"; {'full' if is_full else 'equal' if is_equal else 'short'} names of {who}"


def _closeness(names: Names) -> tuple[int, str, tuple[str, ...]]:
    return (*LIKENESSES, None).index(names.likeness), names.relation, names.facts


def _context(first: Profile, second: Profile, common_topic: Array | None) -> dict[str, float]:
    """Each is in FOR or in AGAINST."""
    shared = first.neighbour_words & second.neighbour_words
    places = sum(is_place_word(first.language, word) for word in shared)  # which unrelated documents share too
    names, neighbours = len(shared) - places, (first.neighbour_words, second.neighbour_words)
    words = len(first.words.keys() & second.words.keys())
    genders = first.femininity * second.femininity
    facts = {
        "other names in common": min(sqrt(names), 2),
        "a large share of other names in common": _share(names, *neighbours),
        "known places in common": _share(places, *neighbours),
        "words in common": _share(words, first.words, second.words),
        "like topics": 0 if common_topic is None else _topic_likeness(first.direction, second.direction, common_topic),
        "their genders differ": sqrt(-genders) if genders < 0 else 0,
        "a document names both": _names(first, second) or _names(second, first),
        "a role of the one is in the other's text": not (
            first.roles.keys().isdisjoint(second.words) and second.roles.keys().isdisjoint(first.words)
        ),
    }
    if (likeness := role_likeness(first, second)) is not None:
        facts["like roles"] = max(likeness - ALIKE_ROLES, 0) / (1 - ALIKE_ROLES)
        facts["unlike roles"] = min(max(ALIKE_ROLES - likeness, 0) / (ALIKE_ROLES - UNLIKE_ROLES), 1)
    return facts


def role_likeness(first: Profile, second: Profile) -> float | None:
    """The cosine of their two closest roles."""
    if not (first.roles and second.roles and len(first.role_vectors) and len(second.role_vectors)):
        return None
    return float((first.role_vectors @ second.role_vectors.T).max())


def _topic_likeness(first: Array, second: Array, common: Array) -> float:
    """The cosine of what is left of the two without the direction that all texts have."""
    one, other = float(first @ common), float(second @ common)
    return max(float(first @ second) - one * other, 0) / sqrt(max((1 - one**2) * (1 - other**2), 1e-4))


def _share(count: int, first: frozenset[str] | dict[str, int], second: frozenset[str] | dict[str, int]) -> float:
    return sqrt(count / (min(len(first), len(second)) + 1))


def _names(profile: Profile, other: Profile) -> bool:
    """Whether the other's name, if it is not also its own, stands beside it in a document."""
    return other.neighbour_key in profile.neighbours and other.letters not in profile.aliases
