"""Scores the shipped weights from raw text on dev files, and times them against the host in the same run."""

import argparse
import time
from pathlib import Path

import spacy
from spacy.tokens import Span

from spacy_hiercoref import get_clusters
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.metrics import Counts, score_document


def is_verb(span: Span) -> bool:
    return len(span) == 1 and span[0].pos_ in ("VERB", "AUX")


def measure(file: Path, size: str) -> str:
    documents, host = read_corpus(file), spacy.load(f"{file.name[:2]}_core_news_{size}")
    component = spacy.blank(host.lang, vocab=host.vocab).add_pipe("hier_coref")
    component(host(documents[0].text[:500]))  # loads the weights
    start = time.process_time()
    docs = list(host.pipe((document.text for document in documents), batch_size=16))
    parsed = time.process_time()
    docs = list(component.pipe(docs))
    ratio = (time.process_time() - parsed) / (parsed - start)
    counts = Counts()
    for document, doc in zip(documents, docs, strict=True):
        # The files have no mentions for Spanish verbs, which stand for unexpressed subjects.
        found = [
            [(span.start_char, span.end_char) for span in cluster if not (host.lang == "es" and is_verb(span))]
            for cluster in get_clusters(doc)
        ]
        counts += score_document(document.clusters, list(filter(None, found)), singletons=False)
    return f"| `{file.stem}` | {100 * counts.scores()['conll']['f1']:.1f} | {ratio:.2f} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="each named after its language, as de-pcc-dev.jsonl")
    parser.add_argument("--size", default="md", choices=("sm", "md", "lg"))
    arguments = parser.parse_args()
    for file in arguments.files:
        print(measure(file, arguments.size), flush=True)
