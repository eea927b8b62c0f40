"""Fits the encoder's share in each decision about a mention, on documents that neither it nor the linear model saw."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar

from ..columns.arrays import Array, dense_ids, logit
from ..encoder.encoder import Encoder, Shares
from ..mentions.detection import detect
from ..model.mention_model import MentionModel
from .fit_mentions import boundary_examples, type_labels
from .sources import Source

FEWEST = 100  # right choices, for one share
Choices = tuple[
    Array, Array, Array, Array
]  # each one's linear score, encoder's score, decision, and whether it is right


def fit_shares(model: MentionModel, encoder: Encoder, sources: Sequence[Source]) -> Shares:
    """The first source's scheme is the model's. Any may teach the types, and with few examples a share stays."""
    choices: dict[str, list[Choices]] = {name: [] for name in Shares._fields}
    for source in sources:
        gold, vectors = source.gold, encoder.read(source.gold.tokens)
        mentions = model.describe(detect(gold.tokens, model.starts, model.ends))
        referential, types = encoder.judge_mentions(encoder.encode_mentions(vectors, mentions))
        choices["types"].append(_by_row(model.types(mentions), types, type_labels(source, mentions)))
        if source is sources[0]:
            refers = gold.corefers(gold.entities_of(mentions))
            linear, encoded = (
                np.column_stack([0 * one, one]) for one in (logit(mentions["referential_probability"]), referential)
            )
            choices["referential"].append(_by_row(linear, encoded, np.column_stack([~refers, refers])))
            for side in ("starts", "ends"):
                rows, right = boundary_examples(gold, side)
                encoded = encoder.score_boundaries(vectors, rows, side)
                choices["boundaries"].append((getattr(model, side)(rows), encoded, dense_ids(rows["mention"]), right))
    taught = {name: found for name, found in choices.items() if sum(one[-1].sum() for one in found) >= FEWEST}
    return encoder.shares._replace(**{name: _likeliest_share(found) for name, found in taught.items()})


def _by_row(linear: Array, encoded: Array, allowed: Array) -> Choices:
    rows = np.flatnonzero(allowed.any(axis=1))
    decisions = np.repeat(np.arange(len(rows)), allowed.shape[1])
    return linear[rows].ravel(), encoded[rows].ravel(), decisions, allowed[rows].ravel()


def _likeliest_share(choices: Sequence[Choices]) -> float:
    def loss(share: float) -> float:
        total = 0.0
        for linear, encoded, decisions, right in choices:
            odds = np.exp(((1 - share) * linear + share * encoded).astype(np.float64))
            total += np.log(np.bincount(decisions, odds) / np.bincount(decisions, odds * right)).sum()
        return total

    return round(float(minimize_scalar(loss, bounds=(0, 1), method="bounded").x), 2)
