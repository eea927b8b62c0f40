"""Fits the probability of a replacement, and measures it on genres that no weights were trained on.

It learns from the shipped model's clusters in texts whose links that model was not trained on.
Fit it again when the weights change.
"""

import argparse
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reliability import expected_calibration_error
from replacements import _content, judge_replacements, right_words
from sklearn.linear_model import LogisticRegression
from spacy.language import Language
from spacy.tokens import Doc

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.clusters.index import index_of
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.rewrite.edits import DEFAULT_MIN_PROBABILITY
from spacy_hiercoref.rewrite.scores import Evidence, read_weights
from spacy_hiercoref.rewrite.wording import Wordings
from spacy_hiercoref.training.parsing import parse_documents

FITTED_ON = ("tne-train", "gap-dev", "litbank-dev")
LEFT_OUT_GENRES = ("essay", "fiction", "letter", "podcast", "whow")  # non-commercial, so only measured on


class Resolved(NamedTuple):
    document: Document
    doc: Doc


def resolved(corpus: Path, name: str, host: Language, weights: str | None) -> list[Resolved]:
    documents = read_corpus(corpus / f"{name}.jsonl")
    texts = map(Resolved, documents, parse_documents(documents, host, corpus / "parses"))
    kept = [text for text in texts if name != "ontogum-train" or text.document.genre in LEFT_OUT_GENRES]
    list(host.create_pipe("hier_coref", config={"weights": weights}).pipe(text.doc for text in kept))
    return kept


def examples(document: Document, doc: Doc) -> Iterator[tuple[Evidence, bool]]:
    """Each wording that fits the place of a pronoun to which the key gives words."""
    index, wanted = index_of(doc), right_words(document)
    wordings = Wordings(doc, index, DEFAULT_MIN_PROBABILITY, "speakers")
    for start, end, cluster, mention in index.starting_in(0, len(index.text), with_plurals=False):
        if start in wanted and index.text[start:end].lower() in wordings.grammar.replaceable:
            for latest in (False, True):
                words_for = partial(wordings.for_mention, cluster, mention, latest)
                if change := wordings.grammar.for_pronoun(doc, index.text, start, end, words_for):
                    yield (
                        wordings.evidence(cluster, mention, latest),
                        not wanted[start].isdisjoint(_content(change[2])[-1:]),
                    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds the converted corpora and parses/")
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--measure", metavar="WEIGHTS", help="fit nothing, and measure with these weights")
    arguments = parser.parse_args()
    read = partial(resolved, arguments.corpus, host=load_host(arguments.model), weights=arguments.measure)
    if arguments.measure is None:
        found = [example for name in FITTED_ON for text in read(name) for example in examples(*text)]
        model = LogisticRegression(fit_intercept=False).fit(*map(list, zip(*found, strict=True)))
        with atomic_file(language_for("en").grammar.score_weights) as temporary:
            temporary.write_text(json.dumps(Evidence(*model.coef_[0].round(3).tolist())._asdict(), indent=1) + "\n")
        read_weights.cache_clear()
    for title, name in (("OntoGUM dev", "ontogum-dev"), ("Genres left out", "ontogum-train")):
        texts = read(name)
        for least in sorted({0.5, 0.6, DEFAULT_MIN_PROBABILITY, 0.8, 0.85, 0.9}):
            found = judge_replacements(texts, least)
            error = expected_calibration_error(found.judged)
            print(f"{title}, {least}: precision {found.precision:.1%}, recall {found.recall:.1%}, ECE {error:.3f}")


if __name__ == "__main__":
    main()
