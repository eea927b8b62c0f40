"""Short texts with the links that must and must not be made, and the resolved text.

A case is {"text", "same", "different", "resolved"}. A link is a pair of [substring, occurrence].
"""

import re
from collections.abc import Mapping
from typing import Any

from spacy.tokens import Doc

from ..clusters.cluster import get_clusters
from ..rewrite.edits import resolve


def cluster_number(doc: Doc, words: str, occurrence: int) -> int | None:
    """That of the mention with this span, or else of the smallest that it heads. "Ida" does not head "Ida and Eva"."""
    start, end = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", doc.text))[occurrence].span()
    mentions = [(span, cluster.i) for cluster in get_clusters(doc) for span in cluster]
    around = [
        (span.end_char - span.start_char, number)
        for span, number in mentions
        if span.start_char <= start <= span.root.idx < end <= span.end_char
        and (span.text == words or not any(other.i < span.end for other in span.root.conjuncts if other > span.root))
    ]
    return min(around)[1] if around else None


def has_right_links(doc: Doc, case: Mapping[str, Any]) -> bool:
    def together(pair: list[tuple[str, int]]) -> bool:
        first, second = (cluster_number(doc, *mention) for mention in pair)
        return first is not None and first == second

    return all(map(together, case["same"])) and not any(map(together, case["different"]))


def has_right_text(doc: Doc, case: Mapping[str, Any]) -> bool:
    return "resolved" not in case or resolve(doc) == case["resolved"]
