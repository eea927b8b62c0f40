"""`hiercoref score`."""

import json
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Annotated

import typer

from ..corpora.alignment import align_by_head, align_by_words, pair_documents
from ..corpora.document import Document
from ..corpora.files import read_corpus
from ..errors import CorpusError, HierCorefError
from ..metrics import Counts, score_document
from .tables import score_table


class Match(str, Enum):
    exact = "exact"
    head = "head"


def score(
    key: Annotated[str, typer.Argument(metavar="KEY", help="The right answers: a corpus file or folder.")],
    response: Annotated[str, typer.Argument(metavar="RESPONSE", help="The same documents, in any format.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print fractions as JSON.")] = False,
    singletons: Annotated[bool, typer.Option(help="Count one-mention clusters, or drop them on both sides.")] = True,
    match: Annotated[Match, typer.Option(help="What two mentions must share: all words, or the head.")] = Match.exact,
    model: Annotated[str, typer.Option(help="The spaCy pipeline that finds heads in files without trees.")] = (
        "en_core_web_sm"
    ),
) -> None:
    """Score a response against a key."""
    if key == response == "-":
        raise HierCorefError("only one of KEY and RESPONSE can be standard input")
    parser = cache(lambda: _load_parser(model))
    total = Counts()
    for gold, system in pair_documents(read_corpus(key), read_corpus(response)):
        if match is Match.head:
            wanted, given = align_by_head(gold, system, lambda document: parser()(document), singletons=singletons)
        else:
            wanted, given = align_by_words(gold, system)
        total += score_document(wanted, given, singletons=singletons)
    print(json.dumps(total.scores()) if as_json else score_table(total.scores()))


def _load_parser(model: str) -> Callable[[Document], Document]:
    import spacy

    from ..corpora.docs import from_doc

    try:
        nlp = spacy.load(model, exclude=["ner", "lemmatizer", "hier_coref", "hier_mentions"])
    except (OSError, ValueError, ImportError) as error:
        raise HierCorefError(
            f"--match head needs trees and the files have none, but the pipeline {model!r} does not load: "
            f"install it, or name another with --model ({str(error).partition('. ')[0]})"
        ) from error

    def parse(document: Document) -> Document:
        if len(document.text) > nlp.max_length:
            raise CorpusError(f"{document.source}: too long to parse: the limit is {nlp.max_length:,} characters")
        doc = nlp(document.text)
        if not doc.has_annotation("DEP"):
            raise HierCorefError(f"--match head needs a parser, and the pipeline {model!r} has none")
        return from_doc(doc, document.id)

    return parse
