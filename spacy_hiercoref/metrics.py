"""Coreference metrics, as version 8.01 of the CoNLL reference scorer defines them, and LEA.

Every metric is a function of the cluster sizes and of the sparse table of overlaps between key and response
clusters, so no pair of mentions is ever listed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Mention = TypeVar("Mention", bound=Hashable)
Scores = dict[str, dict[str, float]]
_Overlaps = dict[tuple[int, int], int]  # (key cluster, response cluster) -> shared mentions
_Ratios = tuple[float, float, float, float]  # recall's numerator and denominator, then precision's

_ROWS = ("muc", "bcub", "ceafm", "ceafe", "lea", "mentions", "pairwise", "nonlinks")
_MAX_DENSE_CELLS = 1_000_000


class Counts:
    """The numerators and denominators of every metric. Add the documents' counts to score a corpus."""

    __slots__ = ("vector",)

    def __init__(self) -> None:
        self.vector: NDArray[np.float64] = np.zeros(4 * len(_ROWS))

    @classmethod
    def from_vector(cls, vector: ArrayLike) -> "Counts":
        counts = cls()
        counts.vector = np.array(vector, dtype=np.float64).reshape(counts.vector.shape)
        return counts

    def __add__(self, other: "Counts") -> "Counts":
        return Counts.from_vector(self.vector + other.vector)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and np.array_equal(self.vector, other.vector)

    def scores(self) -> Scores:
        """Recall, precision and F1 of each metric, as fractions. An empty denominator gives 0."""
        rows = dict(zip(_ROWS, self.vector.reshape(-1, 4).tolist(), strict=True))
        scores = {name: _score(*row) for name, row in rows.items()}
        # BLANC leaves out a kind of link that the key does not have (Luo et al. 2014).
        scores["blanc"] = _mean([scores[name] for name in ("pairwise", "nonlinks") if rows[name][1]])
        scores["conll"] = _mean([scores[name] for name in ("muc", "bcub", "ceafe")])
        order = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mentions", "pairwise", "conll")
        return {name: scores[name] for name in order}


def score_document(
    key: Iterable[Iterable[Hashable]], response: Iterable[Iterable[Hashable]], *, singletons: bool = True
) -> Counts:
    """Compare two clusterings of one document. A repeated mention counts once, in the first cluster that has it."""
    key_clusters = clean_clusters(key, singletons=singletons)
    response_clusters = clean_clusters(response, singletons=singletons)
    owner = {mention: k for k, cluster in enumerate(key_clusters) for mention in cluster}
    overlaps = Counter((owner[m], r) for r, cluster in enumerate(response_clusters) for m in cluster if m in owner)
    keys, responses = [len(c) for c in key_clusters], [len(c) for c in response_clusters]
    shared = sum(overlaps.values())
    rows = (
        _muc(overlaps, keys, responses),
        _bcub(overlaps, keys, responses),
        *_ceaf(overlaps, keys, responses),
        _lea(overlaps, keys, responses),
        (shared, sum(keys), shared, sum(responses)),
        *_links(overlaps, keys, responses),
    )
    return Counts.from_vector(rows)


def clean_clusters(clusters: Iterable[Iterable[Mention]], *, singletons: bool = True) -> list[list[Mention]]:
    """The clusters without repeated mentions and empty clusters and, on request, without singletons."""
    seen: set[Mention] = set()
    cleaned = []
    for cluster in clusters:
        fresh = [mention for mention in dict.fromkeys(cluster) if mention not in seen]
        seen.update(fresh)
        if len(fresh) >= (1 if singletons else 2):
            cleaned.append(fresh)
    return cleaned


def match_heads(
    key: Iterable[Iterable[Mention]],
    response: Iterable[Iterable[Mention]],
    head_of: Callable[[Mention], Hashable],
    *,
    singletons: bool = True,
    response_head_of: Callable[[Mention], Hashable] | None = None,
    overlap: Callable[[Mention, Mention], float] = lambda key, response: 1.0,
) -> list[list[Any]]:
    """The response, with mentions rewritten to the key mention that has the same head, as in the CorefUD scorer.

    Mentions with the same span and head are paired first, and the rest one to one for the greatest `overlap`. A head of
    None pairs with no other span. Pass the same `singletons` as to `score_document`, so that no mention is spent on one
    that is then dropped.
    """
    clusters = clean_clusters(response, singletons=singletons)
    wanted = {m: head_of(m) for cluster in clean_clusters(key, singletons=singletons) for m in cluster}
    given = {m: (response_head_of or head_of)(m) for cluster in clusters for m in cluster}
    partners = {m: m for m, head in given.items() if m in wanted and wanted[m] == head}
    by_head: dict[Hashable, tuple[list[Mention], list[Mention]]] = defaultdict(lambda: ([], []))
    for side, heads in enumerate((wanted, given)):
        for mention in sorted(heads.keys() - partners.keys()):  # type: ignore[type-var]
            by_head[heads[mention]][side].append(mention)
    for head, (keys, responses) in by_head.items():
        if head is not None and keys and responses:
            from scipy.optimize import linear_sum_assignment

            rows, columns = linear_sum_assignment([[-overlap(k, r) for r in responses] for k in keys])
            partners.update((responses[column], keys[row]) for row, column in zip(rows, columns, strict=True))
    # A key mention's span with another head is a different mention.
    return [[partners.get(m, (m, "unmatched") if m in wanted else m) for m in cluster] for cluster in clusters]


