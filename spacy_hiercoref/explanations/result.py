"""What `explain` returns, and how it reads as text."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from spacy.tokens import Span

from .wording import placed, quoted

WIDTH = 110
MOST_LISTED = 8


@dataclass(frozen=True)
class Term:
    """One weight, with its `template`'s name in a training config, or the total of its `parts`."""

    words: str
    weight: float
    template: str | None
    parts: tuple["Term", ...] = ()


@dataclass(frozen=True)
class Sum:
    """The strongest terms. With the `remainder` of the `others` they add up to the `total`."""

    terms: list[Term]
    others: int
    remainder: float
    total: float


@dataclass(frozen=True)
class Rival:
    """A candidate antecedent. It has no probability if it scored too low to reach the decoder."""

    span: Span
    score: float
    probability: float | None
    linked: bool


@dataclass(frozen=True)
class Cut:
    """A cut that BestCut proposed. It is made unless `keep_probability` is above the threshold."""

    sides: tuple[list[Span], list[Span]]
    keep_probability: float
    made: bool


@dataclass(frozen=True, repr=False)
class Explanation:
    linked: bool
    reason: str
    decision: str
    anaphor: Span
    antecedent: Span | None = None
    decoder: str | None = None
    threshold: float | None = None
    path: list[str] = field(default_factory=list)
    features: Sum | None = None
    calibration: Sum | None = None
    probability: float | None = None
    rivals: list[Rival] = field(default_factory=list)
    cut: Cut | None = None
    chain: list[Span] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        return None if self.features is None else self.features.total

    def to_dict(self) -> dict[str, Any]:
        """Plain data, ready for JSON."""
        return _plain(self) | {"score": self.score}

    def __repr__(self) -> str:
        sections = [_opening(self), _score(self), _probability(self), _rivals(self), _cut(self)]
        return "\n\n".join(filter(None, map("\n".join, sections)))


def _plain(value: Any) -> Any:
    if isinstance(value, Span):
        return {"start_char": value.start_char, "end_char": value.end_char, "text": value.text}
    if is_dataclass(value):
        return {member.name: _plain(getattr(value, member.name)) for member in fields(value)}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _opening(explanation: Explanation) -> Iterator[str]:
    anaphor, antecedent = explanation.anaphor, explanation.antecedent
    verdict = "is linked" if explanation.linked else "is not linked"
    yield f"{placed(anaphor)} {verdict} to {'anything' if antecedent is None else placed(antecedent)}."
    for paragraph in (explanation.decision, *explanation.notes):
        yield textwrap.fill(paragraph, WIDTH)


def _score(explanation: Explanation) -> Iterator[str]:
    if explanation.path:
        yield f"Path: {' > '.join(explanation.path)}"
    if explanation.features is not None:
        yield f"Score: {explanation.features.total:+.2f}"
        yield from _terms(explanation.features)


def _probability(explanation: Explanation) -> Iterator[str]:
    if explanation.calibration is not None:
        yield f"Probability: {explanation.probability:.2f}, from log-odds of {explanation.calibration.total:+.2f}"
        yield from _terms(explanation.calibration)


def _terms(total: Sum) -> Iterator[str]:
    yield from (f"  {term.weight:+6.2f}  {term.words}" for term in total.terms)
    if total.others:
        yield f"  {total.remainder:+6.2f}  {total.others} weaker feature{'s' * (total.others > 1)}"


def _rivals(explanation: Explanation) -> Iterator[str]:
    if explanation.rivals:
        yield f"Other candidates for {quoted(explanation.anaphor.text)} (probability, score):"
    for rival in explanation.rivals:
        probability = "   -" if rival.probability is None else f"{rival.probability:.2f}"
        yield f"  {probability}  {rival.score:+6.2f}  {placed(rival.span)}{', in its cluster' * rival.linked}"


def _cut(explanation: Explanation) -> Iterator[str]:
    if cut := explanation.cut:
        yield f"Cut {'made' if cut.made else 'refused'}, between:"
        yield from (f"  {_listed(side)}" for side in cut.sides)


def _listed(spans: Sequence[Span]) -> str:
    more = len(spans) - MOST_LISTED
    return ", ".join(map(placed, spans[:MOST_LISTED])) + f" and {more} more" * (more > 0)
