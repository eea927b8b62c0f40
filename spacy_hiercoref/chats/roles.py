"""The part that a phrase plays in its question or answer."""

from spacy.tokens import Span

from ..lang.en.grammar import words
from ..lexicon.keys import plain
from . import questions
from .attention import ANSWER_SUBJECT, BACKGROUND, BROUGHT_UP, IN_PASSING, OTHER, SUBJECT
from .mentions import Mention
from .messages import USER

MINOR = 0.3  # the share of its attention that is left to a phrase which belongs to the topic, and so doesn't change it

_SUBJECTS = ("nsubj", "nsubjpass")


def prominence(phrase: Mention, sentence: list[Mention], turn: Span, *, is_new: bool) -> float:
    """The attention that the phrase draws."""
    head, span = phrase.head, phrase.span
    is_modifier = head.dep_ in ("compound", "amod", "nmod") and any(phrase.is_inside(other) for other in sentence)
    if is_modifier or (not phrase.is_name and subjects_equated_with(phrase, sentence)) or questions.is_kind(span, turn):
        return BACKGROUND
    is_subject = head.dep_ in _SUBJECTS or (head.dep_ == "poss" and head.head.dep_ in _SUBJECTS)
    if turn.label_ != USER:
        return (ANSWER_SUBJECT if is_subject else IN_PASSING) * (1 if head.sent.start <= turn.start else 0.6)
    if questions.is_aspect(head):
        return MINOR
    is_subject |= span.start == turn.start + 1 and turn[0].pos_ == "AUX"  # the parser often misreads questions
    if questions.is_brought_up(span, turn):
        drawn = BROUGHT_UP
    elif is_subject:
        drawn = SUBJECT
    else:
        drawn = SUBJECT if questions.follows_aspect(span, turn) else OTHER
        drawn /= 2 if any(other.pronoun for other in sentence) else 1
    return drawn * (MINOR if phrase.turn and is_new and _leans_on_topic(phrase) else 1)


def subjects_equated_with(phrase: Mention, sentence: list[Mention]) -> list[Mention]:
    """The "it" of "It is a river", where the river is no second thing."""
    if phrase.head.dep_ != "attr":
        return []
    return [other for other in sentence if other.head.head == phrase.head.head and other.span.end <= phrase.span.start]


def _leans_on_topic(phrase: Mention) -> bool:
    """As "its author", "the author" and "this period" do."""
    first = phrase.span[0].lower_
    is_plain = phrase.head.is_lower and (len(phrase.span) == 2 or first != "the")
    return first in words.REPLACEABLE or (first in words.DEFINITE and is_plain)


def wants_name(phrase: Mention, question: Span) -> bool:
    """Whether it describes something for the answer to name: "the capital of Peru", "his first film", "a hotel"."""
    span, first, asks_who = phrase.span, phrase.span[0].lower_, questions.question_word(question) == "who"
    if phrase.pronoun or questions.is_aspect(phrase.head) or (phrase.head.is_title and not asks_who):
        return False
    if first in ("a", "an", "some", "any"):
        return asks_who or questions.is_requested(span, question)
    is_owned = first in words.POSSESSIVE_DETERMINERS or any(token.tag_ == "POS" for token in span[:-1])
    is_picked = any(token.lower_ in ("of", "in", "for", "first") or token.tag_ in ("JJS", "RBS") for token in span)
    is_described = first in ("good", "popular", "famous") or (first == "the" and (is_picked or _leans_on_topic(phrase)))
    return (is_owned or is_described) and questions.is_brought_up(span, question)


def answering_name(new_phrases: list[Mention], question: Span) -> Mention | None:
    """The first name of the right kind that the question doesn't have."""
    asked = {plain(token.text) for token in question}
    names = [phrase for phrase in new_phrases if phrase.is_name and not set(phrase.words) <= asked]
    names = [name for name in names if not any(name.is_inside(other) for other in names)]
    if questions.question_word(question) == "who":
        names = [name for name in names if name.label in ("PERSON", "ORGANIZATION")] or names
    return names[0] if names else None
