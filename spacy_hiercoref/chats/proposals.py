"""A phrase for a gap, as the rewriter would put it there."""

from typing import NamedTuple

from ..lang.pronouns import HE, IT, SHE
from ..lang.questions import Slot
from ..tokens.labels import ENTITY_TYPES, PERSON
from .candidates import Candidate
from .gaps import OMISSION, Gap
from .phrases import Phrase


class Proposal(NamedTuple):
    gap: Gap
    candidate: Candidate
    slot: Slot | None  # a pronoun has none
    score: float
    least: float  # the score that it needs, unless the user has chosen another
    chance: float  # the chooser's probability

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
