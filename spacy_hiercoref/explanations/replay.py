"""A component's run on one Doc, repeated with every stage kept."""

from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..clusters.cluster import get_clusters
from ..clusters.watch import fingerprint
from ..columns.arrays import Array
from ..errors import HierCorefError
from ..mentions.reading import ATTRIBUTES
from ..mentions.table import Mentions
from ..pipeline.coref import HierCoref
from ..pipeline.provenance import writers_of

# The latest Doc's only: explaining its mentions one by one then costs one run, and a stream of Docs no memory.
_LATEST: "WeakKeyDictionary[Doc, tuple[Any, Replay]]" = WeakKeyDictionary()


class Replay:
    """It holds no Span, so it never keeps its Doc alive."""

    def __init__(self, component: HierCoref, doc: Doc) -> None:
        component.check(doc)
        analysis = component.analyse([doc])
        self.component, self.resolver, self.linker = component, component.resolver, component.linker_for(doc)
        self.candidates, self.is_linked, self.mentions = analysis.candidates, analysis.is_linked, analysis.mentions
        self.links, self.graph, self.entities = analysis.links, analysis.graph, analysis.entities
        self.decoder, self.threshold = component.decoder, self.linker.threshold(component.decoder, component.threshold)
        self.clusters = {
            tuple((doc[start:end].start_char, doc[start:end].end_char) for start, end in zip(*found[:2], strict=True))
            for _, found in component.clusters(analysis, [doc])
        }

    @cached_property
    def _scored(self) -> list[Array]:
        blocks = [
            (pairs["left"], pairs["right"], margins) for pairs, margins in self.linker.scored_pairs(self.mentions)
        ]
        return [np.concatenate(column) for column in zip(*blocks, strict=True)]

    def antecedents(self, right: int) -> tuple[Array, Array]:
        """Every candidate antecedent of a mention, and its score."""
        lefts, rights, margins = self._scored
        rows = slice(*np.searchsorted(rights, [right, right + 1]))
        return lefts[rows], margins[rows]

    def edges_of(self, right: int) -> dict[int, int]:
        """From each antecedent that reached the decoder to its edge."""
        edges = range(*np.searchsorted(self.graph.right, [right, right + 1]))
        return {int(self.graph.left[edge]): edge for edge in edges}

    def agrees_with(self, doc: Doc, prefix: str | None) -> bool:
        return self.clusters == {tuple(cluster.char_offsets) for cluster in get_clusters(doc, prefix)}


def span_of(doc: Doc, mentions: Mentions, row: int) -> Span:
    return doc[int(mentions["start.index"][row]) : int(mentions["last.index"][row]) + 1]


def replay_for(doc: Doc, nlp: Language | HierCoref | None) -> Replay:
    """Of several components, the one whose clusters `doc._.coref_clusters` shows."""
    components = _components(doc, nlp)
    for component in components[:-1]:
        if (replay := _replay(component, doc)).agrees_with(doc, None):
            return replay
    return _replay(components[-1], doc)


def _components(doc: Doc, nlp: Language | HierCoref | None) -> list[HierCoref]:
    if isinstance(nlp, HierCoref):
        return [nlp]
    if nlp is None:
        found = [writer for writer in writers_of(doc) if isinstance(writer, HierCoref)]
        problem = "No hier_coref in this process has seen this Doc. Pass its pipeline: explain(span, nlp=nlp)."
    else:
        found = [part for _, part in nlp.components if isinstance(part, HierCoref)] if isinstance(nlp, Language) else []
        problem = 'nlp must be a pipeline that has "hier_coref", or that component.'
    if not found:
        raise HierCorefError(problem)
    return found


def _replay(component: HierCoref, doc: Doc) -> Replay:
    groups = [doc.spans.get(key or "") for key in (component.mentions_key, component.speakers_key)]
    inputs = (
        (id(component), id(component.resolver), id(component.linker_for(doc))),  # the Replay keeps them alive
        (component.decoder, component.threshold, component.singletons),
        [None if group is None else fingerprint(group) for group in groups],
        doc.to_array(ATTRIBUTES).tobytes(),
    )
    seen, replay = _LATEST.get(doc, (None, None))
    if replay is None or seen != inputs:
        replay = Replay(component, doc)
        _LATEST.clear()
        _LATEST[doc] = (inputs, replay)
    return replay
