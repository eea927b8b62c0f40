"""Fills the parse cache for a config's corpora, so that fitting again does not parse again."""

import argparse
import sys
from pathlib import Path

from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.parsing import parse_documents
from spacy_hiercoref.training.settings import load_settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--model", default="en_core_web_sm")
    arguments = parser.parse_args()
    settings, host = load_settings(arguments.config), load_host(arguments.model)
    corpora = [corpus for corpus in (*settings.corpora.values(), settings.dev) if corpus]
    for path in dict.fromkeys(path for corpus in corpora for path in corpus.paths):
        docs = parse_documents(read_corpus(path), host, arguments.cache)
        print(f"{path}: {sum(map(len, docs)):,} tokens")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
