"""Writes the model-written, model-labelled texts of this folder as one corpus for each first word of a name.

The public corpora are long documents of a few genres. Each language adds short and modern texts, in which meaning
decides. "prose" is longer English of many genres, and has a corpus of its own as its habits are not quite OntoGUM's.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.marked_text import from_marked_text
from spacy_hiercoref.corpora.writing import write_corpus

GENRE = "written"


def read_texts(file: Path) -> list[Document]:
    lines = [line for line in file.read_text("utf-8").splitlines() if line.strip() and not line.startswith("#")]
    return [from_marked_text(f"{file.stem}-{number}", line, GENRE) for number, line in enumerate(lines)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder for written-en.jsonl and the others")
    arguments = parser.parse_args()
    by_corpus: dict[str, list[Document]] = defaultdict(list)
    for file in sorted(Path(__file__).parent.glob("*.txt")):
        by_corpus[file.name.partition("-")[0]] += read_texts(file)
    for name, documents in by_corpus.items():
        write_corpus(documents, arguments.corpus / f"written-{name}.jsonl")


if __name__ == "__main__":
    main()
