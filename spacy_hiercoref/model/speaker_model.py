"""Chooses who speaks each quotation, for a whole conversation at once."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..columns.arrays import Array
from ..columns.templates import Templates
from ..decode.conversation import CHANGES, changes_of_role, forward_backward, state_odds
from ..mentions.table import Mentions
from ..speakers.candidates import NARRATOR, NOBODY, PLACES, Candidates
from ..speakers.speeches import DEFINITE, HE_OR_SHE, Speeches
from ..speakers.tags import SPEECH, Narration
from ..tokens.quotations import find_quotations
from .linear import Linear

SHIPPED_FILE = Path(__file__).parents[1] / "data" / "speakers.json"
LEAST_PROBABILITY = 0.2
SURE_OF_DESCRIPTION = 0.5  # that "the young man" is someone with a name, though the clusters do not say so


@dataclass(frozen=True)
class SpeakerModel:
    roles: Linear  # a candidate's scores as the speaker and as the addressee
    changes: Linear  # at a speech, a score for each way in which those roles can change hands

    def attribute(self, mentions: Mentions, entities: Array) -> Array:
        """[quotation, 3]: its first and last tokens, and a mention of its speaker or -1."""
        firsts, lasts = find_quotations(mentions.tokens)
        if not len(firsts):
            return np.zeros((0, 3), dtype=np.intp)
        speakers = np.full(len(firsts), -1)
        if mentions and (speeches := Speeches(Narration(mentions, firsts, lasts), entities, firsts, lasts)):
            chosen = self.choose(Candidates(speeches)) if _may_be_overruled(speeches).any() else speeches["tag"]
            speakers = np.append(chosen, -1)[speeches.row_of_quotation]
        return np.column_stack([firsts, lasts, speakers])

    def choose(self, candidates: Candidates) -> Array:
        """A mention for each speech, or -1."""
        speeches, probabilities = candidates.speeches, self.probabilities(candidates)
        best, sureness = speeches.rows * PLACES + probabilities.argmax(axis=1), probabilities.max(axis=1)
        chosen = np.where(sureness >= LEAST_PROBABILITY, candidates["mention"][best], -1)
        is_nameless = candidates["known_as"][1::PLACES] < NARRATOR
        is_named_now = is_nameless & (candidates["known_as"][best] >= NARRATOR) & (sureness > SURE_OF_DESCRIPTION)
        overrules = _may_be_overruled(speeches) & ((speeches["tag_form"] != DEFINITE) | is_named_now)
        overrules &= (chosen >= 0) & (speeches.entities[chosen] != speeches.entities[speeches["tag"]])
        return np.where(overrules, chosen, speeches["tag"])

    def probabilities(self, candidates: Candidates) -> Array:
        """[speech, place]: that the candidate is the speaker."""
        speeches, scores = candidates.speeches, self.roles(candidates) + impossible(candidates)
        changes = changes_of_role(candidates["entity"].reshape(-1, PLACES))
        change_odds = np.exp(self.changes(speeches) * (speeches["gap"] > 0)[:, None], dtype=np.float64)
        forward, backward, _ = forward_backward(state_odds(scores.reshape(-1, PLACES, 2)), changes, change_odds)
        return (forward * backward).reshape(-1, PLACES, PLACES).sum(axis=2)

    def to_dict(self) -> dict[str, Any]:
        """Each template's weights. They are few enough to be written as text."""

        def by_template(linear: Linear) -> dict[str, Any]:
            blocks = np.split(linear.weights.astype(float).round(3), linear.templates.offsets[1:])
            return {name: block.tolist() for name, block in zip(linear.templates.names, blocks, strict=True)}

        return {"roles": by_template(self.roles), "changes": by_template(self.changes)}

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "SpeakerModel":
        def linear(name: str, table: type[Candidates | Speeches], classes: int) -> Linear:
            templates = Templates(table, list(saved[name]))
            weights = np.concatenate(list(saved[name].values()), dtype=np.float32).reshape(templates.width, classes)
            if not (np.abs(weights) < 100).all():
                raise ValueError("a speaker weight is out of range")
            return Linear(templates, weights)

        return cls(linear("roles", Candidates, 2), linear("changes", Speeches, CHANGES))


@cache
def shipped_speakers() -> SpeakerModel:
    return SpeakerModel.from_dict(json.loads(SHIPPED_FILE.read_bytes()))


def impossible(candidates: Candidates) -> Array:
    return np.where(candidates["entity"] == NOBODY, -np.inf, 0.0)[:, None]


def _may_be_overruled(speeches: Speeches) -> Array:
    """A tag settles the matter, unless it has no verb of speech, or only "she" or "the girl"."""
    form = speeches["tag_form"]
    return (speeches["tag_strength"] < SPEECH) | (form == HE_OR_SHE) | (form == DEFINITE)
