"""Labels the unlabelled texts with the accurate weights, for the light ones to learn from."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.evaluation.running import make_component, run_component
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.parsing import parse_documents
from spacy_hiercoref.training.teaching import save_labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds unlabelled.jsonl and parses/")
    parser.add_argument("labels", type=Path)
    parser.add_argument("--weights", default="accurate")
    arguments = parser.parse_args()
    host, documents = load_host("en_core_web_sm"), read_corpus(arguments.corpus / "unlabelled.jsonl")
    teacher = make_component(host, weights=arguments.weights)
    results = run_component(teacher, documents, parse_documents(documents, host, arguments.corpus / "parses"))
    save_labels((replace(result.document, clusters=result.response) for result in results), arguments.labels)


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
