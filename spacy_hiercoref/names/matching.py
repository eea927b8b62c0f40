"""Compares two names that are given as strings."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from ..lang.keys import plain
from ..lang.language import Language
from .parts import NameParts, read_name
from .relations import TITLE_RELATIONS, compare_words, relate

Likeness = Literal["same", "short form", "conflict", "unrelated"]

LABEL = re.compile(r"\w*\d\w*|[a-z]|x{0,3}(?:ix|iv|v?i{0,3})")  # a number, a code, a letter or a Roman numeral
_WORD = re.compile(r"\([^()]*\)|\w+(?:['.]\w+)*[+#]*|[^\w\s\x00-\x7f]")
# Letters whose stroke or ligature Unicode does not take apart.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
)
_SHORT_FORMS = frozenset(
    {"an acronym", "a nickname", "the same first and last names", "some of the other's words"}
    | {f"the other's {end} word{ending}" for end in ("first", "last") for ending in ("", "s")}
)
_CLASHING_TITLES = (TITLE_RELATIONS.index("Mrs and Miss"), TITLE_RELATIONS.index("a man's and a woman's"))


def compare_names(language: Language, first: str, second: str) -> Likeness:
    """In either order. A "short form" may be the other's: "Ms. Hale", "Peggy" or "M. Hale" for "Margaret Hale"."""
    fuller, shorter = sorted((parse_name(language, first), parse_name(language, second)), key=lambda one: -one.fullness)
    relation = words_in_common(language, fuller, shorter)
    if relation == "no word in common":
        return "unrelated"
    if conflict(language, fuller, shorter) or relation in ("another first name", "another last name"):
        return "conflict"
    if relation == "the same words":
        return "same" if _length(fuller) == _length(shorter) else "short form"
    return "short form" if relation in _SHORT_FORMS else "unrelated"


def is_short_form(language: Language, fuller: NameParts, shorter: NameParts) -> bool:
    """Whether the second says less than the first, and nothing against it."""
    if _length(shorter) >= _length(fuller) or conflict(language, fuller, shorter):
        return False
    relation = words_in_common(language, fuller, shorter)
    return relation in _SHORT_FORMS or relation == "the same words"


def _length(name: NameParts) -> int:
    return int(name.fullness)


@lru_cache(maxsize=2**14)
def name_words(language: Language, name: str) -> tuple[str, ...]:
    """Blind to case, accents, punctuation, abbreviations and an opening article. A bracket is one word."""
    names = language.names
    words = [word.replace(".", "") for word in _WORD.findall(plain(name).translate(PLAIN_LETTERS))]
    words = [word for word in words if word != names.conjunction and unicodedata.category(word[-1]) not in ("Pi", "Pf")]
    words = [names.abbreviations.get(word, word) for word in words]
    return tuple(words[1:] if len(words) > 1 and words[0] in names.articles else words)


@lru_cache(maxsize=2**14)
def parse_name(language: Language, name: str) -> NameParts:
    """A bracket is a qualifier, as what follows "of" is."""
    words = [word for word in name_words(language, name) if word[0] != "("]
    brackets = [word for word in name_words(language, name) if word[0] == "("]
    of = language.names.of
    # Where it is also a particle, as "van" is, it may stand inside a surname.
    end = words.index(of, 1) if of in words[1:-1] and of not in language.names.particles else len(words)
    after_of = [word for word in words[end + 1 :] if word not in language.names.articles]
    parts = read_name(language, words[:end], after_of + brackets)
    # A name may be a title alone, as "Prince" and "the Duke of York" are.
    return parts if parts.words else parts._replace(title=0, words=tuple(words[:end]) or (name,))


def words_in_common(language: Language, fuller: NameParts, shorter: NameParts) -> str:
    """One of WORD_RELATIONS. "Tartu University" has the same words as "the University of Tartu"."""
    if bool(fuller.qualifier) != bool(shorter.qualifier) and (
        fuller.qualifier + fuller.words == shorter.qualifier + shorter.words
    ):
        return "the same words"
    return compare_words(language, fuller, shorter)


def conflict(language: Language, first: NameParts, second: NameParts) -> str | None:
    """Why the two cannot be one entity's names, whatever their context says."""
    labels = _labels(first), _labels(second)
    if not (labels[0] <= labels[1] or labels[1] <= labels[0]):
        return "they differ in a number, a letter or a generation"
    if first.qualifier and second.qualifier:
        qualifiers = set(first.qualifier), set(second.qualifier)
        if not (qualifiers[0] <= qualifiers[1] or qualifiers[1] <= qualifiers[0]):
            return f"they differ in a bracket, or after '{language.names.of}'"
    if first.title and second.title and relate(language, first, second).titles in _CLASHING_TITLES:
        return "their titles differ"
    return None


@lru_cache(maxsize=2**14)
def _labels(name: NameParts) -> frozenset[str]:
    """A single letter counts only at the end, as elsewhere it is an initial."""
    words = name.words + name.qualifier
    found = {word for word in words if LABEL.fullmatch(word) and (len(word) > 1 or word.isdigit() or word == words[-1])}
    return frozenset(found | {name.generation} - {""})
