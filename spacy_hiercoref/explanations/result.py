"""What `explain` returns."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from spacy.tokens import Span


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
        from .report import write_report  # it imports this module

        return write_report(self)


def _plain(value: Any) -> Any:
    if isinstance(value, Span):
        return {"start_char": value.start_char, "end_char": value.end_char, "text": value.text}
    if is_dataclass(value):
        return {member.name: _plain(getattr(value, member.name)) for member in fields(value)}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
