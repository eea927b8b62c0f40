"""Gives the "I" and the "you" of an e-mail the names from its headers, which its text may never use."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..clusters.storage import FoundCluster
from ..lang.pronouns import YOU, I
from ..mentions.table import Mentions
from ..tokens.letters import ADDRESSEES_KEY
from ..tokens.retokenized import spans_on_their_words


def name_correspondents(
    clusters: list[tuple[int, FoundCluster]], docs: Sequence[Doc], mentions: Mentions, speakers_key: str | None
) -> list[tuple[int, FoundCluster]]:
    keys = {I: speakers_key or "", YOU: ADDRESSEES_KEY}
    stretches = {
        (number, person): sorted((span.start, span.end, span.label_) for span in spans_on_their_words(doc.spans[key]))
        for number, doc in enumerate(docs)
        for person, key in keys.items()
        if ADDRESSEES_KEY in doc.spans and key in doc.spans
    }
    if not stretches:
        return clusters
    rows = np.flatnonzero(np.isin(mentions["pronoun"], list(keys)) & ~mentions["head.is_quoted"])
    labels = {}
    for doc, token, person in zip(
        *(mentions[name][rows].tolist() for name in ("doc", "head.index", "pronoun")), strict=True
    ):
        own = stretches.get((doc, person), [])
        if (after := bisect_right(own, token, key=lambda stretch: stretch[0])) and token < own[after - 1][1]:
            labels[doc, token] = own[after - 1][2]
    return [
        (doc, _named(cluster, docs[doc], {head: labels[doc, head] for head in cluster.heads if (doc, head) in labels}))
        for doc, cluster in clusters
    ]


def _named(cluster: FoundCluster, doc: Doc, labels: dict[int, str]) -> FoundCluster:
    """Unless the text calls this person something else, as in "Eva, can you come?" in a message to Omar."""
    name, *others = set(labels.values()) or {""}
    heads = (doc[head] for head in cluster.heads if head not in labels)
    is_another = any(head.pos_ == "PROPN" and head.lower_ not in name.lower() for head in heads)
    return cluster if cluster.name or others or is_another or not name[:1].isalnum() else cluster._replace(name=name)
