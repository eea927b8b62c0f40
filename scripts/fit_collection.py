"""Fits the pair model of collections on ECB+ and Re-DocRED, and measures it on ECB+'s dev topics."""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.collection.pair_model import PairModel, shipped_model
from spacy_hiercoref.collection.reading import read
from spacy_hiercoref.collection.words import Words
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.collection.ecb import read_ecb
from spacy_hiercoref.training.collection.examples import Labelled, Piece, examples_of, pieces
from spacy_hiercoref.training.collection.fit import Settings, fit_pair_model, mean_direction
from spacy_hiercoref.training.collection.measuring import b_cubed, link_names
from spacy_hiercoref.training.parsing import parse_documents

ORDERS = 5
OTHER_LANGUAGES = "de-gerdracor es-ancora fr-litbank nb-narc nl-openboek".split()
EXCERPTS, EXCERPT_LENGTH = 50, 600  # characters


def ecb(folder: Path, split: str, host: Language, cache: Path) -> Iterator[Piece]:
    articles = read_ecb(folder, split)
    docs = parse_documents([article.document for article in articles], host, cache)
    return (Piece(article.topic, doc, article.key) for article, doc in zip(articles, docs, strict=True))


def re_docred(corpus: Path, host: Language, cache: Path) -> Iterator[Piece]:
    documents, chance = read_corpus(corpus / "re-docred.jsonl"), random.Random(0)
    for document, doc in zip(documents, parse_documents(documents, host, cache), strict=True):
        yield from pieces(document, doc, chance)


def resolved(parsed: list[Piece], host: Language) -> list[Labelled]:
    component: Any = spacy.blank("en", vocab=host.vocab).add_pipe("hier_coref")
    docs = component.pipe(piece.doc for piece in parsed)
    return [Labelled(piece.group, read(doc), piece.key) for piece, doc in zip(parsed, docs, strict=True)]


def common_topics(corpus: Path) -> Iterator[tuple[str, list[float]]]:
    """Of the other languages. One whose corpus or host is not there keeps the one that it has."""
    for name in OTHER_LANGUAGES:
        code, file = name[:2], corpus / f"{name}-train.jsonl"
        if file.is_file() and spacy.util.is_package(host := f"{code}_core_news_md"):
            text = " ".join(document.text for document in read_corpus(file))
            excerpts = [text[start : start + EXCERPT_LENGTH] for start in range(0, len(text), len(text) // EXCERPTS)]
            docs = spacy.load(host, exclude=["ner"]).pipe(excerpts)
            yield code, mean_direction([Words(doc, doc.text, language_for(code)).topic() for doc in docs])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds ecb-plus/")
    parser.add_argument("corpus", type=Path, help="holds re-docred.jsonl and parses/")
    parser.add_argument("--output", type=Path, help="without it, the shipped model is only measured")
    parser.add_argument("--model", default="en_core_web_sm")
    arguments = parser.parse_args()
    folder = arguments.corpora / "ecb-plus"
    if not (folder / "ECB_Dev_corpus.txt").is_file():
        sys.exit(f"{folder} lacks ECB_Dev_corpus.txt. Run `python -m spacy project assets` first.")
    host, cache, model = load_host(arguments.model), arguments.corpus / "parses", shipped_model()
    if arguments.output:
        parsed = [*ecb(folder, "Train", host, cache), *re_docred(arguments.corpus, host, cache)]
        fitted = fit_pair_model("en", examples_of(resolved(parsed, host)), Settings())
        others = dict(common_topics(arguments.corpus))
        model = PairModel(fitted.weights, model.common_topics | fitted.common_topics | others)
        with atomic_file(arguments.output) as temporary:
            temporary.write_text(model.to_json(), encoding="utf-8")
    dev = resolved(list(ecb(folder, "Dev", host, cache)), host)
    key, ours, by_string = zip(*link_names(model, dev), strict=True)
    print(f"B-cubed over {len(key)} names of ECB+ dev: F1, precision, recall")
    for system, response in (("Collection", ours), ("The key's names, joined if identical", by_string)):
        print(f"{system}:", ", ".join(f"{score:.1f}" for score in b_cubed(key, response)))
    shuffled = [[name[1] for name in link_names(model, dev, seed)] for seed in range(ORDERS)]
    for measure, standard in (("against the key", key), ("against the first order", ours)):
        scores = [b_cubed(standard, response).f1 for response in shuffled]
        print(f"F1 of {ORDERS} random orders {measure}: {min(scores):.1f} to {max(scores):.1f}")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
