"""Scores rewritten questions against the published rewrites, by the content words that each adds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sklearn.metrics import roc_auc_score

from ...chats.words import stop_words
from ...lang.language import DEFAULT_CODE
from .sources import Row


class Outcome(NamedTuple):
    row: Row
    resolved: str
    needs_history: float


@lru_cache(maxsize=2**15)
def _words(text: str) -> frozenset[str]:
    found = re.findall(r"\w\w+", text.casefold())
    return frozenset(word.removesuffix("s") for word in found if word not in stop_words(DEFAULT_CODE))


def score(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """In per cent. A word is wanted if the rewrite takes it from the history.

    `left_alone`: of the questions that want none, those that got none.
    `auc`: how well `needs_history` ranks first the results that wanted some and got none of them.
    """
    pairs = []
    for row, resolved, _ in outcomes:
        *history, question = (_words(message["content"]) for message in row["messages"])
        pairs.append(((_words(row["rewrite"]) - question) & set().union(*history), _words(resolved) - question))
    right = sum(len(wanted & added) for wanted, added in pairs)
    all_wanted, all_added = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    whole = [not added for wanted, added in pairs if not wanted]
    is_lacking = [bool(wanted) and not wanted & added for wanted, added in pairs]
    shares = {
        "precision": right / max(all_added, 1),
        "recall": right / max(all_wanted, 1),
        "f1": 2 * right / max(all_added + all_wanted, 1),
        "left_alone": sum(whole) / max(len(whole), 1),
        "auc": roc_auc_score(is_lacking, [outcome.needs_history for outcome in outcomes]),
    }
    return {name: round(100 * float(share), 1) for name, share in shares.items()} | {"questions": len(outcomes)}
