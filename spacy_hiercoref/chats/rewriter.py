"""The learned rewriter: which phrase fills each gap, how it is written there, and how far to trust the result."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

from .candidates import Candidate
from .evidence import Ballot, Question
from .gaps import Gap
from .judging import Judge, Verdict
from .network import Chooser, Logistic, Perceptron
from .placing import Placer
from .proposals import Proposal
from .together import Links, link_evidence

SHIPPED_FILE = Path(__file__).parents[1] / "data" / "rewriter.npz"
NOTHING = ("nothing",)  # the features of leaving a gap as it is, which is always the first option


@dataclass(frozen=True)
class Rewriter:
    phrases: Chooser
    slots: Chooser
    judge: Judge
    links: Mapping[str, Sequence[float]]  # the weights of `link_evidence`, by the family of the gap

    def ballots(self, question: Question) -> list[Ballot]:
        found = []
        for gap in question.gaps:
            options = question.options(gap)
            found.append(Ballot(gap, options, self.phrases(gap.features, option_features(question, gap, options))))
        return found

    def verdict(self, question: Question, ballots: Sequence[Ballot], links: Mapping[int, Links]) -> Verdict:
        """Only an encoder gives `links`."""
        weighed = []
        for ballot in ballots:
            if (evidence := link_evidence(question, ballot, links)) is not None:
                ballot = ballot._replace(probabilities=softmax(evidence @ self.links[ballot.gap.family]))
            weighed.append(ballot)
        return self.judge.verdict(question, weighed)

    def proposals(self, question: Question, verdict: Verdict) -> list[Proposal]:
        return Placer(question, verdict, self.judge, self.slots).proposals()

    def save(self, file: Path) -> None:
        judge, header = self.judge, {"phrases": list(self.phrases.columns), "slots": list(self.slots.columns)}
        small = {"leaning": judge.leaning.weights, "trust": judge.trust.weights, "need": judge.need.weights}
        text = json.dumps(header | small | {"terms": judge.terms.columns, "links": self.links})
        arrays = {"header": np.frombuffer(text.encode(), dtype=np.uint8)}
        arrays |= {"terms.inputs": judge.terms.inputs, "terms.outputs": judge.terms.outputs}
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
    judge = Judge(terms, *(Logistic(header[name]) for name in ("leaning", "trust", "need")))
    return Rewriter(phrases, slots, judge, header["links"])


@cache
def shipped_rewriter() -> Rewriter:
    return read_rewriter(SHIPPED_FILE)


def option_features(question: Question, gap: Gap, options: Sequence[Candidate]) -> list[Sequence[str]]:
    pairs = question.pair_features(gap, options)
    nothing = [*NOTHING, *(f"nothing, {feature}" for feature in gap.features)]
    return [nothing, *([*option.features, *pair] for option, pair in zip(options, pairs, strict=True))]
