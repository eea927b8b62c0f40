"""The scores that `nlp.evaluate` returns."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..clusters.cluster import get_clusters
from ..clusters.keys import DEFAULT_PREFIX
from ..metrics import Counts, score_document


def score_examples(
    examples: Iterable[Example], *, spans_prefix: str = DEFAULT_PREFIX, singletons: bool = False, **_: Any
) -> dict[str, Any]:
    """`coref_{metric}_{p, r or f}` for every metric. The reference's clusters are span groups too.

    As with spaCy's own scorers, the scores are None if no reference is annotated.
    """
    total, is_annotated = Counts(), False
    for example in examples:
        key = _clusters(example.reference, spans_prefix) or _clusters(example.reference, DEFAULT_PREFIX)
        total += score_document(key, _clusters(example.predicted, spans_prefix), singletons=singletons)
        is_annotated |= bool(key)
    return {
        f"coref_{metric}_{name[0]}": value if is_annotated else None
        for metric, scores in total.scores().items()
        for name, value in scores.items()
    }


def _clusters(doc: Doc, prefix: str) -> list[list[tuple[int, int]]]:
    """Offsets that don't count whitespace, in which spaCy lets an example's two Docs differ."""
    before = [0]
    for token in doc:
        before.append(before[-1] + len("".join(token.text.split())))
    return [[(before[span.start], before[span.end]) for span in cluster] for cluster in get_clusters(doc, prefix)]
