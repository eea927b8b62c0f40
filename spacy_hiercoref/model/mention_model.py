"""Finds mentions, types them, and judges which are worth linking."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ..columns.arrays import Array, sigmoid
from ..mentions.detection import detect
from ..mentions.known_names import KnownName
from ..mentions.reading import read_tokens
from ..mentions.table import Mentions
from ..mentions.types import with_types
from ..tokens.labels import PRONOUN
from ..tokens.table import Tokens
from .linear import Linear

LIKELY_ENOUGH_ALONE = 0.2


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class MentionModel:
    starts: Linear
    ends: Linear
    types: Linear
    referential: Linear
    anaphoric: Linear
    least_referential: float
    lower_case_names: bool = False  # whether its tokens are read with those names tagged
    respelled_names: bool = False  # and with names in capitals, and labels

    def read(self, docs: Sequence[Doc], speakers_key: str | None = None, names: Sequence[KnownName] = ()) -> Tokens:
        """As the tokens that it was trained on were read."""
        return read_tokens(docs, speakers_key, names, self.lower_case_names, respelled_names=self.respelled_names)

    def find(self, tokens: Tokens, given: Mentions | None = None) -> Mentions:
        """The given mentions or else the detected ones, described."""
        found = self.describe(detect(tokens, self.starts, self.ends) if given is None else given)
        tokens.forget_linked()
        found.forget_linked()
        return found

    def describe(self, mentions: Mentions) -> Mentions:
        return self.with_chances(with_types(mentions, softmax(self.types(mentions))))

    def with_chances(self, typed: Mentions) -> Mentions:
        referential, anaphoric = sigmoid(self._chances(typed)).T
        return typed.plus(referential_probability=referential, anaphoric_probability=anaphoric)

    @cached_property
    def _chances(self) -> Linear:
        """The two models have the same templates, which are then read once."""
        return Linear(self.referential.templates, np.column_stack([self.referential.weights, self.anaphoric.weights]))

    def worth_linking(self, mentions: Mentions) -> Array:
        return is_worth_linking(mentions, self.least_referential)


def is_worth_linking(mentions: Mentions, least_referential: float) -> Array:
    """A name that the user told us about always is."""
    return (mentions["referential_probability"] >= least_referential) | mentions["head.is_known_name"]


def stands_alone(mentions: Mentions) -> Array:
    """Whether a candidate is a mention even if nothing is linked to it: most modifiers, and a dummy "it", are not."""
    doubtful = (mentions["gramtype"] == PRONOUN) | mentions.has_relation("premodifier")
    return ~doubtful | (mentions["referential_probability"] >= LIKELY_ENOUGH_ALONE)
