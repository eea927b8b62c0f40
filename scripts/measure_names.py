"""How well the names of a document are grouped: B-cubed over those of the key's mentions that are only a name."""

import argparse
import sys
from collections.abc import Hashable, Iterator
from pathlib import Path

from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.evaluation.running import Result, make_component, run_component
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.collection.measuring import b_cubed
from spacy_hiercoref.training.parsing import parse_documents


def names_of(result: Result) -> Iterator[tuple[Hashable, ...]]:
    """Each name's entity in the key, its cluster, and its spelling."""
    id, text = result.document.id, result.document.text
    longest_first = sorted((-len(span), span.root.i, one.i) for one in result.doc._.coref_clusters for span in one)
    ours = {head: cluster for _, head, cluster in longest_first}
    for number, cluster in enumerate(result.document.clusters):
        for start, end in cluster:
            span = result.doc.char_span(start, end)
            if span and all(token.pos_ == "PROPN" for token in span):
                yield (id, number), (id, ours.get(span.root.i, -1 - start)), (id, text[start:end])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds ontogum-dev.jsonl, litbank-dev.jsonl and parses/")
    parser.add_argument("--weights")
    arguments = parser.parse_args()
    host = load_host("en_core_web_sm")
    component = make_component(host, weights=arguments.weights)
    for name in ("ontogum-dev", "litbank-dev"):
        documents = read_corpus(arguments.corpus / f"{name}.jsonl")
        results = run_component(component, documents, parse_documents(documents, host, arguments.corpus / "parses"))
        key, *responses = zip(*(found for result in results for found in names_of(result)), strict=True)
        for system, response in zip(("clusters", "identical strings"), responses, strict=True):
            scores = b_cubed(key, response)._asdict()
            print(f"{name}, {len(key)} names, {system}:", *(f"{what} {score:.1f}" for what, score in scores.items()))


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
