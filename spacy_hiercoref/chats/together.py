"""The question read in one text with the end of the chat, so that the encoder links its words to the history's."""

from collections.abc import Mapping, Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from ..columns.arrays import Array, as_tuples
from ..model.analysis import candidate_entities
from ..texts.parsing import coref_name, parse
from .evidence import Ballot, Question
from .messages import USER
from .words import cut, stem

TURNS = 3  # that are read, besides the first question
QUESTION, ANSWER, OLD_ANSWER, LAST = 150, 400, 100, 400  # characters; a longer old answer is left out
FAINT = 0.03  # what a missing link counts as


class Links(NamedTuple):
    """For one word of the question. A word of the history goes by its stem."""

    antecedents: dict[str, float]  # the probability that the two corefer, for every noun that was read
    anaphoric: float  # and that it has any antecedent


def has_encoder(nlp: Language) -> bool:
    """The light weights' links add nothing to what the chooser knows."""
    component: Any = nlp.get_pipe(coref_name(nlp))
    return component.resolver.encoder is not None


def has_pointing(question: Question) -> bool:
    return len(question.gaps) > 1 and bool(question.history.readings)


def joint_text(question: Question) -> tuple[str, str]:
    """What is read of the history, and the question."""
    kept, age, readings = [], 1, question.history.readings
    first = max((number for number, one in enumerate(readings) if one.role == USER), default=0)
    for number, (role, text, *_) in enumerate(readings):
        if role == USER and (age <= TURNS or number == first):
            kept.append(cut(text, QUESTION))
        elif role != USER and (not number or (age <= TURNS and len(text) <= OLD_ANSWER)):
            kept.append(cut(text, ANSWER))
        age += role == USER
    return "".join(f"{text.strip()}\n\n" for text in reversed(kept)), question.parsed.cleaned.text


def read_together(nlp: Language, opening: str, question: str) -> dict[int, Links]:
    """By the offset of the question's word."""
    skipped = question.find(" ", len(question) - LAST) + 1 if len(question) > LAST else 0
    component: Any = nlp.get_pipe(coref_name(nlp))
    [doc] = parse(nlp, [opening + question[skipped:]], host_only=True)
    analysis = component.analyse([doc])
    table, graph = analysis.candidates, analysis.graph
    if not len(table):
        return {}
    heads = [doc[head] for head in table["head.index"].tolist()]
    words = {row: stem(head.text) for row, head in enumerate(heads) if head.idx < len(opening) and not head.is_stop}
    offsets = {row: head.idx - len(opening) + skipped for row, head in enumerate(heads) if head.idx >= len(opening)}
    anaphoric = table["anaphoric_probability"].tolist()
    found = {offset: Links(dict.fromkeys(words.values(), 0.0), anaphoric[row]) for row, offset in offsets.items()}
    entities, linked = candidate_entities(analysis.is_linked, analysis.entities), np.flatnonzero(analysis.is_linked)
    for left, right, probability in as_tuples(linked[graph.left], linked[graph.right], graph.probability):
        for row, word in words.items() if right in offsets else ():
            if entities[row] == entities[left]:
                antecedents = found[offsets[right]].antecedents
                antecedents[word] = max(antecedents[word], probability)
    return found


def link_evidence(question: Question, ballot: Ballot, links: Mapping[int, Links]) -> Array | None:
    """[nothing and each option, feature], unless the gap's word is no mention."""
    gap = ballot.gap
    found = links.get(question.doc[gap.mention.head if gap.mention else gap.word].idx) if gap.word >= 0 else None
    if found is None:
        return None
    antecedents, best = found.antecedents, max(found.antecedents.values(), default=0.0)
    rows: list[Sequence[float]] = [(1, best, found.anaphoric, 0, 0, 0, 0, 0)]
    for option in ballot.options:
        of_head = antecedents.get(option.phrase.head, 0.0)
        of_any = max(antecedents.get(term, 0.0) for term in option.phrase.terms)
        is_unread = antecedents.keys().isdisjoint(option.phrase.terms)
        rows.append((0, 0, 0, log(1 + of_head / FAINT), log(1 + of_any / FAINT), of_head, is_unread, option.is_group))
    return np.column_stack([np.log(ballot.probabilities + 1e-9), rows])
