"""Where a question can take in a phrase that it leaves out, and with which joining word."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, Span, Token

from ...questions import PREFACE, Slot
from .cues import CUES
from .misreading import misread_verb

JOINERS = ("of", "for", "in", "on", "about", "with", "to", "at", "from", "between")
_LEAD_IN = re.compile(r"(?i)(?:(?:ok|okay|and|but|so|now),? )*(?:what about|how about|and|same) ")
_ASKING = re.compile(
    r"(?i)\?|^any\b|\b(?:please|tell me|show me|i need|i want|like to|wonder|mean|meant|rather know|what|how|which)\b"
)
_PLURAL_VERBS = {"is": "are", "was": "were", "does": "do", "has": "have"}
_SINGULAR_VERBS = {plural: singular for singular, plural in _PLURAL_VERBS.items()}
_COURTESIES = frozenset("! no one bye goodbye goodnight hello hi greetings morning evening cheers regards thx".split())
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
_FRAGMENT, _KEYWORDS = 8, 5  # tokens


def slots(doc: Doc) -> Iterator[Slot]:
    telling = [sentence for sentence in doc.sents if any(map(_tells, sentence))]
    for sentence in (list(filter(asks, telling)) or telling)[:1]:
        start = next(token.i for token in sentence if not token.is_space)
        if not any(_in_fragment(sentence)):  # the preface might name just what the fragment takes the place of
            yield Slot(start, start, PREFACE, "Regarding ", ": ", anchor=sentence.root.i)
    for sentence in doc.sents:
        end = sentence.end
        while end > sentence.start and (doc[end - 1].is_space or doc[end - 1].text.strip(".?!") == ""):
            end -= 1
        if end == sentence.start:
            continue
        if all(token.pos_ not in _CONTENT for token in sentence) or not asks(sentence):  # nothing completes "Why?"
            continue
        fragment = list(_in_fragment(doc[sentence.start : end]))
        yield from fragment
        if fragment and doc[fragment[0].anchor].pos_ == "ADP":  # nothing follows "And in Spain"
            continue
        verb = misread_verb(sentence)
        nouns = [token for token in sentence if token.pos_ == "NOUN" and token != verb and _ends_phrase(token, verb)]
        for noun in nouns:
            yield from _at_noun(noun)
        if all(noun.i + 1 != end for noun in nouns):
            yield from _after(doc[end - 1], "end")
        if doc[end - 1].pos_ in ("VERB", "ADP") or doc[end - 1] == verb:
            yield Slot(end, end, "object", " ", anchor=end - 1)
        for token in sentence:
            if token.lower_ == "which" and token.i + 1 < end:
                yield from _after_which(token, end)


def _tells(token: Token) -> bool:
    return token.pos_ in _CONTENT and CUES.get(token.lemma_.lower()) not in ("thanks", "praise")


def asks(sentence: Span) -> bool:
    """Whether it is a question or a request, with or without its mark, and not thanks, a greeting or a remark."""
    words = [token for token in sentence if token.is_alpha and CUES.get(token.lemma_.lower()) != "thanks"]
    if not words:
        return False
    opens = words[0].tag_[:1] == "W" or words[0].tag_ in ("VB", "MD") or words[0].pos_ == "AUX"
    opens &= len(words) > 1 and words[-1].lower_ != "do"  # "Stop" and "Will do" ask for nothing
    is_keywords = len(words) <= _KEYWORDS and words[-1].pos_ in ("NOUN", "PROPN") and all(map(_is_keyword, sentence))
    return (
        opens or is_keywords or _ASKING.search(sentence.text) is not None or _LEAD_IN.match(sentence.text) is not None
    )


def _is_keyword(token: Token) -> bool:
    """Part of a search such as "late fees", and not of "Great answer" or "Hello Sam"."""
    return (
        token.pos_ not in ("AUX", "PRON", "INTJ")
        and token.tag_ not in ("VBZ", "VBP", "VBD")
        and token.lower_ not in _COURTESIES
        and CUES.get(token.lemma_.lower()) not in ("thanks", "praise")
    )


def _ends_phrase(noun: Token, verb: Token | None) -> bool:
    after = noun.nbor() if noun.i + 1 < len(noun.doc) else None
    return (
        after is None or after == verb or not (after.pos_ in ("NOUN", "PROPN", "NUM") or after.tag_ in ("HYPH", "POS"))
    )


def _after(word: Token, kind: str) -> Iterator[Slot]:
    following = word.nbor().lower_ if word.i + 1 < len(word.doc) else ""
    if following == "of" or (word.pos_ == "ADP" and word.lower_ != "like"):
        return
    for joiner in JOINERS:
        if joiner != following and (joiner not in ("of", "between") or kind == "complement"):
            yield Slot(word.i + 1, word.i + 1, kind, f" {joiner} ", anchor=word.i)


def _at_noun(noun: Token) -> Iterator[Slot]:
    doc, first, end = noun.doc, noun.i, noun.i + 1
    while first and doc[first - 1].pos_ in ("NOUN", "PROPN"):
        first -= 1
    yield from _after(noun, "complement")
    if first == noun.i and not (first and doc[first - 1].tag_ == "HYPH"):
        yield Slot(first, first, "modifier", after=" ", form="bare", anchor=noun.i)
    start = first - (first > 0 and doc[first - 1].pos_ == "ADJ") - 1
    if start >= 0 and doc[start].lower_ in ("the", "my", "your") and not any(one.lower_ == "of" for one in noun.rights):
        yield Slot(start, end, "replace", anchor=noun.i)
    yield Slot(first, end, "noun", form="bare", anchor=noun.i)


def _in_fragment(sentence: Span) -> Iterator[Slot]:
    """As in "What about in Spain?", "And Spain?" or "In Spain?"."""
    lead_in = _LEAD_IN.match(sentence.text)
    skipped = lead_in.end() if lead_in else 0
    rest = [token for token in sentence if token.idx >= sentence.start_char + skipped]
    if not 0 < len(rest) <= _FRAGMENT or any(token.pos_ == "AUX" or token.tag_[:1] == "W" for token in rest):
        return
    first, has_joiner = rest[0].i, rest[0].pos_ in ("ADP", "SCONJ")
    if lead_in or has_joiner:
        yield Slot(sentence.start, first, "frame", after=" " * (not lead_in), form="frame", anchor=first)
    if has_joiner:
        yield Slot(first, first, "topic", after=" ", anchor=first)
    elif lead_in:
        yield from (Slot(first, first, "topic", after=f" {joiner} ", anchor=first) for joiner in JOINERS[:4])


def _after_which(which: Token, end: int) -> Iterator[Slot]:
    after = which.i + 1
    has_one = which.nbor().lower_ in ("one", "ones")
    yield Slot(end, end, "choice", ", ", form="either", anchor=which.i)
    if has_one or which.nbor().pos_ in ("AUX", "VERB"):
        yield Slot(after, after + has_one, "one", " " * (not has_one), form="bare", anchor=which.i)
        yield Slot(after + has_one, after + has_one, "members", " of ", anchor=which.i)


def agreeing(replaced: Span, is_plural: bool) -> tuple[int, str] | None:
    """Only an auxiliary right before its subject, as in "Do they" and "Is the second one"."""
    forms = _PLURAL_VERBS if is_plural else _SINGULAR_VERBS
    if replaced.start == 0 or (replaced.root.dep_ not in ("nsubj", "nsubjpass") and replaced.text != "they"):
        return None
    verb = replaced.doc[replaced.start - 1]
    form = forms.get(verb.lower_)
    return None if form is None else (verb.i, form.title() if verb.is_title else form)
