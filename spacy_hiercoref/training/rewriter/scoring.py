"""Scores rewritten questions against the published rewrites, by the content words that each adds."""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from sklearn.metrics import roc_auc_score

from .sources import Row


class Outcome(NamedTuple):
    row: Row
    resolved: str
    needs_history: float


def score(outcomes: Sequence[Outcome], stop_words: Set[str]) -> dict[str, float]:
    """In per cent. A word is wanted if the rewrite takes it from the history.

    `left_alone`: of the questions that want none, those that got none.
    `auc`: how well `needs_history` ranks first the results that wanted some and got none of them.
    """

    def words(text: str) -> set[str]:
        found = re.findall(r"\w\w+", text.casefold())
        return {word.removesuffix("s") for word in found if word not in stop_words}

    pairs = []
    for row, resolved, _ in outcomes:
        *history, question = (words(message["content"]) for message in row["messages"])
        pairs.append(((words(row["rewrite"]) - question) & set().union(*history), words(resolved) - question))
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
