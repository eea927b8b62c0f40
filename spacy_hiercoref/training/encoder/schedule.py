"""Which passages each step of fine-tuning reads. The seed fixes them all, so a run that resumes reads the same."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...encoder.pieces import Window
from .examples import Example

WINDOWS_PER_PASSAGE = 3
LEAST_PIECES_PER_STEP = 560
LOWER_CASE_SHARE = 0.08


class Passage(NamedTuple):
    example: Example
    windows: list[Window]


class Step(NamedTuple):
    progress: float  # from 0 to 1
    passages: list[Passage]


class Share(NamedTuple):
    """How often a corpus is read, and at what progress that begins."""

    passes: float
    begins: float = 0.0


def plan_steps(texts: Sequence[Sequence[Sequence[Example]]], shares: Sequence[Share], seed: int) -> list[Step]:
    """`texts` is [corpus, text, version]: a dialogue has one version with its speakers' names and one without.

    Each corpus is spread evenly over the rest of the run, however many passes it has.
    """
    random = np.random.default_rng(seed)
    timed: list[tuple[float, Passage]] = []
    for corpus, (count, begins) in zip(texts, shares, strict=True):
        passages: list[Passage] = []
        for done in range(int(np.ceil(count))):
            chosen = random.permutation(len(corpus))[: round(len(corpus) * min(count - done, 1))].tolist()
            cut = [
                one
                for text in chosen
                for one in _passages(corpus[text][int(random.integers(len(corpus[text])))], random)
            ]
            passages += [cut[place] for place in random.permutation(len(cut))]
        times = begins + (1 - begins) * (np.arange(len(passages)) + random.random(len(passages))) / len(passages)
        timed += zip(times.tolist(), passages, strict=True)
    steps: list[Step] = []
    pieces = LEAST_PIECES_PER_STEP
    for progress, passage in sorted(timed, key=lambda entry: entry[0]):
        if pieces >= LEAST_PIECES_PER_STEP:
            steps.append(Step(progress, []))
            pieces = 0
        steps[-1].passages.append(passage)
        pieces += sum(len(window.pieces) for window in passage.windows)
    return steps


def _passages(example: Example, random: np.random.Generator) -> list[Passage]:
    windows = example.lower_case_windows if random.random() < LOWER_CASE_SHARE else example.windows
    count = -(-len(windows) // WINDOWS_PER_PASSAGE)
    sizes = random.permutation([len(part) for part in np.array_split(range(len(windows)), max(count, 1))])
    return [
        Passage(example, windows[end - size : end]) for size, end in zip(sizes, np.cumsum(sizes), strict=True) if size
    ]
