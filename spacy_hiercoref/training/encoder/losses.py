"""How wrong the layers are about a batch: its links above all, and its mentions' types and boundaries too."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...columns.arrays import Array, dense_ids
from ...encoder.chat_heads import score_chat
from ...encoder.heads import Heads
from .batches import Batch
from .chats import Chat
from .examples import Rows

WORTH = {"links": 1.0, "referential": 0.3, "types": 0.15, "boundaries": 0.4, "chats": 3.0}
SITES_WORTH = 0.4  # beside the wanted words


def token_vectors(heads: Heads, batch: Batch, states: Tensor) -> Tensor:
    """From the transformer's [piece, width]."""
    token, piece, share = (heads.convert(batch.pooling[name]) for name in ("token", "piece", "share"))
    shares = states.index_select(0, piece) * share[:, None]
    return heads.tokens(shares.new_zeros(batch.size, shares.shape[1]).index_add(0, token, shares))


def batch_losses(heads: Heads, batch: Batch, vectors: Tensor, importance: Array) -> dict[str, Tensor]:
    """`importance` says how much a link counts in each scheme."""

    def read(rows: Rows) -> list[Tensor]:
        return [vectors.index_select(0, column) for column in heads.convert(rows["tokens"].T)]

    mentions = heads.mentions(*read(batch.mentions), codes=batch.mentions["codes"])
    shares = heads.types(heads.mentions(*read(batch.typed), codes=batch.typed["codes"])).log_softmax(1)
    losses = {
        "links": _link_loss(heads, batch, mentions, importance),
        "referential": functional.binary_cross_entropy_with_logits(
            heads.referential(mentions),
            heads.convert(batch.mentions["refers"]).float(),
            heads.convert(batch.mentions["teaches_referring"]).float(),
            reduction="sum",
        ),
        "types": -shares.masked_fill(~heads.convert(batch.typed["allowed"]), -torch.inf).logsumexp(1).sum(),
    }
    for side, rows in batch.boundaries.items():
        scores = replace(heads, scheme=heads.convert(rows["scheme"])).boundaries(side, *read(rows), codes=rows["codes"])
        loss = _ranking_losses(heads, scores, dense_ids(rows["group"]), rows["label"]).sum()
        losses["boundaries"] = losses.get("boundaries", 0) + loss
    return losses


def chat_loss(heads: Heads, chat: Chat, states: Tensor) -> Tensor:
    """A term is wanted if any piece of the question calls for any of its occurrences."""

    def loss(log_odds: Tensor, labels: Array) -> Tensor:
        return functional.binary_cross_entropy_with_logits(log_odds, heads.convert(labels).float(), reduction="sum")

    window = chat.window
    matches, sites, leaning = score_chat(heads, states.float(), window.codes, window.words, window.question)
    odds = matches.double().exp().sum(1)
    terms = odds.new_zeros(len(window.terms)).index_add(0, heads.convert(window.term_numbers), odds).log().float()
    placing = loss(sites[heads.convert(chat.words)], chat.sites)
    return loss(terms, chat.wanted) + SITES_WORTH * placing + loss(leaning, np.array(chat.is_leaning))


def _link_loss(heads: Heads, batch: Batch, mentions: Tensor, importance: Array) -> Tensor:
    """Every mention gets one more candidate, no antecedent, which is right if no other is."""
    pairs, schemes = batch.pairs, batch.mentions["scheme"]
    left, right = heads.convert(pairs["left"]), heads.convert(pairs["right"])
    scores = replace(heads, scheme=heads.convert(schemes)).pairs(mentions, left, right, pairs["codes"])
    losses = _ranking_losses(
        heads,
        torch.cat([scores, scores.new_zeros(len(schemes))]),
        np.concatenate([pairs["right"], np.arange(len(schemes))]),
        np.concatenate([pairs["label"], np.bincount(pairs["right"], pairs["label"], len(schemes)) == 0]),
    )
    return (losses * heads.convert(importance[schemes])).sum()


def _ranking_losses(heads: Heads, scores: Tensor, groups: Array, is_right: Array) -> Tensor:
    """For each group, minus the log of the share that its right rows have together."""
    index, totals = heads.convert(groups), scores.new_zeros(groups.max(initial=-1) + 1, dtype=torch.float64)
    odds = scores.double().clamp(-300, 300).exp()
    right_odds = totals.index_add(0, index, odds * heads.convert(is_right))
    return (totals.index_add(0, index, odds) / right_odds).log().float()
