"""Measures the shipped weights, and rewrites the tables in docs/accuracy.md."""

import argparse
import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import spacy
import srsly
from markdown_tables import percent, rewrite, table
from spacy.tokens import Doc

from spacy_hiercoref.cli.tables import METRIC_NAMES
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.corpora.gap import read_gap
from spacy_hiercoref.decode.decoders import DECODERS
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
from spacy_hiercoref.metrics import Scores
from spacy_hiercoref.model.storage import to_bytes
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.rewrite.edits import DEFAULT_MIN_PROBABILITY
from spacy_hiercoref.training.parsing import parse_documents

HOST, *OTHER_HOSTS = "en_core_web_sm", "en_core_web_md", "en_core_web_lg"
UNSEEN_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
LEAST_PROBABILITIES = sorted({0.0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, DEFAULT_MIN_PROBABILITY})
PARTS = ("recall", "precision", "f1")
PART_NAMES = ("Recall", "Precision", "F1")

Parsed = tuple[list[Document], list[Doc]]


class Bench:
    """The corpora, and one set of weights to run on them."""

    def __init__(self, folder: Path, weights: str | None) -> None:
        self.folder, self.host = folder, load_host(HOST)
        self.component = make_component(self.host, weights=weights)

    def parse(self, documents: list[Document], model: str = HOST) -> Parsed:
        host = self.host if model == HOST else load_host(model)
        return documents, parse_documents(documents, host, self.folder / "parses")

    def load(self, name: str, model: str = HOST) -> Parsed:
        return self.parse(read_corpus(self.folder / f"{name}.jsonl"), model)

    def run(self, parsed: Parsed, *, speakers: bool = False, **settings: Any) -> list[Result]:
        component = make_component(self.host, **settings)
        component.resolver = self.component.resolver
        return run_component(component, *parsed, speakers=speakers)


def overall(results: Sequence[Result], *, by_head: bool = False) -> Scores:
    return score_results(results, by_head=by_head)[0]


def conll(results: Sequence[Result], *, by_head: bool = False) -> list[str]:
    """Recall, precision and F1."""
    scores = overall(results, by_head=by_head)["conll"]
    return [percent(scores[part]) for part in PARTS]


def unseen(results: Sequence[Result], *, wanted: bool = True) -> list[Result]:
    return [result for result in results if (result.document.genre in UNSEEN_GENRES) == wanted]


def ontogum(bench: Bench, split: str, parsed: Parsed, results: list[Result]) -> str:
    scores, genres = score_results(results)
    metrics = [[title, *(percent(scores[name][part]) for part in PARTS)] for name, title in METRIC_NAMES.items()]

    def f1s(scores: Scores) -> list[str]:
        return [percent(scores[name]["f1"]) for name in METRIC_NAMES]

    linker = bench.component.resolver.linker()
    decoders = [
        [f"`{name}`", f"{linker.threshold(name):g}", *f1s(overall(bench.run(parsed, decoder=name)))]
        for name in DECODERS
    ]
    groups = {genre + " (unseen)" * (genre in UNSEEN_GENRES): own for genre, own in genres.items()}
    groups["**genres trained on**"] = overall(unseen(results, wanted=False))
    groups["**unseen genres**"] = overall(unseen(results))
    return "\n\n".join(
        [
            table([f"OntoGUM {split}, {len(results)} documents", *PART_NAMES], metrics),
            table(["F1 by decoder", "Threshold", *METRIC_NAMES.values()], decoders),
            table(["F1 by genre", *METRIC_NAMES.values()], [[name, *f1s(own)] for name, own in groups.items()]),
        ]
    )


def conditions(bench: Bench, dev: Parsed, results: list[Result]) -> str:
    # The tagger and the parser do not read the entities, so this is the parse of a host whose NER is disabled.
    without_entities = [doc.copy() for doc in dev[1]]
    for doc in without_entities:
        doc.set_ents([], default="missing")
    rows = [[f"`{HOST}`, from raw text", *conll(results)]]
    for model in OTHER_HOSTS:
        is_there = spacy.util.is_package(model)
        rows.append([f"`{model}`", *(conll(bench.run(bench.load("ontogum-dev", model))) if is_there else ["n/a"] * 3)])
    rows += [
        ["NER disabled", *conll(bench.run((dev[0], without_entities)))],
        ["With speaker labels", *conll(bench.run(dev, speakers=True))],
        ["With gold mentions", *conll(bench.run(dev, mentions_key=GOLD_MENTIONS_KEY))],
        ["Mentions matched by head", *conll(results, by_head=True)],
    ]
    return table(["OntoGUM dev, CoNLL", *PART_NAMES], rows)


def errors(bench: Bench, results: list[Result]) -> str:
    detected = detected_mentions(bench.component, results)
    counts = tally(results, [one for pair in zip(results, detected, strict=True) for one in find_mistakes(*pair)])
    rows = [[form, *kinds.values()] for form, kinds in (counts["forms"] | {"all": counts["overall"]}).items()]
    return table(["Form", *map(str.capitalize, counts["overall"])], rows)


def calibration(results: list[Result]) -> str:
    by_head, exact = (reliability(results, by_head=by_head) for by_head in (True, False))
    rows = [
        [f"from {one.least:.1f}", one.links, *(f"{value:.3f}" for value in (*one[2:], other.share_right))]
        for one, other in zip(by_head, exact, strict=True)
    ]
    rows.append(
        ["**Expected calibration error**", "", "", *(f"{expected_calibration_error(b):.3f}" for b in (by_head, exact))]
    )
    return table(["Score", "Links", "Mean score", "Right, by head", "Right, exact boundaries"], rows)


