"""How two names from different documents compare, whatever their context."""

from functools import lru_cache
from typing import NamedTuple

from ..lang.language import Language
from ..names.matching import conflict, is_short_form, words_in_common
from ..names.parts import NameParts
from ..names.relations import TITLE_RELATIONS, relate
from .lexicon import KNOWN_NAME, RARE, is_known_place, known_as, word_class
from .profiles import letters

# From the closest to the least close.
LIKENESSES = SAME_NAME, SAME_WORD, VARIANT, SHORTER, ONE_WORD = (
    *("the same name", "the same word", "a variant"),
    *("a shorter name", "one word of a name"),
)
SHORTEST_MISSPELLING = 4  # letters that two spellings of a rare word must share at the start


class Names(NamedTuple):
    likeness: str | None  # None if they are not two ways to say one name
    relation: str
    is_first_fuller: bool
    facts: tuple[str, ...] = ()
    veto: str | None = None  # why their bearers are never joined, whatever their other names


@lru_cache(maxsize=2**15)
def compare(language: Language, first: NameParts, second: NameParts) -> Names:
    shorter, fuller = sorted((first, second), key=lambda name: (int(name.fullness), len(letters(name)), name))
    likeness, relation = _likeness(language, fuller, shorter)
    veto = conflict(language, fuller, shorter)
    if likeness is None:
        is_other = shorter.fullness >= 2 and relation != "no word in common"
        return Names(
            None, relation, fuller is first, veto=veto or (f"their names differ ({relation})" if is_other else None)
        )
    facts = []
    if shorter.fullness < 2 and relation != "an acronym":
        facts.append(f"the word is {word_class(language, shorter.words[0])}")
    if senses := known_as(language, shorter):
        facts.append("the shorter is a known " + ("place" if is_known_place(language, shorter) else "name"))
        facts += ["the fuller is another known name"] * (known_as(language, fuller) not in (0, senses))
    if titles := relate(language, fuller, shorter).titles:
        facts.append(f"titles: {TITLE_RELATIONS[titles]}")
    if first.generation != second.generation:
        facts.append("only one has a generation")
    if likeness in (SHORTER, ONE_WORD) and relation != "an acronym":
        added = set(fuller.words + fuller.qualifier).difference(shorter.words, shorter.qualifier)
        facts += sorted({f"the fuller adds {word_class(language, word)}" for word in added})
        facts += [f"the fuller adds '{fuller.words[-1]}'"] * (fuller.words[-1] in added)
    return Names(likeness, relation, fuller is first, tuple(facts), veto)


def _likeness(language: Language, fuller: NameParts, shorter: NameParts) -> tuple[str | None, str]:
    is_word = shorter.fullness < 2
    if letters(fuller) == letters(shorter):
        relation = "the same words" + " in another order" * (bool(fuller.qualifier) != bool(shorter.qualifier))
        return SAME_WORD if fuller.fullness < 2 else SAME_NAME, relation
    relation = words_in_common(language, fuller, shorter)
    if known_as(language, fuller) == known_as(language, shorter) != 0:
        return VARIANT, "one entry of WordNet"
    if relation == "the same first and last names":
        return VARIANT, relation
    if fuller.words[-1].isdigit() and fuller.words[-1] not in shorter.words:  # "Boeing" is not "Boeing 787"
        return None, relation
    if is_short_form(language, fuller, shorter):
        if relation == "the other's last words" and language.names.particles.issuperset(shorter.words[:-1]):
            return ONE_WORD, "the other's last word"
        return ONE_WORD if is_word else SHORTER, relation
    if not is_word and fuller.words[:-1] == shorter.words[:-1] and _is_misspelling(language, fuller, shorter):
        return VARIANT, "nearly the same spelling"
    return None, relation


def _is_misspelling(language: Language, first: NameParts, second: NameParts) -> bool:
    """The last words differ in their last letter."""
    words = first.words[-1], second.words[-1]
    length = max(SHORTEST_MISSPELLING, *(len(word) - 1 for word in words))
    is_near = words[0][:length] == words[1][:length]
    return is_near and any(word_class(language, word) in (RARE, KNOWN_NAME) for word in words)
