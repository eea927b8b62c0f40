"""Which documents each step of fine-tuning reads. The seed fixes them all, so a run that resumes reads the same."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from ...encoder.pieces import Window
from .examples import Example

LEAST_PIECES_PER_STEP = 800
# How often a document is read in each of its wordings.
WORDINGS = {"as written": 0.5, "lower case": 0.08, "genders swapped": 0.42}


class Reading(NamedTuple):
    example: Example
    windows: list[Window]


class Step(NamedTuple):
    progress: float  # from 0 to 1
    readings: list[Reading]


class Share(NamedTuple):
    """How often a corpus is read, and at what progress that begins."""

    passes: float
    begins: float = 0.0


class Recipe(NamedTuple):
    """`shares` names a source, or its "SOURCE pattern", "SOURCE written" or "SOURCE excerpt" texts."""

    shares: Mapping[str, Share]
    importance: Sequence[float]  # of a link in each source
    frozen_layers: int
    rank: int
    rate: float
    seed: int = 0


def plan_steps(texts: Sequence[Sequence[Sequence[Example]]], shares: Sequence[Share], seed: int) -> list[Step]:
    """`texts` is [corpus, text, version]: a dialogue has one version with its speakers' names and one without."""
    random = np.random.default_rng(seed)
    timed: list[tuple[float, Reading]] = []
    for corpus, (passes, begins) in zip(texts, shares, strict=True):
        order = np.concatenate([random.permutation(len(corpus)) for _ in range(ceil(passes))])
        readings = [_reading(corpus[text], random) for text in order[: round(passes * len(corpus))]]
        times = begins + (1 - begins) * (np.arange(len(readings)) + random.random(len(readings))) / len(readings)
        timed += zip(times.tolist(), readings, strict=True)
    steps: list[list[Reading]] = []
    pieces = LEAST_PIECES_PER_STEP
    for _, reading in sorted(timed, key=lambda entry: entry[0]):
        if pieces >= LEAST_PIECES_PER_STEP:
            steps.append([])
            pieces = 0
        steps[-1].append(reading)
        pieces += sum(len(window.pieces) for window in reading.windows)
    return [Step((number + 0.5) / len(steps), readings) for number, readings in enumerate(steps)]


def _reading(versions: Sequence[Example], random: np.random.Generator) -> Reading:
    example = versions[int(random.integers(len(versions)))]
    choices = example.wordings[random.choice(list(WORDINGS), p=list(WORDINGS.values()))]
    return Reading(example, choices[int(random.integers(len(choices)))])
