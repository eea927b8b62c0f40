"""The `hier_mentions` component."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..clusters.mention_storage import DESCRIPTORS, FoundMention, write_mentions
from ..mentions.table import Mentions
from ..model.mention_model import stands_alone
from .component import Component
from .extensions import register_mention_extension
from .settings import check_key


class HierMentions(Component):
    def __init__(
        self,
        nlp: Language,
        name: str = "hier_mentions",
        *,
        spans_key: str,
        names: Mapping[str, Any],
        weights: str | Path | None,
        threads: int | None,
    ) -> None:
        check_key("spans_key", spans_key)
        super().__init__(nlp, name, names=names, weights=weights, threads=threads)
        self.spans_key = spans_key

    def _register(self) -> None:
        register_mention_extension()

    def predict(self, docs: Sequence[Doc]) -> list[list[FoundMention]]:
        for doc in docs:
            self.check(doc)
        if not docs:
            return []
        model = self.resolver.mentions
        found = model.find(model.read(docs, None, self.names))
        order = np.lexsort((-found["end"], found["start"]))
        order = order[stands_alone(found)[order]]
        places = [found[name][order].tolist() for name in ("doc", "start.index", "last.index")]
        offsets = [found[name][order].tolist() for name in ("start.start_char", "last.end_char", "head.start_char")]
        words = [
            np.array(Mentions.describe(name).values)[found[name][order].astype(int)].tolist() for name in DESCRIPTORS
        ]
        by_doc: list[list[FoundMention]] = [[] for _ in docs]
        for doc_number, start, last, *row in zip(*places, *offsets, *words, strict=True):
            by_doc[doc_number].append((start, last + 1, row))
        return by_doc

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Sequence[FoundMention]]) -> None:
        for doc, found in zip(docs, predictions, strict=True):
            write_mentions(doc, self.spans_key, found)
