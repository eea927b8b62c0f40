"""Fits the weights that link a Spanish verb to its unexpressed subject, and prints their precision on dev."""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
import spacy
from scipy.optimize import minimize
from scipy.sparse import csr_array
from spacy.tokens import Doc

from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.lang.es.grammar.subjects import WEIGHTS_FILE, Choice, choices, find_subjects
from spacy_hiercoref.training.parsing import parse_documents

L2, LEAST_USES, LEAST_WEIGHT = 1.0, 4, 0.02


def entities_by_head(doc: Doc, clusters: list) -> dict[int, int]:
    spans = (
        (doc.char_span(*mention[:2], alignment_mode="expand"), k) for k, one in enumerate(clusters) for mention in one
    )
    return {span.root.i: number for span, number in sorted(spans, key=lambda pair: len(pair[0]))}


def right_choices(choice: Choice, entities: dict[int, int]) -> list[bool]:
    right = [choice.verb in entities and entities.get(other) == entities[choice.verb] for other in choice.candidates]
    return [*right, not any(right)]


def fit(examples: list[tuple[Choice, list[bool]]]) -> dict[str, float]:
    """A softmax over each verb's choices, in which any right one counts."""
    rows = [names for choice, _ in examples for names in choice.features]
    uses = Counter(name for names in rows for name in names)
    columns = {name: k for k, name in enumerate(sorted(name for name in uses if uses[name] >= LEAST_USES))}
    cells = [(row, columns[name]) for row, names in enumerate(rows) for name in names if name in columns]
    inputs = csr_array((np.ones(len(cells)), tuple(np.array(cells).T)), shape=(len(rows), len(columns)))
    is_right = np.concatenate([right for _, right in examples])
    verb = np.repeat(np.arange(len(examples)), [len(right) for _, right in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(inputs @ weights)
        total, right = np.bincount(verb, odds), np.bincount(verb, odds * is_right)
        gradient = inputs.T @ (odds / total[verb] - odds * is_right / right[verb])
        return np.log(total / right).sum() + L2 * weights @ weights, gradient + 2 * L2 * weights

    weights = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x.round(2).tolist()
    return {name: weight for name, weight in zip(columns, weights, strict=True) if abs(weight) >= LEAST_WEIGHT}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that scripts/convert_languages wrote")
    parser.add_argument("--cache", type=Path, help="a folder for the parses")
    arguments, host = parser.parse_args(), spacy.load("es_core_news_md")

    def read(split: str) -> list[tuple[Doc, dict[int, int]]]:
        documents = list(read_corpus(arguments.corpus / f"es-ancora-subjects-{split}.jsonl"))
        docs = parse_documents(documents, host, arguments.cache)
        return [(doc, entities_by_head(doc, one.clusters)) for doc, one in zip(docs, documents, strict=True)]

    weights = fit([(one, right_choices(one, entities)) for doc, entities in read("train") for one in choices(doc)])
    Path(str(WEIGHTS_FILE)).write_text(json.dumps(weights, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")
    dev = read("dev")
    marked = sum(doc[head].pos_ in ("VERB", "AUX") for doc, entities in dev for head in entities)
    links = [
        link.verb in entities and entities[link.verb] == entities.get(link.antecedent)
        for doc, entities in dev
        for link in find_subjects(doc)
    ]
    print(f"{sum(links)} of {len(links)} links are right, and {marked} verbs are marked.")


if __name__ == "__main__":
    main()
