"""The part of a chat that is read, parsed into one Doc."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import HierCorefError
from ..texts.cleaning import clean
from ..texts.parsing import parse
from ..texts.resolving import Markup
from .messages import Message

MOST_MESSAGES = 24  # before the last one
# An answer names its subject early, so the opening of a message is what counts.
RECENT_MESSAGES, RECENT_CHARS, OLDER_CHARS = 2, 800, 160
_MARKUP_ROOM = 4  # times as many characters are cleaned, as code and links drop out

_SENTENCES = re.compile(r"(?s).*(?:\w{3}[.!?](?= )|\S(?=\n))")


class Conversation(NamedTuple):
    doc: Doc
    turns: list[Span]  # one for each message, labelled with its role
    last: Doc  # the last message by itself


def markup_of(text: str) -> Markup:
    """Chats mark code as Markdown does, and code is not prose."""
    return "markdown" if "`" in text else None


def recent_history(newest_first: Iterator[Message]) -> list[Message]:
    """The cleaned openings of the latest messages, oldest first."""
    history = []
    for age, (role, text) in enumerate(islice(newest_first, MOST_MESSAGES)):
        size = RECENT_CHARS if age < RECENT_MESSAGES else OLDER_CHARS
        if opening := _opening(_prose(text[: _MARKUP_ROOM * RECENT_CHARS]), size):
            history.append(Message(role, opening))
    return history[::-1]


def _prose(text: str) -> str:
    try:
        return clean(text, markup_of(text)).text
    except HierCorefError:  # nested too deeply, which is no fault of the question
        return clean(text).text


def _opening(text: str, size: int) -> str:
    if len(text) <= size:
        return text
    whole = _SENTENCES.match(text, 0, size + 1)
    return whole[0] if whole and whole.end() > size // 4 else text[:size].rpartition(" ")[0]


def parse_conversation(nlp: Language, messages: Sequence[Message]) -> Conversation:
    """The host reads each message alone, or a question without its mark would run on into the answer."""
    docs = parse(nlp, [message.text for message in messages], host_only=True)
    gap = Doc(nlp.vocab, ["\n\n"], [False], tags=["_SP"], pos=["SPACE"], heads=[0], deps=["dep"])
    pieces = [piece for doc in docs for piece in (gap, doc)][1:]
    doc = Doc.from_docs(pieces, ensure_whitespace=False, exclude=["tensor", "user_data"])  # type: ignore[call-arg]
    starts = accumulate((len(one) + 1 for one in docs), initial=0)
    turns = [
        Span(doc, start, start + len(one), role) for start, one, (role, _) in zip(starts, docs, messages, strict=False)
    ]
    return Conversation(doc, turns, docs[-1])
