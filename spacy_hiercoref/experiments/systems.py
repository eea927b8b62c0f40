"""A fitted config: its thresholds and sequences are chosen on dev, and it is scored on test."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..columns.arrays import Array, sigmoid
from ..decode.graph import Graph
from ..learn.hierarchy import LEAF
from ..mentions.table import Mentions
from ..metrics import Counts
from ..model.linker import Linker
from ..model.links import Links
from ..model.pair_scorer import PairScorer
from ..pairs.table import Pairs
from ..training.fit import choose_sequences
from ..training.gold import NO_ENTITY, Annotated
from ..training.scoring import count_documents, tune_threshold
from ..training.settings import Settings
from .bootstrap import Scores, clustering_scores, outcome_scores, outcomes_by_document


@dataclass(frozen=True)
class Split:
    gold: Annotated
    mentions: Mentions
    blocks: list[Pairs]

    def margins(self, scorer: PairScorer) -> list[tuple[Pairs, Array]]:
        anaphor_scores = scorer.anaphor(self.mentions)
        return [(pairs, scorer.margins(pairs, anaphor_scores)) for pairs in self.blocks]

    def links(self, linker: Linker) -> Links:
        return linker.links(self.mentions, self.margins(linker.scorer))

    def count(self, entities: Array) -> list[Counts]:
        return count_documents(self.gold, self.mentions, entities)


@dataclass
class Candidate:
    """The model of one sequence of indicators."""

    sequence: list[str]
    linker: Linker
    dev: Split
    test: Split
    tie: float
    _thresholds: dict[str, float] = field(default_factory=dict)

    @property
    def leaves(self) -> int:
        return int((self.linker.scorer.hierarchy.indicator == LEAF).sum())

    @cached_property
    def _dev_graph(self) -> Graph:
        return self.linker.graph(self.dev.links(self.linker))

    @cached_property
    def _test_links(self) -> Links:
        return self.test.links(self.linker)

    def threshold(self, decoder: str) -> float:
        if decoder not in self._thresholds:
            dev = self.dev
            self._thresholds[decoder] = tune_threshold(
                self.linker, decoder, dev.gold, dev.mentions, self._dev_graph, self.tie
            )
        return self._thresholds[decoder]

    def dev_counts(self, decoder: str) -> list[Counts]:
        return self.dev.count(self.linker.decode(self._dev_graph, decoder, self.threshold(decoder)))

    def test_counts(self, decoder: str, tuned: bool) -> list[Counts]:
        """Untuned, a pair is a link where its margin is positive, as in Lassalle and Denis."""
        graph = self.linker.graph(self._test_links)
        if tuned:
            return self.test.count(self.linker.decode(graph, decoder, self.threshold(decoder)))
        raw = replace(graph, probability=sigmoid(self._test_links["margin"].astype(np.float64)))
        return self.test.count(self.linker.decode(raw, decoder, 0.5))

    def pair_outcomes(self) -> Array:
        """[document, (TP, FP, FN)] over the candidate pairs."""
        entities, documents = self.test.gold.entities_of(self.test.mentions), len(self.test.gold.documents)
        outcomes = np.zeros((documents, 3), dtype=np.intp)
        for pairs, margins in self.test.margins(self.linker.scorer):
            left, right, said = entities[pairs["left"]], entities[pairs["right"]], margins > 0
            same = (left == right) & (right != NO_ENTITY)
            outcomes += outcomes_by_document(pairs["right.doc"], documents, said & same, said & ~same, ~said & same)
        return outcomes


class System:
    """Each test document goes to the candidate that dev chose for its genre, or else to the best overall."""

    def __init__(self, settings: Settings, candidates: list[Candidate]) -> None:
        dev_counts = [candidate.dev_counts(settings.decoding.decoder) for candidate in candidates]
        chosen, self.places = choose_sequences(dev_counts, candidates[0].dev.gold, settings.hierarchy.by_category)
        self.chosen = [candidates[number] for number in chosen]
        self.overall = self.chosen[0]
        self._owners = [self.places.get(document.genre or "", 0) for document in self.overall.test.gold.documents]
        self._scores: dict[tuple[str, bool], Scores] = {}

    def scores(self, decoder: str, *, tuned: bool = True) -> Scores:
        if (decoder, tuned) not in self._scores:
            counts = [candidate.test_counts(decoder, tuned) for candidate in self.chosen]
            picked = [counts[owner][document] for document, owner in enumerate(self._owners)]
            self._scores[decoder, tuned] = clustering_scores(picked)
        return self._scores[decoder, tuned]

    @cached_property
    def pairwise(self) -> Scores:
        outcomes = np.stack([candidate.pair_outcomes() for candidate in self.chosen])
        return outcome_scores(outcomes[self._owners, np.arange(len(self._owners))])
