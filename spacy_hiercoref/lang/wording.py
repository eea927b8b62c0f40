"""A mention's words, ready to be written elsewhere, and the ways to them in a Doc of any language."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

MAX_WORDS = 12  # a longer phrase reads worse than the pronoun


class Support(NamedTuple):
    """What the component knew of a pronoun, beyond its one strongest link."""

    percent: int  # the chance that its antecedents lead back to a name or description of its own cluster
    has_encoder: int  # 1 if the weights had one


class Mention(NamedTuple):
    """In characters, which retokenizing leaves alone. Other tools' spans have no head."""

    start: int
    end: int
    head: int | None
    score: float
    support: Support | None = None


class Word(NamedTuple):
    text: str
    start: int  # the character it came from, or -1 if it was added
    space: bool  # before it


class Phrase(NamedTuple):
    """Spelled as in the middle of a sentence, and made definite: "A dog that barked" gives "the dog"."""

    words: tuple[Word, ...]
    short: int  # how many of the words come before a modifier that can't take a possessive ending
    start: int  # characters
    end: int
    head: str
    is_name: bool
    is_plural: bool
    ends_in_plural: bool  # "the United States" is singular, and still takes a bare apostrophe
    is_definite: bool = False  # as written
    is_coordination: bool = False
    is_vague: bool = False  # "some people": it stands for a known set only after its own sentence
    is_shouted: bool = False  # taken from text in capitals, so its spelling is a guess
    is_person: bool = False  # known only for a name

    def shifted(self, by: int) -> "Phrase":
        """The same words, at another place in the text."""
        moved = tuple(Word(text, start if start < 0 else start + by, space) for text, start, space in self.words)
        return Phrase(moved, self.short, self.start + by, self.end + by, *self[4:])


class Wording(NamedTuple):
    """A phrase as it is written at one place, with the pronouns inside it resolved too."""

    text: str
    phrase: Phrase


def join(spelled: Iterable[Word]) -> str:
    return "".join(" " + word.text if word.space else word.text for word in spelled).lstrip()


def tokens_at(doc: Doc, start_char: int, end_char: int) -> Span:
    """The tokens that cover these characters: more than the characters, if tokens were merged."""
    span = doc.char_span(start_char, end_char, alignment_mode="expand")
    assert span is not None  # stored offsets came from this text's tokens
    return span


def entity_at(token: Token) -> Span | None:
    """The entity around a token, without the walk over the whole Doc that `doc.ents` makes."""
    if token.ent_iob_ not in ("B", "I"):
        return None
    doc, start, end = token.doc, token.i, token.i + 1
    while start and doc[start].ent_iob_ == "I":
        start -= 1
    while end < len(doc) and doc[end].ent_iob_ == "I":
        end += 1
    return Span(doc, start, end, doc[start].ent_type, kb_id=doc[start].ent_kb_id, span_id=doc[start].ent_id)
