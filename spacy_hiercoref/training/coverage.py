"""The annotated mentions that a model cannot learn from: those that it cannot align with tokens, or cannot detect."""

from dataclasses import dataclass

import numpy as np

from ..corpora.document import Document, Offsets
from ..model.mention_model import MentionModel
from .gold import Annotated

Place = tuple[Document, Offsets]


@dataclass(frozen=True)
class Coverage:
    """Of the mentions that corefer with another. None is in both lists."""

    mentions: int
    unaligned: list[Place]  # a boundary falls inside one of the host's tokens, or in white space
    undetected: list[Place]  # no candidate has its span or its head


def measure_coverage(gold: Annotated, model: MentionModel) -> Coverage:
    detected = np.isin(np.arange(len(gold.mentions)), gold.match(model.find(gold.tokens)))
    states = {}
    for row, state in enumerate(zip(gold.is_aligned.tolist(), detected.tolist(), strict=True)):
        document, offsets = gold.offsets(row)
        states[id(document), offsets] = state
    places = [
        (document, offsets)
        for document in gold.documents
        for offsets in sorted(mention for cluster in document.clusters if len(cluster) > 1 for mention in cluster)
    ]
    unaligned, undetected = [], []
    for document, offsets in places:
        is_aligned, is_detected = states.get((id(document), offsets), (False, False))
        if not is_aligned:
            unaligned.append((document, offsets))
        elif not is_detected:
            undetected.append((document, offsets))
    return Coverage(len(places), unaligned, undetected)
