"""Where the component's time goes, by clocks put around its own functions."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from spacy_hiercoref.columns.table import Table
from spacy_hiercoref.model import selection
from spacy_hiercoref.model.linker import Linker
from spacy_hiercoref.model.mention_model import MentionModel
from spacy_hiercoref.model.pair_scorer import PairScorer
from spacy_hiercoref.model.speaker_model import SpeakerModel
from spacy_hiercoref.pipeline.coref import HierCoref

from .inputs import parses_of, warm_pipeline
from .measuring import Row

RUNS = 3
FEATURES, SCORES = "Pairs and their features", "Scores and calibration"
STAGES = {
    "Tokens and mentions": [(HierCoref, "analyse"), (MentionModel, "find")],
    "Types": [(MentionModel, "describe")],
    FEATURES: [(Linker, "links")],
    SCORES: [(PairScorer, "margins"), (Linker, "graph")],
    "Names and drafts": [(selection, "draft_links")],
    "BestCut": [(Linker, "decode")],
    "Speakers": [(SpeakerModel, "attribute")],
    "Writing spans": [(HierCoref, "clusters"), (HierCoref, "set_annotations")],
}


class Clocks:
    """Each moment counts for the innermost stage that is running."""

    def __init__(self) -> None:
        self.times: Counter[str] = Counter()
        self.running = [""]
        self._last = time.process_time()

    def around(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any, **keywords: Any) -> Any:
            self._book()
            self.running.append(stage)
            try:
                return function(*arguments, **keywords)
            finally:
                self._book()
                self.running.pop()

        return timed

    def _book(self) -> None:
        now = time.process_time()
        self.times[self.running[-1]] += now - self._last
        self._last = now


def stages(weights: str | None) -> list[Row]:
    host, component = warm_pipeline(weights)
    docs = parses_of("ontogum-test", host)
    clocks, column = Clocks(), Table.__getitem__
    as_feature = clocks.around(FEATURES, column)

    def read_column(table: Table, name: str) -> Any:
        """Columns are computed when scoring first asks for them."""
        return (as_feature if clocks.running[-1] == SCORES else column)(table, name)

    with ExitStack() as patches:
        patches.enter_context(patch.object(Table, "__getitem__", read_column))
        for stage, methods in STAGES.items():
            for owner, name in methods:
                patches.enter_context(patch.object(owner, name, clocks.around(stage, getattr(owner, name))))
        for _ in range(RUNS):
            list(component.pipe([doc.copy() for doc in docs]))
    times = {stage: clocks.times[stage] for stage in STAGES}
    return [(stage, f"{spent / sum(times.values()):.0%}") for stage, spent in times.items()]
