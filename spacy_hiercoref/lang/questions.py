"""What a language supplies so that a follow-up question can be completed with phrases of the earlier messages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from spacy.tokens import Doc, Span

# A phrase with its article, without it, with "or" between its members, or as the opening of a whole question.
Form = Literal["whole", "bare", "either", "frame"]
FRAME, STEP, ACTION, LIST = "frame", "step", "action", "list"  # kinds of extent that are no single noun phrase
SEVERAL = "several"  # the kind of pointer that only a plural can fill
PREFACE = "preface"  # the kind of slot that names a topic before the question, and so suits any
LAST, MIDDLE = -1, -2  # positions that are not counted from the front


class Extent(NamedTuple):
    """The tokens of a phrase that could be copied. `kind` says how it was cut."""

    start: int
    end: int
    head: int
    kind: str


class Slot(NamedTuple):
    """Where a phrase goes: `before`, the phrase and `after` replace the tokens or, if there are none, go at `start`."""

    start: int
    end: int
    kind: str
    before: str = ""
    after: str = ""
    form: Form = "whole"
    anchor: int = -1  # the word that the phrase completes


class Pointer(NamedTuple):
    """Words other than a personal pronoun that point into the history, such as "that plan" and "the second one"."""

    word: int  # the token that does the pointing
    kind: str
    slots: Sequence[Slot]  # the first covers all that may be replaced
    noun: int = -1
    position: int = 0  # from 1, or LAST or MIDDLE
    is_plural: bool = False


@dataclass(frozen=True)
class Questions:
    """With no pointers and no slots, a language's chats have only their pronouns resolved."""

    # The flag says that the message is the user's. The numbers are the heads of the component's mentions.
    extents: Callable[[Doc, Sequence[int], bool], Iterable[Extent]]
    marked: Callable[[Span, str], Extent | None]  # of this kind, for words that the layout sets apart
    spelled: Callable[[Doc, Extent, bool], tuple[str, str]]  # as in the middle of a question: whole, and bare
    either: Callable[[Sequence[str]], str]
    pointers: Callable[[Doc], Iterable[Pointer]]
    slots: Callable[[Doc], Iterable[Slot]]  # for what the question leaves out
    # The verb beside the replaced words, in the form for a singular or plural subject, if that is another.
    agreeing: Callable[[Span, bool], tuple[int, str] | None]
    asks: Callable[[Span], bool]  # whether a sentence is a question or a request
    joiners: Sequence[str]  # that put a phrase after a word
    indefinite_articles: frozenset[str]  # "they" may go on from such a noun to its whole kind
    before_action: frozenset[str]  # the joining words that a verb can follow
    making: frozenset[str]  # the lemmas of verbs whose object is no person: "write", "found"
    who: str  # the word that asks for a person
    cues: Mapping[str, str]  # for a lemma, what it says of the things near it, such as "warning"
