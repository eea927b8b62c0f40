"""The weight of an edge: the probability that two profiles are one entity's."""

import json
from functools import cache, lru_cache
from math import exp
from pathlib import Path

import numpy as np

from .evidence import features
from .profiles import Profile

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "collection.json"


class PairModel:
    def __init__(self, weights: dict[str, float], common_topic: list[float]) -> None:
        self.weights, self.common_topic = weights, np.array(common_topic, dtype=np.float32)
        self._remembered = lru_cache(maxsize=2**12)(self._probability)

    def __call__(self, first: Profile, second: Profile) -> float:
        return self._remembered(first, second) if id(first) < id(second) else self._remembered(second, first)

    def _probability(self, first: Profile, second: Profile) -> float:
        found = features(first, second, self.common_topic)
        if found is None:
            return 0.0
        return 1 / (1 + exp(-sum(self.weights.get(name, 0.0) * value for name, value in found.items())))

    def to_json(self) -> str:
        common_topic = [round(number, 3) for number in self.common_topic.tolist()]
        return json.dumps({"weights": self.weights, "common_topic": common_topic}, indent=0) + "\n"


@cache
def shipped_model() -> PairModel:
    return PairModel(**json.loads(WEIGHTS_FILE.read_bytes()))
