"""Other wordings of the training texts, token for token, so that they keep their labels."""

from collections import Counter

import numpy as np

from ...columns.arrays import Array
from ...encoder.pieces import Spelling
from ...lexicon.tables import NAME_FREQUENCIES, NAME_GENDERS
from ...tokens.labels import NER
from ...tokens.table import Tokens

_PAIRS = """he:she him:her himself:herself his:hers mr:mrs mr.:mrs. mr:ms mr.:ms. mr.:miss sir:madam lord:lady
monsieur:madame man:woman men:women boy:girl boys:girls gentleman:lady gentlemen:ladies guy:gal lad:lass male:female
males:females father:mother fathers:mothers dad:mom dad:mum daddy:mommy papa:mamma papa:mama son:daughter sons:daughters
brother:sister brothers:sisters uncle:aunt uncles:aunts nephew:niece nephews:nieces husband:wife husbands:wives
grandfather:grandmother grandpa:grandma grandson:granddaughter stepfather:stepmother stepson:stepdaughter
boyfriend:girlfriend widower:widow groom:bride king:queen kings:queens prince:princess duke:duchess earl:countess
baron:baroness emperor:empress monk:nun master:mistress valet:maid actor:actress waiter:waitress hero:heroine
heir:heiress businessman:businesswoman spokesman:spokeswoman chairman:chairwoman policeman:policewoman
congressman:congresswoman landlord:landlady"""
OPPOSITES = {
    word: other for pair in reversed(_PAIRS.split()) for word, other in (pair.split(":"), pair.split(":")[::-1])
}
OPPOSITE_POSSESSIVES = {"his": "her", "her": "his"}
_NAME_CLASSES = [[NAME_GENDERS.index(name) for name in (sex, f"mostly {sex}")] for sex in ("male", "female")]


def in_lower_case(tokens: Tokens) -> Spelling:
    return Spelling(tokens["spelling"], [word.lower() for word in tokens.spellings])


def with_genders_swapped(tokens: Tokens, random: np.random.Generator) -> Spelling:
    """Men become women and women men, so that no trade or deed goes with one of them (Zhao et al. 2018)."""
    words = np.array(tokens.spellings, dtype=object)[tokens["spelling"]]
    names, is_possessive = _other_names(tokens, words, random), tokens.has_tag("PRP$")
    swapped = [
        names.get((doc, word)) or _opposite(word, possessive)
        for doc, word, possessive in zip(tokens["doc"].tolist(), words, is_possessive.tolist(), strict=True)
    ]
    numbers = {word: number for number, word in enumerate(dict.fromkeys(swapped))}
    return Spelling(np.array([numbers[word] for word in swapped]), list(numbers))


def _opposite(word: str, is_possessive: bool) -> str:
    other = (is_possessive and OPPOSITE_POSSESSIVES.get(word.lower())) or OPPOSITES.get(word.lower())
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
    is_name = np.array([word in first_names and word.istitle() and word.lower() not in OPPOSITES for word in words])
    men, women = (np.flatnonzero(is_name & np.isin(tokens["name_gender"], classes)) for classes in _NAME_CLASSES)
    names = {}
    for own, others in ((men, women), (women, men)):
        choices = sorted(set(words[others]))
        for place in dict.fromkeys(zip(tokens["doc"][own].tolist(), words[own], strict=True)) if choices else ():
            names[place] = choices[random.integers(len(choices))]
    return names
