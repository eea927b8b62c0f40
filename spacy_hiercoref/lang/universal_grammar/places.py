"""Writes a cluster's words at a pronoun: in its place where they fit as they are, and else after it in brackets."""

import re

from spacy.tokens import Doc, Span, Token

from ..grammar import Change, WordsFor
from ..wording import Mention, Phrase, tokens_at
from .phrases import head_of
from .rules import Rules, feature, is_subject, lower

_GLOSSED = re.compile(r" ?\[[^\W\d]")
_APOSTROPHES = ("'", "’")


def for_pronoun(rules: Rules, doc: Doc, text: str, start: int, end: int, words_for: WordsFor) -> Change | None:
    span = tokens_at(doc, start, end)
    token, whole_end = span[0], pronoun_end(rules, span[0], end)
    if whole_end is None or _GLOSSED.match(text, whole_end) or (wording := words_for(False)) is None:
        return None
    if token.text.istitle() and lower(token) in rules.polite and not agrees(rules, token, wording.phrase):
        return None
    if wording.phrase.is_person and lower(token) in rules.plural and lower(token) not in rules.singular:
        return None
    apostrophe = apostrophe_of(text[max(start - 2000, 0) : end + 2000])
    wording = wording._replace(text=wording.text.replace("'", apostrophe))
    is_free = whole_end == end == span.end_char and "-" not in text[max(start - 1, 0) : end]
    may_fit = is_free and rules.stands_alone(wording.phrase) and agrees(rules, token, wording.phrase)
    if may_fit and (new := rules.replacement(token, wording, apostrophe)) is not None:
        return start, end, with_capitals(new, text[start:end], span)
    return start, whole_end, f"{text[start:whole_end]} [{wording.text}]"


def pronoun_end(rules: Rules, token: Token, end: int) -> int | None:
    """With the word that an elided pronoun leans on, or that a hyphen joins to it, or with an auxiliary's verb."""
    if rules.is_dummy(token):
        return None
    if rules.drops_subjects and is_verb(token):
        last = token.head if token.dep_ == "aux" and 0 < token.head.i - token.i < 3 else token
        return last.idx + len(last)
    if not rules.is_pronoun(token):
        return None
    for following in token.doc[token.i + 1 : token.i + 5]:
        before = following.nbor(-1)
        is_joined = before.text.endswith((*_APOSTROPHES, "-")) or (following.text[0] == "-" and following.text != "--")
        if before.whitespace_ or following.text.isspace() or not is_joined:
            break
        end = following.idx + len(following)
    return end


def is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def agrees(rules: Rules, pronoun: Token, phrase: Phrase) -> bool:
    """In number with a subject's verb, as "the team" does not where it is "they"."""
    word = lower(pronoun)
    if word not in (rules.plural if phrase.is_plural else rules.singular):
        return False
    if not is_subject(pronoun) or word not in rules.plural & rules.singular:
        return True
    finite = (verb for verb in (pronoun.head, *pronoun.head.children) if feature(verb, "VerbForm") == "Fin")
    return next((feature(verb, "Number") for verb in finite), "") == ("Plur" if phrase.is_plural else "Sing")


def description_end(
    rules: Rules, doc: Doc, text: str, mention: Mention, phrase: Phrase, following: Mention | None
) -> tuple[int, bool] | None:
    """Only a subject gives way to a name: elsewhere the name may need a case, or fuse with an adposition."""
    head = head_of(tokens_at(doc, mention.start, mention.end), mention)
    is_named_next = following is not None and following.start < head.sent.end_char and head.head.pos_ != "VERB"
    is_elided = text[mention.start - 1 : mention.start] in _APOSTROPHES
    is_whole = (phrase.start, phrase.end) == (mention.start, mention.end)
    return (phrase.end, False) if is_subject(head) and is_whole and not (is_named_next or is_elided) else None


def with_capitals(new: str, old: str, place: Span) -> str:
    return new[0].upper() + new[1:] if old[0].isupper() and new.partition(" ")[0][:2].islower() else new


def apostrophe_of(text: str) -> str:
    return "’" if text.count("’") > text.count("'") else "'"
