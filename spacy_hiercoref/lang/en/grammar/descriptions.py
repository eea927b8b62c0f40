"""Where a name can stand for a description."""

from spacy.tokens import Doc, Token

from ...wording import Mention, Phrase, tokens_at
from .heads import head_of, right_children


def description_end(
    doc: Doc, text: str, mention: Mention, phrase: Phrase, following: Mention | None
) -> tuple[int, bool] | None:
    head = head_of(tokens_at(doc, mention.start, mention.end), mention)
    if head.dep_ in ("attr", "appos", "oprd") or (following and _introduces(head.head, following)):
        return None
    ending = doc[tokens_at(doc, phrase.start, phrase.end).end :][:1]
    if len(ending) == 1 and ending[0].tag_ == "POS":
        return ending.end_char, True
    rest = text[phrase.end : mention.end].strip()
    return None if rest and rest[0] not in ",(" else (phrase.end, False)  # a name can't take "that makes the parts"


def _introduces(verb: Token, name: Mention) -> bool:
    """As in "The stranger was Anton Brandt", which must not become "Anton Brandt was Anton Brandt"."""
    return any(child.dep_ in ("attr", "oprd") and name.start <= child.idx < name.end for child in right_children(verb))
