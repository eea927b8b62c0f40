"""Where the words that can stand in for a pronoun start and end inside a mention."""

from spacy.tokens import Doc, Span, Token

from ...wording import MAX_WORDS
from . import words
from .capitals import opens_sentence
from .heads import name_at

_COMFORTABLE = 7  # tokens; beyond this, modifiers go
_CLAUSES = ("relcl", "acl", "appos", "advcl", "parataxis", "ccomp")
_BREAKS = words.OPENING_BRACKETS | {",", ";", ":", "—", "–", "--", "...", "…", "!", "?", "."}


def strip_marks(span: Span) -> Span:
    doc, start, end = span.doc, span.start, span.end
    while start < end and (doc[start].is_space or _is_mark(doc[start]) or doc[start].pos_ == "CCONJ"):
        start += 1
    while start < end and (doc[end - 1].is_space or _is_mark(doc[end - 1])):
        end -= 1
    return doc[start:end] if start < end else doc[:0]


def _is_mark(token: Token) -> bool:
    return (token.is_punct and token.text not in ("%", "#", "@")) or token.text in words.QUOTES


def name_start(span: Span, head: Token, is_person: bool) -> int:
    """After any description in front of the name: "the veteran actor Ida Lupino"."""
    doc, start = span.doc, head.i
    name = name_at(head)
    if name is not None:
        start = max(name.start, span.start)
    while start > span.start:
        before = doc[start - 1]
        joined = not before.whitespace_ and (before.text == "-" or doc[start].text == "-")
        is_particle = before.lower_ in words.NAME_PARTICLES - {"of", "the"}
        is_capital = before.text[0].isupper() and before.pos_ in ("PROPN", "") and before.lower_ != "the"
        is_capital |= before.text in ("His", "Her", "Their") and doc[start].lower_ in words.STYLES
        if not (joined or is_particle or is_capital or (before.is_space and before.text.count("\n") < 2)):
            break
        start -= 1
    while doc[start].is_space:
        start += 1
    if start < head.i and doc[start].lower_ in words.EPITHETS and opens_sentence(doc[start]):
        return start + 1
    if start > span.start and doc[start - 1].lower_ == "the":  # "the Claytons"
        return start - 1
    if start > span.start and doc[start - 1].text in words.EPITHETS and is_person:
        return start
    if name is not None and name.label_ == "PERSON" and (is_person or start > span.start):
        # One word in front may be "Mrs." or "Queen", which tell people apart. More is a job title.
        return start if name.start - start <= 1 or len(name) == 1 else name.start
    if is_person and start > span.start and doc[start - 1].pos_ == "NOUN":
        return start
    return description_start(span, head, keep_from=start)


def description_start(span: Span, head: Token, keep_from: int | None = None) -> int:
    """After words that belong to the sentence rather than the phrase: "even the cook", "all the cooks"."""
    start = span.start
    limit = head.i if keep_from is None else keep_from
    for token in span.doc[span.start : limit]:
        if token.lower_ in ("the", "a", "an") or token.tag_ == "PRP$":
            if all(word.pos_ in ("ADV", "ADP", "DET", "INTJ", "PUNCT") for word in span.doc[start : token.i]):
                return token.i
            break
    return start


def phrase_ends(span: Span, head: Token, is_name: bool) -> tuple[int, int]:
    """Where the phrase ends without its prepositional phrases, and with those that it keeps."""
    doc = span.doc
    name = name_at(head) if is_name else None
    whole = min(name.end, span.end) if name is not None else head.i + 1
    end = head.i + 1
    while end < span.end and not _starts_aside(doc[end], head, in_name=end < whole):
        end += 1
    prepositions = [
        token
        for token in doc[min(whole, end) : end]
        if (token.pos_ == "ADP" or token.lower_ in words.PREPOSITIONS)
        and doc[token.i - 1].whitespace_
        and token.text not in words.SURNAME_PARTICLES
    ]
    end = _tidy_end(doc, head, end)
    broken = False
    for token in reversed(prepositions):
        tail = doc[token.i + 1 : end]
        in_name = is_name and token.lower_ in ("of", "for", "on") and not any(word.pos_ == "NOUN" for word in tail)
        # "the kind" or "the number" says nothing without its "of".
        room = MAX_WORDS if in_name or (token is prepositions[0] and token.lower_ == "of") else _COMFORTABLE
        has_pronoun = any(word.lower_ in words.PRONOUNS - words.POSSESSIVE_DETERMINERS for word in tail)
        if token.i < end and (end - span.start > room or has_pronoun or (is_name and not in_name)):
            end = _tidy_end(doc, head, token.i)
            broken = token.lower_ == "of"  # "at the end | of the street"
        elif token.i < end and broken and token.lower_ != "of" and not is_name:
            end, broken = _tidy_end(doc, head, token.i), False
    loose = [token.i for token in prepositions if token.i < end and not is_name and token.lower_ != "of"]
    return (_tidy_end(doc, head, loose[0]) if loose else end), end


def _starts_aside(token: Token, head: Token, *, in_name: bool) -> bool:
    if token.text in words.OPENING_BRACKETS or token.text.count("\n") > 1:
        return True
    if in_name:
        return token.text == "," and token.ent_type_ != "ORG" and token.ent_type_ != "WORK_OF_ART"
    if token.text in _BREAKS or token.lower_ in words.RELATIVE_WORDS or token.pos_ in ("AUX", "SCONJ"):
        return True
    before = token.nbor(-1)
    if token.text == "-":
        return bool(before.whitespace_)
    if before.text == "-" or before.text in words.SURNAME_PARTICLES:
        return False
    if token.text in words.SURNAME_PARTICLES and before.is_title and token.doc[token.i + 1 :][:1].text.istitle():
        return False  # "Anne | de Bourgh", whatever the parse
    if token.pos_ == "VERB" and token.dep_ != "amod":
        return True
    if before.i == head.i and head.pos_ == "PROPN" and (token.pos_ == "PROPN" or token.like_num):
        return False  # "Henry VIII", "Apollo 11"
    if before.i == head.i and token.pos_ == "ADJ" and token.i + 1 < len(token.doc):
        return token.nbor().pos_ in ("ADP", "PART")  # "a lady | mindful of her manners"
    # The first word of a clause: "the book | she wrote".
    above = token
    while above.left_edge.i == token.i and above.head.i != above.i:
        if above.dep_ in _CLAUSES:
            return True
        above = above.head
    return False


def _tidy_end(doc: Doc, head: Token, end: int) -> int:
    """Back over what a cut left dangling: "the house in | which"."""
    while end - 1 > head.i:
        last = doc[end - 1]
        dangles = last.pos_ in ("ADP", "DET", "CCONJ", "ADV", "PRON") or last.lower_ in words.PREPOSITIONS
        dangles = dangles or (last.i - 1 > head.i and (last.pos_ == "ADJ" or last.lower_ in words.EMPTY_HEADS))
        if not (last.is_space or _is_mark(last) or (dangles and (last.is_lower or last.lower_ in words.PRONOUNS))):
            break
        end -= 1
    return end
