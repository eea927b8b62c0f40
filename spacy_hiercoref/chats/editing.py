"""Carries out the rewriter's proposals that the filters allow, in the message as the user typed it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from ..lang import wording
from ..lang.grammar import Change
from ..lang.pronouns import IT
from ..lang.questions import STEP, Slot
from ..rewrite.quoting import as_an_editor_would
from ..rewrite.voices import Voices
from ..texts.editing import TextEdit
from ..texts.spelling import Spelling
from .evidence import Question
from .gaps import OMISSION, PRONOUN
from .proposals import Proposal

_SPACY_TYPES = {"ORG": "ORGANIZATION", "LOC": "LOCATION", "FAC": "FACILITY"}


class Made(NamedTuple):
    proposal: Proposal
    edit: TextEdit


class Editor:
    def __init__(self, question: Question, filters: dict[str, Any]) -> None:
        self._question, self._filters, self._doc = question, filters, question.doc
        self._text, self._cleaned = question.parsed.message.text, question.parsed.cleaned
        self._grammar, self._annotates = question.language.grammar, filters.get("mode") == "annotate"

    def make(self, proposals: Sequence[Proposal]) -> list[Made]:
        """In text order, and never overlapping."""
        made: list[Made] = []
        for proposal in _one_place_each(proposals):
            if not self._is_wanted(proposal) or self._is_said(proposal, made):
                continue
            # Two phrases share one preface.
            earlier = next((one for one in made if proposal.slot and one.proposal.slot == proposal.slot), None)
            proposal = self._joined(earlier.proposal, proposal) if earlier else proposal
            others, edit = [one for one in made if one is not earlier], self._edit(proposal)
            taken = [*(self._filters.get("skip") or ()), *(other.edit[:2] for other in others)]
            if edit is not None and not any(_touches(edit, start, end) for start, end in taken):
                made = [*others, Made(proposal, edit)]
        return sorted(made, key=lambda one: one.edit[:2])

    def _joined(self, first: Proposal, second: Proposal) -> Proposal:
        words, terms = [first.phrase.words, second.phrase.words], first.phrase.terms | second.phrase.terms
        phrase = replace(first.phrase, words=self._grammar.list_of(words), terms=terms)
        return first._replace(candidate=replace(first.candidate, phrase=phrase), score=(first.score + second.score) / 2)

    def is_sure(self, proposal: Proposal) -> bool:
        least = self._filters.get("min_probability")
        return bool(proposal.score >= (proposal.least if least is None else least))

    def _only_adds(self, proposal: Proposal) -> bool:
        slot = proposal.slot
        is_kept = slot is not None and (slot.start == slot.end or slot.kind in ("noun", "one", "frame"))
        return proposal.gap.family == OMISSION and is_kept

    def _is_wanted(self, proposal: Proposal) -> bool:
        filters, types = self._filters, self._filters.get("entity_types")
        types = [types] if isinstance(types, str) else types
        if types is not None and proposal.label not in [_SPACY_TYPES.get(one, one) for one in types]:
            return False
        if proposal.candidate.members and not filters.get("split_antecedents", True):
            return False
        switch = "insertions" if self._only_adds(proposal) else "descriptions"
        return (proposal.gap.family == PRONOUN or filters.get(switch, True)) and self.is_sure(proposal)

    def _is_said(self, proposal: Proposal, made: Sequence[Made]) -> bool:
        """A person would name a thing once in a sentence, and then go on with pronouns."""
        gap, phrase, own = proposal.gap, proposal.candidate.phrase, proposal.candidate.own
        if gap.family == OMISSION:
            return any(not phrase.terms.isdisjoint(other.proposal.phrase.terms) for other in made)
        if self._filters.get("first_only") is False:
            return False
        part = self._part(gap.word)
        if own is not None and any(self._part(head) == part and head < gap.word for _, _, head in own.places):
            return True
        for earlier, _ in made:
            kinds = {one.mention.pronoun if one.mention else IT for one in (gap, earlier.gap)}
            is_same = earlier.candidate is proposal.candidate or (
                len(kinds) == 1 and kinds != {IT} and gap.family == PRONOUN
            )
            if is_same and self._part(earlier.gap.word) == part:
                return True
        return False

    def _part(self, token: int) -> int:
        """A number for the token's sentence or, with `first_only`, its chunk."""
        if not self._filters.get("first_only"):
            return self._doc[token].sent.start
        edges = sorted(edge for chunk in self._filters.get("chunks") or () for edge in chunk)
        return bisect_right(edges, self._cleaned.source(self._doc[token].idx, self._doc[token].idx + 1)[0])

    def _edit(self, proposal: Proposal) -> TextEdit | None:
        change = self._for_pronoun(proposal) if proposal.slot is None else self._for_slot(proposal, proposal.slot)
        if change is None:
            return None
        low, high, words = change
        start, end = self._in_message(low, high, leans_back=words[0] in " ,")
        old = self._cleaned.text[low:high]
        if self._text[start:end].replace("’", "'") != old:  # markup would go with the old words
            return None
        if self._annotates or proposal.candidate.phrase.kind == STEP:
            new: str | None = words
        elif self._voices.is_quoted(low - (low == high and words[0] in " ,")):
            quoted = as_an_editor_would(words.strip(), self._cleaned.text, low, high, self._voices)
            new = quoted and words.replace(words.strip(), quoted)
        else:
            new = words
        spelling = Spelling(self._text, None, self._doc.lang_)
        return None if new is None else TextEdit(start, end, spelling(new), None, round(proposal.score, 4))

    def _in_message(self, low: int, high: int, *, leans_back: bool) -> tuple[int, int]:
        """An insertion stays beside the word that it leans on, outside that word's bold or italics."""
        if low < high:
            return self._cleaned.source(low, high)
        if leans_back:
            at = self._cleaned.source(low - 1, low)[1]
            at += len(self._text[at:]) - len(self._text[at:].lstrip("*_"))
        else:
            at = len(self._text[: self._cleaned.source(low, low + 1)[0]].rstrip("*_"))
        return at, at

    @cached_property
    def _voices(self) -> Voices:
        return Voices(self._doc, self._cleaned.text, self._filters.get("speakers_key", "speakers"))

    def _for_pronoun(self, proposal: Proposal) -> Change | None:
        token, phrase, text = self._doc[proposal.gap.word], proposal.phrase, self._cleaned.text
        start, end = token.idx, token.idx + len(token)
        if self._annotates or phrase.kind == STEP:
            whole_end = self._grammar.pronoun_end(token, end)
            return None if whole_end is None else self._annotation(start, whole_end, phrase.words)
        # A firm or a band is "they" in a question, so the pronoun's number is taken for the phrase's.
        facts = (phrase.head, phrase.is_name, proposal.gap.is_plural, phrase.is_plural)
        described = wording.Phrase((), 0, -1, -1, *facts, is_coordination=proposal.candidate.is_group)

        def words_for(is_possessive: bool) -> wording.Wording:
            plain = wording.Wording(phrase.words, described)
            return plain._replace(text=self._grammar.possessive_of(plain, "'")) if is_possessive else plain

        change = self._grammar.for_pronoun(self._doc, text, start, end, words_for)
        return change and self._agreeing(change, proposal, token.i, token.i + 1)

    def _for_slot(self, proposal: Proposal, slot: Slot) -> Change | None:
        doc, phrase, members = self._doc, proposal.phrase, proposal.candidate.members
        words = phrase.bare if slot.form == "bare" else phrase.words
        if slot.form == "either":
            words = self._question.language.questions.either([member.words for member in members] or [words])
        if slot.start == slot.end:
            leans_back = slot.before[:1] in (" ", ",")
            at = doc[slot.start - 1].idx + len(doc[slot.start - 1]) if leans_back else doc[slot.start].idx
            new = f"{slot.before}{words}{slot.after}"
            return at, at, new.replace(new.strip(), f"[{new.strip()}]") if self._annotates else new
        old = doc[slot.start : slot.end]
        if self._annotates or phrase.kind == STEP:
            return self._annotation(old.start_char, old.end_char, words)
        new = self._grammar.with_capitals(f"{slot.before}{words}{slot.after}", old.text, old)
        change = old.start_char, old.end_char, new
        return self._agreeing(change, proposal, slot.start, slot.end) if slot.kind == "replace" else change

    def _annotation(self, start: int, end: int, words: str) -> Change:
        opening, closing = "[]" if self._annotates else "()"
        return start, end, f"{self._cleaned.text[start:end]} {opening}{words}{closing}"

    def _agreeing(self, change: Change, proposal: Proposal, first: int, last: int) -> Change:
        """The edit takes in the verb before it, if the new words have the other number: "Does Verdura deliver?"."""
        phrase = proposal.phrase
        is_unsure = phrase.is_name and not proposal.candidate.is_group and phrase.bare.endswith("s")
        is_plural = phrase.is_plural and (proposal.candidate.is_group or not phrase.is_name)
        verb = None if is_unsure else self._question.language.questions.agreeing(self._doc[first:last], is_plural)
        return change if verb is None else (self._doc[verb[0]].idx, change[1], f"{verb[1]} {change[2]}")


def _one_place_each(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Two different pronouns, as in "Is it safe to mix them?", are not one thing. The surer one keeps the phrase."""

    def is_outdone(one: Proposal, other: Proposal) -> bool:
        are_pronouns = one.gap.family == other.gap.family == PRONOUN
        is_clash = are_pronouns and one.gap.is_plural != other.gap.is_plural and one.candidate is other.candidate
        return is_clash and other.score > one.score

    return [one for one in proposals if not any(is_outdone(one, other) for other in proposals)]


def _touches(edit: TextEdit, start: int, end: int) -> bool:
    if edit.start_char == edit.end_char or start == end:
        return start <= edit.end_char and edit.start_char <= end
    return start < edit.end_char and edit.start_char < end
