"""Scores the shipped weights from raw text on dev files, and times them against the host in the same run."""

import argparse
import gc
import time
from functools import cache
from pathlib import Path

import spacy

from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.evaluation.running import make_component, run_component
from spacy_hiercoref.training.scoring import conll_f1

load = cache(spacy.load)


def measure(file: Path, size: str) -> str:
    """CoNLL F1 with exact spans and by heads, and our CPU time over the host's."""
    documents, host = read_corpus(file), load(f"{file.name[:2]}_core_news_{size}")
    component = make_component(host)
    start = time.process_time()
    docs = list(host.pipe((document.text for document in documents), batch_size=16))
    parsing = time.process_time() - start
    component(host(documents[0].text[:500]))  # loads the weights
    copies = [doc.copy() for doc in docs]
    gc.collect()
    start = time.process_time()
    list(component.pipe(copies))
    ratio = (time.process_time() - start) / parsing
    results = run_component(component, documents, docs)
    exact, by_head = (conll_f1([result.counts(by_head=by_head) for result in results]) for by_head in (False, True))
    return f"| `{file.stem}` | {100 * exact:.1f} | {100 * by_head:.1f} | {ratio:.2f} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="each named after its language, as de-pcc-dev.jsonl")
    parser.add_argument("--size", default="md", choices=("sm", "md", "lg"))
    arguments = parser.parse_args()
    for file in arguments.files:
        print(measure(file, arguments.size), flush=True)
