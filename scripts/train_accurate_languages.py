"""Builds the accurate weights of the five other languages: one encoder, joined to each one's light weights.

After an interruption, run it again: fine-tuning goes on from its last checkpoint.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from accurate import ALL_WRITTEN_TEXTS, encoder_in, run
from train_languages import CONFIG, CORPORA, annotated, dev_corpus, parsed, without_bound_pronouns

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.encoder.adapters import Adapters
from spacy_hiercoref.encoder.base_model import XLM_ROBERTA
from spacy_hiercoref.encoder.encoder import Encoder
from spacy_hiercoref.model import storage
from spacy_hiercoref.model.parts import EXACT
from spacy_hiercoref.model.resolver import Resolver
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.encoder.schedule import Recipe, Share
from spacy_hiercoref.training.fit_accurate import join_encoder, part_sources
from spacy_hiercoref.training.held_out import is_held_out
from spacy_hiercoref.training.passages import in_passages
from spacy_hiercoref.training.settings import Settings, load_settings
from spacy_hiercoref.training.sources import Source, load_training, make_sources

LAYERS, FROZEN_LAYERS = 9, 4
WINDOW = 40  # candidates; beside the encoder's time, more than the light weights' cost little
# English teaches the types, which no other corpus has, and its links carry over.
ENGLISH = {"ontogum": 0.7, "gum": 1.0, "gap": 3.0}
SHARES = {
    "de": Share(0.45),
    "es": Share(0.6),
    "fr": Share(0.9),
    "nb": Share(0.9),
    "nl": Share(2),
    "ontogum": Share(0.5),
    "gap": Share(0.3),
    "ontogum written": Share(1, begins=0.2),
    **{f"{code} written": Share(2, begins=0.2) for code in CORPORA},
}


def settings_for(code: str) -> Settings:
    return load_settings(CONFIG, {f"corpora.{code}.path": f"corpus/{CORPORA[code]}-train.jsonl"})


def language_source(code: str, cache: Path) -> Source:
    settings = settings_for(code)
    texts = parsed(read_corpus(settings.corpora[code].path), code, cache)
    written = parsed(read_corpus(f"corpus/written-{code}.jsonl"), code, cache)
    texts += without_bound_pronouns(written) if code == "de" else written
    return make_sources(settings, [annotated(texts)])[0]


def english_sources(config: Path, cache: Path) -> list[Source]:
    settings = load_settings(config, ALL_WRITTEN_TEXTS).with_corpora(ENGLISH)
    return load_training(settings, load_host("en_core_web_sm"), cache)[0]


def joined(source: Source, encoder: Encoder, cache: Path) -> Resolver:
    """The light weights have not seen the held-out documents either."""
    code, light = source.name, storage.load_shipped(source.name)
    light = replace(light, linkers=[replace(light.linker(), window=WINDOW)])
    (_, unseen), dev = part_sources([source], is_held_out), dev_corpus(code, Path("corpus"), cache)
    return join_encoder(light, light, encoder, unseen, dev, settings_for(code), print, recalibrates=True)


def ship(code: str, resolver: Resolver) -> None:
    """The encoder's arrays are the same in every language, and have a file of their own."""
    header, weights = storage.flatten(resolver)
    shared = {name: weights.pop(name) for name in sorted(weights) if name.endswith(EXACT)}
    with atomic_file(storage.ACCURATE_FOLDER / storage.SHARED_FILE) as temporary, temporary.open("wb") as file:
        np.savez(file, **shared)
    with atomic_file(storage.ACCURATE_FOLDER / f"{code}.zip") as temporary:
        temporary.write_bytes(storage.pack(header, weights))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, help="that of the English light weights")
    parser.add_argument("output", type=Path, help="a folder for the checkpoint and the weights")
    parser.add_argument("--cache", type=Path, default=Path("corpus/parses"))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    sources = [language_source(code, arguments.cache) for code in CORPORA]
    read = [replace(source, gold=in_passages(source.gold)) for source in sources]
    read += english_sources(arguments.config, arguments.cache)
    importance = [1.0] * len(sources) + list(ENGLISH.values())
    recipe = Recipe(SHARES, importance, FROZEN_LAYERS, rank=48, rate=7e-4, seed=arguments.seed)
    encoder = encoder_in(arguments.output, read, recipe, Adapters(LAYERS, {}, XLM_ROBERTA))
    for scheme, source in enumerate(sources):
        own = replace(encoder, heads=replace(encoder.heads, scheme=scheme))
        ship(source.name, joined(source, own, arguments.cache))


if __name__ == "__main__":
    run(main)
