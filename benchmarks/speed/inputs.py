"""The pipelines, texts and cached parses that the measures share."""

from itertools import cycle, islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.training.parsing import parse_documents

from .measuring import HOST

CORPUS = Path("corpus")
PARSES = CORPUS / "parses"


def warm_pipeline(weights: str | None) -> tuple[Language, Any]:
    """The host, and a `hier_coref` apart from it. Both have had their first call."""
    host = spacy.load(HOST)
    component = host.create_pipe("hier_coref", config={"weights": weights})
    component(host("Marta sold her boat. She misses it."))
    return host, component


def texts_of(name: str) -> list[str]:
    return [document.text for document in read_corpus(CORPUS / f"{name}.jsonl")]


def parses_of(name: str, host: Language) -> list[Doc]:
    return parse_documents(read_corpus(CORPUS / f"{name}.jsonl"), host, PARSES)


def short_texts(count: int) -> list[str]:
    """Two or three sentences each, from all over OntoGUM train."""
    texts, sizes = [], cycle([2, 3])
    for document in read_corpus(CORPUS / "ontogum-train.jsonl"):
        sentences = iter(document.sentences)
        while len(group := list(islice(sentences, next(sizes)))) > 1:
            texts.append(document.text[group[0][0] : group[-1][1]])
    return [texts[number * len(texts) // count] for number in range(count)]
