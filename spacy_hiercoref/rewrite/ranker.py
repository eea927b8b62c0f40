"""A logistic model of whether a candidate phrase is right. `scripts/fit_wording.py` fits it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

from ..lang.wording import Mention, Phrase
from .candidates import Candidate, Evidence

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "wording.json"
COMMON, ENCODER, NO_SUPPORT = "common", "encoder", "no support"
# In probability. A reader is served best by one wording throughout, so another must be clearly likelier than the main.
HEAD_START = 0.15


class Choice(NamedTuple):
    phrase: Phrase
    probability: float


@dataclass(frozen=True)
class Ranker:
    """A mention's weights are the sum of those of its settings. A setting that was not fitted adds nothing."""

    weights: dict[str, Evidence]  # for each setting
    _sums: dict[tuple[str, ...], Evidence] = field(default_factory=dict)

    def probability(self, evidence: Evidence, settings: tuple[str, ...]) -> float:
        if settings not in self._sums:
            own = [self.weights[setting] for setting in settings if setting in self.weights]
            self._sums[settings] = {name: sum(weights[name] for weights in own) for name in self.weights[COMMON]}
        log_odds = sum(map(mul, evidence.values(), map(self._sums[settings].__getitem__, evidence)))
        return round(1 / (1 + exp(-log_odds)), 4)

    def ranked(self, candidates: Sequence[Candidate], settings: tuple[str, ...]) -> list[Choice]:
        scored = [(one, 1.0 if one.is_stated else self.probability(one.evidence, settings)) for one in candidates]
        scored.sort(key=lambda pair: -pair[1] - HEAD_START * pair[0].evidence["is_main"])
        return [Choice(candidate.phrase, probability) for candidate, probability in scored]


def settings_of(mention: Mention, language: str) -> tuple[str, ...]:
    if mention.support is None:
        return COMMON, language, NO_SUPPORT
    return (COMMON, language, ENCODER, f"{language} {ENCODER}") if mention.support.has_encoder else (COMMON, language)


@cache
def shipped_ranker() -> Ranker:
    return Ranker(json.loads(WEIGHTS_FILE.read_bytes()))
