"""Chooses among the scored phrases: one for each word that points, and then those that are inserted."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ..columns.arrays import Array
from ..lang.questions import PREFACE, Slot
from .agreement import are_alike, is_advised, is_one_item, is_warned_of
from .candidates import Candidate
from .evidence import Ballot, Question
from .gaps import PRONOUN, Gap
from .judging import Judge, Limits, Verdict, contenders, new_terms, overlap
from .proposals import Proposal

# The least scores of edits that could put a wrong thing in the user's mouth, which no gain in recall may lower.
SURE = 0.4  # for a replacement
CONTESTED = 0.5  # for a phrase with a rival of its own kind
LISTED = 0.65  # for one that is only an item of a list, or whose rival is in the question itself

PLAUSIBLE = 0.2  # another cut has this share of the chooser's probability for the surest
CLOSE = 0.75  # a rival has this share of the best phrase's score
SURE_SLOT, LEAST_SLOT = 0.25, 0.08  # of the best slot inside the question: among those, and beside the preface
MOST_INSERTIONS = 2

SlotChances = Callable[[Gap, Candidate, Sequence[Slot]], Array]


class Placer:
    def __init__(self, question: Question, verdict: Verdict, judge: Judge, slot_chances: SlotChances) -> None:
        self.question, self.verdict, self.judge = question, verdict, judge
        self._scored = list(map(self._score, verdict.ballots))
        self._slot_chances = cache(slot_chances)

    def proposals(self, limits: Limits | None = None) -> list[Proposal]:
        """The best for each word that points, however poor, and then the insertions."""
        limits = limits or self.judge.limits
        least = limits.first_insertion + limits.meddling * (1 - self.verdict.leaning)
        found, is_open, is_close = [], False, False
        passed_over: list[Candidate] = []
        for ballot, scored in zip(self.verdict.ballots[:-1], self._scored, strict=False):
            has_own = self._has_own_antecedent(ballot.gap)
            eligible = [one for one in scored if not has_own or one.candidate.own or one.score >= LISTED]
            best = self._best(eligible, limits.longer_replacement)
            if best is not None:
                is_new = bool(new_terms(self.question, best.candidate))
                best = best._replace(least=max(SURE, min(least, CONTESTED) * is_new, _caution(best, eligible)))
                found.append(self._placed(best, []))
            if best is not None and best.score >= best.least:
                passed_over += [one.candidate for one in scored if one.score > best.score / 4]
            elif ballot.leaning > 0.5:
                is_open, is_close = True, is_close or has_own or best is None or _caution(best, scored) > 0
        # An insertion would only hide that a word has two readings, and thanks or a remark need none.
        if is_close or not any(map(self.question.language.questions.asks, self.question.doc.sents)):
            return found
        made = [one for one in found if one.score >= one.least and new_terms(self.question, one.candidate)]
        scored = [one for one in self._scored[-1] if one.candidate not in passed_over]
        return [*found, *self._insertions(scored, made, least, limits, is_open)]

    def _insertions(
        self, scored: list[Proposal], made: list[Proposal], least: float, limits: Limits, is_open: bool
    ) -> Iterator[Proposal]:
        """While a word of the question is open, only the user's own phrases are added."""
        scored = [one for one in scored if one.candidate.asked or not is_open]
        for _ in range(MOST_INSERTIONS):
            left = [one for one in scored if all(self._is_another(one.candidate, other.candidate) for other in made)]
            if (best := self._best(left, limits.longer_insertion)) is None:
                return
            best = best._replace(
                least=max(least, limits.further_insertion * (bool(made) or is_open), _caution(best, scored))
            )
            if (best := self._placed(best, made)).slot is None:
                return
            yield best
            if best.score < best.least:
                return
            made = [*made, best]

    def _has_own_antecedent(self, gap: Gap) -> bool:
        """By the component's links, as in "Ghent sounds nice, tell me about it"."""
        links, mentions = gap.mention.links if gap.mention else {}, self.question.parsed.mentions
        return any(link > CONTESTED and not mentions[head].pronoun for head, link in links.items())

    def _score(self, ballot: Ballot) -> list[Proposal]:
        gap, found = ballot.gap, []
        for candidate, evidence in contenders(self.question, ballot, self.verdict):
            if gap.family == PRONOUN or self.question.slots(gap, candidate):
                chance, score = ballot.chance_of(candidate), self.judge.trust(evidence)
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
        return max(cuts, key=lambda one: (len(new_terms(self.question, one.candidate)) or 1) * (one.score - break_even))

    def _is_another(self, candidate: Candidate, made: Candidate) -> bool:
        """Not the same thing, nor the rest of its name, nor an alternative to it."""
        terms, theirs = candidate.phrase.terms, made.phrase.terms
        is_rest = any(one.phrase.terms == terms | theirs for one in self.question.candidates)
        return terms.isdisjoint(theirs) and not is_rest and not are_alike(candidate, made)

    def _placed(self, proposal: Proposal, made: Sequence[Proposal]) -> Proposal:
        """Its slot is None if it is for a pronoun, or if the edits that are `made` leave it none."""
        gap, candidate, *_ = proposal
        slots = () if gap.family == PRONOUN else tuple(self.question.slots(gap, candidate))
        is_free = [not any(_is_taken(slot, other) for other in made) for slot in slots]
        if not any(is_free):
            return proposal
        chances = self._slot_chances(gap, candidate, slots) * is_free
        inside = chances * [slot.kind != PREFACE for slot in slots]
        is_sure = inside.max() >= max(SURE_SLOT * inside.sum(), LEAST_SLOT * chances.sum())
        preface = next(
            (slot for slot, chance in zip(slots, chances, strict=True) if chance and slot.kind == PREFACE), None
        )
        return proposal._replace(slot=preface if preface and not is_sure else slots[int(inside.argmax())])


def _is_taken(slot: Slot, made: Proposal) -> bool:
    start, end = made.slot[:2] if made.slot else (made.gap.word, made.gap.word + 1)
    return slot.kind != PREFACE and slot.start <= end and start <= slot.end


def _is_other_cut(proposal: Proposal, surest: Proposal) -> bool:
    """Words that are wanted are not yet a phrase that fits. The chooser knows that, and so does an answer's bold."""
    is_plausible = proposal.chance > PLAUSIBLE * surest.chance and "more than marked" not in proposal.phrase.uses
    return is_plausible and overlap(proposal.candidate, surest.candidate) > 0


def _caution(best: Proposal, scored: Sequence[Proposal]) -> float:
    """The least score of a phrase that may be the wrong one of several drugs or products, and otherwise 0."""
    chosen = best.candidate
    is_offered = chosen.phrase.is_name and not chosen.is_group and any(rank.size > 1 for rank in chosen.ranks)
    if is_offered and "g:slot=choice" in best.gap.features and not chosen.asked:  # it would answer "Which is best?"
        return 1.0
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
