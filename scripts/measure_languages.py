"""Scores the shipped weights from raw text on dev files, and times them against the host in the same run."""

import argparse
import gc
import time
from functools import cache
from pathlib import Path

import spacy
from replacements import Key, judge_replacements

from spacy_hiercoref import get_edits
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.evaluation.running import Result, make_component, run_component
from spacy_hiercoref.training.scoring import conll_f1

load = cache(spacy.load)


def measure(file: Path, size: str, weights: str | None) -> str:
    """A row of the table in docs/languages.md."""
    documents, host = read_corpus(file), load(f"{file.name[:2]}_core_news_{size}")
    component = make_component(host, weights=weights)
    start = time.process_time()
    docs = list(host.pipe((document.text for document in documents), batch_size=16))
    parsing = time.process_time() - start
    component(host(documents[0].text[:500]))  # loads the weights
    copies = [doc.copy() for doc in docs]
    gc.collect()
    start = time.process_time()
    list(component.pipe(copies))
    ratio = (time.process_time() - start) / parsing
    results = run_component(component, documents, docs)
    exact, by_head = (conll_f1([result.counts(by_head=by_head) for result in results]) for by_head in (False, True))
    edits = judge_replacements(results)
    figures = (f"{100 * figure:.1f}" for figure in (exact, by_head, edits.precision, edits.recall))
    row = f"| `{file.stem}` | {' | '.join(figures)} | {ratio:.2f} |"
    return f"{row}\n{verbs_edited(results)}" if "subjects" in file.stem else row


def verbs_edited(results: list[Result]) -> str:
    """An edit at a verb that the key does not mark is wrong."""
    judged, marked = [], 0
    for result in results:
        key, edits = Key(result.document, result.doc), get_edits(result.doc)
        marked += sum(map(result.is_verb, result.entity_of))
        at_verbs = (edit for edit in edits if result.is_verb((edit.start_char, edit.start_char + 1)))
        judged += [key.is_right(edit.start_char, edit.text) for edit in at_verbs]
    return f"{sum(judged)} of {len(judged)} names after verbs are right, and the key marks {marked} verbs."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="each named after its language, as de-pcc-dev.jsonl")
    parser.add_argument("--size", default="md", choices=("sm", "md", "lg"))
    parser.add_argument("--weights", help="'accurate', or a folder; by default the light ones")
    arguments = parser.parse_args()
    for file in arguments.files:
        print(measure(file, arguments.size, arguments.weights), flush=True)
