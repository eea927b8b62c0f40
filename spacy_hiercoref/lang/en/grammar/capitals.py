"""Capitals belong to a place in a sentence, so a phrase loses those of its source and takes those of its target."""

from spacy.tokens import Span, Token

from ...wording import Word
from . import words

_REACH = 4  # tokens on each side that show whether text is in capitals
_INITIALS = 4  # characters; a longer name of a person in capitals is a signature or a heading


def mid_sentence(spelled: list[Word], source: Span, is_name: bool, is_person: bool) -> tuple[list[Word], bool]:
    """The words as the middle of a sentence has them, and whether the source was in capitals."""
    if is_shouted(source) or (is_person and len(source.text) > _INITIALS and source.text.isupper()):
        return [word._replace(text=_quiet(word.text, is_name)) for word in spelled], True
    first, token = spelled[0], source[0]
    if (
        first.text in ("His", "Her", "Their")
        and spelled[-1].text.istitle()
        and spelled[-1].text.lower() in words.STYLES
    ):
        is_common = False
    elif first.text.lower() in words.DETERMINERS and len(spelled) > 1:
        is_common = not is_name or opens_sentence(token)  # "The Hague" keeps a capital that it has mid-sentence
    else:
        is_proper = token.pos_ == "PROPN" or token.ent_type_ in ("NORP", "GPE", "ORG", "PERSON", "LANGUAGE")
        is_common = opens_sentence(token) and not is_proper and first.text != "I"
        is_common = is_common and not (is_name and (len(spelled) == 1 or token.pos_ != "ADJ" or token.ent_type))
    if is_common and first.text[1:] == first.text[1:].lower():
        return [first._replace(text=first.text.lower()), *spelled[1:]], False
    return spelled, False


def _quiet(text: str, is_name: bool) -> str:
    lower = text.lower()
    if text == "I" or "." in text[:-1]:
        return text
    return lower.capitalize() if is_name and lower not in words.NAME_PARTICLES | {"and"} else lower


def is_shouted(span: Span) -> bool:
    """In capitals along with the words around it, unlike an acronym."""
    if not span.text.isupper():
        return False
    if len(span) > 1 and span[0].lower_ in words.DETERMINERS:
        return True
    doc = span.doc
    for side in (range(span.end, span.end + _REACH), range(span.start - 1, span.start - 1 - _REACH, -1)):
        near = [doc[i] for i in side if 0 <= i < len(doc) and doc[i].is_alpha and len(doc[i]) > 1]
        if near and all(token.is_upper for token in near[:2]):
            return True
    return False


def opens_sentence(token: Token) -> bool:
    """Also after an opening quote, a colon, a bullet or a line break, wherever the parser put the boundary."""
    if token.is_sent_start or token.i == 0:
        return True
    before = token.nbor(-1)
    return not (before.text[-1].isalpha() or before.text == ",")


def fit(text: str, old: str, target: Span) -> str:
    """Give `text` the capitals of the `old` words that it replaces."""
    if old.isupper() and is_shouted(target):
        return text.upper()
    first_word = text.split(" ", 1)[0]
    # "He" for a god, or in a headline, is no reason for a capital; "eBay" never takes one.
    if old[0].isupper() and opens_sentence(target[0]) and first_word.islower():
        return text[0].upper() + text[1:]
    return text
