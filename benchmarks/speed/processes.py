"""`nlp.pipe` with two processes and with one, by the clock on the wall."""

import multiprocessing
import time

import spacy

from .inputs import texts_of
from .measuring import HOST, Row, figure, seconds

ROUNDS = 3
BATCH_SIZE = 2  # documents; with the default, one process would get them all


def processes(weights: str | None) -> list[Row]:
    # This process was spawned. Its own children start as those of a user's program do.
    multiprocessing.set_start_method(None, force=True)
    nlp = spacy.load(HOST)
    nlp.add_pipe("hier_coref", config={"weights": weights})
    nlp("Marta sold her boat. She misses it.")
    texts = texts_of("ontogum-test") + texts_of("ontogum-dev")
    docs: dict[int, list] = {1: [], 2: []}

    def run(count: int, disable: list[str]) -> float:
        docs[count].clear()
        piped = nlp.pipe(texts, batch_size=BATCH_SIZE, n_process=count, disable=disable)
        return seconds(lambda: docs[count].extend(piped), time.perf_counter)

    rounds = [[run(count, disable) for disable in (["hier_coref"], []) for count in (2, 1)] for _ in range(ROUNDS)]
    host_two, host_one, two, one = map(min, zip(*rounds, strict=True))
    source = f"{two:.1f} s and {one:.1f} s; the host alone gains {host_one / host_two:.2f} x"
    first, second = ([[c.char_offsets for c in doc._.coref_clusters] for doc in docs[count]] for count in docs)
    same = sum(a == b for a, b in zip(first, second, strict=True))
    return [
        figure("Speed of `n_process=2` over one process", one / two, "x", source),
        figure("Documents with the same clusters", 100 * same / len(texts), "%", f"{same} of {len(texts)}"),
    ]