def _score(found: float, wanted: float, right: float, given: float) -> dict[str, float]:
    recall = found / wanted if wanted else 0.0
    precision = right / given if given else 0.0
    f1 = 2 * recall * precision / (recall + precision) if recall + precision else 0.0
    return {"recall": recall, "precision": precision, "f1": f1}


def _mean(scores: Sequence[dict[str, float]]) -> dict[str, float]:
    return {part: sum(score[part] for score in scores) / max(len(scores), 1) for part in ("recall", "precision", "f1")}


def _pairs(size: int) -> int:
    return size * (size - 1) // 2


def _muc(overlaps: _Overlaps, keys: list[int], responses: list[int]) -> _Ratios:
    links = sum(overlaps.values()) - len(overlaps)
    return links, sum(keys) - len(keys), links, sum(responses) - len(responses)


def _bcub(overlaps: _Overlaps, keys: list[int], responses: list[int]) -> _Ratios:
    recall = sum(n * n / keys[k] for (k, _), n in overlaps.items())
    precision = sum(n * n / responses[r] for (_, r), n in overlaps.items())
    return recall, sum(keys), precision, sum(responses)


def _lea(overlaps: _Overlaps, keys: list[int], responses: list[int]) -> _Ratios:
    recall = precision = 0.0
    for (k, r), n in overlaps.items():
        if n > 1:
            recall += n * (n - 1) / (keys[k] - 1)
            precision += n * (n - 1) / (responses[r] - 1)
        elif keys[k] == responses[r] == 1:  # a singleton has one link, to itself
            recall += 1
            precision += 1
    return recall, sum(keys), precision, sum(responses)


def _links(overlaps: _Overlaps, keys: list[int], responses: list[int]) -> tuple[_Ratios, _Ratios]:
    """Coreferent pairs, then non-coreferent pairs: the two halves of BLANC."""
    by_key, by_response = [0] * len(keys), [0] * len(responses)
    for (k, r), n in overlaps.items():
        by_key[k] += n
        by_response[r] += n
    together = sum(map(_pairs, overlaps.values()))
    # Inclusion and exclusion over the mentions that both sides have.
    apart = _pairs(sum(by_key)) - sum(map(_pairs, by_key)) - sum(map(_pairs, by_response)) + together
    key_links, response_links = sum(map(_pairs, keys)), sum(map(_pairs, responses))
    return (
        (together, key_links, together, response_links),
        (apart, _pairs(sum(keys)) - key_links, apart, _pairs(sum(responses)) - response_links),
    )


def _ceaf(overlaps: _Overlaps, keys: list[int], responses: list[int]) -> tuple[_Ratios, _Ratios]:
    """CEAF-m, then CEAF-e."""
    mentions = entities = 0.0
    for cells in _components(overlaps, len(keys), len(responses)):
        mentions += _best_alignment(cells, [overlaps[cell] for cell in cells])
        entities += _best_alignment(cells, [2 * overlaps[k, r] / (keys[k] + responses[r]) for k, r in cells])
    return (mentions, sum(keys), mentions, sum(responses)), (entities, len(keys), entities, len(responses))


def _components(overlaps: _Overlaps, n_keys: int, n_responses: int) -> Iterable[list[tuple[int, int]]]:
    """The cells of the overlap table, in groups that share no row or column."""
    parent = list(range(n_keys + n_responses))

    def root(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for k, r in overlaps:
        parent[root(n_keys + r)] = root(k)
    groups = defaultdict(list)
    for cell in overlaps:
        groups[root(cell[0])].append(cell)
    return groups.values()


def _best_alignment(cells: list[tuple[int, int]], similarities: Sequence[float]) -> float:
    """The greatest total similarity of a one-to-one alignment."""
    row_of: dict[int, int] = {}
    column_of: dict[int, int] = {}
    rows = [row_of.setdefault(k, len(row_of)) for k, _ in cells]
    columns = [column_of.setdefault(r, len(column_of)) for _, r in cells]
    height, width = len(row_of), len(column_of)
    if height == 1 or width == 1:
        return max(similarities)

    # SciPy is slow to import, and every spaCy process imports this package.
    from scipy import optimize, sparse

    if height * width <= _MAX_DENSE_CELLS:
        table = np.zeros((height, width))
        table[rows, columns] = similarities
        return float(table[optimize.linear_sum_assignment(table, maximize=True)].sum())

    # The sparse solver must match every row, so each gets a worthless column of its own. It reads zero as no edge
    # and can cycle on rounding errors, hence positive whole numbers.
    spare = np.arange(height)
    values = np.concatenate([similarities, np.zeros(height)])
    where = np.concatenate([rows, spare]).astype(np.int32), np.concatenate([columns, width + spare]).astype(np.int32)
    weights = sparse.csr_matrix((np.round(values / values.max() * 1e10) + 1, where))
    chosen = sparse.csgraph.min_weight_full_bipartite_matching(weights, maximize=True)
    return float(sparse.csr_matrix((values, where))[chosen].sum())
