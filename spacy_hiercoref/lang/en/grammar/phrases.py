"""Cut a mention down to the words that can stand in for a pronoun."""

import re

import numpy as np
from spacy.tokens import Doc, Span, Token

from ...keys import phrase_key
from ...wording import MAX_WORDS, Mention, Phrase, Word, tokens_at
from ..lexicon import LEXICON
from . import words
from .capitals import mid_sentence
from .extent import description_start, name_start, phrase_ends, strip_marks
from .heads import NOUNS, appositions, conjunctions, guess_head, head_of, name_at
from .spelling import GLUED, POSSESSIVE_ENDING, bare_name, made_definite, spell, without_ending

_MAX_SCAN = 80  # tokens after the head that are looked at
_NOMINAL_ROLES = ("nsubj", "nsubjpass", "dobj", "pobj", "dative", "poss", "attr", "appos")


def phrase_of(doc: Doc, mention: Mention, is_person: bool) -> Phrase | None:
    """None for a pronoun, a verb, a quantified phrase or one that stays too long."""
    span = strip_marks(tokens_at(doc, mention.start, mention.end))
    if not len(span) or (len(span) == 1 and _is_verb(span[0], is_person)):
        return None
    if len(span) > 1 and span[-1].text in words.SURNAME_PARTICLES and doc[span.end :][:1].text.istitle():
        span = doc[span.start : span.end + 1]  # the mention stops short of "Bourgh" in "Lady Catherine de Bourgh"
        mention = mention._replace(end=span.end_char)
    head = head_of(span, mention)
    brackets = [t for t in doc[span.start : head.i] if t.text in words.OPENING_BRACKETS | words.CLOSING_BRACKETS]
    if brackets and brackets[-1].text in words.OPENING_BRACKETS:  # the parser put the head inside an aside
        span = strip_marks(doc[span.start : brackets[-1].i])
        head = guess_head(span)
    if is_person and head.pos_ == "VERB" and span[-1].pos_ == "PROPN":  # "hire Ida Lund", who is called "she"
        head = span[-1]
    span = doc[span.start : min(span.end, head.i + _MAX_SCAN)]
    joints = conjunctions(span, head)
    phrase = _coordination(span, joints, mention) if joints else _simple(span, head, mention, is_person)
    if phrase is None or sum(word.space for word in phrase.words) >= MAX_WORDS:
        return None
    return phrase


def _is_verb(token: Token, is_person: bool) -> bool:
    """The "rose" of "Prices rose. That worried us", but not a "Hope" that is called "she" or is a subject."""
    if any(child.dep_.startswith("nsubj") for child in token.lefts):
        return True
    may_be_name = token.is_title and (is_person or token.dep_ in _NOMINAL_ROLES)
    return (token.pos_ in ("VERB", "AUX") or token.tag_.startswith("VB")) and not may_be_name


def _coordination(span: Span, joints: list[Token], mention: Mention) -> Phrase | None:
    """Each conjunct is cut down by itself."""
    doc = span.doc
    if any(joint.lower_ in ("or", "nor") for joint in joints):
        return None
    edges = {joint.i for joint in joints}
    for token in doc[span.start + 1 : joints[-1].i]:
        if token.dep_ == "conj" and token.pos_ in NOUNS and doc[token.left_edge.i - 1].text == ",":
            edges.add(token.left_edge.i - 1)
    edges = {edge for edge in edges if span.start < edge < span.end}
    parts: list[Word] = []
    phrases = []
    start = span.start + (span[0].lower_ == "both")
    beside_name = any(token.pos_ == "PROPN" for joint in joints for token in doc[joint.i + 1 : joint.i + 2])
    for edge in [*sorted(edges), span.end]:
        conjunct = strip_marks(doc[start:edge])
        if not len(conjunct):
            return None
        # In "Ravi and Meera", a word that the tagger does not know is a name as the other is.
        is_name = beside_name and len(conjunct) == 1 and conjunct[0].tag_ != "NNS"
        phrase = _simple(conjunct, guess_head(conjunct), mention, is_name, pronouns=True)
        if phrase is None:
            return None
        phrases.append(phrase)
        parts += phrase.words
        if edge < span.end:
            if "," in (doc[edge].text, doc[edge - 1].text) and len(edges) > 1:
                parts.append(Word(",", -1, False))
            if doc[edge].text != ",":
                parts.append(Word(doc[edge].lower_, -1, True))
        start = edge + 1
    last = phrases[-1]
    if last.words[0].start < 0 and not (
        phrases[0].is_name or parts[0].text.lower() in words.DETERMINERS | words.PRONOUNS
    ):
        # "men and women who serve" gives "the men and women"
        del parts[len(parts) - len(last.words)]
        parts.insert(0, last.words[0])
        last = last._replace(words=last.words[1:], short=last.short - 1)
    return Phrase(
        tuple(parts),
        short=len(parts) - len(last.words) + last.short,
        start=phrases[0].start,
        end=last.end,
        head=last.head,
        is_name=all(phrase.is_name for phrase in phrases),
        is_plural=True,
        ends_in_plural=last.ends_in_plural,
        is_coordination=True,
        is_vague=any(phrase.is_vague for phrase in phrases),
        is_shouted=phrases[0].is_shouted,
    )


