"""Splits the public corpora into the JSON Lines files that configs/ name."""

import argparse
import gzip
import json
import shutil
import sys
import warnings
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

from spacy_hiercoref.atomic import unwind_on_signals
from spacy_hiercoref.cli.messages import print_error, print_warning
from spacy_hiercoref.corpora.detokenize import detokenize
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.gum import read_splits
from spacy_hiercoref.corpora.writing import write_corpus
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.training.excerpts import excerpts

NEEDED = (
    "gum/splits.md",
    "gum/dep",
    "gum/coref/ontogum/conllu",
    "litbank/coref/tsv",
    "gap-coreference",
    "tne/data",
    "re-docred/data",
)
# By Project Gutenberg number, so that a checkout with more books gives the same sets. The other ten are left out.
LITBANK_DEV = "1023 1245 160 2095 2641 33 4276 5230 711 829".split()
LITBANK_TRAIN = """
105 1064 110 11231 113 1155 11 1206 1260 12677 1327 1342 1400 145 15265 155 16357 1661 1695 171 174 18581 2005 2084
209 215 2166 217 219 233 238 2489 271 2775 27 2807 2814 2852 2891 3268 3457 345 351 367 36 4051 41286 41 4300 432
434 44 45 472 502 514 5348 541 543 550 599 6053 60 62 730 73 74 766 768 76 77 78 84 876 8867 932 940 95 969 974
""".split()
TNE_DOCUMENTS = 1500  # of 3,988, as parsing them is most of their cost
DOCRED_TYPES = {"PER": "person", "ORG": "organization", "LOC": "place", "MISC": "unk"}
EXCERPTS_EACH = 6


def gum(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    splits = read_splits(corpora / "gum/splits.md")
    for name, folder in (("ontogum", "gum/coref/ontogum/conllu"), ("gum", "gum/dep")):
        for split in ("train", "dev", "test"):
            # The repository has Reddit's annotations, but not its texts.
            files = [corpora / folder / f"{id}.conllu" for id in splits[split] if "_reddit_" not in id]
            documents = [document for file in files if file.exists() for document in read_corpus(file)]
            yield f"{name}-{split}", documents
            if (name, split) == ("ontogum", "train"):
                yield "ontogum-excerpts", [one for document in documents for one in excerpts(document, EXCERPTS_EACH)]


def litbank(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    books = [read_corpus(file)[0] for file in sorted((corpora / "litbank/coref/tsv").glob("*.ann"))]
    yield "litbank-dev", [book for book in books if book.id.partition("_")[0] in LITBANK_DEV]
    yield "litbank-train", [book for book in books if book.id.partition("_")[0] in LITBANK_TRAIN]


def gap(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    yield "gap-train", read_corpus(corpora / "gap-coreference/gap-development.tsv")
    yield "gap-dev", read_corpus(corpora / "gap-coreference/gap-validation.tsv")


def tne(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    """Like Re-DocRED, it teaches which names are one entity. Neither marks enough mentions to teach links."""
    with gzip.open(corpora / "tne/data/train-v1.1.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield "tne-train", [_tne_document(json.loads(line)) for line in islice(lines, TNE_DOCUMENTS)]


def _tne_document(record: dict) -> Document:
    offsets = {phrase["id"]: (phrase["first_char"], phrase["last_char"]) for phrase in record["nps"]}
    # A few phrases are listed in two clusters, and stay in the first.
    clusters = [sorted(offsets.pop(id) for id in cluster["members"] if id in offsets) for cluster in record["coref"]]
    return Document(f"tne-{record['id']}", record["text"], list(filter(None, clusters)), "news")


def re_docred(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    """Its dev and test files, which were revised with more care than its training file. Nothing is measured on them."""
    files = [corpora / f"re-docred/data/{split}_revised.json" for split in ("dev", "test")]
    yield "re-docred", [_docred_document(record) for file in files for record in json.loads(file.read_bytes())]


def _docred_document(record: dict) -> Document:
    document = detokenize(record["title"], record["sents"])
    firsts = [0, *accumulate(map(len, record["sents"]))]
    for entity in record["vertexSet"]:
        cluster = []
        for name in entity:
            start, end = (firsts[name["sent_id"]] + position for position in name["pos"])
            offsets = document.tokens[start][0], document.tokens[end - 1][1]
            if name["type"] in DOCRED_TYPES and offsets not in document.entity_types:
                document.entity_types[offsets] = DOCRED_TYPES[name["type"]]
                cluster.append(offsets)
        if cluster:
            document.clusters.append(sorted(cluster))
    return Document(document.id, document.text, document.clusters, "encyclopedia", entity_types=document.entity_types)


def winobias(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    for side in ("pro", "anti"):
        files = sorted((corpora / "winobias").glob(f"dev_type?_{side}_*"))
        if files:
            yield f"winobias-{side}", [document for file in files for document in read_corpus(file)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    if missing := [name for name in NEEDED if not (arguments.corpora / name).exists()]:
        sys.exit(
            f"{arguments.corpora} lacks {', '.join(missing)}. Run `python -m spacy project assets` first, or name "
            "a folder that holds the corpora: `python -m spacy project run train . --vars.corpora FOLDER`."
        )
    arguments.output.mkdir(parents=True, exist_ok=True)
    for source in (gum, litbank, gap, tne, re_docred, winobias):
        for name, documents in source(arguments.corpora):
            write_corpus(documents, arguments.output / f"{name}.jsonl")
            print(f"{name}: {len(documents)} documents")
    # GAP's own measure needs the rows as they are.
    shutil.copyfile(arguments.corpora / "gap-coreference/gap-validation.tsv", arguments.output / "gap-validation.tsv")


if __name__ == "__main__":
    unwind_on_signals()
    warnings.showwarning = lambda message, *_, **__: print_warning(message)
    try:
        main()
    except HierCorefError as error:
        print_error(error)
        sys.exit(1)
