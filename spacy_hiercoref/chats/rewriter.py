"""The learned rewriter: which phrase fills each gap, how it is written there, and how far to trust the result."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array
from ..lang.pronouns import HE, IT, SHE
from ..lang.questions import Slot
from ..tokens.labels import ENTITY_TYPES, PERSON
from .candidates import Candidate
from .evidence import Question
from .gaps import OMISSION, PRONOUN, Gap
from .network import Chooser, Logistic
from .phrases import Phrase

SHIPPED_FILE = Path(__file__).parents[1] / "data" / "rewriter.npz"
NOTHING = ("nothing",)  # the features of leaving a gap as it is, which is always the first option
CONTENDERS = 12
_LEANING = "leaning"


class Ballot(NamedTuple):
    """What the chooser made of one gap."""

    gap: Gap
    options: Sequence[Candidate]
    probabilities: Array  # of nothing, and then of each option


class Proposal(NamedTuple):
    gap: Gap
    candidate: Candidate
    slot: Slot | None  # a pronoun has none
    evidence: dict[str, float]  # for its score
    score: float = 0.0

    @property
    def label(self) -> str:
        """The pronoun knows better than the typer whether it is a person."""
        label, pronoun = self.phrase.label, self.gap.mention.pronoun if self.gap.mention else None
        if pronoun in (HE, SHE):
            return ENTITY_TYPES[PERSON]
        return ENTITY_TYPES[0] if pronoun == IT and label == ENTITY_TYPES[PERSON] else label

    @property
    def phrase(self) -> Phrase:
        return self.candidate.phrase if self.gap.family == OMISSION else self.candidate.in_number(self.gap.is_plural)


@dataclass(frozen=True)
class Rewriter:
    phrases: Chooser
    slots: Chooser
    trust: Logistic  # that a proposal is right
    need: Logistic  # that the question still leans on the history

    def ballots(self, question: Question) -> list[Ballot]:
        found = []
        for gap in question.gaps:
            options = question.options(gap)
            found.append(Ballot(gap, options, self.phrases(gap.features, option_features(question, gap, options))))
        return found

    def proposals(self, question: Question, ballots: Sequence[Ballot]) -> list[Proposal]:
        """The best for each gap that has any, however poor."""
        found: list[Proposal] = []
        for ballot in ballots:
            if (proposal := self._proposal(question, ballot, found)) is not None:
                found.append(proposal._replace(score=self.trust(proposal.evidence)))
        return found

    def _proposal(self, question: Question, ballot: Ballot, earlier: Sequence[Proposal]) -> Proposal | None:
        gap = ballot.gap
        for candidate, evidence in _by_support(ballot):
            if gap.family == PRONOUN:
                return Proposal(gap, candidate, None, evidence)
            if slots := question.slots(gap, candidate):
                chances = self.slots((), [question.slot_features(gap, candidate, slot) for slot in slots])
                slot = slots[int(chances.argmax())]
                evidence[f"{gap.family} slot={slot.kind}"] = 1.0
                evidence[f"{gap.family} doubt of slot={slot.kind == 'replace'}"] = 1 - float(chances.max())
                evidence[f"{gap.family} after another"] = max((one.evidence[_LEANING] for one in earlier), default=0.0)
                return Proposal(gap, candidate, slot, evidence)
        return None

    def save(self, file: Path) -> None:
        header = {"phrases": list(self.phrases.columns), "slots": list(self.slots.columns)}
        text = json.dumps(header | {"trust": self.trust.weights, "need": self.need.weights})
        arrays = {"header": np.frombuffer(text.encode(), dtype=np.uint8)}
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
    return Rewriter(phrases, slots, Logistic(header["trust"]), Logistic(header["need"]))


@cache
def shipped_rewriter() -> Rewriter:
    return read_rewriter(SHIPPED_FILE)


def option_features(question: Question, gap: Gap, options: Sequence[Candidate]) -> list[Sequence[str]]:
    pairs = question.pair_features(gap, options)
    nothing = [*NOTHING, *(f"nothing, {feature}" for feature in gap.features)]
    return [nothing, *([*option.features, *pair] for option, pair in zip(options, pairs, strict=True))]


def _by_support(ballot: Ballot) -> list[tuple[Candidate, dict[str, float]]]:
    """Longer and shorter cuts of one phrase support each other, by the share of words that they have in common."""
    nothing, chances = float(ballot.probabilities[0]), ballot.probabilities[1:]
    contenders = [(ballot.options[row], float(chances[row])) for row in np.argsort(-chances)[:CONTENDERS]]
    found, kind = [], {} if ballot.gap.family == OMISSION else {ballot.gap.features[1]: 1.0}
    for candidate, chance in contenders:
        overlaps = [(_overlap(candidate, other), theirs) for other, theirs in contenders]
        support = sum(overlap * theirs for overlap, theirs in overlaps)
        rival = max((theirs for overlap, theirs in overlaps if not overlap), default=0.0)
        values = {"": 1.0, "chance": log_odds(chance), "support": log_odds(support), "rival": rival}
        values |= {"nothing": log_odds(nothing), "options": log(len(chances)), "share": support / (1.001 - nothing)}
        values |= {"terms": min(len(candidate.phrase.terms), 4), "name": candidate.phrase.is_name}
        values |= {
            "asked": bool(candidate.asked),
            "marked": "marked" in candidate.phrase.uses,
            "group": candidate.is_group,
        }
        evidence = {f"{ballot.gap.family} {name}": float(value) for name, value in values.items()}
        found.append((support + chance, candidate, evidence | kind | {_LEANING: 1 - nothing}))
    return [(candidate, evidence) for _, candidate, evidence in sorted(found, key=lambda one: -one[0])]


def _overlap(first: Candidate, second: Candidate) -> float:
    shorter, longer = sorted((first.phrase.terms, second.phrase.terms), key=len)
    is_cut = shorter <= longer and first.is_group == second.is_group
    return 2 * len(shorter) / (len(shorter) + len(longer)) if is_cut else 0.0


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 0.002), 0.998)
    return log(bounded / (1 - bounded))


def need_evidence(ballots: Sequence[Ballot], proposals: Sequence[Proposal], made: Collection[Gap]) -> dict[str, float]:
    """`made` has the gaps whose proposals were carried out."""
    scores = {proposal.gap: proposal.score for proposal in proposals}
    best = max((scores[gap] for gap in made), default=0.0)
    state = "edited" if made else "unchanged"
    values = {state: 1.0, "best edit": best}
    for gap, options, probabilities in ballots:
        name, leaning = f"{state} {gap.family} {'made' if gap in made else 'left'}", 1 - float(probabilities[0])
        leaning = 1.0 if gap.family == PRONOUN and not options else leaning  # nothing in the history fits it
        for part, value in {"": 1.0, "leaning": leaning, "score": scores.get(gap, 0.0)}.items():
            values[f"{name} {part}"] = max(values.get(f"{name} {part}", 0.0), value)
    omission = ballots[-1]
    values[f"{state} odds"] = log_odds(1 - float(omission.probabilities[0]))
    return values | ({} if made else dict.fromkeys(omission.gap.features, 0.3))
