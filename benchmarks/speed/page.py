"""The generated part of docs/speed.md. results.json keeps every measure's rows, so that one can be run alone."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wasabi import MarkdownRenderer

PAGE = Path(__file__).parents[2] / "docs" / "speed.md"
RESULTS = Path(__file__).with_name("results.json")
_GENERATED = re.compile(r"(<!-- generated -->\n).*(<!-- end of generated -->)", re.DOTALL)

Results = dict[str, dict[str, dict[str, Any]]]  # by measure and then by weights: the "setup" and the "rows"


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    measures: Sequence[str]
    is_on_page: bool = True


FIGURES = ["Measure", "Result"]
TABLES = [
    Table("Many texts", ["CoNLL F1", "CPU time over the host's"], ["corpus"]),
    Table("Short texts, and one text at a time", ["Texts", "Host, ms", "`hier_coref`, ms", "Ratio"], ["lone", "short"]),
    Table("Starting, and long documents", FIGURES, ["startup", "resolved", "book"]),
    Table("Stages", ["Stage", "Share"], ["stages"]),
    Table(
        "Degenerate text",
        ["Text", "Tokens", "Largest cluster", "`hier_coref`, s", "Growth", "`coref_resolved`, s", "Growth"],
        ["degenerate"],
        is_on_page=False,
    ),
    Table("Many records", ["Records through `hiercoref resolve`", "Peak memory, MB"], ["stream"], is_on_page=False),
    Table("Processes and training", FIGURES, ["processes", "fit"], is_on_page=False),
]
ON_PAGE = [name for table in TABLES if table.is_on_page for name in table.measures]


def format_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return MarkdownRenderer().table(rows, columns)


def read_results() -> Results:
    return json.loads(RESULTS.read_text(encoding="utf-8"))


def record(name: str, weights: str, setup: str, rows: list[list[str]]) -> None:
    results = read_results()
    results.setdefault(name, {})[weights] = {"setup": setup, "rows": rows}
    RESULTS.write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
    write_page(results)


def write_page(results: Results) -> None:
    parts: list[str] = []
    setups: dict[str, None] = {}
    for title, columns, measures, _ in TABLES:
        rows = []
        for name in measures:
            for weights, result in results.get(name, {}).items():
                rows += [[weights, *row] for row in result["rows"]]
                setups[f"- {weights.capitalize()} weights {result['setup']}."] = None
        parts += [f"## {title}", format_table(["Weights", *columns], rows)] if rows else []
    text = "\n\n".join([*parts, "## The machine", "\n".join(setups)])
    page = _GENERATED.sub(lambda match: f"{match[1]}\n{text}\n\n{match[2]}", PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8")
