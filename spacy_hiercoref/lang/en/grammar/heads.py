"""The shape of a mention: its head, its conjuncts, and the tokens that name what it refers to."""

from itertools import pairwise

from spacy.tokens import Span, Token

from ...wording import Mention, entity_at, tokens_at
from . import words

NOUNS = ("NOUN", "PROPN")
_NAMED_TYPES = frozenset("PERSON PER ORG GPE LOC FAC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE".split())


def head_of(span: Span, mention: Mention | None) -> Token:
    if mention is not None and mention.head is not None and len(span) > 1:
        head = tokens_at(span.doc, mention.head, mention.head + 1)[0]
        if span.start <= head.i < span.end and not (head.tag_ == "POS" or head.is_punct or _is_owner(span, head)):
            return head
    return guess_head(span)


def _is_owner(span: Span, token: Token) -> bool:
    """The "country" of "our country's librarians"."""
    return token.i + 2 < span.end and token.nbor().tag_ == "POS" and not token.nbor(2).is_punct


def guess_head(span: Span) -> Token:
    """Unlike `Span.root`, this copes with a span that the parse cuts in two, and with no parse at all."""
    content = [token for token in span if not (token.is_punct or token.is_space or token.tag_ == "POS")]
    content = [token for token in content if not _is_owner(span, token)] or content
    if len(content) < 2:
        return content[0] if content else span[0]
    front = content
    for k, token in enumerate(content[1:], 1):
        before = span.doc[token.i - 1]
        closes = before.text in words.OPENING_BRACKETS or (before.text == "," and content[k - 1].pos_ != "ADJ")
        if closes or (token.lower_ in words.PREPOSITIONS | words.RELATIVE_WORDS and before.whitespace_):
            front = content[:k]
            break
    # The tagger took the last noun of "cough drops" for a verb.
    if not span[0].dep or (front[-1].tag_ == "VBZ" and all(t.pos_ in (*NOUNS, "DET", "ADJ") for t in front[:-1])):
        return front[-1]
    roots = [token for token in content if token.head.i == token.i or not span.start <= token.head.i < span.end]
    if len(roots) == 1 and roots[0].pos_ not in ("VERB", "AUX", "ADP"):
        return roots[0]
    nouns = [token for token in front if token.pos_ in NOUNS and token.dep_ not in ("compound", "poss", "nmod")]
    if nouns and content[0].pos_ not in ("VERB", "AUX", "PART", "SCONJ"):
        return nouns[0]
    return next((token for token in roots if token.pos_ in NOUNS), roots[0] if roots else front[-1])


def right_children(token: Token) -> list[Token]:
    """In a Doc with no parse, spaCy's `Token.rights` can crash the interpreter."""
    return list(token.rights) if token.dep else []


def name_at(token: Token) -> Span | None:
    """The entity around a token if it is a name, and not a date or an amount."""
    return entity_at(token) if token.ent_type_ in _NAMED_TYPES else None


def conjunctions(span: Span, head: Token) -> list[Token]:
    """The "and" of "Clara and Henrik", but not that of "Marks and Spencer" or "the sale of cats and dogs"."""
    members = {head.i}
    found = []
    depth = 0
    for before, token in pairwise(span.doc[head.i : span.end]):
        depth += (token.text in words.OPENING_BRACKETS) - (token.text in words.CLOSING_BRACKETS)
        if token.dep_ == "conj" and token.head.i in members:
            members.add(token.i)
        elif token.lower_ in ("and", "or", "nor", "&") and token.i + 1 < span.end:
            name = name_at(token)
            is_free = name is None or name.start > head.i or (name.label_ == "PERSON" and token.text != "&")
            if is_free and not depth and (token.head.i in members or before.i in members):
                found.append(token)
    if not head.dep:
        found += [token for token in span.doc[span.start + 1 : head.i] if token.lower_ in ("and", "or")]
    return found


def appositions(span: Span, head: Token) -> list[Token]:
    """Including the person in "the mayor of Lima, Paul Reyes", whom the parser may hang on the city."""
    return [
        token
        for token in span.doc[head.i + 1 : span.end]
        if token.dep_ == "appos"
        and (token.head.i == head.i or (token.ent_type_ == "PERSON" and token.head.ent_type_ in ("GPE", "ORG", "LOC")))
    ]


def entities_of(span: Span, head: Token) -> list[Span]:
    """The entities that name the mention's referent: at its head, or in apposition to it."""
    if conjunctions(span, head):
        return []
    anchors = [head, *(token for token in appositions(span, head) if head.pos_ != "PROPN" or _agree(head, token))]
    return list({entity.start: entity for token in anchors if (entity := entity_at(token)) is not None}.values())


def _agree(head: Token, apposition: Token) -> bool:
    """Parsers call "Texas" in "Paris, Texas" an apposition too."""
    return not head.ent_type or (head.ent_type == apposition.ent_type and head.ent_type_ not in ("GPE", "LOC"))
