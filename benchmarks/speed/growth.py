"""How time grows with the length of one document: a book, and text that no one would write."""

import tracemalloc
from collections.abc import Callable, Collection, Iterator
from itertools import cycle
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.lang.en.names import NICKNAMES_FILE
from spacy_hiercoref.training.parsing import parse_documents

from .inputs import PARSES, parses_of, texts_of, warm_pipeline
from .measuring import Row, figure, seconds

ROUNDS = 2
TENTH = 20_000  # tokens


def resolved(weights: str | None) -> list[Row]:
    host, component = warm_pipeline(weights)
    doc = _joined(list(_tenths(host)))
    ours, reading = seconds(lambda: component(doc)), seconds(lambda: _resolved(doc))
    measure = "Reading `coref_resolved`, over the component's time"
    return [figure(measure, reading / ours, "x")]


def book(weights: str | None) -> list[Row]:
    host, component = warm_pipeline(weights)
    tenths = list(_tenths(host))
    whole = _joined(tenths)
    for_memory = whole.copy()
    steps = {
        "Growth of the component's time": component,
        "Growth of `coref_resolved`": _resolved,
        "Growth of every token's `coref_clusters`": lambda doc: sum(len(t._.coref_clusters) for t in doc),
    }
    times = zip(
        steps, _best_times(steps.values(), tenths) / len(tenths), _best_times(steps.values(), [whole]), strict=True
    )
    rows = [figure(name, large / small, "x") for name, small, large in times]
    tracemalloc.start()
    component(for_memory)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return [
        rows[0],
        figure("Peak memory above the parsed Doc", peak, "MB"),
        *rows[1:],
    ]


def _resolved(doc: Doc) -> str:
    return doc._.coref_resolved


def _best_times(steps: Collection[Callable[[Doc], Any]], docs: list[Doc]) -> np.ndarray:
    """The component comes first, so that each round reads fresh clusters."""

    def run(step: Callable[[Doc], Any]) -> float:
        return seconds(lambda: [step(doc) for doc in docs])

    return np.min([[run(step) for step in steps] for _ in range(ROUNDS)], axis=0)


def _tenths(host: Language) -> Iterator[Doc]:
    supply = cycle(parses_of("litbank-train", host) + parses_of("litbank-dev", host))
    for _ in range(10):
        parts: list[Doc] = []
        while (room := TENTH - sum(map(len, parts))) > 0:
            parts.append(next(supply)[:room].as_doc())
        yield _joined(parts)


def _joined(docs: list[Doc]) -> Doc:
    return Doc.from_docs(docs, exclude=["tensor", "spans", "user_data"])


def degenerate(weights: str | None) -> list[Row]:
    host, component = warm_pipeline(weights)
    prose = " ".join(texts_of("ontogum-dev")).split(" ")
    words = [word.lower() for word in prose if word.isalpha()]
    names = sorted({word for word in prose if word.isalpha() and word.istitle()})
    given = sorted(set(NICKNAMES_FILE.read_text(encoding="utf-8").title().split()))
    # Each takes a length from 1 to 10.
    kinds: dict[str, Callable[[int], str]] = {
        "Ordinary prose": lambda size: " ".join(prose[: 1000 * size]),
        "`she` repeated": lambda size: "she " * 1000 * size,
        "`Marta` repeated": lambda size: "Marta " * 1000 * size,
        "A list of 5,000 items": lambda size: ", ".join(names[n % 100] for n in range(500 * size)),
        "No sentence breaks": lambda size: " ".join(words[: 1000 * size]),
        "People who share a surname": lambda size: " ".join(
            f"{name} Smith arrived. Smith said that he was late." for name in given[:2000][:: 10 // size]
        ),
        "A cluster of thousands": lambda size: "Marta said that she had sold her boat. " * 150 * size,
    }
    rows = []
    for kind, make in kinds.items():
        pair = parse_documents([Document(kind, make(size)) for size in (1, 10)], host, PARSES)
        small, large = (_best_times([component, _resolved], [doc]) for doc in pair)
        cells = [kind, f"{len(pair[1]):,}", f"{max(map(len, pair[1]._.coref_clusters), default=0):,}"]
        for time, growth in zip(large, large / small, strict=True):
            cells += [f"{time:.3f}", f"{growth:.1f} x"]
        rows.append(tuple(cells))
    return rows
