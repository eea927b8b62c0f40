"""How wrong the layers are about a passage: its links above all, and its mentions' types and boundaries too."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...columns.arrays import Array, dense_ids
from ...encoder.heads import Heads
from ..examples import RIGHT, UNKNOWN
from .examples import Example, Rows

# Links count 1.
WORTH = {"referential": 0.3, "types": 0.15, "boundaries": 0.4}


def passage_losses(heads: Heads, example: Example, vectors: Tensor, start: int) -> dict[str, Tensor]:
    """`vectors` are those of the document's tokens from `start` on."""

    def inside(rows: Rows) -> Array:
        return (rows["tokens"].min(axis=1) >= start) & (rows["tokens"].max(axis=1) < start + len(vectors))

    def read(rows: Rows, kept: Array) -> list[Tensor]:
        return [vectors[column - start] for column in rows["tokens"][kept].T]

    kept = inside(example.mentions)
    mentions = heads.mentions(*read(example.mentions, kept), codes=example.mentions["codes"][kept])
    losses = dict.fromkeys(WORTH, vectors.new_zeros(())) | {"links": _link_loss(heads, example, mentions, kept)}
    if example.scheme == 0:
        refers = heads.convert(example.mentions["refers"][kept]).float()
        losses["referential"] = functional.binary_cross_entropy_with_logits(
            heads.referential(mentions), refers, reduction="sum"
        )
    for rows in example.typed:
        kept = inside(rows)
        shares = heads.types(heads.mentions(*read(rows, kept), codes=rows["codes"][kept])).log_softmax(1)
        allowed = shares.masked_fill(~heads.convert(rows["allowed"][kept]), -torch.inf)
        losses["types"] = losses["types"] - allowed.logsumexp(1).sum()
    for side, scheme, rows in example.boundaries:
        kept = ~np.isin(rows["group"], rows["group"][~inside(rows)])
        scores = heads.boundaries(side, *read(rows, kept), codes=rows["codes"][kept], scheme=scheme)
        losses["boundaries"] = losses["boundaries"] + _ranking_loss(
            heads, scores, rows["group"][kept], rows["label"][kept]
        )
    return losses


def _link_loss(heads: Heads, example: Example, mentions: Tensor, is_inside: Array) -> Tensor:
    """An anaphor whose antecedents are all before the passage teaches nothing."""
    left, right, label = (example.pairs[name] for name in ("left", "right", "label"))
    kept = is_inside[left] & is_inside[right] & (label != UNKNOWN)
    is_anaphoric, is_answerable = (
        np.bincount(right, (label == RIGHT) & rows, len(is_inside)) > 0 for rows in (True, kept)
    )
    kept &= (is_answerable | ~is_anaphoric)[right]
    place = np.cumsum(is_inside) - 1
    scores = heads.pairs(mentions, place[left[kept]], place[right[kept]], example.pairs["codes"][kept], example.scheme)
    anaphors = np.unique(right[kept])
    return _ranking_loss(
        heads,
        torch.cat([scores, scores.new_zeros(len(anaphors))]),
        np.concatenate([right[kept], anaphors]),
        np.concatenate([label[kept] == RIGHT, ~is_anaphoric[anaphors]]),
    )


def _ranking_loss(heads: Heads, scores: Tensor, groups: Array, is_right: Array) -> Tensor:
    """Minus the log of the share that each group's right rows have together."""
    groups = dense_ids(groups)
    index, totals = heads.convert(groups), scores.new_zeros(groups.max(initial=-1) + 1, dtype=torch.float64)
    odds = scores.double().clamp(-300, 300).exp()
    return (
        (totals.index_add(0, index, odds) / totals.index_add(0, index, odds * heads.convert(is_right)))
        .log()
        .sum()
        .float()
    )
