"""The mention stage of the accurate weights: the linear models and the encoder decide together."""

from dataclasses import dataclass, fields
from functools import partial

import numpy as np

from ..columns.arrays import Array, logit, sigmoid
from ..encoder.encoder import Encoder
from ..encoder.inputs import with_verbs
from ..encoder.runtime import one_numpy_thread
from ..mentions.detection import Boundaries, detect
from ..mentions.table import Mentions
from ..mentions.types import with_types
from ..tokens.table import Tokens
from .mention_model import MentionModel, softmax


@dataclass(frozen=True, kw_only=True)
class EncodedMentionModel(MentionModel):
    encoder: Encoder

    def find(self, tokens: Tokens, given: Mentions | None = None) -> Mentions:
        with one_numpy_thread():
            found, type_scores = self._encoded(tokens, given)
            referential, types = self.encoder.judge_mentions(found["encoded"])
        kept = ~found["is_verb"] | (sigmoid(referential) >= self.least_referential)
        found = found.plus(encoder_referential=referential).take(kept)
        found = self.with_chances(
            with_types(found, softmax(_mixed(type_scores, types, self.encoder.shares.types)[kept]))
        )
        shares = referential_shares(self.encoder, found)
        chances = _mixed(logit(found["referential_probability"]), referential[kept], shares)
        found = found.plus(referential_probability=sigmoid(chances))
        tokens.forget_linked()
        found.forget_linked()
        return found

    def _encoded(self, tokens: Tokens, given: Mentions | None) -> tuple[Mentions, Array]:
        """The candidates with their vectors, and the linear typer's scores."""
        vectors = self.encoder.read(tokens)

        def score(side: str, boundaries: Boundaries) -> Array:
            encoded = self.encoder.score_boundaries(vectors, boundaries, side)
            return _mixed(getattr(self, side)(boundaries), encoded, self.encoder.shares.boundaries)

        found = with_verbs(detect(tokens, partial(score, "starts"), partial(score, "ends"))) if given is None else given
        type_scores = self.types(found)
        encoded = self.encoder.encode_mentions(vectors, with_types(found, softmax(type_scores)))
        return Mentions(tokens, **found.known, encoded=encoded), type_scores


def with_encoder(model: MentionModel, encoder: Encoder | None) -> MentionModel:
    """The same linear models, with this encoder or with none."""
    linear = {field.name: getattr(model, field.name) for field in fields(MentionModel)}
    return EncodedMentionModel(**linear, encoder=encoder) if encoder else MentionModel(**linear)


def referential_shares(encoder: Encoder, mentions: Mentions) -> Array:
    """The linear model never saw a verb."""
    return np.where(mentions["is_verb"], 1.0, encoder.shares.referential)


def _mixed(linear: Array, encoded: Array, share: Array | float) -> Array:
    return (1 - share) * linear + share * encoded
