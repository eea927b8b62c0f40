"""Plain-text tables for the terminal."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from wasabi import table

from ..metrics import Scores
from .messages import printable

METRIC_NAMES = {
    "mentions": "Mentions",
    "pairwise": "Pairwise",
    "muc": "MUC",
    "bcub": "B3",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
}


def score_table(scores: Scores) -> str:
    """Recall, precision and F1 in per cent, with a row for each metric."""
    rows = [
        [title, *(_percent(scores[metric][part]) for part in ("recall", "precision", "f1"))]
        for metric, title in METRIC_NAMES.items()
    ]
    return format_table(["Metric", "Recall", "Precision", "F1"], rows)


def f1_table(groups: Mapping[str, Scores], heading: str = "Genre") -> str:
    """F1 in per cent, with a row for each group and a column for each metric."""
    rows = [[name, *(_percent(scores[metric]["f1"]) for metric in METRIC_NAMES)] for name, scores in groups.items()]
    return format_table([heading, *METRIC_NAMES.values()], rows)


def entity_table(entities: Sequence[Mapping[str, Any]], most_aliases: int = 5) -> str:
    """With a column for each key. Numbers are set to the right."""
    header = [column.capitalize() for column in entities[0]]
    aligns: Any = ["r" if isinstance(value, int) else "l" for value in entities[0].values()]
    short = ({**entity, "aliases": _few(entity["aliases"], most_aliases)} for entity in entities)
    rows = [list(map(printable, entity.values())) for entity in short]
    return table(rows, header, divider=True, spacing=2, aligns=aligns, max_col=sys.maxsize).lstrip("\n")


def format_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The first column is set to the left, and the others to the right."""
    cells = [list(map(printable, row)) for row in rows]
    aligns: Any = "l" + "r" * (len(header) - 1)
    return table(cells, header, divider=True, spacing=2, aligns=list(aligns), max_col=sys.maxsize).strip("\n")


def _few(aliases: list[str], most: int) -> str:
    others = len(aliases) - most
    return "; ".join(aliases[:most]) + (f" and {others} more" if others > 0 else "")


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"
