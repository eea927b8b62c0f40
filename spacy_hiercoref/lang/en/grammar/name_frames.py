"""Which words in front of a name are written with it."""

import numpy as np
from spacy.tokens import Doc

from ...keys import plain, word_key
from ...wording import Phrase, Word, tokens_at
from ...words import FEMALE_TITLES, MALE_TITLES
from ..lexicon import LEXICON
from ..words import WORDS
from . import words

_DEGREES = frozenset("dr doctor prof professor rev reverend".split())
_INSIDE_NAMES = frozenset("of on for and &".split())
# "Southern Spain" is not Spain.
_PARTS = frozenset(
    "north south east west northern southern eastern western northeast northwest southeast southwest northeastern "
    "northwestern southeastern southwestern central upper lower inner outer greater mainland downtown rural".split()
)


def around_name(doc: Doc, phrase: Phrase, spelled: list[Word], start: int, end: int) -> list[Word]:
    """The name is `spelled[start:end]`. It keeps a title that tells people apart, and an article that it needs."""
    while start and not spelled[start].space and spelled[start - 1].start >= 0:  # "pre-|war"
        start -= 1
    front = [word.text.lower() for word in spelled[:start]]
    if not phrase.is_person and end < len(spelled) and spelled[end].text in _INSIDE_NAMES:
        end = len(spelled)
    if not phrase.is_person and _narrows(doc, phrase, spelled[:start]):
        return spelled[:end]
    start -= _keeps_title(spelled[:start], spelled[start:end])
    name = [spelled[start]._replace(space=True), *spelled[start + 1 : end]]
    if set(front[:start]) <= words.DETERMINERS - {"a", "an"}:
        return spelled[:start] + spelled[start:end]
    takes_article = front[0] == "the" and not phrase.is_person and (len(name) > 1 or phrase.is_plural)
    return [spelled[0], *name] if takes_article and _is_common_noun(phrase.head) else name


def _narrows(doc: Doc, phrase: Phrase, front: list[Word]) -> bool:
    """Without these words it would be another thing's name: "Ivo's Honda", "southern Spain", "two Danes"."""
    tokens = [tokens_at(doc, word.start, word.start + 1)[0] for word in front if word.start >= 0]
    if not tokens:
        return False
    is_people = tokens[-1].ent_type_ == "NORP" and tokens[-1].nbor().ent_type_ == "NORP"
    is_counted = phrase.is_plural and any(token.pos_ in ("NUM", "ADJ") or token.dep_ == "amod" for token in tokens)
    is_owned = any(token.tag_ in ("POS", "PRP$") for token in tokens) and tokens[-1].pos_ != "NOUN"
    return is_people or is_counted or is_owned or tokens[-1].lower_ in _PARTS | {"of"}


def _keeps_title(front: list[Word], name: list[Word]) -> bool:
    """An office is no part of a full name, as in "President Ida Lund". Before a surname it tells people apart."""
    key = plain(front[-1].text).rstrip(".") if front else ""
    if key not in WORDS.titles or not front[-1].text[0].isupper():
        return False
    if WORDS.titles[key].number in MALE_TITLES + FEMALE_TITLES or key in _DEGREES:
        return True
    is_whole = len(front) == 1 or (front[-1].space and not front[-2].text[0].isupper())  # unlike "Vice President"
    return is_whole and sum(word.space and word.text[0].isupper() for word in name) < 2


def _is_common_noun(word: str) -> bool:
    row = LEXICON.rows(np.array([word_key(word)], dtype=np.uint64))[0]
    return bool(LEXICON.words.senses[LEXICON.words.lemma[row] or row, 0])
