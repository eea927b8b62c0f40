"""Fits many configs on one kind of mentions. It takes the steps of `training.fit`, and repeats none of them."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from ..model.storage import load_shipped
from ..pairs.candidates import candidate_pairs
from ..training.examples import Examples, make_examples
from ..training.fit import fit_linker, fit_scorer
from ..training.fit_hierarchy import NodeClassifiers
from ..training.fit_mentions import fit_mentions, mentions_for
from ..training.settings import Settings, load_settings
from ..training.sources import make_sources
from .data import Data
from .systems import Candidate, Split, System

Made = TypeVar("Made")
INDICATORS_FROM = "lassalle_denis/greedy_growth"  # it lists them all
MENTIONS_FROM = "lassalle_denis/single"


class Lab:
    def __init__(self, data: Data, configs: Path, source: str, entity_types: str) -> None:
        self._configs = configs
        self._condition = {"mentions.source": source, "mentions.entity_types": entity_types}
        self._made: dict[Hashable, Any] = {}
        settings = self.settings(MENTIONS_FROM)
        self._indicators = self.settings(INDICATORS_FROM).hierarchy.sequences[0]
        self._sources = make_sources(settings, [data.train])
        model, self._found = fit_mentions(self._sources, settings, None, lambda: load_shipped().mentions.types)
        self._held_out = [(gold, mentions_for(gold, model, settings.mentions)) for gold in (data.dev, data.test)]

    def settings(self, config: str, overrides: dict[str, Any] | None = None) -> Settings:
        return load_settings(self._configs / f"{config}.cfg", self._condition | (overrides or {}))

    def system(self, config: str, overrides: dict[str, Any] | None = None) -> System:
        settings = self.settings(config, overrides)
        candidates = [self._candidate(settings, sequence) for sequence in settings.hierarchy.sequences]
        return System(settings, candidates)

    def encode(self, settings: Settings, indicators: list[str]) -> Examples:
        return make_examples(self._sources, self._found, settings.pairs, indicators, None)

    def _once(self, make: Callable[[], Made], *depends_on: object) -> Made:
        key = repr(depends_on)
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def _classifiers(self, settings: Settings) -> NodeClassifiers:
        pairs, config = settings.pairs, settings.hierarchy
        indicators = list(dict.fromkeys(self._indicators + [name for names in config.sequences for name in names]))
        return self._once(
            lambda: NodeClassifiers(self.encode(settings, indicators), config, settings.seed),
            *("classifiers", pairs, indicators, config.folds, config.aggressiveness, config.passes, settings.seed),
        ).with_config(config)

    def _splits(self, window: int, matches: int) -> list[Split]:
        """Their blocks of pairs keep every column that any system has asked for."""
        return self._once(
            lambda: [
                Split(gold, found, list(candidate_pairs(found, window, matches))) for gold, found in self._held_out
            ],
            *("splits", window, matches),
        )

    def _candidate(self, settings: Settings, sequence: list[str]) -> Candidate:
        hierarchy = settings.hierarchy.model_dump(exclude={"sequences", "by_category"})
        key = (settings.pairs, hierarchy, sequence, settings.seed)

        def make() -> Candidate:
            classifiers = self._classifiers(settings)
            scorer, margins = self._once(lambda: fit_scorer(classifiers, sequence, settings), "scorer", *key)
            linker = fit_linker(scorer, classifiers.examples, margins, self._sources, self._found, settings)
            dev, test = self._splits(linker.window, linker.matches)
            return Candidate(sequence, linker, dev, test, settings.decoding.tie)

        return self._once(make, "candidate", *key, settings.names, settings.calibration, settings.decoding)
