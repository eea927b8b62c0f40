"""Names that a cluster has without a mention of its own: from "X is a Y", an apposition or a definition."""

import re
from collections.abc import Sequence

from spacy.tokens import Doc, Token

from ...grammar import Phrases
from ...wording import Mention, Phrase, tokens_at
from . import words
from .heads import head_of
from .phrases import phrase_of

_BE = frozenset("is are was were 's ’s been".split())
_CALLED = frozenset("called named dubbed titled entitled".split())
_INTRODUCING = 3  # descriptions; a text gives a name at the start
_LEAD_IN = r"""\((?:[a-z]+[ ,:]+){0,5}"""  # "(hereinafter referred to as the"
# After a name and perhaps its apposition: (the "Lender"), or (WHO).
_DEFINITION = re.compile(rf"""\.?(?:,[^().\n]{{0,80}})? ?{_LEAD_IN}(?:["“‘']([^()\n]+?)["”’']|([A-Z][A-Za-z.&]+))\)""")
_OPENS_DEFINITION = re.compile(rf"""(?<=\S) ?{_LEAD_IN}["“‘']\Z""")
_LEAD_IN_CHARS = 60


def defined_term(text: str, name: Phrase) -> set[str] | None:
    match = _DEFINITION.match(text, name.end)
    if match and (match[1] or len(match[2]) < name.end - name.start):
        return set((match[1] or match[2]).lower().split()) - words.DETERMINERS
    return None


def introduced_name(
    doc: Doc, text: str, mentions: Sequence[Mention], phrases: Phrases, is_person: bool
) -> tuple[int, Phrase] | None:
    """A mention that the text equates with a name outside the cluster, and that name."""
    has_name = any(phrase.is_name for phrase in phrases.values())
    for k in list(phrases)[: 1 if has_name else _INTRODUCING]:
        mention = mentions[k]
        span = tokens_at(doc, mention.start, mention.end)
        if not span[0].dep:  # with no parse, a token's children and edges are not to be read
            return None
        bracket = _OPENS_DEFINITION.search(text, max(mention.start - _LEAD_IN_CHARS, 0), mention.start)
        if bracket:
            token: Token | None = _defined_at(tokens_at(doc, bracket.start() - 1, bracket.start())[0])
        elif has_name or phrases[k].is_coordination:
            token = None
        else:
            token = _equated_with(head_of(span, mention), is_person)
        if token is not None:
            end = token.right_edge
            whole = Mention(token.left_edge.idx, end.idx + len(end), token.idx, 1.0)
            name = phrase_of(doc, whole, is_person)
            is_outside = name is not None and not mention.start <= name.start < phrases[k].end
            if name is not None and name.is_name and is_outside and not (has_name and _holds(phrases, name)):
                return k, name
    return None


def _holds(phrases: Phrases, name: Phrase) -> bool:
    return any(phrase.is_name and phrase.head == name.head for phrase in phrases.values())


def _defined_at(last: Token) -> Token | None:
    """The word that a definition's bracket follows, if it ends a name that is no part of a longer phrase."""
    if last.dep_ == "appos" and last.pos_ != "PROPN":
        return last.head
    is_inside = last.dep_ == "pobj" and last.head.head.pos_ in ("NOUN", "PROPN")  # `a flat in Leeds (the "Flat")`
    return None if is_inside else last


def _equated_with(head: Token, is_person: bool) -> Token | None:
    """The head of what the sentence says that this description is, or is called."""
    above = head.head
    if head.dep_ == "appos":
        return above
    if head.dep_ == "attr" and _states_identity(above):
        return next((child for child in above.lefts if child.dep_ == "nsubj"), None)
    found = [child for child in head.rights if child.dep_ == "appos" and not child.conjuncts]
    for verb in (child for child in head.rights if child.lower_ in _CALLED):
        found += [child for child in verb.rights if child.dep_ in ("oprd", "dobj")]
    if head.dep_ == "nsubj" and (_states_identity(above) or above.lower_ in _CALLED):
        found += [child for child in above.rights if child.dep_ in ("attr", "oprd") and child.pos_ == "PROPN"]
    # "The trouble is Ivo" gives no name to "it".
    return next((token for token in found if is_person or token.ent_type_ != "PERSON" or token.dep_ == "oprd"), None)


def _states_identity(verb: Token) -> bool:
    is_doubted = any(child.dep_ == "neg" or child.tag_ == "MD" or child.text == "?" for child in verb.children)
    return verb.lower_ in _BE and not is_doubted
