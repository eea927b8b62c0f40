"""What adding the component costs a process that has just loaded the host."""

import time

import spacy

from .measuring import HOST, Row, figure, peak_megabytes


def startup(weights: str | None) -> list[Row]:
    start = time.process_time()
    nlp = spacy.load(HOST)
    loaded, memory = time.process_time(), peak_megabytes()
    nlp.add_pipe("hier_coref", config={"weights": weights})
    assert nlp("Marta sold her boat. She misses it.")._.has_coref
    ours, theirs = time.process_time() - loaded, loaded - start
    measure = "`add_pipe` and the first call over `spacy.load`"
    return [
        figure(measure, ours / theirs, "x"),
        figure("The memory that they add", peak_megabytes() - memory, "MB"),
    ]
