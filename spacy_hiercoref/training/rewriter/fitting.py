"""Fits the first stage. Each network leaves out a fold of the dialogues, on which the judges are then fitted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from ...chats.candidates import Candidate
from ...chats.evidence import Ballot, Question, joining_features
from ...chats.gaps import PRONOUN, Gap
from ...chats.messages import Message
from ...chats.network import Chooser
from ...chats.parsing import Parsed, parse_messages
from ...chats.phrases import Reading, read
from ...chats.rewriter import option_features
from ...columns.arrays import Array
from ...lang.language import has_relation, language_for
from ...lang.questions import Slot
from ...texts.parsing import batches
from .labels import Key
from .network import Choices, Settings, Table, fit_network
from .sources import FOLDS, Row, chat_of, fold_of

PHRASES, SLOTS = Settings(), Settings(units=8, epochs=8, batch=64, dropout=0.2, contenders=100)
TEXT_WEIGHT = 0.3  # of a joining word in any message, beside one in a rewrite
LEAST_DIALOGUES = 12  # that must have a feature


class Source(NamedTuple):
    weight: float  # in fitting the networks
    calibration: float  # and in fitting the scores


# The templates are too easy to calibrate on, and CANARD's and GECOR's rewriters had habits of their own.
SOURCES = {
    "canard": Source(0.35, 0.2),
    "gecor": Source(0.15, 0.0),
    "templated": Source(0.3, 0.0),
    "written": Source(0.5, 0.4),
    "varied": Source(0.5, 0.4),
}
OTHER_SOURCE = Source(1.3, 1.0)


class Placing(NamedTuple):
    """The ways to write the right phrase in a gap."""

    slots: list[Slot]
    features: list[list[str]]
    credits: Array


class Example(NamedTuple):
    row: Row
    question: Question
    key: Key

    @property
    def source(self) -> Source:
        return SOURCES.get(self.row["corpus"], OTHER_SOURCE)

    @property
    def fold(self) -> int:
        return fold_of(self.row["dialogue"])

    def placing(self, gap: Gap, options: Sequence[Candidate], credits: Array) -> Placing | None:
        """Unless there is nothing to choose."""
        if gap.family == PRONOUN or credits[0]:
            return None
        best = options[int(credits.argmax()) - 1]
        slots = self.question.slots(gap, best)
        if len(slots) < 2 or not (right := self.key.slot_credits(best, slots)).any():
            return None
        return Placing(slots, [self.question.slot_features(gap, best, slot) for slot in slots], right)


def read_rows(nlp: Language, rows: Iterable[Row]) -> dict[Message, tuple[Parsed, Reading]]:
    messages = batches(dict.fromkeys(message for row in rows for message in chat_of(row)), lambda one: len(one.text))
    return {one.message: (one, read(one)) for batch in messages for one in parse_messages(nlp, batch)}


def examples_of(rows: Sequence[Row], texts: Mapping[Message, tuple[Parsed, Reading]]) -> Iterator[Example]:
    chats = [chat_of(row) for row in rows]
    for row, (last, *history) in zip(rows, chats, strict=True):
        question = Question(*texts[last], [texts[one][1] for one in history])
        yield Example(row, question, Key(question, row["rewrite"]))


def tables_of(examples: Sequence[Example], texts: Iterable[tuple[Parsed, Reading]]) -> tuple[Table, Table]:
    """The choices of a phrase, which are in the order of the gaps; and the choices of a slot."""
    phrases, slots = Choices(), Choices()
    for example in examples:
        dialogue, (_, question, key) = example.row["dialogue"], example
        for gap in question.gaps:
            options = question.options(gap)
            credits = key.credits(gap, options)
            phrases.add(gap.features, option_features(question, gap, options), credits, example.source.weight, dialogue)
            if placing := example.placing(gap, options, credits):
                slots.add((), placing.features, placing.credits, example.source.weight, dialogue)
    for number, (parsed, reading) in enumerate(texts):
        for features, right in _joinings(parsed, reading):
            slots.add((), features, right, TEXT_WEIGHT, f"text-{number}")
    return phrases.table(LEAST_DIALOGUES), slots.table(LEAST_DIALOGUES // 3)


def _joinings(parsed: Parsed, reading: Reading) -> Iterator[tuple[list[list[str]], Array]]:
    """Each phrase that follows a joining word, as if that word had been deleted."""
    joiners = language_for(parsed.doc.lang_).questions.joiners
    for phrase in (phrase for phrase in reading.phrases if phrase.kind == "noun"):
        head = parsed.doc[phrase.places[0][2]]
        if has_relation(head, "adposition_object") and head.head.lower_ in joiners and head.head.head != head.head:
            features = [[f"{one} in a text", *joining_features(one, head.head.head, phrase)] for one in joiners]
            yield features, np.equal(joiners, head.head.lower_).astype(float)


def fit_choosers(
    examples: Sequence[Example], texts: Iterable[tuple[Parsed, Reading]], seed: int = 0
) -> tuple[Chooser, Chooser, list[list[Ballot]]]:
    """Of phrases and of slots. Also each example's ballots from the network that did not see its dialogue."""
    phrases, slots = tables_of(examples, texts)
    folds = np.array([example.fold for example in examples for _ in example.question.gaps])
    networks = [fit_network(phrases, np.flatnonzero(folds != fold), PHRASES, seed + fold) for fold in range(FOLDS)]
    slot_network = fit_network(slots, np.arange(len(slots.weights)), SLOTS, seed)
    ballots = list(_held_out(examples, phrases, [_chooser(phrases, [network]) for network in networks]))
    return _chooser(phrases, networks), _chooser(slots, [slot_network]), ballots


def _chooser(table: Table, networks: Sequence[tuple[Any, Any]]) -> Chooser:
    inputs, outputs = zip(*networks, strict=True)
    return Chooser(table.columns, np.stack(inputs, axis=1), np.stack(outputs))


def _held_out(examples: Sequence[Example], table: Table, choosers: Sequence[Chooser]) -> Iterator[list[Ballot]]:
    choice = 0
    for example in examples:
        ballots = []
        for gap in example.question.gaps:
            if example.source.calibration:
                options = table.options[table.bounds[choice] : table.bounds[choice + 1]]
                probabilities = choosers[example.fold].probabilities(table.shared[choice : choice + 1], options)
                ballots.append(Ballot(gap, example.question.options(gap), probabilities))
            choice += 1
        yield ballots
