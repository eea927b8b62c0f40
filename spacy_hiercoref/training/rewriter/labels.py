"""Reads from a rewrite which phrase fills each gap, and in which slot."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise

import numpy as np

from ...chats.candidates import Candidate
from ...chats.evidence import Question
from ...chats.gaps import OMISSION, PRONOUN, Gap
from ...chats.words import WORD, stem, terms_of
from ...columns.arrays import Array
from ...lang.questions import FRAME, PREFACE, Slot

LEAST_PRECISION = 0.6  # of a phrase's new terms, that the rewrite must have
_PHRASE = "\0"


class Key:
    """What one rewrite says about one question."""

    def __init__(self, question: Question, rewrite: str) -> None:
        self._question, self._rewrite = question, rewrite
        self._all = frozenset(terms_of(rewrite, question.code))
        self.wanted = frozenset(term for term in self._all - question.terms if question.history.knows(term))
        self._put: dict[Gap, frozenset[str] | None] = {}  # the terms in each gap's place; None if its word was kept
        words = [(stem(word), token.i) for token in question.doc for word in WORD.findall(token.text)]
        new = [stem(word) for word in WORD.findall(rewrite)]
        changes = SequenceMatcher(None, [word for word, _ in words], new, autojunk=False).get_opcodes()
        for gap in question.gaps[:-1]:
            place = next((place for place, (_, token) in enumerate(words) if token >= gap.word), len(words) - 1)
            kind, _, _, start, end = next(change for change in changes if change[1] <= place < change[2])
            self._put[gap] = None if kind == "equal" else self._all & set(new[start:end])
        left = self.wanted.difference(*filter(None, self._put.values()))
        for gap, put in self._put.items():
            if put is not None and not self._fitting(put, question.options(gap)).any():
                # "Its price" became "the price of X", or the sentence was reworded.
                self._put[gap] = put | left if left else put | self.wanted
        claimed = [self._best(gap) for gap in question.gaps[:-1] if self._put[gap] is not None]
        self._put[question.gaps[-1]] = self.wanted.difference(*claimed)

    def _new_terms(self, candidate: Candidate, put: frozenset[str]) -> set[str]:
        terms = {term for term in candidate.phrase.terms if candidate.phrase.kind != FRAME or term == stem(term)}
        return {term for term in terms if (term in put or term not in self._question.terms) and " " not in term}

    def _fitting(self, put: frozenset[str], options: Sequence[Candidate]) -> Array:
        """For each, the F1 of its terms against those that were put in, or 0 if too few of them are right."""
        scores = np.zeros(len(options))
        for row, option in enumerate(options):
            terms = self._new_terms(option, put)
            right = len(terms & put)
            is_frame_kept = option.phrase.kind != FRAME or option.phrase.words.lower() in self._rewrite.lower()
            if right and right >= LEAST_PRECISION * len(terms) and is_frame_kept:
                scores[row] = 2 * right / (len(terms) + len(put)) * right / len(terms)
                scores[row] *= 1.0 if option.phrase.bare.lower() in self._rewrite.lower() else 0.85
                scores[row] *= 1.3 if option.phrase.kind == FRAME else 1.0
        return scores

    def _best(self, gap: Gap) -> frozenset[str]:
        options = self._question.options(gap)
        scores = self._fitting(self._put[gap] or frozenset(), options)
        return options[int(scores.argmax())].phrase.terms if scores.any() else frozenset()

    def credits(self, gap: Gap, options: Sequence[Candidate]) -> Array:
        """From 0 to 1, for leaving the gap and then for each option."""
        put = self._put[gap]
        if put is None:
            # A kept pronoun may mean something that the rewrite names elsewhere, and then either is right.
            is_named = [gap.family == PRONOUN and self._is_named_before(gap, option) for option in options]
            return np.array([1.0, *is_named])
        scores = self._fitting(put, options)
        return np.array([0.0, *(scores / scores.max()) ** 4]) if scores.any() else np.eye(1, len(options) + 1)[0]

    def _is_named_before(self, gap: Gap, option: Candidate) -> bool:
        is_own = option.own is not None and min(option.own.places)[1] <= gap.word
        return option.phrase.terms <= self._all and (is_own or not option.phrase.terms.isdisjoint(self.wanted))

    def share_right(self, gap: Gap, candidate: Candidate) -> float | None:
        """Of the phrase's new words, in that gap. None where the rewrite doesn't say."""
        put = self.wanted if gap.family == OMISSION else self._put[gap]
        if put is None:
            return None if gap.family == PRONOUN and self._is_named_before(gap, candidate) else 0.0
        if gap.family != OMISSION and not put & self.wanted:  # reworded, with no phrase to compare
            return None
        terms = self._new_terms(candidate, put)
        return len(terms & put) / (len(terms) or 1)

    def slot_credits(self, candidate: Candidate, slots: Sequence[Slot]) -> Array:
        """1 for each slot that gives the phrase the same neighbours as the rewrite does, or else for the preface."""
        doc, articles = self._question.doc, self._question.language.grammar.definite_articles | {"a", "an"}
        inside = {stem(word) for word in WORD.findall(candidate.phrase.bare)}

        def pairs(words: Sequence[str]) -> set[tuple[str, str]]:
            return set(pairwise(["", *(word for word, _ in groupby(w for w in words if w not in articles)), ""]))

        def words_of(text: str) -> list[str]:
            return [stem(word) for word in WORD.findall(text)]

        new = [word for word in words_of(self._rewrite) if word not in articles]
        places = [place for place, word in enumerate(new) if word in inside & self.wanted]
        if not places:
            return np.zeros(len(slots))
        start, end = places[0], places[-1] + 1
        while start and new[start - 1] in inside & candidate.phrase.terms:
            start -= 1
        while end < len(new) and (new[end] in inside & candidate.phrase.terms or new[end] in self.wanted):
            end += 1
        while start and new[start - 1] in self.wanted:
            start -= 1
        wanted, found = pairs([*new[:start], _PHRASE, *new[end:]]), []
        for slot in slots:
            before = words_of(f"{doc[: slot.start].text} {slot.before}")
            after = words_of(f"{slot.after} {doc[slot.end :].text}")
            written = pairs([*before, _PHRASE, *after])
            is_placed = all(pair in wanted for pair in written if _PHRASE in pair)
            found.append(is_placed * len(written & wanted) / len(written | wanted))
        return np.array(
            [slot.kind == PREFACE for slot in slots] if not max(found) else np.equal(found, max(found)), float
        )
