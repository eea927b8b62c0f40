"""What a rewritten question teaches the encoder: which words of the history it takes, and where it puts them."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from ...chats.messages import Message
from ...chats.parsing import cleaned_text
from ...chats.window import ChatWindow, chat_window
from ...chats.words import WORD, stem, terms_of
from ...columns.arrays import Array
from ...encoder.chat_heads import SITES
from ...encoder.pieces import Vocabulary
from ...lang.language import DEFAULT_CODE
from ..rewriter.sources import HELD_OUT_FOLD, Row, chat_of, fold_of


class Chat(NamedTuple):
    window: ChatWindow
    wanted: Array  # [term]
    is_leaning: bool
    words: Array  # the first piece of each word of the question, counted from the question's
    sites: Array  # [word, site]


def make_chats(rows: Iterable[Row], vocabulary: Vocabulary) -> dict[str, list[Chat]]:
    """By corpus, without the dialogues that are held out."""
    found: dict[str, list[Chat]] = {}
    for row in rows:
        if fold_of(row["dialogue"]) != HELD_OUT_FOLD:
            found.setdefault(row["corpus"], []).append(make_chat(row, vocabulary))
    return found


def make_chat(row: Row, vocabulary: Vocabulary) -> Chat:
    last, *history = (Message(one.role, cleaned_text(one, DEFAULT_CODE).text) for one in chat_of(row))
    window = chat_window(vocabulary, last.text, history, DEFAULT_CODE)
    wanted = set(terms_of(row["rewrite"], DEFAULT_CODE)) - set(terms_of(last.text, DEFAULT_CODE))
    wanted &= {term for message in history for term in terms_of(message.text, DEFAULT_CODE)}
    words, new = list(WORD.finditer(last.text)), [stem(word) for word in WORD.findall(row["rewrite"])]
    sites = np.zeros((len(words), len(SITES)), dtype=bool)
    changes = SequenceMatcher(None, [stem(word[0]) for word in words], new, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in changes:
        if kind != "equal" and not wanted.isdisjoint(new[new_start:new_end]):
            sites[start:end, SITES.index("replaced")] = True
            sites[max(start - 1, 0) : end, SITES.index("followed")] |= start == end
    is_read = np.array([word.end() >= window.ends[0] for word in words], dtype=bool)
    pieces = np.searchsorted(window.ends, [word.start() for word in words], "right")
    return Chat(window, np.isin(window.terms, list(wanted)), bool(wanted), pieces[is_read], sites[is_read])
