"""Which documents each step of fine-tuning reads. The seed fixes them all, so a run that resumes reads the same."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from ...columns.arrays import Array
from ...encoder.pieces import Window
from .chats import Chat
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
    chats: Sequence[Chat] = ()

    @property
    def windows(self) -> list[Array]:
        """The pieces of each, with the chats last."""
        windows = (window for reading in self.readings for window in reading.windows)
        return [*(window.pieces for window in windows), *(chat.window.pieces for chat in self.chats)]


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
    chat_passes: Mapping[str, float] = {}  # over each corpus of rewritten questions


def plan_steps(texts: Sequence[Sequence[Sequence[Example]]], shares: Sequence[Share], seed: int) -> list[Step]:
    """`texts` is [corpus, text, version]: a dialogue has one version with its speakers' names and one without."""
    random = np.random.default_rng(seed)
    timed: list[tuple[float, Reading]] = []
    for corpus, (passes, begins) in zip(texts, shares, strict=True):
        timed += [(time, _reading(corpus[text], random)) for time, text in _timed(len(corpus), passes, begins, random)]
    steps: list[list[Reading]] = []
    pieces = LEAST_PIECES_PER_STEP
    for _, reading in sorted(timed, key=lambda entry: entry[0]):
        if pieces >= LEAST_PIECES_PER_STEP:
            steps.append([])
            pieces = 0
        steps[-1].append(reading)
        pieces += sum(len(window.pieces) for window in reading.windows)
    return [Step((number + 0.5) / len(steps), readings) for number, readings in enumerate(steps)]


def with_chats(steps: Sequence[Step], chats: Mapping[str, Sequence[Chat]], recipe: Recipe) -> list[Step]:
    random, steps = np.random.default_rng(recipe.seed), list(steps)
    for name, passes in recipe.chat_passes.items():
        for time, number in _timed(len(chats[name]), passes, 0.0, random):
            step = steps[place := int(time * len(steps))]
            steps[place] = step._replace(chats=[*step.chats, chats[name][number]])
    return steps


def _timed(size: int, passes: float, begins: float, random: np.random.Generator) -> Iterable[tuple[float, int]]:
    """At what progress each text of a corpus is read."""
    order = np.concatenate([random.permutation(size) for _ in range(ceil(passes))])[: round(passes * size)]
    times = begins + (1 - begins) * (np.arange(len(order)) + random.random(len(order))) / len(order)
    return zip(times.tolist(), order.tolist(), strict=True)


def _reading(versions: Sequence[Example], random: np.random.Generator) -> Reading:
    example = versions[int(random.integers(len(versions)))]
    choices = example.wordings[random.choice(list(WORDINGS), p=list(WORDINGS.values()))]
    return Reading(example, choices[int(random.integers(len(choices)))])
