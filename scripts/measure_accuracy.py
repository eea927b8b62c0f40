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
import srsly
from markdown_tables import percent, rewrite, table
from spacy.tokens import Doc

from spacy_hiercoref.cli.tables import METRIC_NAMES
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.gap import read_gap
from spacy_hiercoref.corpora.marked_text import from_marked_text
from spacy_hiercoref.decode.decoders import DECODERS
from spacy_hiercoref.encoder.runtime import Runtime
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.evaluation.calibration import expected_calibration_error, reliability
from spacy_hiercoref.evaluation.cases import has_right_links, has_right_text
from spacy_hiercoref.evaluation.gap import gap_documents, score_gap
from spacy_hiercoref.evaluation.genres import score_results
from spacy_hiercoref.evaluation.mistakes import find_mistakes, form_of, tally
from spacy_hiercoref.evaluation.rewriting import score_rewriting
from spacy_hiercoref.evaluation.running import (
    GOLD_MENTIONS_KEY,
    Result,
    detected_mentions,
    make_component,
    run_component,
)
from spacy_hiercoref.model.storage import to_bytes
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.rewrite.edits import DEFAULT_MIN_PROBABILITY
from spacy_hiercoref.training.parsing import parse_documents

HOST, *OTHER_HOSTS = "en_core_web_sm", "en_core_web_md", "en_core_web_lg"
UNSEEN_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
DOMAINS_FILE = Path(__file__).parents[1] / "benchmarks" / "domains.txt"
THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
LEAST_PROBABILITIES = sorted({0.0, 0.3, 0.5, 0.7, 0.9, DEFAULT_MIN_PROBABILITY})
PARTS = ("recall", "precision", "f1")
PART_NAMES = ("recall", "precision", "F1")
FORMS = ("pronoun", "name", "nominal")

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

    def parse(self, documents: list[Document], model: str = HOST) -> Parsed:
        host = self.host if model == HOST else load_host(model)
        return documents, parse_documents(documents, host, self.folder / "parses")

    def _load(self, name: str, model: str = HOST) -> Parsed:
        return self.parse(read_corpus(self.folder / f"{name}.jsonl"), model)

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


def metrics(bench: Bench, split: str) -> Rows:
    scores = score_results(bench.results(split))[0]
    return {title: parts_of(scores[name]) for name, title in METRIC_NAMES.items()}


def genres(bench: Bench, split: str) -> Rows:
    results = bench.results(split)
    rows = {
        genre + " (unseen)" * (genre in UNSEEN_GENRES): parts_of(scores["conll"])
        for genre, scores in score_results(results)[1].items()
    }
    for title, unseen in (("**genres trained on**", False), ("**unseen genres**", True)):
        rows[title] = conll([result for result in results if (result.document.genre in UNSEEN_GENRES) == unseen])
    return dict(rows)


def decoders(bench: Bench) -> Rows:
    linker, corpora = bench.component.resolver.linker(), [bench.load("ontogum-dev"), bench.load("litbank-dev")]
    return {
        f"`{name}`": [f"{linker.threshold(name):g}", *(conll(bench.run(one, decoder=name))[-1] for one in corpora)]
        for name in DECODERS
    }


def conditions(bench: Bench) -> Rows:
    dev, results = bench.load("ontogum-dev"), bench.results("ontogum-dev")
    # The tagger and the parser do not read the entities, so this is the parse of a host whose NER is disabled.
    without_entities = [doc.copy() for doc in dev[1]]
    for doc in without_entities:
        doc.set_ents([], default="missing")
    hosts = filter(spacy.util.is_package, OTHER_HOSTS)
    return {
        **{f"`{model}` as the host": conll(bench.run(bench.load("ontogum-dev", model))) for model in hosts},
        "NER disabled": conll(bench.run((dev[0], without_entities))),
        "With speaker labels": conll(bench.run(dev, speakers=True)),
        "With gold mentions": conll(bench.run(dev, mentions_key=GOLD_MENTIONS_KEY)),
        "Mentions matched by head": conll(results, by_head=True),
    }


def errors(bench: Bench) -> Rows:
    results = bench.results("ontogum-dev")
    detected = detected_mentions(bench.component, results)
    counts = tally(results, [one for pair in zip(results, detected, strict=True) for one in find_mistakes(*pair)])
    groups = [*(counts["forms"][form] for form in FORMS), counts["overall"]]
    return {kind.capitalize(): [group[kind] for group in groups] for kind in counts["overall"]}


def thresholds(bench: Bench) -> Rows:
    scores = {least: score_results(bench.run(bench.load("ontogum-dev"), threshold=least))[0] for least in THRESHOLDS}
    return {f"{least:g}": [*parts_of(own["muc"])[:2], percent(own["conll"]["f1"])] for least, own in scores.items()}


def calibration(bench: Bench) -> Rows:
    bins = reliability(bench.results("ontogum-dev"), by_head=True)
    rows: Rows = {f"from {tenth / 10:.1f}": [0, "", ""] for tenth in range(10)}
    rows |= {f"from {one.least:.1f}": [one.links, *(f"{value:.3f}" for value in one[2:])] for one in bins}
    return rows | {"**Expected calibration error**": ["", "", f"{expected_calibration_error(bins):.3f}"]}


def rewriting(bench: Bench) -> Rows:
    found = {least: score_rewriting(bench.results("ontogum-dev"), least) for least in LEAST_PROBABILITIES}
    return {
        f"{least:g}" + " (default)" * (least == DEFAULT_MIN_PROBABILITY): [
            own.replaced,
            percent(own.precision),
            percent(own.recall),
        ]
        for least, own in found.items()
    }


