"""The weight of an edge: the probability that two profiles are one entity's."""

import json
from functools import cache, lru_cache
from math import exp
from pathlib import Path

import numpy as np

from ..lang.language import language_for
from .evidence import features
from .profiles import Profile

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "collection.json"


class PairModel:
    def __init__(self, weights: dict[str, float], common_topics: dict[str, list[float]]) -> None:
        """The weights serve every language. Each has its own word vectors, and so its own common topic."""
        self.weights, self.common_topics = weights, common_topics
        self._topics = {language_for(code): np.array(topic, dtype=np.float32) for code, topic in common_topics.items()}
        self._remembered = lru_cache(maxsize=2**12)(self._probability)

    def __call__(self, first: Profile, second: Profile) -> float:
        return self._remembered(first, second) if id(first) < id(second) else self._remembered(second, first)

    def features(self, first: Profile, second: Profile) -> dict[str, float] | None:
        return features(first, second, self._topics.get(first.language))

    def _probability(self, first: Profile, second: Profile) -> float:
        found = self.features(first, second)
        if found is None:
            return 0.0
        return 1 / (1 + exp(-sum(self.weights.get(name, 0.0) * value for name, value in found.items())))

    def to_json(self) -> str:
        return json.dumps({"weights": self.weights, "common_topics": self.common_topics}, indent=0) + "\n"


@cache
def shipped_model() -> PairModel:
    return PairModel(**json.loads(WEIGHTS_FILE.read_bytes()))
