"""Builds the English accurate weights: fine-tunes the encoder, and joins it to the light weights.

After an interruption, run it again: fine-tuning goes on from its last checkpoint.
"""

import argparse
from pathlib import Path

from accurate import ALL_WRITTEN_TEXTS, encoder_in, run, save

from spacy_hiercoref.encoder.adapters import Adapters
from spacy_hiercoref.model import storage
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.encoder.schedule import Recipe, Share
from spacy_hiercoref.training.fit_accurate import fit_blind, join_encoder, part_sources
from spacy_hiercoref.training.held_out import is_held_out
from spacy_hiercoref.training.rewriter.sources import training_rows
from spacy_hiercoref.training.settings import load_settings
from spacy_hiercoref.training.sources import load_training

LAYERS, FROZEN_LAYERS = 10, 5
# The corpora that the encoder reads, and how much a link counts in each. GAP has one link in a text.
IMPORTANCE = {"ontogum": 1.0, "gum": 1.0, "litbank": 0.7, "gap": 3.0, "prose": 0.8}
# The project's own texts wait until real text has had its say.
FROM_ROBERTA = {
    "ontogum": Share(6),
    "ontogum excerpt": Share(1),
    "litbank": Share(2),
    "gap": Share(2),
    "ontogum pattern": Share(2, begins=0.2),
    "ontogum written": Share(4, begins=0.2),
    "prose written": Share(2),
}
FROM_WEIGHTS = {
    "ontogum": Share(1),
    "ontogum excerpt": Share(0.5),
    "litbank": Share(0.4),
    "gap": Share(0.8),
    "ontogum pattern": Share(0.5),
    "ontogum written": Share(3),
    "prose written": Share(1.2),
}
CHAT_PASSES = {"canard": 0.5, "cast": 2.0, "ikat": 2.0, "mtrag": 2.0, "written": 0.8, "varied": 0.35}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, help="that of the light weights")
    parser.add_argument("output", type=Path, help="a folder for the checkpoint and the weights")
    parser.add_argument("--start-from", type=Path, help="accurate weights to train further; by default, RoBERTa")
    parser.add_argument("--corpora", type=Path, default=Path("assets"), help="has the rewritten questions")
    parser.add_argument("--chats", type=Path, default=Path("corpus/rewrites"), help="from scripts/written_rewrites")
    parser.add_argument("--cache", type=Path, default=Path("corpus/parses"))
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    settings = load_settings(arguments.config, {"training.seed": arguments.seed} | ALL_WRITTEN_TEXTS)
    rewrites = training_rows(arguments.corpora, arguments.chats)
    sources, dev = load_training(settings.with_corpora(IMPORTANCE), load_host(arguments.model), arguments.cache)
    recipe = Recipe(FROM_ROBERTA, list(IMPORTANCE.values()), FROZEN_LAYERS, 64, 6e-4, arguments.seed, CHAT_PASSES)
    if start := arguments.start_from and storage.load(arguments.start_from).encoder:
        recipe = recipe._replace(shares=FROM_WEIGHTS, rank=48, rate=5e-4)
        encoder = encoder_in(arguments.output, sources, recipe, start.adapters, start.heads, rewrites)
    else:
        encoder = encoder_in(arguments.output, sources, recipe, Adapters(LAYERS, {}), None, rewrites)
    print("Fitting a linear model without the held-out documents")
    linear, (seen, unseen) = storage.load_shipped(), part_sources(sources, is_held_out)
    joined = join_encoder(linear, fit_blind(linear, seen, settings), encoder, unseen, dev, settings, print)
    save(joined, arguments.output / storage.WEIGHTS_FILE)
    print(f"Saved the weights in {arguments.output}")


if __name__ == "__main__":
    run(main)
