"""Fits the ranker of a pronoun's wordings for every language and both kinds of weights, and measures it.

It learns from the clusters of weights that were not trained on the texts. Fit it again when any weights change.
"""

import argparse
import json
import warnings
from pathlib import Path

import numpy as np
from fit_wording_examples import examples_of
from fit_wording_model import fit_ranker
from fit_wording_texts import Corpora
from reliability import expected_calibration_error
from replacements import judge_replacements
from train_languages import CORPORA

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.columns.arrays import logit
from spacy_hiercoref.corpora.problems import CorpusWarning
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.rewrite.ranker import ENCODER, WEIGHTS_FILE, Ranker, shipped_ranker
from spacy_hiercoref.training.fit_calibration import fit_logistic

LANGUAGES = ("en", *CORPORA)


def fit(corpora: Corpora, codes: list[str]) -> None:
    examples = []
    for code in codes:
        for batches in (corpora.for_fitting(code), corpora.for_fitting_accurate(code)):
            for found in map(examples_of, batches):
                examples.append(found)
                print(f"{code}, {found.name}: {len(found.is_right)} phrases", flush=True)
        corpora.forget()
    ship(fit_ranker(examples))
    shift_on_dev(corpora, [code for code in codes if code != "en"])


def shift_on_dev(corpora: Corpora, codes: list[str]) -> None:
    """These accurate weights are calibrated on the texts that the ranker learns from, so it trusts them too far."""
    ranker = shipped_ranker()
    for code in codes:
        texts = [text for batch in corpora.for_measuring(code, is_accurate=True) for text in batch.texts]
        scores, is_right = np.array(judge_replacements(texts, 0.5).judged).T
        [shift] = fit_logistic(np.ones((len(scores), 1)), is_right, 1.0, base=logit(scores))
        own = ranker.weights[f"{code} {ENCODER}"]
        own["bias"] = round(own["bias"] + float(shift), 3)
        corpora.forget()
    ship(ranker)


def ship(ranker: Ranker) -> None:
    with atomic_file(WEIGHTS_FILE) as temporary:
        temporary.write_text(json.dumps(ranker.weights, indent=1) + "\n")
    shipped_ranker.cache_clear()


def measure(corpora: Corpora, codes: list[str], is_accurate: bool, thresholds: list[float]) -> None:
    """Precision and recall by default and at each threshold, and the calibration error of all scores."""
    for code in codes:
        for batch in filter(lambda batch: batch.texts, corpora.for_measuring(code, is_accurate)):
            found = {least or "default": judge_replacements(batch.texts, least) for least in (None, *thresholds)}
            figures = [f"{least} {one.precision:.1%} / {one.recall:.1%}" for least, one in found.items()]
            error = expected_calibration_error(judge_replacements(batch.texts, 0).judged)
            print(f"{batch.name}: {', '.join(figures)}; calibration error {error:.3f}", flush=True)
        corpora.forget()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds the converted corpora and parses/")
    parser.add_argument("--model", default="en_core_web_sm", help="the English host; the others are the md ones")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument(
        "--light", default="", help="in place of the shipped light weights, with {} for the language's code"
    )
    parser.add_argument("--accurate", default="", help="the same for the accurate ones")
    parser.add_argument("--measure", choices=("light", "accurate"), help="fit nothing, and measure these weights")
    parser.add_argument("--thresholds", nargs="*", type=float, default=[0.7, 0.9], help="to measure at")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", CorpusWarning)
    corpora = Corpora(arguments.corpus, load_host(arguments.model), arguments.light, arguments.accurate)
    if arguments.measure is None:
        fit(corpora, arguments.languages)
    measure(corpora, arguments.languages, arguments.measure == "accurate", arguments.thresholds)


if __name__ == "__main__":
    main()
