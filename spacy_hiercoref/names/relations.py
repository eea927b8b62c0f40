"""How the parts of two names compare. What each relation is worth is learned."""

from functools import lru_cache
from typing import NamedTuple

from ..lang.language import Language
from ..lang.words import FEMALE_TITLES, MALE_TITLES, TITLES
from .parts import NameParts

WORD_RELATIONS = (
    "no word in common",
    "the same words",
    "an acronym",
    "the other's last word",
    "the other's first word",
    "a nickname",
    "a nickname without the other's title",
    "the other's last words",
    "the other's first words",
    "the same first and last names",
    "some of the other's words",
    "the name after the other's 'of'",
    "another form of the word",
    "another first name",
    "another last name",
    "a word in common",
)
WORD_RELATION = {name: number for number, name in enumerate(WORD_RELATIONS)}
PART_RELATIONS = ("neither has one", "the same", "only the fuller has one", "only the shorter has one", "they differ")
TITLE_RELATIONS = (*PART_RELATIONS, "Mrs and Miss", "a man's and a woman's")
SHORTEST_STEM = 4  # letters that "Canada" and "Canadian" must share
_MRS_AND_MISS = {TITLES.index("Mrs"), TITLES.index("Miss")}


class Relation(NamedTuple):
    words: int
    titles: int
    qualifiers: int  # and generations


def relate(language: Language, fuller: NameParts, shorter: NameParts) -> Relation:
    qualifiers = _compare(fuller.qualifier or fuller.generation, shorter.qualifier or shorter.generation)
    words = WORD_RELATION[compare_words(language, fuller, shorter)]
    return Relation(words, _titles(fuller, shorter), qualifiers)


@lru_cache(maxsize=2**14)
def search_keys(language: Language, name: NameParts) -> frozenset[str]:
    """Two names are related only if they share one of these."""
    words = {word for word in name.words + name.qualifier if len(word) > 1 and word not in language.names.particles}
    stems = {word[:SHORTEST_STEM] for word in words} if len(name.words) == 1 else set()
    return frozenset(words | stems | acronyms(language, name) | language.names.formal_names(name.words[0]))


@lru_cache(maxsize=2**14)
def acronyms(language: Language, name: NameParts) -> frozenset[str]:
    own, after_of = ("".join(word[0] for word in words) for words in (name.words, name.qualifier))
    of = language.names.of[:1] * bool(after_of)
    found = {own, own + after_of, own + of + after_of, own + after_of + name.legal_suffix[:1]}
    return frozenset(letters for letters in found if len(letters) > 1)


def _is_nickname(language: Language, first: str, second: str) -> bool:
    return first in language.names.formal_names(second) or second in language.names.formal_names(first)


def _is_same_given_name(language: Language, first: str, second: str) -> bool:
    return first == second or first == second[0] or second == first[0] or _is_nickname(language, first, second)


def compare_words(language: Language, fuller: NameParts, shorter: NameParts) -> str:
    long, short = fuller.words, shorter.words
    if long == short:
        return "the same words"
    if search_keys(language, fuller).isdisjoint(search_keys(language, shorter)):
        return "no word in common"
    if len(short) == 1 and short[0] in acronyms(language, fuller):
        return "an acronym"
    if short == long[-len(short) :]:
        return "the other's last word" if len(short) == 1 else "the other's last words"
    if short == long[: len(short)]:
        return "the other's first word" if len(short) == 1 else "the other's first words"
    if short == fuller.qualifier:
        return "the name after the other's 'of'"
    if len(short) == 1 and _is_nickname(language, long[0], short[0]):
        return "a nickname" if fuller.title in (0, shorter.title) else "a nickname without the other's title"
    if min(len(long), len(short)) > 1 and long[-1] == short[-1]:
        middles_differ = len(short) > 2 and not _is_same_given_name(language, long[1], short[1])
        if _is_same_given_name(language, long[0], short[0]) and not middles_differ:
            return "the same first and last names"
        return "some of the other's words" if set(short) <= set(long) else "another first name"
    if set(short) <= set(long + fuller.qualifier):
        return "some of the other's words"
    if len(long) == len(short) == 1 and long[0][:SHORTEST_STEM] == short[0][:SHORTEST_STEM]:
        return "another form of the word"
    if long[0] == short[0]:
        return "another last name"
    return "no word in common" if set(long).isdisjoint(short) else "a word in common"


def _compare(fuller: object, shorter: object) -> int:
    if fuller and shorter:
        return PART_RELATIONS.index("the same" if fuller == shorter else "they differ")
    return 2 if fuller else 3 if shorter else 0


def _titles(fuller: NameParts, shorter: NameParts) -> int:
    if not (fuller.title and shorter.title):
        return _compare(fuller.title, shorter.title)
    titles = {fuller.title, shorter.title}
    if titles == _MRS_AND_MISS:
        return TITLE_RELATIONS.index("Mrs and Miss")
    if not (titles.isdisjoint(MALE_TITLES) or titles.isdisjoint(FEMALE_TITLES)):
        return TITLE_RELATIONS.index("a man's and a woman's")
    return _compare(fuller.title, shorter.title)
