"""What the encoder marks when it reads the question together with the end of the chat."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import logsumexp
from spacy.language import Language

from ..columns.arrays import Array
from ..encoder.chat_heads import reads_chats, score_chat
from ..encoder.runtime import one_numpy_thread
from ..texts.parsing import coref_name
from .evidence import Question
from .messages import Message
from .window import chat_window


class Marks(NamedTuple):
    """All are log-odds."""

    terms: dict[str, float]  # that a rewrite adds each word of the history that was read
    leaning: float  # and that it adds any
    sites: Array  # [token of the question, site]


def read_marks(nlp: Language, question: Question) -> Marks | None:
    """Unless the weights have no encoder that learned to read chats."""
    component: Any = nlp.get_pipe(coref_name(nlp))
    encoder, readings = component.resolver.encoder, question.history.readings
    if encoder is None or not reads_chats(encoder.heads) or not readings:
        return None
    history = [Message(reading.role, reading.text) for reading in readings]
    window = chat_window(encoder.vocabulary, question.parsed.cleaned.text, history, question.code)
    with one_numpy_thread():
        states = encoder.runtime.states(window.pieces)
        matches, sites, leaning = score_chat(encoder.heads, states, window.codes, window.words, window.question)
    terms = np.full(len(window.terms), -np.inf)
    np.logaddexp.at(terms, window.term_numbers, logsumexp(matches, axis=1))
    pieces = np.searchsorted(window.ends, [token.idx for token in question.doc], "right")
    return Marks(dict(zip(window.terms, terms.tolist(), strict=True)), float(leaning), sites[pieces])
