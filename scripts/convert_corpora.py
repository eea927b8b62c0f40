"""Splits the public corpora into the JSON Lines files that configs/ name."""

import argparse
import shutil
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from spacy_hiercoref.atomic import unwind_on_signals
from spacy_hiercoref.cli.messages import print_error, print_warning
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.gum import read_splits
from spacy_hiercoref.corpora.writing import write_corpus
from spacy_hiercoref.errors import HierCorefError

NEEDED = ("gum/splits.md", "gum/dep", "gum/coref/ontogum/conllu", "litbank/coref/tsv", "gap-coreference")
# By Project Gutenberg number, so that a checkout with more books gives the same sets. The other ten are left out.
LITBANK_DEV = "1023 1245 160 2095 2641 33 4276 5230 711 829".split()
LITBANK_TRAIN = """
105 1064 110 11231 113 1155 11 1206 1260 12677 1327 1342 1400 145 15265 155 16357 1661 1695 171 174 18581 2005 2084
209 215 2166 217 219 233 238 2489 271 2775 27 2807 2814 2852 2891 3268 3457 345 351 367 36 4051 41286 41 4300 432
434 44 45 472 502 514 5348 541 543 550 599 6053 60 62 730 73 74 766 768 76 77 78 84 876 8867 932 940 95 969 974
""".split()


def gum(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    splits = read_splits(corpora / "gum/splits.md")
    for name, folder in (("ontogum", "gum/coref/ontogum/conllu"), ("gum", "gum/dep")):
        for split in ("train", "dev", "test"):
            # The repository has Reddit's annotations, but not its texts.
            files = [corpora / folder / f"{id}.conllu" for id in splits[split] if "_reddit_" not in id]
            yield f"{name}-{split}", [document for file in files if file.exists() for document in read_corpus(file)]


def litbank(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    books = [read_corpus(file)[0] for file in sorted((corpora / "litbank/coref/tsv").glob("*.ann"))]
    yield "litbank-dev", [book for book in books if book.id.partition("_")[0] in LITBANK_DEV]
    yield "litbank-train", [book for book in books if book.id.partition("_")[0] in LITBANK_TRAIN]


def gap(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    yield "gap-train", read_corpus(corpora / "gap-coreference/gap-development.tsv")
    yield "gap-dev", read_corpus(corpora / "gap-coreference/gap-validation.tsv")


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
    for source in (gum, litbank, gap, winobias):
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
