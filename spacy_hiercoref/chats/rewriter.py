"""The learned rewriter: which phrase fills each gap, how it is written there, and how far to trust the result."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..columns.arrays import Array
from ..lang.questions import Slot
from .candidates import Candidate
from .evidence import Ballot, Question
from .gaps import Gap
from .judging import Judge, Limits, TermJudge, Verdict
from .marks import Marks
from .merging import Merger
from .network import Chooser, Logistic, Perceptron
from .placing import Placer

SHIPPED_FILE = Path(__file__).parents[1] / "data" / "rewriter.npz"
NOTHING = ("nothing",)  # the features of leaving a gap as it is, which is always the first option


@dataclass(frozen=True)
class Rewriter:
    phrases: Chooser
    slots: Chooser
    terms: TermJudge
    judge: Judge
    # For a question that an encoder has marked:
    merger: Merger
    merged_judge: Judge

    def verdict(self, question: Question) -> Verdict:
        ballots = []
        for gap in question.gaps:
            options = question.options(gap)
            ballots.append(Ballot(gap, options, self.phrases(gap.features, option_features(question, gap, options))))
        return self.terms.verdict(question, ballots)

    def placer(self, question: Question, verdict: Verdict, marks: Marks | None) -> Placer:
        def slot_chances(gap: Gap, candidate: Candidate, slots: Sequence[Slot]) -> Array:
            chances = self.slots((), [question.slot_features(gap, candidate, slot) for slot in slots])
            return self.merger.slot_chances(slots, chances, marks) if marks else chances

        if marks is None:
            return Placer(question, verdict, self.judge, slot_chances)
        return Placer(question, self.merger.verdict(question, verdict, marks), self.merged_judge, slot_chances)

    def save(self, file: Path) -> None:
        terms, merger, judges = self.terms.terms, self.merger, (self.judge, self.merged_judge)
        header = {
            "phrases": list(self.phrases.columns),
            "slots": list(self.slots.columns),
            "terms": terms.columns,
            "leaning": self.terms.leaning.weights,
            "merger": [merger.choices, merger.terms.weights, merger.leaning.weights],
            "judges": [[one.trust.weights, one.need.weights, one.limits._asdict()] for one in judges],
        }
        arrays = {"header": np.frombuffer(json.dumps(header).encode(), dtype=np.uint8)}
        arrays |= {"terms.inputs": terms.inputs, "terms.outputs": terms.outputs}
        for name, chooser in (("phrases", self.phrases), ("slots", self.slots)):
            step = np.abs(chooser.inputs).max(axis=(1, 2), keepdims=True).clip(min=1e-9) / np.iinfo(np.int8).max
            arrays |= {f"{name}.inputs": np.round(chooser.inputs / step).astype(np.int8), f"{name}.step": step}
            arrays[f"{name}.outputs"] = chooser.outputs
        np.savez_compressed(file, allow_pickle=False, **arrays)


def read_rewriter(file: Path) -> Rewriter:
    with np.load(file, allow_pickle=False) as stored:
        header = json.loads(stored["header"].tobytes())
        phrases, slots = (
            Chooser(
                {feature: column for column, feature in enumerate(header[name])},
                stored[f"{name}.inputs"] * stored[f"{name}.step"],
                stored[f"{name}.outputs"],
            )
            for name in ("phrases", "slots")
        )
        terms = Perceptron(header["terms"], stored["terms.inputs"], stored["terms.outputs"])
    judge, merged = (Judge(Logistic(trust), Logistic(need), Limits(**own)) for trust, need, own in header["judges"])
    choices, *logistic = header["merger"]
    merger = Merger(choices, *map(Logistic, logistic))
    return Rewriter(phrases, slots, TermJudge(terms, Logistic(header["leaning"])), judge, merger, merged)


@cache
def shipped_rewriter() -> Rewriter:
    return read_rewriter(SHIPPED_FILE)


def option_features(question: Question, gap: Gap, options: Sequence[Candidate]) -> list[Sequence[str]]:
    pairs = question.pair_features(gap, options)
    nothing = [*NOTHING, *(f"nothing, {feature}" for feature in gap.features)]
    return [nothing, *([*option.features, *pair] for option, pair in zip(options, pairs, strict=True))]
