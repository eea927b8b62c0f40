"""The pipeline of a process that works through a corpus: loaded when first needed, and bounded in memory."""

import gc
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

# spaCy remembers every word that it meets. `memory_zone` frees the vocabulary's share but not the lemmatizer's, and
# is unsafe with a component that keeps strings, so the pipeline is loaded afresh after this many.
MOST_NEW_STRINGS = 100_000


class WorkerPipeline:
    def __init__(self, model: str, settings: dict[str, Any]) -> None:
        self._model, self._settings = model, settings
        self._nlp: Language | None = None
        self._most_strings = 0

    def get(self) -> "Language":
        if self._nlp is not None and len(self._nlp.vocab.strings) > self._most_strings:
            self._nlp = None
            gc.collect()
        if self._nlp is None:
            self._nlp = _load(self._model, self._settings)
            self._most_strings = len(self._nlp.vocab.strings) + MOST_NEW_STRINGS
        return self._nlp


def worker_pipeline(model: str = "en_core_web_sm", *, weights: str | None = None, threads: int = 1) -> "Language":
    """This process's copy of a host or a saved pipeline, with `hier_coref`. Ask for it again for each batch.

    It uses one thread by default, as a cluster runs a worker on every core.
    """
    return _kept(model, weights, threads).get()


@cache
def _kept(model: str, weights: str | None, threads: int) -> WorkerPipeline:
    return WorkerPipeline(model, {"threads": threads} | ({"weights": weights} if weights else {}))


def _load(model: str, settings: dict[str, Any]) -> "Language":
    from ..pipeline.hosts import FACTORY, split_pipeline

    nlp, saved, saved_settings = split_pipeline(model)
    component: Any = nlp.add_pipe(FACTORY, config=saved_settings | settings)
    if saved is not None and "weights" not in settings:
        component.resolver = saved.resolver
    return nlp
