"""Weighs the encoder's marks against the verdict of the networks, which know the chat's structure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from scipy.linalg import block_diag
from scipy.special import expit, softmax

from ..columns.arrays import Array
from ..lang.questions import PREFACE, Slot
from .evidence import Ballot, Question
from .gaps import OMISSION
from .judging import Verdict, leaning_by_terms, new_terms
from .marks import Marks
from .network import Logistic, log_odds
from .terms import Evidence, chosen_terms

SLOT = "slot"  # a kind of choice, besides the families of gaps
OPTION_COLUMNS = 9
FAINT = 0.01  # the probability of a word that was not read, or not considered


@dataclass(frozen=True)
class Merger:
    choices: Mapping[str, Sequence[float]]  # the weights of `option_evidence` for each family, and of `slot_evidence`
    terms: Logistic
    leaning: Logistic

    def verdict(self, question: Question, verdict: Verdict, marks: Marks) -> Verdict:
        ballots = self.ballots(question, verdict, marks)
        terms = {term: self.terms(one) for term, one in merged_term_evidence(question, verdict, marks, ballots).items()}
        return Verdict(ballots, terms, self.leaning(merged_leaning_evidence(verdict, marks, terms)))

    def ballots(self, question: Question, verdict: Verdict, marks: Marks) -> list[Ballot]:
        return [
            one._replace(probabilities=softmax(option_evidence(question, one, marks) @ self.choices[one.gap.family]))
            for one in verdict.ballots
        ]

    def slot_chances(self, slots: Sequence[Slot], chances: Array, marks: Marks) -> Array:
        return softmax(slot_evidence(slots, chances, marks) @ self.choices[SLOT])


def option_evidence(question: Question, ballot: Ballot, marks: Marks) -> Array:
    """[nothing and each option, evidence]. The first is the chooser's own."""
    chances, gap = dict(zip(marks.terms, expit([*marks.terms.values()]).tolist(), strict=True)), ballot.gap
    total, best = sum(chances.values()) + FAINT, log(FAINT + max(chances.values(), default=0.0))
    replaced, followed = marks.sites.max(axis=0) if gap.family == OMISSION else marks.sites[gap.word]
    of_nothing = (1, marks.leaning, best, replaced, followed, marks.sites[:, 0].max())
    of_options: list[Sequence[float]] = []
    for option in ballot.options:
        terms = sorted(new_terms(question, option))
        if not (own := [chances[term] for term in terms if term in chances]):
            of_options.append((bool(terms), not terms, best, 0, 0, 0, 0, 0, 0))
            continue
        logs = (log(FAINT + one) for one in (sum(own) / len(terms), min(own), max(own)))
        head = log(FAINT + chances.get(option.phrase.head, min(own)))
        of_options.append((0, 0, 0, *logs, head, sum(own) / total, log(len(terms))))
    own_columns = block_diag(of_nothing, np.reshape(of_options, (-1, OPTION_COLUMNS)))
    return np.column_stack([np.log(ballot.probabilities + 1e-9), own_columns])


def slot_evidence(slots: Sequence[Slot], chances: Array, marks: Marks) -> Array:
    """[slot, evidence]. The first is the chooser's own."""

    def site(slot: Slot) -> float:
        replaced, followed = marks.sites.T
        return max([followed[max(slot.start - 1, 0)], *replaced[slot.start : slot.end]])

    own = [(1, 0, 0) if slot.kind == PREFACE else (0, site(slot), slot.start < slot.end) for slot in slots]
    return np.column_stack([np.log(chances + 1e-9), own])


def merged_term_evidence(
    question: Question, verdict: Verdict, marks: Marks, ballots: Sequence[Ballot]
) -> dict[str, Evidence]:
    found, chosen = {}, chosen_terms(ballots)
    shared = {"": 1.0, "leaning": log_odds(verdict.leaning), "marked leaning": marks.leaning}
    for term in sorted(filter(question.history.knows, verdict.terms.keys() | marks.terms.keys())):
        judged = log_odds(verdict.terms.get(term, 0.0))
        own = {"judged": judged, "marked": marks.terms[term]} if term in marks.terms else {"unread": 1, "alone": judged}
        own |= {name: log_odds(chance) - log_odds(0) for name, chance in chosen.get(term, {}).items()}
        found[term] = shared | own | {"asked": term in question.history.times_asked}
    return found


def merged_leaning_evidence(verdict: Verdict, marks: Marks, terms: Mapping[str, float]) -> Evidence:
    return leaning_by_terms(terms) | {"judged": log_odds(verdict.leaning), "marked": marks.leaning}
