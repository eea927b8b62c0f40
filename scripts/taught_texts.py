"""Writes public texts with the clusters that the accurate weights found in them, for the light weights to learn from.

The clusters are kept beside this script as offsets, so that training needs no encoder. `--label` finds them anew.
"""

import argparse
import re
import sys
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from spacy_hiercoref import get_clusters
from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.columns.arrays import Array
from spacy_hiercoref.corpora.document import Document, Offsets
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.writing import write_corpus
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.parsing import parse_documents

LABELS_FILE = Path(__file__).with_name("taught_clusters.npz")
GENRE = "taught"
CONVERTED = {"news": "tne-train", "lives": "gap-train", "articles": "re-docred"}
NOVELS = (
    "11 113 1155 1327 1695 171 174 18581 2005 209 215 2166 219 238 271".split()
)  # all among LitBank's training books
PASSAGE, PASSAGES_EACH = 4000, 16  # characters; and of one novel, after the opening that LitBank has


def texts_of(corpora: Path, corpus: Path) -> Iterator[tuple[str, list[str]]]:
    for name, file in CONVERTED.items():
        yield name, [document.text for document in read_corpus(corpus / f"{file}.jsonl")]
    books = (book for number in NOVELS for book in (corpora / "litbank/original").glob(f"{number}_*.txt"))
    yield "novels", [text for book in books for text in islice(passages(book), 5, 5 + 2 * PASSAGES_EACH, 2)]


def passages(book: Path) -> Iterator[str]:
    passage = ""
    for paragraph in re.split(r"\n\s*\n", book.read_text("utf-8")):
        passage += " ".join(paragraph.replace("_", "").split()) + "\n\n"
        if len(passage) > PASSAGE:
            yield passage.strip()
            passage = ""


def key_of(text: str) -> int:
    return zlib.crc32(text.encode())


def label(texts: list[str], cache: Path) -> Array:
    """[4, mention]: its text's key, its cluster, its start and its length."""
    host = load_host("en_core_web_sm")
    component = host.create_pipe("hier_coref", config={"weights": "accurate"})
    docs = component.pipe(parse_documents([Document("", text, []) for text in texts], host, cache))
    found = {
        key_of(text): [cluster.char_offsets for cluster in get_clusters(doc)]
        for text, doc in zip(texts, docs, strict=True)
    }
    return packed(found)


def packed(found: dict[int, list[list[Offsets]]]) -> Array:
    rows = [
        (key, number, start, end - start)
        for key, clusters in found.items()
        for number, cluster in enumerate(clusters)
        for start, end in cluster
    ]
    return np.ascontiguousarray(np.array(rows, dtype=np.uint32).T)


def documents_of(name: str, texts: list[str], labels: Array) -> list[Document]:
    """A text without labels is left out: it has no cluster, or its source has changed it since."""
    found: dict[int, dict[int, list[Offsets]]] = {}
    for key, cluster, start, length in labels.T.tolist():
        found.setdefault(key, {}).setdefault(cluster, []).append((start, start + length))
    return [
        Document(f"taught-{name}-{number}", text, list(found[key_of(text)].values()), GENRE)
        for number, text in enumerate(texts)
        if key_of(text) in found
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of the public corpora")
    parser.add_argument("corpus", type=Path, help="the output of convert_corpora.py, which gains taught-*.jsonl")
    parser.add_argument("--label", action="store_true", help="with the shipped accurate weights; it takes 20 minutes")
    arguments = parser.parse_args()
    texts = dict(texts_of(arguments.corpora, arguments.corpus))
    if not texts["novels"]:
        sys.exit(f"{arguments.corpora} lacks litbank/original. Run `python -m spacy project assets` first.")
    if arguments.label:
        labels = {name: label(own, arguments.corpus / "parses") for name, own in texts.items()}
        with atomic_file(LABELS_FILE) as temporary, temporary.open("wb") as stream:
            np.savez_compressed(stream, **labels)
    with np.load(LABELS_FILE) as labels:
        for name, own in texts.items():
            documents = documents_of(name, own, labels[name])
            write_corpus(documents, arguments.corpus / f"taught-{name}.jsonl")
            print(f"taught-{name}: {len(documents)} of {len(own)} texts")


if __name__ == "__main__":
    main()
