"""Measures the light and the accurate weights, and rewrites the tables in docs/accuracy.md."""

import argparse
import hashlib
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from markdown_tables import percent, rewrite, table
from reliability import expected_calibration_error
from replacements import judge_replacements
from spacy.tokens import Doc

from spacy_hiercoref.cli.tables import METRIC_NAMES
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.gap import read_gap
from spacy_hiercoref.corpora.marked_text import from_marked_text
from spacy_hiercoref.decode.decoders import DECODERS
from spacy_hiercoref.encoder.runtime import Runtime
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.evaluation.gap import gap_documents, score_gap
from spacy_hiercoref.evaluation.genres import score_results
from spacy_hiercoref.evaluation.mistakes import find_mistakes, form_of, judged_links, tally
from spacy_hiercoref.evaluation.running import (
    GOLD_MENTIONS_KEY,
    Result,
    detected_mentions,
    make_component,
    run_component,
)
from spacy_hiercoref.model.storage import to_bytes
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.parsing import parse_documents

HOST = "en_core_web_sm"
UNSEEN_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
DOMAINS_FILE = Path(__file__).parents[1] / "benchmarks" / "domains.txt"
THRESHOLDS = (0.1, 0.5, 0.7)
LEAST_PROBABILITIES = (0.5,)
PARTS = ("recall", "precision", "f1")
PART_NAMES = ("recall", "precision", "F1")

Parsed = tuple[list[Document], list[Doc]]
Rows = dict[str, Sequence[object]]  # each row's cells, by its title


class Bench:
    """The corpora, and one set of weights to run on them."""

    def __init__(self, folder: Path, weights: str | None) -> None:
        self.folder, self.host = folder, load_host(HOST)
        self.component = make_component(self.host, weights=weights)
        self.results = cache(lambda name: self.run(self.load(name)))
        self.load = cache(self._load)
        if encoder := self.component.resolver.encoder:
            remember_windows(encoder.runtime)

    def parse(self, documents: list[Document]) -> Parsed:
        return documents, parse_documents(documents, self.host, self.folder / "parses")

    def _load(self, name: str) -> Parsed:
        """The name "unseen" means the documents of OntoGUM train whose genres training leaves out."""
        if name != "unseen":
            return self.parse(read_corpus(self.folder / f"{name}.jsonl"))
        kept = [pair for pair in zip(*self.load("ontogum-train"), strict=True) if pair[0].genre in UNSEEN_GENRES]
        return [document for document, _ in kept], [doc for _, doc in kept]

    def run(self, parsed: Parsed, *, speakers: bool = False, **settings: Any) -> list[Result]:
        component = make_component(self.host, **settings)
        component.resolver = self.component.resolver
        return run_component(component, *parsed, speakers=speakers)


def remember_windows(runtime: Runtime) -> None:
    """Most tables read the same texts with other settings, which the transformer need not see again."""
    states = runtime.states
    remembered = cache(lambda pieces: states(np.array(pieces)))
    runtime.states = lambda pieces: remembered(tuple(pieces.tolist()))


def conll(results: Sequence[Result], *, by_head: bool = False) -> list[str]:
    return parts_of(score_results(results, by_head=by_head)[0]["conll"])


def parts_of(scores: dict[str, float]) -> list[str]:
    return [percent(scores[part]) for part in PARTS]


def f1(results: Sequence[Result], *, by_head: bool = False) -> str:
    return conll(results, by_head=by_head)[-1]


def metrics(bench: Bench) -> Rows:
    scores = score_results(bench.results("ontogum-test"))[0]
    return {METRIC_NAMES[name]: parts_of(scores[name]) for name in ("mentions", "muc", "bcub", "ceafe", "lea", "conll")}


def genres(bench: Bench) -> Rows:
    by_genre = score_results(bench.results("ontogum-test"))[1]
    return {genre + "†" * (genre in UNSEEN_GENRES): [percent(own["conll"]["f1"])] for genre, own in by_genre.items()}


def corpora(bench: Bench) -> Rows:
    books, of_entities = bench.results("litbank-dev"), []
    for result in books:
        kept = [cluster for cluster in result.doc._.coref_clusters if cluster.label != "UNK"]
        of_entities.append(
            Result(result.document, result.doc, [c.char_offsets for c in kept], [c.scores for c in kept])
        )
    return {
        "OntoGUM dev": conll(bench.results("ontogum-dev")),
        "Unseen genres": conll(bench.results("unseen")),
        "LitBank dev": conll(books),
        "LitBank dev, without `UNK`": conll(of_entities),
    }


def decoders(bench: Bench) -> Rows:
    parsed = [bench.load("ontogum-dev"), bench.load("litbank-dev")]
    return {f"`{name}`": [f1(bench.run(one, decoder=name)) for one in parsed] for name in DECODERS}


def conditions(bench: Bench) -> Rows:
    dev = bench.load("ontogum-dev")
    # The tagger and the parser do not read the entities, so this is the parse of a host whose NER is disabled.
    without_entities = [doc.copy() for doc in dev[1]]
    for doc in without_entities:
        doc.set_ents([], default="missing")
    return {
        "NER disabled": [f1(bench.run((dev[0], without_entities)))],
        "Speaker labels given": [f1(bench.run(dev, speakers=True))],
        "Gold mentions given": [f1(bench.run(dev, mentions_key=GOLD_MENTIONS_KEY))],
        "Mentions matched by head": [f1(bench.results("ontogum-dev"), by_head=True)],
    }


def errors(bench: Bench) -> Rows:
    results = bench.results("ontogum-dev")
    detected = detected_mentions(bench.component, results)
    counts = tally(results, [one for pair in zip(results, detected, strict=True) for one in find_mistakes(*pair)])
    groups = counts["forms"]["pronoun"], counts["overall"]
    return {kind.capitalize(): [group[kind] for group in groups] for kind in counts["overall"]}


