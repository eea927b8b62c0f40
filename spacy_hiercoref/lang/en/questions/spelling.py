"""A phrase of an earlier message, as the user would write it in the middle of a question."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc, Token

from ...keys import word_key
from ...questions import FRAME, STEP, Extent
from ...wordnet import SEMANTIC_CLASSES
from ..lexicon import LEXICON

_BECOME_THE = frozenset("this that these those his her its their".split())
_DROPPED = frozenset("some any many several few all both each every no which what whose another other such".split())
_ARTICLES = frozenset("the a an my our your".split())
_COUNTED = [SEMANTIC_CLASSES.index(name) for name in ("artifact", "person", "animal", "location", "group")]


def spelled(doc: Doc, extent: Extent, is_users: bool) -> tuple[str, str]:
    start, end, head, kind = extent
    if kind in (FRAME, STEP):
        text = doc[start:end].text if kind == FRAME else f'"{doc[start:end].text}"'
        return text, text
    article = _article_of_whole(doc[head], start) if kind in ("plain noun", "head") else ""
    while start < head and doc[start].lower_ in _ARTICLES | _BECOME_THE | _DROPPED and not _is_in_title(doc[start]):
        article, start = doc[start].lower_, start + 1
    words = [_mid_sentence(doc[start], doc[end - 1]) + doc[start].whitespace_]
    words += [("my" if token.lower_ == "your" else token.text) + token.whitespace_ for token in doc[start + 1 : end]]
    bare = "".join(words).rstrip()
    if article in _BECOME_THE or (not is_users and article in ("a", "an", "my", "our")):
        article = "the"
    elif article == "your":
        article = "the" if is_users else "my"
    elif article in ("a", "an") and kind != "noun":
        article = "an" if bare[0] in "aeiou" else "a"
    elif article in _DROPPED or not article:
        needs_one = (article or kind in ("label", "bold")) and bare.islower() and _is_counted(doc[head])
        article = "the" if needs_one else ""
    return f"{article} {bare}".lstrip(), bare


def either(members: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(members[:-1]), members[-1]]))


def _article_of_whole(head: Token, start: int) -> str:
    first = next(head.lefts, head)
    return first.lower_ if first.i < start and first.lower_ in _ARTICLES | _BECOME_THE else ""


def _is_in_title(token: Token) -> bool:
    return token.is_title and not _opens(token) and token.nbor().is_title


def _opens(token: Token) -> bool:
    return token.i == 0 or token.nbor(-1).is_space or token.nbor(-1).text in ".:!?"


def _mid_sentence(first: Token, last: Token) -> str:
    """A capital goes if it is only the sentence's."""
    if not (_opens(first) and first.is_title and (last.is_lower or last == first)):
        return first.text
    row = row_of(first)
    is_ordinary = LEXICON.words.senses[row, 0] and (first.pos_ != "PROPN" or not LEXICON.words.proper_sense[row])
    is_ordinary = is_ordinary and not first.ent_type
    is_tagged_so = first.pos_ != "PROPN" and last != first and not first.ent_type
    return first.lower_ if is_ordinary or is_tagged_so else first.text


def _is_counted(noun: Token) -> bool:
    row = row_of(noun)
    is_thing = LEXICON.synsets.semantic_class[LEXICON.words.senses[row, 0]] in _COUNTED
    return bool(is_thing and LEXICON.words.vector[row] and not LEXICON.words.lemma[row])


def row_of(token: Token) -> int:
    return int(LEXICON.rows(np.array([word_key(token.lower_)], dtype=np.uint64))[0])
