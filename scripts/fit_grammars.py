"""Fits the probability of a replacement in the languages other than English, and measures it on dev.

One set of weights serves them all. It learns from the training documents that the light weights' samples left out.
"""

import argparse
import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import spacy
from sklearn.linear_model import LogisticRegression
from spacy.tokens import Doc
from train_languages import CORPORA, OTHER_DOMAINS, TOKENS

from spacy_hiercoref import get_edits
from spacy_hiercoref.clusters.index import index_of
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.lang.language import language_of
from spacy_hiercoref.lang.universal_grammar.context import CONTEXT_WEIGHTS, SCORE_WEIGHTS, Facts
from spacy_hiercoref.rewrite.edits import DEFAULT_MIN_PROBABILITY
from spacy_hiercoref.rewrite.scores import Evidence
from spacy_hiercoref.rewrite.wording import Wordings
from spacy_hiercoref.training.parsing import parse_documents

MOST_TOKENS = 70_000  # of each language


class Key:
    """A replacement is right if its last content word is in a mention of the pronoun's cluster."""

    def __init__(self, document: Document, doc: Doc) -> None:
        pronouns = language_of(doc).grammar.replaceable
        self._small, self.words = pronouns | spacy.util.get_lang_class(doc.lang_).Defaults.stop_words, {}
        for cluster in document.clusters:
            written = {start: document.text[start:end] for start, end in cluster}
            if words := {word for text in written.values() for word in self._content(text)}:
                self.words |= {start: words for start, text in written.items() if text.lower() in pronouns}

    def is_right(self, start: int, text: str) -> bool:
        return not self.words[start].isdisjoint(self._content(text)[-1:])

    def _content(self, text: str) -> list[str]:
        return [word.removesuffix("s") for word in re.findall(r"\w\w+", text.casefold()) if word not in self._small]


def resolved(file: Path, cache: Path, weights: str | None, trained_on: float | None) -> list[tuple[Key, Doc]]:
    host = spacy.load(f"{file.name[:2]}_core_news_md")
    documents = read_corpus(file)
    docs = parse_documents(documents, host, cache)
    kept = np.random.default_rng(0).permutation(len(docs))  # as in train_languages.py
    if trained_on is not None:
        sizes = np.cumsum([len(docs[number]) for number in kept])
        kept = kept[(sizes > trained_on) & (sizes < trained_on + MOST_TOKENS)]
    component = host.create_pipe("hier_coref", config={"weights": weights and weights.format(host.lang)})
    return [(Key(documents[k], doc), doc) for k, doc in zip(kept, component.pipe(docs[k] for k in kept), strict=True)]


def examples(key: Key, doc: Doc) -> Iterator[tuple[list[float], bool]]:
    index, wordings = index_of(doc), Wordings(doc, index_of(doc), 0.5, "speakers")
    contexts = {}
    for start, end, cluster, place in index.starting_in(0, len(index.text), with_plurals=False):
        if start not in key.words or (naming := index.naming(doc, cluster)).best is None:
            continue
        if cluster not in contexts:
            contexts[cluster] = wordings.grammar.context(index.clusters[cluster].mentions, naming.usable)
        for latest in (False, True):
            words_for = partial(wordings.for_mention, cluster, place, latest)
            if change := wordings.grammar.for_pronoun(doc, index.text, start, end, words_for):
                facts = contexts[cluster].facts(doc, place, words_for(False).phrase)
                yield [*wordings.evidence(cluster, place, latest), *facts], key.is_right(start, change[2])


def fit(by_language: list[list[tuple[list[float], bool]]]) -> None:
    """Each language counts the same."""
    inputs, labels = zip(*(example for found in by_language for example in found), strict=True)
    shares = [len(labels) / len(by_language) / len(found) for found in by_language for _ in found]
    weights = iter(LogisticRegression(fit_intercept=False, max_iter=500).fit(inputs, labels, shares).coef_[0].round(3))
    for file, kind in ((SCORE_WEIGHTS, Evidence), (CONTEXT_WEIGHTS, Facts)):
        file.write_text(json.dumps(dict(zip(kind._fields, weights, strict=False)), indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("corpus"))
    parser.add_argument("--cache", type=Path, default=Path("corpus/parses"))
    parser.add_argument("--weights", help="in place of the shipped ones, with {} for the language's code")
    parser.add_argument("--measure", action="store_true", help="fit nothing")
    arguments = parser.parse_args()

    def read(name: str, trained_on: float | None = None) -> list[tuple[Key, Doc]]:
        return resolved(arguments.corpus / f"{name}.jsonl", arguments.cache, arguments.weights, trained_on)

    if not arguments.measure:
        unused = (read(f"{name}-train", TOKENS[code][code]) for code, name in CORPORA.items())
        fit([found for texts in unused if (found := [one for text in texts for one in examples(*text)])])
    for name in [*CORPORA.values(), *OTHER_DOMAINS.values()]:
        texts = read(f"{name}-dev") if (arguments.corpus / f"{name}-dev.jsonl").is_file() else []
        for least in (DEFAULT_MIN_PROBABILITY, 0.8, 0.9) if texts else ():
            edits = ((key, edit) for key, doc in texts for edit in get_edits(doc, min_probability=least))
            right = [key.is_right(edit.start_char, edit.text) for key, edit in edits if edit.start_char in key.words]
            recall = sum(right) / sum(len(key.words) for key, _ in texts)
            print(f"{name}, {least}: precision {sum(right) / max(len(right), 1):.1%}, recall {recall:.1%}")


if __name__ == "__main__":
    main()