def litbank(bench: Bench) -> Rows:
    results, of_entities = bench.results("litbank-dev"), []
    for result in results:
        kept = [cluster for cluster in result.doc._.coref_clusters if cluster.label != "UNK"]
        of_entities.append(
            Result(result.document, result.doc, [c.char_offsets for c in kept], [c.scores for c in kept])
        )
    return {"Every cluster": conll(results), "Without clusters labelled `UNK`": conll(of_entities)}


def domains(bench: Bench) -> Rows:
    lines = [line.partition(": ") for line in DOMAINS_FILE.read_text("utf8").splitlines() if line[0] != "#"]
    results = bench.run(bench.parse([from_marked_text(str(n), text, name) for n, (name, _, text) in enumerate(lines)]))
    rows: Rows = {}
    for name in dict.fromkeys(name for name, _, _ in lines):
        own = [result for result in results if result.document.genre == name]
        replaced = score_rewriting(own)
        rows[name] = [conll(own)[-1], percent(replaced.precision), percent(replaced.recall)]
    return rows


def gap(bench: Bench) -> Rows:
    rows = read_gap(bench.folder / "gap-validation.tsv")
    return {group: parts_of(own) for group, own in score_gap(rows, bench.run(bench.parse(gap_documents(rows)))).items()}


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
        figures[f"{side}-stereotyped"] = score_results(results)[0]["conll"]["f1"], sum(outcomes) / len(outcomes)
    pro, anti = figures.values()
    figures["**pro minus anti**"] = pro[0] - anti[0], pro[1] - anti[1]
    return {name: list(map(percent, values)) for name, values in figures.items()}


def cases(bench: Bench, path: Path) -> str:
    wanted = list(srsly.read_jsonl(path))
    docs = bench.component.pipe(bench.host.pipe(case["text"] for case in wanted))
    pairs = zip(docs, wanted, strict=True)
    wrong = [case["id"] for doc, case in pairs if not (has_right_links(doc, case) and has_right_text(doc, case))]
    return f"{len(wanted) - len(wrong)} of {len(wanted)} cases are right. Wrong: {' '.join(wrong) or 'none'}"


# The name of each part of the page, with its first heading, the headings that each model gets, and what fills it.
TABLES: dict[str, tuple[str, Sequence[str], Callable[[Bench], Rows]]] = {
    "test": ("OntoGUM test", PART_NAMES, lambda bench: metrics(bench, "ontogum-test")),
    "test-genres": ("CoNLL on test", PART_NAMES, lambda bench: genres(bench, "ontogum-test")),
    "dev": ("OntoGUM dev", PART_NAMES, lambda bench: metrics(bench, "ontogum-dev")),
    "decoders": ("CoNLL F1", ("threshold", "OntoGUM dev", "LitBank dev"), decoders),
    "conditions": ("CoNLL on dev", PART_NAMES, conditions),
    "errors": ("Count", (*FORMS, "all"), errors),
    "thresholds": ("`threshold`", ("MUC recall", "MUC precision", "CoNLL F1"), thresholds),
    "calibration": ("Score", ("links", "mean score", "right"), calibration),
    "rewriting": ("`min_probability`", ("replaced", "precision", "recall"), rewriting),
    "litbank": ("CoNLL on LitBank dev", PART_NAMES, litbank),
    "domains": ("Invented texts", ("CoNLL F1", "replacements right", "pronouns rightly replaced"), domains),
    "gap": ("GAP validation", PART_NAMES, gap),
    "winobias": ("WinoBias dev", ("CoNLL F1", "pronouns right"), winobias),
}


def side_by_side(benches: dict[str, Bench], name: str) -> str:
    first, headings, measure = TABLES[name]
    found = [measure(bench) for bench in benches.values()]
    header = [f"{model}: {one}" if one == headings[0] else one for model in benches for one in headings]
    return table([first, *header], [[title, *(cell for rows in found for cell in rows[title])] for title in found[0]])


def versions(benches: dict[str, Bench]) -> str:
    digests = {name: hashlib.sha256(to_bytes(one.component.resolver)).hexdigest()[:12] for name, one in benches.items()}
    weights = ", ".join(f"{name.lower()} weights `{digest}`" for name, digest in digests.items())
    return f"Measured with {weights}, spaCy {spacy.__version__} and `{HOST}` {spacy.util.get_package_version(HOST)}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("corpus"), help="the output of convert_corpora.py")
    parser.add_argument("--page", type=Path, default=Path("docs/accuracy.md"))
    parser.add_argument("--test", action="store_true", help="also measure OntoGUM test; never choose anything by it")
    parser.add_argument("--only", nargs="+", choices=TABLES, help="measure these tables alone")
    parser.add_argument("--cases", type=Path, help="also print the score on this file of short cases")
    parser.add_argument("--weights", help="measure these weights, and only print the tables")
    arguments = parser.parse_args()
    if arguments.cases and not arguments.cases.is_file():
        parser.error(f"{arguments.cases}: no such file")
    models = {"Given": arguments.weights} if arguments.weights else {"Light": None, "Accurate": "accurate"}
    benches = {name: Bench(arguments.corpus, weights) for name, weights in models.items()}
    for name in [*(arguments.only or (name for name in TABLES if arguments.test or "test" not in name)), "versions"]:
        part = versions(benches) if name == "versions" else side_by_side(benches, name)
        print(part, end="\n\n", flush=True)
        if arguments.weights is None:
            rewrite(arguments.page, {name: part})
    for name, bench in benches.items() if arguments.cases else ():
        print(f"{name} weights: {cases(bench, arguments.cases)}")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
