"""Which earlier messages are read, and the memory that spares reading them again on the next turn."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from itertools import islice
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language

from ..texts.parsing import coref_name
from .messages import USER, Message
from .parsing import Parsed, parse_messages
from .phrases import Reading, read
from .words import cut

MOST_MESSAGES = 24  # before the last one
LONGEST_ANSWER, LONGEST_QUESTION = 8000, 1000  # characters that are read of one earlier message
ANSWER_BUDGET, QUESTION_BUDGET = 8000, 4000  # and of them all
REMEMBERED = 200_000  # characters, for each pipeline


def recent(newest_first: Iterator[Message]) -> list[Message]:
    """Newest first. A message is cut the same way however old it is, so that its reading can be used again."""
    left, kept = {True: QUESTION_BUDGET, False: ANSWER_BUDGET}, []
    for role, text in islice(newest_first, MOST_MESSAGES):
        is_users = role == USER
        text = cut(text, LONGEST_QUESTION if is_users else LONGEST_ANSWER)
        left[is_users] -= len(text)
        if left[is_users] >= 0 and text.strip():
            kept.append(Message(role, text))
    return kept


class _Memory:
    """The readings that were used last. They hold only for the components and the weights that made them."""

    def __init__(self, makers: Sequence[object]) -> None:
        self.makers = makers
        self._readings: OrderedDict[Message, Reading] = OrderedDict()
        self._size = 0

    def recall(self, message: Message) -> Reading | None:
        if message in self._readings:
            self._readings.move_to_end(message)
        return self._readings.get(message)

    def keep(self, message: Message, reading: Reading) -> None:
        self._size += 0 if message in self._readings else len(message.text)
        self._readings[message] = reading
        while self._size > REMEMBERED:
            self._size -= len(self._readings.popitem(last=False)[0].text)


_MEMORIES: WeakKeyDictionary[Language, _Memory] = WeakKeyDictionary()
_LOCK = Lock()


def read_chat(nlp: Language, last: Message, history: Sequence[Message]) -> tuple[Parsed, Reading, list[Reading]]:
    """The last message parsed and read, and the readings of the others."""
    component: Any = nlp.get_pipe(coref_name(nlp))
    makers = [id(maker) for maker in (component.resolver, component.names, *dict(nlp.pipeline).values())]
    with _LOCK:
        if nlp not in _MEMORIES or _MEMORIES[nlp].makers != makers:
            _MEMORIES[nlp] = _Memory(makers)
        memory = _MEMORIES[nlp]
        known = {message: reading for message in history if (reading := memory.recall(message)) is not None}
    parsed = parse_messages(nlp, list(dict.fromkeys([last, *(one for one in history if one not in known)])))
    fresh = {one.message: read(one) for one in parsed}
    with _LOCK:
        for message, reading in fresh.items():
            memory.keep(message, reading)
    known |= fresh
    return parsed[0], known[last], [known[message] for message in history]