def curves(bench: Bench, dev: Parsed) -> str:
    scores = {t: [overall(bench.run(dev, decoder=name, threshold=t)) for name in DECODERS] for t in THRESHOLDS}

    def curve(metric: str) -> str:
        rows = [
            [threshold, *(f"{percent(own[metric]['precision'])} / {percent(own[metric]['recall'])}" for own in row)]
            for threshold, row in scores.items()
        ]
        return table([f"{METRIC_NAMES[metric]}, by threshold", *(f"`{name}`" for name in DECODERS)], rows)

    return f"{curve('muc')}\n\n{curve('conll')}"


def rewriting(results: list[Result]) -> str:
    rows = []
    for least in LEAST_PROBABILITIES:
        replaced, *rest = score_rewriting(results, least)
        rows.append([f"{least:g}" + " (default)" * (least == DEFAULT_MIN_PROBABILITY), replaced, *map(percent, rest)])
    shares = ["Right", "Right, same mention", "Resolvable replaced", "Resolvable rightly replaced"]
    return table(["`min_probability`", "Replaced", *shares], rows)


def litbank(bench: Bench) -> str:
    results = bench.run(bench.load("litbank-dev"))
    of_entities = []
    for result in results:
        kept = [cluster for cluster in result.doc._.coref_clusters if cluster.label != "UNK"]
        of_entities.append(
            Result(result.document, result.doc, [c.char_offsets for c in kept], [c.scores for c in kept])
        )
    rows = [["Every cluster", *conll(results)], ["Without clusters labelled `UNK`", *conll(of_entities)]]
    return table([f"LitBank dev, {len(results)} books, CoNLL", *PART_NAMES], rows)


def gap(bench: Bench) -> str:
    rows = read_gap(bench.folder / "gap-validation.tsv")
    scores = score_gap(rows, bench.run(bench.parse(gap_documents(rows))))
    lines = [[group, *(percent(own[part]) for part in PARTS)] for group, own in scores.items()]
    return table([f"GAP validation, {len(rows)} rows", *PART_NAMES], lines)


def winobias(bench: Bench) -> str:
    figures = {}
    for side in ("pro", "anti"):
        results = bench.run(bench.load(f"winobias-{side}"))
        outcomes = []
        for result in results:
            # A pronoun that is linked only to another pronoun has not been resolved.
            named = {m for cluster in result.response for m in cluster if form_of(result, m) != "pronoun"}
            for cluster in result.key:
                found = [own for own in result.response if any(result.in_key[m] in cluster for m in named & set(own))]
                pronouns = [mention for mention in cluster if form_of(result, mention) == "pronoun"]
                outcomes += [any(pronoun in own for own in found) for pronoun in pronouns]
        figures[f"{side}-stereotyped"] = overall(results)["conll"]["f1"], sum(outcomes) / len(outcomes)
    pro, anti = figures.values()
    figures["**pro minus anti**"] = pro[0] - anti[0], pro[1] - anti[1]
    rows = [[name, *map(percent, values)] for name, values in figures.items()]
    return table(["WinoBias dev", "CoNLL F1", "Pronouns rightly linked"], rows)


def cases(bench: Bench, path: Path) -> str:
    wanted = list(srsly.read_jsonl(path))
    docs = bench.component.pipe(bench.host.pipe(case["text"] for case in wanted))
    outcomes = [(has_right_links(doc, case), has_right_text(doc, case)) for doc, case in zip(docs, wanted, strict=True)]
    for case, (links, text) in zip(wanted, outcomes, strict=True):
        if not (links and text):
            print(f"wrong {'text' if links else 'links'}: {case['id']}", file=sys.stderr)
    counts = {"Links": sum(links for links, _ in outcomes), "Links and resolved text": sum(map(all, outcomes))}
    rows = [[name, count, percent(count / len(wanted))] for name, count in counts.items()]
    return table([f"{len(wanted)} cases", "Right", "Per cent"], rows)


def measure(bench: Bench, *, test: bool, cases_path: Path | None) -> dict[str, str]:
    dev = bench.load("ontogum-dev")
    results = bench.run(dev)
    parts = {
        "dev": ontogum(bench, "dev", dev, results),
        "conditions": conditions(bench, dev, results),
        "errors": errors(bench, results),
        "calibration": calibration(results),
        "curves": curves(bench, dev),
        "rewriting": rewriting(results),
        "litbank": litbank(bench),
        "gap": gap(bench),
        "winobias": winobias(bench),
    }
    if test:
        parsed = bench.load("ontogum-test")
        parts["test"] = ontogum(bench, "test", parsed, bench.run(parsed))
    if cases_path:
        parts["cases"] = cases(bench, cases_path)
    digest = hashlib.sha256(to_bytes(bench.component.resolver)).hexdigest()[:12]
    stamp = f"Weights `{digest}`, spaCy {spacy.__version__}, `{HOST}` {bench.host.meta['version']}."
    # These two are not rewritten at every run, so each says which weights it is of.
    return {name: f"{part}\n\n{stamp}" if name in ("test", "cases") else part for name, part in parts.items()} | {
        "versions": stamp
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("corpus"), help="the output of convert_corpora.py")
    parser.add_argument("--page", type=Path, default=Path("docs/accuracy.md"))
    parser.add_argument("--test", action="store_true", help="also measure OntoGUM test; never choose anything by it")
    parser.add_argument("--cases", type=Path, help="also measure this file of short cases")
    parser.add_argument("--weights", help="measure these weights, and only print the tables")
    arguments = parser.parse_args()
    if arguments.cases and not arguments.cases.is_file():
        parser.error(f"{arguments.cases}: no such file")
    parts = measure(Bench(arguments.corpus, arguments.weights), test=arguments.test, cases_path=arguments.cases)
    print(*parts.values(), sep="\n\n")
    if arguments.weights is None:
        rewrite(arguments.page, parts)


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