def _simple(span: Span, head: Token, mention: Mention, is_person: bool, *, pronouns: bool = False) -> Phrase | None:
    doc = span.doc
    head_words = spell(doc[head.i : head.i + 1], mention)
    if not head_words or GLUED.search(head_words[-1].text) or head.lower_ in words.INTERJECTIONS:
        return None
    last = POSSESSIVE_ENDING.sub("", head_words[-1].text)
    is_name = _is_name(span, head, head_words, is_person)
    if not is_name:
        for apposition in appositions(span, head)[:1]:
            if apposition.pos_ == "PROPN" and not _is_bracketed(apposition) and not apposition.conjuncts:
                name = strip_marks(doc[max(apposition.left_edge.i, head.i + 1) : span.end])
                if name.start <= apposition.i < name.end and (is_person or name_at(apposition) is not None):
                    return _simple(name, apposition, mention, is_person)
        lone_pronoun = pronouns and len(span) == 1 and last.lower() in words.DEICTIC | words.REPLACEABLE
        if not lone_pronoun and (last.lower() in words.EMPTY_HEADS or not _is_nominal(span, head)):
            return None

    start = name_start(span, head, is_person) if is_name else description_start(span, head)
    short, end = phrase_ends(doc[start : span.end], head, is_name)
    if doc[end - 1].tag_ == "POS" and doc[end - 1].head.dep_ == "poss" and doc[end - 1].head.head.i >= end:
        end = short  # "the straps on adults'", where the mention stops short of "overalls"
    spelled = without_ending(spell(doc[start:end], mention), doc[end - 1], head, is_name)
    if not spelled:
        return None
    dropped = len(spell(doc[short:end], mention))
    is_named_person = is_name and head.ent_type_ != "NORP" and (is_person or head.ent_type_ == "PERSON")
    spelled, is_shouted = mid_sentence(spelled, doc[start:end], is_name, is_named_person)
    if is_name:
        spelled = bare_name(spelled, is_named_person)
    start_char, end_char = spelled[0].start, spelled[-1].start + len(spelled[-1].text)
    first = spelled[0].text.lower()
    is_vague = not is_name and (first in words.VAGUE_QUANTIFIERS or [w.text for w in spelled[:2]] == ["a", "few"])
    is_plural = head.tag_ in ("NNS", "NNPS", "VBZ") if head.tag else not is_name and bool(re.search("[^su']s$", last))
    is_plural = is_plural or last in words.UNMARKED_PLURALS
    if is_name:
        looks_plural = first == "the" and re.search("[^sui]s$", spelled[-1].text) is not None
        ends_in_plural = (looks_plural or doc[end - 1].tag_ == "NNPS") and not is_person
    else:
        ends_in_plural = is_plural
    if first in ("nearly", "almost", "not", "hardly") or (first in words.QUANTIFIERS and not is_name):
        return None
    if not is_name or head.ent_type_ == "NORP":
        spelled = made_definite(spelled, doc[start], head, _is_restricted(span, end))
    return Phrase(
        tuple(spelled),
        short=len(spelled) - dropped,
        start=start_char,
        end=end_char,
        head=last.lower(),
        is_name=is_name,
        is_plural=is_plural and not (is_name and is_person),
        ends_in_plural=ends_in_plural,
        is_definite=first in words.DEFINITE | words.POSSESSIVE_DETERMINERS,
        is_vague=is_vague,
        is_shouted=is_shouted,
        is_person=is_named_person,
    )


def _is_restricted(span: Span, end: int) -> bool:
    """Whether the part cut off at `end` said which ones were meant."""
    after = next((token for token in span.doc[end : span.end] if not token.is_space), None)
    return after is not None and (after.lower_ in words.RELATIVE_WORDS or after.pos_ in ("VERB", "PRON", "ADP"))


def _is_bracketed(token: Token) -> bool:
    edge = token.left_edge
    return edge.text in words.OPENING_BRACKETS or (edge.i > 0 and edge.nbor(-1).text in words.OPENING_BRACKETS)


def _is_name(span: Span, head: Token, head_words: list[Word], is_person: bool) -> bool:
    text = head_words[-1].text
    if text.lower() in words.PRONOUNS and (len(span) == 1 or text.islower()):
        return text in ("US", "WHO") and head.pos_ == "PROPN"
    if text in ("He", "Her", "It", "Them") and head.i > span.start and head.nbor(-1).is_title:  # "Ms. He"
        return True
    if span[0].lower_ in words.QUANTIFIERS | {"a", "an"} and span[0].tag_ != "NNP":
        return False
    if text.islower():
        # Taggers call many an unknown noun proper.
        return head.pos_ == "PROPN" and name_at(head) is not None and span[0].lower_ not in words.DETERMINERS
    if head.pos_ == "PROPN" or (name_at(head) is not None and text.lower() not in words.EMPTY_HEADS):
        return True
    if not text[0].isupper() or text.lower() in words.EMPTY_HEADS:
        return False
    # A bare singular that is called "she" is a name, whatever the tagger made of "Hope".
    bare = all(token.is_title for token in span.doc[span.start : head.i]) and span[0].lower_ not in words.DETERMINERS
    is_part = len(text) < len(head.text) and len(head_words) == 1
    if is_part or (bare and is_person) or (not head.tag and (bare or head.i > span.start) and text[-1] != "s"):
        return True
    # So is a new product that opens its sentence, where a capital tells the tagger nothing.
    return bare and head.tag_ != "NNS" and text.isalpha() and not _is_in_lexicon(text)


def _is_in_lexicon(word: str) -> bool:
    return bool(LEXICON.rows(np.array([phrase_key([word])], dtype=np.uint64))[0])


def _is_nominal(span: Span, head: Token) -> bool:
    if head.pos_ in NOUNS or not head.pos or (head.tag_ == "VBZ" and span.start < head.i == span.end - 1):
        return True
    # "the accused", and nouns tagged as verbs
    return head.i > span.start and span[0].lower_ in words.DETERMINERS - {"that", "this"} and head.pos_ != "AUX"
