"""Tables and claims, as JSON and as Markdown."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wasabi import MarkdownRenderer

from .bootstrap import Estimate
from .claims import FAILS, HOLDS, NOT_SHOWN, Check, Claim

MARKS = {HOLDS: "✓", FAILS: "✗", NOT_SHOWN: "?"}


class Gain(NamedTuple):
    """A difference, which is written with its sign."""

    estimate: Estimate


Cell = str | int | float | Estimate | Gain  # a bare Estimate is written with its interval


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    rows: list[dict[str, Cell]]  # by column
    is_detail: bool = False  # the docs page leaves it out


@dataclass(frozen=True)
class Section:
    title: str
    claims: list[Claim]
    tables: list[Table]


def to_json(sections: Sequence[Section], about: dict[str, Any]) -> dict[str, Any]:
    return about | {
        "sections": [
            {
                "title": section.title,
                "claims": list(map(_claim_json, section.claims)),
                "tables": [
                    {"title": table.title, "note": table.note, "rows": list(map(_row_json, table.rows))}
                    for table in section.tables
                ],
            }
            for section in sections
        ]
    }


def _claim_json(claim: Claim) -> dict[str, Any]:
    checks = list(map(_check_json, claim.checks))
    return {"claim": claim.text, "in_paper": claim.in_paper, "verdict": claim.verdict, "checks": checks}


def _row_json(row: dict[str, Cell]) -> dict[str, Any]:
    return {column: _cell_json(cell) for column, cell in row.items()}


def _cell_json(cell: Cell) -> Any:
    if isinstance(cell, Gain):
        cell = cell.estimate
    if isinstance(cell, Estimate):
        return {"value": round(cell.value, 3), "interval": [round(end, 3) for end in cell.interval]}
    return round(cell, 3) if isinstance(cell, float) else cell


def _check_json(check: Check) -> dict[str, Any]:
    bounds = {name: bound for name, bound in (("above", check.above), ("below", check.below)) if math.isfinite(bound)}
    return {"check": check.label, **_cell_json(check.estimate), **bounds, "verdict": check.verdict}


def to_markdown(sections: Sequence[Section], preface: str, *, details: bool = True) -> str:
    """Every verdict comes before the first table of scores."""
    judged = [section for section in sections if section.claims]
    blocks = [
        preface,
        "## Verdicts",
        "This table counts the verdicts on the papers' own claims.",
        _grid(list(map(_tally, judged))),
    ]
    for section in judged:
        blocks += [f"### Claims: {section.title}", _grid(list(map(_claim_row, section.claims)))]
    for section in sections:
        blocks += _tables(section, details)
    return "\n\n".join(blocks) + "\n"


def _tally(section: Section) -> dict[str, Cell]:
    counts = Counter(claim.verdict for claim in section.claims if claim.in_paper)
    return {
        "Experiment": section.title,
        "Hold": counts[HOLDS],
        "Do not hold": counts[FAILS],
        "Not shown either way": counts[NOT_SHOWN],
    }


def _tables(section: Section, details: bool) -> Iterator[str]:
    tables = [table for table in section.tables if details or not table.is_detail]
    if tables:
        yield f"## {section.title}"
    for table in tables:
        yield from (f"### {table.title}", table.note, _grid(table.rows))


def _claim_row(claim: Claim) -> dict[str, Cell]:
    evidence = [
        f"{MARKS[check.verdict]} {check.label} {_text(Gain(check.estimate) if check.is_gain else check.estimate)}"
        for check in claim.checks
    ]
    text = claim.text if claim.in_paper else f"*Not in the paper:* {claim.text}"
    return {"Claim": text, "Verdict": f"**{claim.verdict}**", "Evidence": "<br>".join(evidence)}


def _grid(rows: list[dict[str, Cell]]) -> str:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    is_text = [all(isinstance(row.get(column, ""), str) for row in rows) for column in columns]
    cells = [[_text(row.get(column, "")) for column in columns] for row in rows]
    return MarkdownRenderer().table(cells, columns, ["l" if text else "r" for text in is_text])


def _text(cell: Cell) -> str:
    if isinstance(cell, Gain | Estimate):
        estimate, style = (cell.estimate, "+.1f") if isinstance(cell, Gain) else (cell, ".1f")
        low, high = estimate.interval
        return f"{estimate.value:{style}} [{low:{style}}, {high:{style}}]"
    return f"{cell:.1f}" if isinstance(cell, float) else str(cell)
