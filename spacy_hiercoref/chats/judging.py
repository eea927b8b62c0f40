"""The second stage: which words the question needs, and so how far to trust each phrase and the result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import asinh, log, prod
from typing import NamedTuple

import numpy as np

from ..lang.questions import FRAME
from .agreement import is_advised, is_one_item, is_warned_of
from .candidates import Candidate
from .evidence import Ballot, Question
from .gaps import OMISSION, PRONOUN
from .network import Logistic, Perceptron, log_odds
from .proposals import Proposal
from .terms import Evidence, question_evidence, term_evidence

SUPPORTERS = 12  # of a ballot's likeliest phrases
BY_CHOOSER, BY_TERMS = 5, 4  # phrases that each model puts forward
WORTH_A_LOOK = 0.14  # the probability above which a word speaks for putting its phrase forward


class Verdict(NamedTuple):
    ballots: Sequence[Ballot]
    terms: Mapping[str, float]  # the probability that a person's rewrite adds each word
    leaning: float  # and that it adds any


class Limits(NamedTuple):
    """The least scores that trade precision for recall."""

    first_insertion: float
    meddling: float  # is added to that, times the probability that the question needs nothing
    further_insertion: float  # beside another edit, or a word that is still open
    # What a longer cut of a phrase must exceed, to gain by its length:
    longer_insertion: float
    longer_replacement: float


@dataclass(frozen=True)
class Judge:
    trust: Logistic  # the share of a phrase's words that a person's rewrite has there
    need: Logistic  # that the edited question still leans on the history
    limits: Limits


@dataclass(frozen=True)
class TermJudge:
    terms: Perceptron
    leaning: Logistic

    def verdict(self, question: Question, ballots: Sequence[Ballot]) -> Verdict:
        shared, by_term = question_evidence(question, ballots), term_evidence(question, ballots)
        terms = dict(zip(by_term, self.terms(shared, list(by_term.values())).tolist(), strict=True))
        return Verdict(ballots, terms, self.leaning(leaning_evidence(shared, ballots, terms)))


def leaning_evidence(shared: Evidence, ballots: Sequence[Ballot], terms: Mapping[str, float]) -> Evidence:
    return dict.fromkeys(ballots[-1].gap.features, 0.2) | shared | leaning_by_terms(terms)


def leaning_by_terms(terms: Mapping[str, float]) -> Evidence:
    return {"": 1.0, "expected": log(0.05 + sum(terms.values())), "best": log_odds(max(terms.values(), default=0))}


def contenders(question: Question, ballot: Ballot, verdict: Verdict) -> Iterator[tuple[Candidate, Evidence]]:
    """The phrases that may fill a gap, each with the evidence for trusting it."""
    gap, options, chances = ballot.gap, ballot.options, ballot.probabilities[1:]
    likeliest = np.argsort(-chances, kind="stable")[:SUPPORTERS].tolist()
    rows = likeliest[:BY_CHOOSER]

    def wanted(row: int) -> list[float]:
        return [verdict.terms.get(term, 0.0) for term in sorted(new_terms(question, options[row]))]

    if gap.family == OMISSION:
        gains = [sum(chance - WORTH_A_LOOK for chance in wanted(row)) for row in range(len(options))]
        rows += np.argsort(-np.array(gains), kind="stable")[:BY_TERMS].tolist()
    for row in dict.fromkeys(rows):
        candidate, words = options[row], wanted(row)
        overlaps = [(overlap(candidate, options[other]), float(chances[other])) for other in {row, *likeliest}]
        support = sum(share * theirs for share, theirs in overlaps)
        values = {"": 1.0, "chance": log_odds(float(chances[row])), "support": log_odds(support)}
        values |= {"rival": max((theirs for share, theirs in overlaps if not share), default=0.0)}
        values |= {"leaning": log_odds(ballot.leaning), "share": support / (0.001 + ballot.leaning)}
        values |= {"options": log(len(options)), "terms": min(len(candidate.phrase.terms), 4)}
        values |= {"name": candidate.phrase.is_name, "group": candidate.is_group, "asked": bool(candidate.asked)}
        values |= {"marked": "marked" in candidate.phrase.uses, "frame": candidate.phrase.kind == FRAME}
        values |= {"fragment": candidate.is_fragment, "item": is_one_item(candidate)}
        values |= {"warned of": is_warned_of(candidate), "advised": is_advised(candidate)}
        if words:
            values |= {"wanted": log_odds(sum(words) / len(words)), "least wanted": log_odds(min(words))}
            values |= {"head wanted": verdict.terms.get(candidate.phrase.head, 0.0), "new": 1.0}
        evidence = {f"{gap.family} {name}": float(value) for name, value in values.items()}
        yield candidate, evidence if gap.family == OMISSION else evidence | {gap.features[1]: 1.0}


def new_terms(question: Question, candidate: Candidate) -> set[str]:
    return set(filter(question.history.knows, candidate.phrase.terms - question.terms))


def overlap(first: Candidate, second: Candidate) -> float:
    """Longer and shorter cuts of one phrase support each other, by the share of words that they have in common."""
    shorter, longer = sorted((first.phrase.terms, second.phrase.terms), key=len)
    is_cut = shorter <= longer and first.is_group == second.is_group
    return 2 * len(shorter) / (len(shorter) + len(longer)) if is_cut else 0.0


def need_evidence(verdict: Verdict, made: Sequence[Proposal]) -> Evidence:
    state, filled = "edited" if made else "unchanged", {one.gap for one in made}
    values = {state: 1.0, f"{state} leaning": log_odds(verdict.leaning)}
    if made:
        added = [verdict.terms.get(term, 0.0) for one in made for term in one.phrase.terms]
        values |= {"all wrong": log_odds(prod(1 - one.score for one in made)), "best word": log_odds(max(added))}
        values |= {"words added": asinh(sum(added)), "nothing new": not any(added)}
    for ballot in verdict.ballots[:-1]:
        name = f"{state} {ballot.gap.family} {'made' if ballot.gap in filled else 'left'}"
        leaning = 1.0 if ballot.gap.family == PRONOUN and not ballot.options else ballot.leaning  # nothing fits it
        values |= {name: 1.0, f"{name} leaning": max(values.get(f"{name} leaning", 0.0), leaning)}
    return values
