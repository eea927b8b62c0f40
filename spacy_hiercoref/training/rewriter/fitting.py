"""The whole fit. Each network leaves out a fold of the dialogues, on which the scores are then calibrated."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from spacy.language import Language

from ...chats.editing import Editor
from ...chats.evidence import Question
from ...chats.gaps import PRONOUN
from ...chats.history import recent
from ...chats.messages import Message, newest_first
from ...chats.network import Chooser, Logistic
from ...chats.parsing import Parsed, parse_messages
from ...chats.phrases import read
from ...chats.rewriter import Ballot, Rewriter, need_evidence, option_features
from ...texts.parsing import batches
from .labels import Key
from .network import Choices, Settings, Table, fit_network

Row = Mapping[str, Any]  # with "dialogue", "messages" and "rewrite"

FOLDS = 4
PHRASES, SLOTS = Settings(), Settings(units=8, epochs=8, batch=32, dropout=0.2, contenders=100)
LEAST_DIALOGUES = 12  # that must have a feature


class Source(NamedTuple):
    weight: float  # in fitting the networks
    calibration: float  # and in fitting the scores


# The templates are too easy to calibrate on, and CANARD's and GECOR's rewriters had habits of their own.
SOURCES = {
    "canard": Source(0.35, 0.2),
    "gecor": Source(0.15, 0.0),
    "templated": Source(0.3, 0.0),
    "written": Source(1.0, 0.6),
}
OTHER_SOURCE = Source(1.3, 1.0)


class Example(NamedTuple):
    dialogue: str
    question: Question
    key: Key

    @property
    def source(self) -> Source:
        return SOURCES.get(self.dialogue.partition("-")[0], OTHER_SOURCE)

    @property
    def fold(self) -> int:
        return fold_of(self.dialogue)


def fold_of(dialogue: str) -> int:
    return crc32(dialogue.encode()) % FOLDS


def chat_of(row: Row) -> list[Message]:
    """The last message, and then those that are read before it."""
    messages = newest_first(row["messages"])
    return [next(messages), *recent(messages)]


def parse_rows(nlp: Language, rows: Iterable[Row]) -> dict[Message, Parsed]:
    messages = dict.fromkeys(message for row in rows for message in chat_of(row))
    return {
        one.message: one for batch in batches(messages, lambda one: len(one.text)) for one in parse_messages(nlp, batch)
    }


def examples_of(rows: Sequence[Row], parsed: Mapping[Message, Parsed]) -> Iterator[Example]:
    chats = [chat_of(row) for row in rows]
    readings = {message: read(parsed[message]) for message in {message for chat in chats for message in chat}}
    for row, (last, *history) in zip(rows, chats, strict=True):
        question = Question(parsed[last], readings[last], [readings[one] for one in history])
        yield Example(row["dialogue"], question, Key(question, row["rewrite"]))


def tables_of(examples: Sequence[Example]) -> tuple[Table, Table, list[str]]:
    """The choices of a phrase, which are in the order of the gaps; and the choices of a slot, with their dialogues."""
    phrases, slots = Choices(), Choices()
    for example in examples:
        dialogue, question, key = example
        for gap in question.gaps:
            options = question.options(gap)
            credits = key.credits(gap, options)
            phrases.add(gap.features, option_features(question, gap, options), credits, example.source.weight, dialogue)
            if gap.family == PRONOUN or credits[0]:
                continue
            best = options[int(credits.argmax()) - 1]
            ways = question.slots(gap, best)
            if len(ways) > 1 and (right := key.slot_credits(best, ways)).any():
                features = [question.slot_features(gap, best, slot) for slot in ways]
                slots.add((), features, right, example.source.weight, dialogue)
    return phrases.table(LEAST_DIALOGUES), slots.table(LEAST_DIALOGUES // 3), slots.dialogues


def fit_rewriter(examples: Sequence[Example], seed: int = 0) -> tuple[Rewriter, list[list[Ballot]]]:
    """Also each example's ballots from the network that did not see its dialogue."""
    phrases, slots, _ = tables_of(examples)
    folds = np.array([example.fold for example in examples for _ in example.question.gaps])
    networks = [fit_network(phrases, np.flatnonzero(folds != fold), PHRASES, seed + fold) for fold in range(FOLDS)]
    slot_network = fit_network(slots, np.arange(len(slots.weights)), SLOTS, seed)
    rewriter = Rewriter(_chooser(phrases, networks), _chooser(slots, [slot_network]), Logistic({}), Logistic({}))
    ballots = list(_held_out(examples, phrases, [_chooser(phrases, [network]) for network in networks]))
    return calibrated(rewriter, examples, ballots), ballots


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


def calibrated(rewriter: Rewriter, examples: Sequence[Example], ballots: Sequence[Sequence[Ballot]]) -> Rewriter:
    held_out = [
        (one, found, rewriter.proposals(one.question, found))
        for one, found in zip(examples, ballots, strict=True)
        if found
    ]
    judged = [
        (proposal.evidence, is_right, example.source.calibration)
        for example, _, proposals in held_out
        for proposal in proposals
        if (is_right := example.key.is_right(*proposal[:3])) is not None
    ]
    trust, needs = _logistic(judged, 1.0), []
    for number, (example, found, proposals) in enumerate(held_out):
        scored = [proposal._replace(score=trust(proposal.evidence)) for proposal in proposals]
        # Users choose other thresholds, so some questions are also seen with no edit, or with every one.
        for least in [None, *{0: [1.0], 1: [0.1]}.get(number % 5, [])]:
            made = [one.proposal for one in Editor(example.question, {"min_probability": least}).make(scored)]
            wanted = example.key.wanted
            is_lacking = bool(wanted) and all(wanted.isdisjoint(one.candidate.phrase.terms) for one in made)
            needs.append(
                (need_evidence(found, scored, [one.gap for one in made]), is_lacking, example.source.calibration)
            )
    return replace(rewriter, trust=trust, need=_logistic(needs, 0.5))


def _logistic(rows: Sequence[tuple[dict[str, float], bool, float]], freedom: float) -> Logistic:
    values, labels, weights = zip(*rows, strict=True)
    columns = DictVectorizer()
    matrix = columns.fit_transform(values)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    model = LogisticRegression(C=freedom, fit_intercept=False, max_iter=1000).fit(matrix, labels, weights)
    found = zip(columns.feature_names_, model.coef_[0].round(3).tolist(), strict=True)
    return Logistic({name: weight for name, weight in found if weight})
