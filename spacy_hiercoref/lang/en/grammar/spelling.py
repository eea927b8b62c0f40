"""From a mention's tokens to the words that are written elsewhere."""

import re

from spacy.tokens import Span, Token

from ...wording import Mention, Word
from ..words import WORDS
from . import words

POSSESSIVE_ENDING = re.compile(r"['’][sS]$|(?<=[sS])['’]$")
_NEVER_NAMES = {"dear", "dearest", "poor"}  # unlike the first words of "Darling Harbour" and "Hello Kitty"
GLUED = re.compile(r'\S(?:--|["“”])+\S')  # the tokenizer keeps `No"--said` as one word


def spell(span: Span, mention: Mention) -> list[Word]:
    """The span's words inside the mention, with brackets, fillers, unpaired quotes and odd whitespace gone."""
    spelled: list[Word] = []
    quotes = [token.i for token in span if token.text in words.QUOTES and not _is_apostrophe(token, span)]
    dropped = set(quotes) if len(quotes) % 2 else set()
    dropped |= {token.i for token in span if token.text in words.FILLERS and len(span) > 1}
    depth, space = 0, False
    for token in span:
        depth += token.text in words.OPENING_BRACKETS
        if token.is_space:
            space = not (spelled and spelled[-1].text.endswith("-"))  # a word broken at the end of a line
            continue
        if not depth and token.i not in dropped:
            # A merged token holds several words, and the mention may be only some of them.
            low = max(mention.start - token.idx, 0)
            for match in re.finditer(r"\S+", token.text[low : max(mention.end - token.idx, 0)]):
                spelled.append(Word(match[0], token.idx + low + match.start(), space or not spelled))
                space = True
            space = False
        depth -= bool(depth) and token.text in words.CLOSING_BRACKETS
        space = space or bool(token.whitespace_)
    return spelled


def _is_apostrophe(token: Token, span: Span) -> bool:
    if token.text not in words.APOSTROPHES or token.i == span.start:
        return False
    return token.tag_ == "POS" or token.nbor(-1).text_with_ws.lower().endswith("s")


def without_ending(spelled: list[Word], last: Token, head: Token, is_name: bool) -> list[Word]:
    if not spelled or (is_name and last.ent_type_ == "ORG" and head.dep_ not in ("poss", "")):  # "McDonald's opened"
        return spelled
    is_ending = spelled[-1].text in ("'", "’") or (last.tag_ == "POS" and spelled[-1].start == last.idx)
    text = "" if is_ending else POSSESSIVE_ENDING.sub("", spelled[-1].text)
    return [*spelled[:-1], spelled[-1]._replace(text=text)] if text else spelled[:-1]


def made_definite(spelled: list[Word], opener: Token, head: Token, restricted: bool) -> list[Word]:
    """A second "a dog" would be another dog, and "students" is more than "students who fail"."""
    the = Word("the", -1, True)
    first = spelled[0].text.lower()
    if len(spelled) > 1 and spelled[1].space:
        if first in ("a", "an", "one") or first in words.VAGUE_QUANTIFIERS:
            return [the, *spelled[1:]]
        if first == "another":
            return [the, Word("other", -1, True), *spelled[1:]]
        if first == "both" or (opener.dep_ == "nummod" and opener.head.i == head.i):
            return [the, *spelled[first == "both" :]]
    has_determiner = first in words.DETERMINERS | {"all"} or any(token.dep_ in ("det", "poss") for token in head.lefts)
    return [the, *spelled] if restricted and not has_determiner else spelled


def bare_name(spelled: list[Word], is_person: bool) -> list[Word]:
    """Without the words that only address or describe: "My dear Jane", "his amiable Jane" and "Old Mr. Hale"."""
    lowered = [word.text.lower() for word in spelled]
    # "Ida Reyes of Lima" is whole without its "of". "Joan of Arc" and "the Grand Duke of Baden" are not.
    of = lowered.index("of") if is_person and "of" in lowered else 0
    is_full_name = of > 1 and all(word.text.istitle() for word in spelled[of - 2 : of])
    if is_full_name and "the" not in lowered[:of] and words.TITLES.isdisjoint(lowered[of - 2 : of]):
        spelled, lowered = spelled[:of], lowered[:of]
    addressing = WORDS.endearments - {"oh"} if is_person else _NEVER_NAMES  # "Oh" is a surname too
    start = 0
    for k, word in enumerate(lowered[:-1]):
        if GLUED.search(word) or (word in addressing and set(lowered[start:k]) <= words.DETERMINERS):
            start = k + 1
        elif is_person and word.rstrip(".") in words.HONORIFICS and lowered[start].rstrip(".") not in words.TITLES:
            start = k
    if is_person:
        is_own = [word.text[0].isupper() or word.text in words.TITLES | words.SURNAME_PARTICLES for word in spelled]
        own = next((k for k in range(start, len(spelled)) if is_own[k] and lowered[k] not in words.DETERMINERS), start)
        if not set(lowered[start:own]) <= words.DETERMINERS - {"this", "that"}:  # "her Ladyship" is whole
            start = own
    if start == 0 or not spelled[start].space or set(lowered[start:]) <= words.TITLES:  # so is "the little Queen"
        return spelled
    return spelled[start:]
