"""Measures `hiercoref train` on a small corpus, and rewrites the table in docs/training.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from markdown_tables import percent, rewrite, table

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.writing import write_corpus
from spacy_hiercoref.errors import HierCorefError

TRAIN_BOOKS, DEV_BOOKS = 10, 3


def hiercoref(*arguments: str | Path) -> str:
    command = [sys.executable, "-m", "spacy_hiercoref", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def saved(documents: Sequence[Document], file: Path) -> Path:
    write_corpus(documents, file)
    return file


def conll_f1(gold: Path, cache: Path, *options: str | Path) -> float:
    return json.loads(hiercoref("evaluate", gold, "--json", "--cache", cache, *options))["conll"]["f1"]


def adaptation(corpus: Path, scratch: Path) -> str:
    books = read_corpus(corpus / "litbank-train.jsonl")
    train = saved(books[:TRAIN_BOOKS], scratch / "books.jsonl")
    dev = saved(books[TRAIN_BOOKS:][:DEV_BOOKS], scratch / "dev-books.jsonl")
    gold, cache = corpus / "litbank-dev.jsonl", corpus / "parses"
    rows = [["The shipped weights", percent(conll_f1(gold, cache))]]
    for start in ("nothing", "shipped"):
        hiercoref("train", train, dev, "-o", scratch / "books", "--start-from", start, "--cache", scratch / "parses")
        rows.append([f"`--start-from {start}`", percent(conll_f1(gold, cache, "--weights", scratch / "books"))])
    return table([f"Trained on {TRAIN_BOOKS} books", "CoNLL F1"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("corpus"), help="the output of convert_corpora.py")
    parser.add_argument("--page", type=Path, default=Path("docs/training.md"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        text = adaptation(arguments.corpus, Path(scratch))
    print(text)
    rewrite(arguments.page, {"measured": text})


if __name__ == "__main__":
    try:
        main()
    except (HierCorefError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
