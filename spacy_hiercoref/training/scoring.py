"""Scores decoded entities against a corpus, straight from the arrays."""

from collections.abc import Sequence

import numpy as np

from ..columns.arrays import Array
from ..corpora.document import Offsets
from ..decode.graph import Graph
from ..mentions.table import Mentions
from ..metrics import Counts, score_document
from ..model.linker import Linker
from .gold import Annotated

THRESHOLDS = (0.02, 0.035, 0.05, 0.075, *(step / 20 for step in range(2, 19)))


def clusters_by_document(mentions: Mentions, entities: Array, documents: int) -> list[list[list[Offsets]]]:
    """Singletons included."""
    found: list[dict[int, list[Offsets]]] = [{} for _ in range(documents)]
    columns = (mentions["doc"], entities, mentions["start.start_char"], mentions["last.end_char"])
    for doc, entity, start, end in zip(*(column.tolist() for column in columns), strict=True):
        found[doc].setdefault(entity, []).append((start, end))
    return [[sorted(cluster) for cluster in clusters.values()] for clusters in found]


def count_documents(gold: Annotated, mentions: Mentions, entities: Array) -> list[Counts]:
    """With exact boundaries, and without singletons."""
    responses = clusters_by_document(mentions, entities, len(gold.documents))
    return [
        score_document(document.clusters, response, singletons=False)
        for document, response in zip(gold.documents, responses, strict=True)
    ]


def conll_f1(counts: Sequence[Counts]) -> float:
    return sum(counts, Counts()).scores()["conll"]["f1"]


def tune_threshold(
    linker: Linker, decoder: str, gold: Annotated, mentions: Mentions, graph: Graph, tie: float
) -> float:
    """A small dev set is noisy, so each score is averaged with its neighbours', and a near tie goes towards 0.5."""
    scores = [conll_f1(count_documents(gold, mentions, linker.decode(graph, decoder, t))) for t in THRESHOLDS]
    smoothed = np.convolve(np.pad(scores, 1, mode="edge"), [0.25, 0.5, 0.25], mode="valid")
    tied = [threshold for threshold, score in zip(THRESHOLDS, smoothed, strict=True) if score >= smoothed.max() - tie]
    return min(tied, key=lambda threshold: abs(threshold - 0.5))