def thresholds(bench: Bench) -> Rows:
    scores = {least: score_results(bench.run(bench.load("ontogum-dev"), threshold=least))[0] for least in THRESHOLDS}
    return {f"{least:g}": [*parts_of(own["muc"])[:2], percent(own["conll"]["f1"])] for least, own in scores.items()}


def calibration(bench: Bench) -> Rows:
    results = bench.results("ontogum-dev")
    judged = {
        "`cluster.scores`": [(score, right) for result in results for *_, score, right in judged_links(result)],
        "`edit.score`": judge_replacements(results, 0).judged,
    }
    return {name: [f"{expected_calibration_error(own):.3f}"] for name, own in judged.items()}


def rewriting(bench: Bench) -> Rows:
    corpora = {"OntoGUM dev": "ontogum-dev", "Unseen genres": "unseen", "OntoGUM test": "ontogum-test"}
    found = {title: judge_replacements(bench.results(name)) for title, name in corpora.items()}
    found |= {
        f"Unseen, `min_probability={least}`": judge_replacements(bench.results("unseen"), least)
        for least in LEAST_PROBABILITIES
    }
    return {title: [percent(own.precision), percent(own.recall)] for title, own in found.items()}


def domains(bench: Bench) -> Rows:
    lines = [line.partition(": ") for line in DOMAINS_FILE.read_text("utf8").splitlines() if line[0] != "#"]
    results = bench.run(bench.parse([from_marked_text(str(n), text, name) for n, (name, _, text) in enumerate(lines)]))
    rows: Rows = {}
    for name in dict.fromkeys(name for name, _, _ in lines):
        own = [result for result in results if result.document.genre == name]
        replaced = judge_replacements(own)
        rows[name] = [f1(own), percent(replaced.precision), percent(replaced.recall)]
    return rows


def gap(bench: Bench) -> Rows:
    rows = read_gap(bench.folder / "gap-validation.tsv")
    scores = score_gap(rows, bench.run(bench.parse(gap_documents(rows))))
    return {group: [percent(own["f1"])] for group, own in scores.items()}


def winobias(bench: Bench) -> Rows:
    figures = {}
    for side in ("pro", "anti"):
        results, outcomes = bench.results(f"winobias-{side}"), []
        for result in results:
            # A pronoun that is linked only to another pronoun has not been resolved.
            named = {m for cluster in result.response for m in cluster if form_of(result, m) != "pronoun"}
            for cluster in result.key:
                found = [own for own in result.response if any(result.in_key[m] in cluster for m in named & set(own))]
                pronouns = [mention for mention in cluster if form_of(result, mention) == "pronoun"]
                outcomes += [any(pronoun in own for own in found) for pronoun in pronouns]
        figures[f"{side}-stereotyped"] = sum(outcomes) / len(outcomes)
    pro, anti = figures.values()
    return {name: [percent(value)] for name, value in (figures | {"**gap**": pro - anti}).items()}


# The name of each part of the page, with its first heading, the headings that each model gets, and what fills it.
TABLES: dict[str, tuple[str, Sequence[str], Callable[[Bench], Rows]]] = {
    "test": ("OntoGUM test", PART_NAMES, metrics),
    "genres": ("CoNLL F1", ("",), genres),
    "corpora": ("CoNLL", PART_NAMES, corpora),
    "rewriting": ("Replacements", ("precision", "recall"), rewriting),
    "calibration": ("Calibration error", ("",), calibration),
    "thresholds": ("`threshold`", ("MUC recall", "precision", "CoNLL F1"), thresholds),
    "decoders": ("CoNLL F1", ("OntoGUM dev", "LitBank dev"), decoders),
    "conditions": ("CoNLL F1", ("",), conditions),
    "errors": ("Count", ("pronouns", "all"), errors),
    "domains": ("Invented texts", ("CoNLL F1", "precision", "recall"), domains),
    "gap": ("GAP F1", ("",), gap),
    "winobias": ("Pronouns right", ("",), winobias),
}


def side_by_side(benches: dict[str, Bench], name: str) -> str:
    first, headings, measure = TABLES[name]
    found = [measure(bench) for bench in benches.values()]
    header = [one for model in benches for one in (f"{model}: {headings[0]}" if headings[0] else model, *headings[1:])]
    return table([first, *header], [[title, *(cell for rows in found for cell in rows[title])] for title in found[0]])


def versions(benches: dict[str, Bench]) -> str:
    digests = {name: hashlib.sha256(to_bytes(one.component.resolver)).hexdigest()[:12] for name, one in benches.items()}
    weights = ", ".join(f"{name.lower()} weights `{digest}`" for name, digest in digests.items())
    return f"Measured with {weights}, spaCy {spacy.__version__} and `{HOST}` {spacy.util.get_package_version(HOST)}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("corpus"), help="the output of convert_corpora.py")
    parser.add_argument("--page", type=Path, default=Path("docs/accuracy.md"))
    parser.add_argument("--only", nargs="+", choices=TABLES, help="measure these tables alone")
    parser.add_argument("--weights", help="measure these weights, and only print the tables")
    arguments = parser.parse_args()
    models = {"Given": arguments.weights} if arguments.weights else {"Light": None, "Accurate": "accurate"}
    benches = {name: Bench(arguments.corpus, weights) for name, weights in models.items()}
    for name in [*(arguments.only or TABLES), "versions"]:
        part = versions(benches) if name == "versions" else side_by_side(benches, name)
        print(part, end="\n\n", flush=True)
        if arguments.weights is None:
            rewrite(arguments.page, {name: part})


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
