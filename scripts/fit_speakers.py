"""Fits the speaker model on LitBank's quotations and adds it to trained weights, or scores the one that they have."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.litbank_quotations import read_quotations
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.model.speaker_model import shipped_speakers
from spacy_hiercoref.model.storage import load, load_accurate, load_shipped, to_bytes
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.fit_speakers import count_right, fit_speakers, make_examples
from spacy_hiercoref.training.parsing import parse_documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds litbank/ and litbank-quotations/")
    parser.add_argument("corpus", type=Path, help="holds litbank-train.jsonl, litbank-dev.jsonl and parses/")
    parser.add_argument("weights", help='a file, or with --score-only "light" or "accurate"')
    parser.add_argument("--score-only", action="store_true", help="fit nothing, and change no file")
    parser.add_argument("--model", default="en_core_web_sm")
    arguments = parser.parse_args()
    shipped = {"light": load_shipped, "accurate": load_accurate} if arguments.score_only else {}
    resolver = shipped[arguments.weights]() if arguments.weights in shipped else load(Path(arguments.weights))
    folder = arguments.corpora / "litbank-quotations/tsv"
    if not folder.is_dir():
        sys.exit(f"{arguments.corpora} lacks litbank-quotations/tsv. Run `python -m spacy project assets` first.")
    train, dev = (
        {book.id for book in read_corpus(arguments.corpus / f"litbank-{split}.jsonl")} for split in ("train", "dev")
    )
    files = [
        file for file in sorted(folder.glob("*.ann")) if file.stem in (dev if arguments.score_only else train | dev)
    ]
    books = [read_quotations(file, arguments.corpora / "litbank/coref/tsv" / file.name) for file in files]
    books = [book for book in books if book.document.speakers]
    docs = parse_documents([book.document for book in books], load_host(arguments.model), arguments.corpus / "parses")
    examples = dict(make_examples(resolver, books, docs))
    if arguments.score_only:
        speakers = resolver.speakers or shipped_speakers()
    else:
        speakers = fit_speakers([example for id, example in examples.items() if id in train])
        with atomic_file(Path(arguments.weights)) as temporary:
            temporary.write_bytes(to_bytes(replace(resolver, speakers=speakers)))
    right, total = count_right(speakers, [example for id, example in examples.items() if id in dev])
    print(f"LitBank dev: {right} of {total} speeches go to the right speaker")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
