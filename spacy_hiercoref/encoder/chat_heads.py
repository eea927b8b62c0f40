"""The layers that read a question with the end of its chat. Like the other heads, they serve NumPy and torch alike."""

from typing import NamedTuple

from ..columns.arrays import Array
from .base_model import WIDTH
from .heads import Heads, Matrix

PLACES = 8  # in a chat, that are told apart: the question, the latest answer, and so on
HIDDEN_WIDTH, MATCH_WIDTH = 128, 64
SITES = ("replaced", "followed")  # what a rewrite may do to a word of the question
PRIOR = -7.0  # few words are wanted, and a sum over the question's pieces adds about 3

CHAT_SHAPES = {
    "chat.hidden": (WIDTH, HIDDEN_WIDTH),
    "chat.features": (2 * PLACES, HIDDEN_WIDTH),
    **{f"chat.{part}": (WIDTH, MATCH_WIDTH) for part in ("key", "query")},
    **{f"chat.{part}": (HIDDEN_WIDTH,) for part in ("word", "anchor", "leaning")},
    "chat.sites": (HIDDEN_WIDTH, len(SITES)),
}


class ChatScores(NamedTuple):
    """All are log-odds."""

    matches: Matrix  # [word of the history, piece of the question]: that the piece calls for the word
    sites: Matrix  # [piece of the question, site]
    leaning: Matrix  # that the question needs any word


def reads_chats(heads: Heads) -> bool:
    return CHAT_SHAPES.keys() <= heads.weights.keys()


def score_chat(heads: Heads, states: Matrix, codes: Array, words: Array, question: int) -> ChatScores:
    """`words` are the first pieces of the history's words, and the question runs from piece `question` to the end."""
    weights, states, rows = heads.weights, heads.drop_out(states), heads.convert(words)
    hidden = (states @ weights["chat.hidden"] + weights["chat.features"][heads.convert(codes)]).clip(min=0)
    products = (states[rows] @ weights["chat.key"]) @ (states[question:] @ weights["chat.query"]).T / MATCH_WIDTH**0.5
    matches = products + (hidden[rows] @ weights["chat.word"])[:, None] + hidden[question:] @ weights["chat.anchor"]
    sites = hidden[question:] @ weights["chat.sites"]
    return ChatScores(matches + PRIOR, sites + PRIOR / 2, hidden[question:].mean(0) @ weights["chat.leaning"])
