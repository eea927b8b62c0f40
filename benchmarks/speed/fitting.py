"""Fitting a whole model on OntoGUM train, from cached parses."""

import numpy as np
import spacy

from spacy_hiercoref.training.fit import fit as fit_model
from spacy_hiercoref.training.gold import Annotated
from spacy_hiercoref.training.settings import load_settings
from spacy_hiercoref.training.sources import load_annotated, make_sources

from .inputs import CORPUS, PARSES
from .measuring import HOST, Row, figure, peak_megabytes, seconds


def fit(weights: None) -> list[Row]:
    paths = {"corpora.ontogum.path": CORPUS / "ontogum-train.jsonl", "dev.path": CORPUS / "ontogum-dev.jsonl"}
    settings = load_settings(overrides={name: str(path) for name, path in paths.items()} | {"hierarchy.folds": 10})
    host = spacy.load(HOST)
    train, dev = (load_annotated(corpus, host, PARSES) for corpus in (settings.corpora["ontogum"], settings.dev))

    def run(step: int, first: int = 0) -> tuple[float, int]:
        """Dev shrinks too, or tuning on it would flatter the ratio."""
        part, dev_part = (Annotated(gold.documents[first::step], gold.docs[first::step]) for gold in (train, dev))
        return seconds(lambda: fit_model(make_sources(settings, [part]), dev_part, settings)), sum(map(len, part.docs))

    run(10)  # numba compiles
    before, (large, many), after = [run(10, 0), run(10, 1)], run(1), [run(10, 2), run(10, 3)]
    small, few = np.mean(before + after, axis=0)
    growth = large / small * 10 * few / many
    return [
        figure("Fitting on OntoGUM train, 10 folds", large, "s", f"{many:,} tokens"),
        figure("Its peak memory", peak_megabytes(), "MB"),
        figure("Its time over that for a tenth", growth, "x", f"{small:.1f} s for {few:,.0f} tokens"),
    ]
