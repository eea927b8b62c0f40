"""Chooses among the scored phrases: one for each word that points, and then those that are inserted."""

from collections.abc import Iterator, Sequence

from ..lang.questions import PREFACE, Slot
from .agreement import are_alike, is_advised, is_one_item, is_warned_of
from .candidates import Candidate
from .evidence import Ballot, Question
from .gaps import PRONOUN
from .judging import BREAK_EVEN, Judge, Verdict, contenders, new_terms, overlap
from .network import Chooser
from .proposals import Proposal

# The least scores, which are chosen on dev.
SURE = 0.4  # for a replacement
CONTESTED = 0.5  # for a phrase with a rival of its own kind
LISTED = 0.65  # for one that is only an item of a list, unless the question gives its place
BESIDE_REPLACEMENT = 0.6
BESIDE_INSERTION = 0.45
FIRST_INSERTION = 0.15
MEDDLING = 1.4  # is added to that, times the probability that the question needs nothing

LONGER = 0.5  # what a longer cut of a replacement must exceed to gain by its length
PLAUSIBLE = 0.2  # another cut has this share of the chooser's probability for the surest
CLOSE = 0.75  # a rival has this share of the best phrase's score
SURE_SLOT, LEAST_SLOT = 0.35, 0.12  # of the best slot inside the question: among those, and beside the preface
MOST_INSERTIONS = 2


class Placer:
    def __init__(self, question: Question, verdict: Verdict, judge: Judge, slots: Chooser) -> None:
        self._question, self._verdict, self._judge, self._slots = question, verdict, judge, slots
        self._least = FIRST_INSERTION + MEDDLING * (1 - verdict.leaning)

    def proposals(self) -> list[Proposal]:
        """The best for each word that points, however poor, and then the insertions."""
        found, is_open, is_close = [], False, False
        made: list[Candidate] = []
        passed_over: list[Candidate] = []
        for ballot in self._verdict.ballots[:-1]:
            scored = self._scored(ballot)
            best = self._best(scored, LONGER)
            is_new = best is not None and bool(new_terms(self._question, best.candidate))
            if best is not None:
                best = best._replace(least=max(SURE, min(self._least, CONTESTED) * is_new, _caution(best, scored)))
                found.append(self._placed(best))
            if best is not None and best.score >= best.least:
                made += [best.candidate] * is_new
                passed_over += [one.candidate for one in scored if one.score > best.score / 4]
            elif ballot.leaning > 0.5:
                is_open, is_close = True, is_close or not scored or (best is not None and _caution(best, scored) > 0)
        # An insertion would only hide that a word has two readings, and thanks or a remark need none.
        is_asking = any(map(self._question.language.questions.asks, self._question.doc.sents))
        return found if is_close or not is_asking else [*found, *self._insertions(made, passed_over, is_open)]

    def _insertions(self, made: list[Candidate], passed_over: list[Candidate], is_open: bool) -> Iterator[Proposal]:
        """Only one phrase goes inside the question. While a word of it is open, only the user's own go before it."""
        scored = [one for one in self._scored(self._verdict.ballots[-1]) if one.candidate not in passed_over]
        scored = [one for one in scored if one.candidate.asked or not is_open]
        for number in range(MOST_INSERTIONS):
            is_prefaced = is_open or number > 0
            left = [one for one in scored if all(self._is_another(one.candidate, other) for other in made)]
            if (best := self._best([one for one in left if not is_prefaced or self._preface(one)], BREAK_EVEN)) is None:
                return
            least = BESIDE_INSERTION if number else BESIDE_REPLACEMENT if made else self._least
            best = best._replace(least=max(least, _caution(best, scored)))
            yield best._replace(slot=self._preface(best)) if is_prefaced else self._placed(best)
            if best.score < best.least:
                return
            made = [*made, best.candidate]

    def _scored(self, ballot: Ballot) -> list[Proposal]:
        gap, found = ballot.gap, []
        for candidate, evidence in contenders(self._question, ballot, self._verdict):
            if gap.family == PRONOUN or self._question.slots(gap, candidate):
                chance, score = ballot.chance_of(candidate), self._judge.trust(evidence)
                # The judge knows only of the history's words, and not of a phrase in the question itself.
                is_own = candidate.own is not None and not candidate.latest
                found.append(Proposal(gap, candidate, None, chance if is_own else score, SURE, chance))
        # Every part of the likeliest phrase has words that are wanted, but few parts would fit.
        top = max(found, key=lambda one: one.chance, default=None)
        return [
            one
            for one in found
            if top and (one.chance >= PLAUSIBLE / 4 * top.chance or one.phrase.terms.isdisjoint(top.phrase.terms))
        ]

    def _best(self, scored: Sequence[Proposal], break_even: float) -> Proposal | None:
        """The surest phrase, or the longer or shorter cut of it from which most is to be gained."""
        surest = max(scored, key=lambda one: one.score, default=None)
        if surest is None or surest.score < break_even:
            return surest
        cuts = [one for one in scored if one is surest or _is_other_cut(one, surest)]
        return max(
            cuts, key=lambda one: (len(new_terms(self._question, one.candidate)) or 1) * (one.score - break_even)
        )

    def _is_another(self, candidate: Candidate, made: Candidate) -> bool:
        """Not the same thing, nor the rest of its name, nor an alternative to it."""
        terms, theirs = candidate.phrase.terms, made.phrase.terms
        is_rest = any(one.phrase.terms == terms | theirs for one in self._question.candidates)
        return terms.isdisjoint(theirs) and not is_rest and not are_alike(candidate, made)

    def _placed(self, proposal: Proposal) -> Proposal:
        question, (gap, candidate, *_) = self._question, proposal
        if gap.family == PRONOUN:
            return proposal
        slots = question.slots(gap, candidate)
        chances = self._slots((), [question.slot_features(gap, candidate, slot) for slot in slots])
        inside = chances * [slot.kind != PREFACE for slot in slots]
        best, is_sure = slots[int(inside.argmax())], inside.max() >= max(SURE_SLOT * inside.sum(), LEAST_SLOT)
        return proposal._replace(slot=best if is_sure else self._preface(proposal) or best)

    def _preface(self, proposal: Proposal) -> Slot | None:
        slots = self._question.slots(proposal.gap, proposal.candidate)
        return next((slot for slot in slots if slot.kind == PREFACE), None)


def _is_other_cut(proposal: Proposal, surest: Proposal) -> bool:
    """Words that are wanted are not yet a phrase that fits. The chooser knows that, and so does an answer's bold."""
    is_plausible = proposal.chance > PLAUSIBLE * surest.chance and "more than marked" not in proposal.phrase.uses
    return is_plausible and overlap(proposal.candidate, surest.candidate) > 0


def _caution(best: Proposal, scored: Sequence[Proposal]) -> float:
    """The least score of a phrase that may be the wrong one of several drugs or products, and otherwise 0."""
    chosen = best.candidate
    if is_one_item(chosen) and best.gap.pointer is None:
        items = (one for one in scored if one.candidate is not chosen and is_one_item(one.candidate))
        return 1.0 if any(one.chance > best.chance / 2 for one in items) else LISTED
    for _, other, _, score, *_ in scored:
        is_preferred = is_warned_of(chosen) and is_advised(other)
        is_close = score > CLOSE * best.score and (bool(other.asked) or not chosen.asked)
        if (is_preferred and chosen.phrase.terms.isdisjoint(other.phrase.terms)) or (
            is_close and are_alike(chosen, other)
        ):
            return CONTESTED
    return 0.0
