"""The index of candidates. A profile is filed under some keys, and asks for those filed under others."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..lang.language import Language
from ..names.matching import name_words, parse_name
from ..names.parts import NameParts
from ..names.relations import acronyms
from .lexicon import known_as
from .likeness import SHORTEST_MISSPELLING
from .profiles import Profile, letters

NEIGHBOURS_FILED = 3


class Keys(NamedTuple):
    filed: frozenset[int]
    asked: frozenset[int]


def number(key: str) -> int:
    """MurmurHash, cut to fit SQLite's integers."""
    return hash_string(key) >> 1


def exact_key(name: NameParts) -> int:
    return number(f"={letters(name)}")


def alias_key(language: Language, name: str) -> int:
    return number(" ".join(name_words(language, name)).encode(errors="replace").decode())


@lru_cache(maxsize=2**8)
def keys_of(profile: Profile) -> Keys:
    named = [_of_name(profile.language, parse_name(profile.language, name)) for name in profile.names]
    # Among a thousand Smiths, only the names around one can find him.
    is_common = profile.type == "PERSON" or profile.parts.fullness < 2
    neighbours = islice(profile.neighbours, NEIGHBOURS_FILED * is_common)
    placed = frozenset(number(f"{profile.parts.words[-1]}@{name.rpartition(' ')[2]}") for name in neighbours)
    return Keys(placed.union(*(keys.filed for keys in named)), placed.union(*(keys.asked for keys in named)))


@lru_cache(maxsize=2**14)
def _of_name(language: Language, name: NameParts) -> Keys:
    """A name finds its like, its short forms, and the names that it is short for, but not all who share its surname."""
    own, words = letters(name), name.words
    shorter = {words[0], words[-1], "".join(words[:2]), "".join(words[-2:]), "".join(words)} | acronyms(language, name)
    mutual = {f"={own}"}
    if sense := known_as(language, name):
        mutual.add(f"#{sense}")
    if len(words) > 1:
        shorter.add(words[0][0] + words[-1])
        mutual |= {
            f"~{given} {words[-1][:SHORTEST_MISSPELLING]}"
            for given in language.names.formal_names(words[0]) | {words[0]}
        }
    shorter.discard(own)
    filed, asked = mutual | {f"<{form}" for form in shorter}, mutual | {f"<{own}"} | {f"={form}" for form in shorter}
    return Keys(frozenset(map(number, filed)), frozenset(map(number, asked)))
