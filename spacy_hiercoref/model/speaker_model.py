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
from ..discourse.quotations import find_quotations
from ..mentions.table import Mentions
from ..speakers.tables import DEFINITE, HE_OR_SHE, NARRATOR, NOBODY, PLACES, Candidates, Quotations
from ..speakers.tags import Narration
from .linear import Linear

SHIPPED_FILE = Path(__file__).parents[1] / "data" / "speakers.json"
LEAST_PROBABILITY = 0.2
SURE_OF_DESCRIPTION = 0.5  # that "the young man" is someone with a name, though the clusters do not say so


@dataclass(frozen=True)
class SpeakerModel:
    roles: Linear  # a candidate's scores as the speaker and as the addressee
    changes: Linear  # at a quotation, a score for each way in which those roles can change hands

    def attribute(self, mentions: Mentions, entities: Array) -> Array:
        """[quotation, 3]: its first and last tokens, and a mention of its speaker or -1."""
        firsts, lasts = find_quotations(mentions.tokens)
        speakers = np.full(len(firsts), -1)
        if len(firsts) and len(mentions):
            quotations = Quotations(Narration(mentions, firsts, lasts), entities, firsts, lasts)
            if len(quotations):
                speakers = np.append(self.choose(Candidates(quotations)), -1)[quotations.row_of_quotation]
        return np.column_stack([firsts, lasts, speakers])

    def choose(self, candidates: Candidates) -> Array:
        """A mention for each speech, or -1. Only a pronoun or a nameless description in a tag can be overruled."""
        quotations, probabilities = candidates.quotations, self.probabilities(candidates)
        best, sureness = quotations.rows * PLACES + probabilities.argmax(axis=1), probabilities.max(axis=1)
        tag, form = quotations["tag"], quotations["tag_form"]
        is_nameless = candidates["known_as"][1::PLACES] < NARRATOR
        is_open = (form == HE_OR_SHE) | ((form == DEFINITE) & is_nameless & (sureness > SURE_OF_DESCRIPTION))
        is_open |= quotations["tag_strength"] < 2
        chosen = np.where(sureness >= LEAST_PROBABILITY, candidates["mention"][best], -1)
        return np.where(
            is_open & (candidates["entity"][best] != quotations.entities[tag]) & ((chosen >= 0) | (form != HE_OR_SHE)),
            chosen,
            tag,
        )

    def probabilities(self, candidates: Candidates) -> Array:
        """[quotation, place]"""
        scores = self.roles(candidates).astype(np.float64) + impossible(candidates)
        odds = state_odds(scores.reshape(-1, PLACES, 2))
        changes = changes_of_role(candidates["entity"].reshape(-1, PLACES))
        forward, backward, _ = forward_backward(
            odds, changes, change_odds(candidates, self.changes(candidates.quotations))
        )
        return (forward * backward).reshape(-1, PLACES, PLACES).sum(axis=2)

    def to_dict(self) -> dict[str, Any]:
        """Each template's weights. They are few enough to be written as text."""

        def by_template(linear: Linear) -> dict[str, Any]:
            blocks = np.split(linear.weights.astype(float).round(3), linear.templates.offsets[1:])
            return {name: block.tolist() for name, block in zip(linear.templates.names, blocks, strict=True)}

        return {"roles": by_template(self.roles), "changes": by_template(self.changes)}

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "SpeakerModel":
        def linear(name: str, table: type[Candidates | Quotations], classes: int) -> Linear:
            templates = Templates(table, list(saved[name]))
            weights = np.concatenate(list(saved[name].values()), dtype=np.float32).reshape(templates.width, classes)
            if not (np.abs(weights) < 100).all():
                raise ValueError("a speaker weight is out of range")
            return Linear(templates, weights)

        return cls(linear("roles", Candidates, 2), linear("changes", Quotations, CHANGES))


@cache
def shipped_speakers() -> SpeakerModel:
    return SpeakerModel.from_dict(json.loads(SHIPPED_FILE.read_bytes()))


def impossible(candidates: Candidates) -> Array:
    return np.where(candidates["entity"] == NOBODY, -np.inf, 0.0)[:, None]


def change_odds(candidates: Candidates, scores: Array) -> Array:
    return np.exp(scores.astype(np.float64) * (candidates.quotations["gap"] > 0)[:, None])
