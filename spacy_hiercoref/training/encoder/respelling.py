"""Other wordings of the training texts, token for token, so that they keep their labels."""

from collections import Counter

import numpy as np

from ...columns.arrays import Array
from ...encoder.pieces import Spelling
from ...lang.lexicon import NAME_FREQUENCIES, NAME_GENDERS
from ...lang.words import Words
from ...tokens.labels import NER
from ...tokens.table import Tokens

_NAME_CLASSES = [[NAME_GENDERS.index(name) for name in (sex, f"mostly {sex}")] for sex in ("male", "female")]


def in_lower_case(tokens: Tokens) -> Spelling:
    return Spelling(tokens["spelling"], [word.lower() for word in tokens.spellings])


def with_genders_swapped(tokens: Tokens, random: np.random.Generator) -> Spelling:
    """Men become women and women men, so that no trade or deed goes with one of them (Zhao et al. 2018)."""
    words = np.array(tokens.spellings, dtype=object)[tokens["spelling"]]
    names, is_possessive = _other_names(tokens, words, random), tokens.has_class("possessive_pronoun")
    swapped = [
        names.get((doc, word)) or _opposite(tokens.language.words, word, possessive)
        for doc, word, possessive in zip(tokens["doc"].tolist(), words, is_possessive.tolist(), strict=True)
    ]
    numbers = {word: number for number, word in enumerate(dict.fromkeys(swapped))}
    return Spelling(np.array([numbers[word] for word in swapped]), list(numbers))


def _opposite(words: Words, word: str, is_possessive: bool) -> str:
    other = (is_possessive and words.opposite_possessives.get(word.lower())) or words.opposites.get(word.lower())
    if not other:
        return word
    return other.upper() if word.isupper() else other.capitalize() if word[0].isupper() else other


def _other_names(tokens: Tokens, words: Array, random: np.random.Generator) -> dict[tuple[int, str], str]:
    """For each first name in each document, one of the other gender that the corpus uses."""
    is_person = NER.among(tokens["ner"], "PERSON")
    is_first = is_person & ~np.roll(is_person, 1) & (tokens["name_frequency"] >= NAME_FREQUENCIES.index("known"))
    uses, as_first = Counter(words), Counter(words[is_first])
    # A first name is seen before a surname, and is not mostly something else, as "May" is.
    first_names = {word for word in words[is_first & np.roll(is_person, -1)] if 3 * as_first[word] > uses[word]}
    opposites = tokens.language.words.opposites
    is_name = np.array([word in first_names and word.istitle() and word.lower() not in opposites for word in words])
    men, women = (np.flatnonzero(is_name & np.isin(tokens["name_gender"], classes)) for classes in _NAME_CLASSES)
    names = {}
    for own, others in ((men, women), (women, men)):
        choices = sorted(set(words[others]))
        for place in dict.fromkeys(zip(tokens["doc"][own].tolist(), words[own], strict=True)) if choices else ():
            names[place] = choices[random.integers(len(choices))]
    return names
