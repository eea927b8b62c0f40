"""Builds the accurate weights: fine-tunes the encoder, and joins it to the light weights.

After an interruption, run it again: fine-tuning goes on from its last checkpoint.
"""

import argparse
import sys
from pathlib import Path

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.encoder.cache import check_extra
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.model import storage
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.fit_accurate import fit_blind, join_encoder, part_sources
from spacy_hiercoref.training.held_out import is_held_out
from spacy_hiercoref.training.settings import load_settings
from spacy_hiercoref.training.sources import load_training

# The corpora that the encoder reads, and how much a link counts in each. GAP has one link in a text.
IMPORTANCE = {"ontogum": 1.0, "gum": 1.0, "litbank": 0.7, "gap": 3.0}
# Passes, and the share of the run after which they begin. The generated patterns wait until real text has had its say.
SHARES = {"ontogum": (3.0, 0.0), "litbank": (0.75, 0.0), "gap": (1.15, 0.0), "pattern": (3.5, 0.35)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, help="that of the light weights")
    parser.add_argument("output", type=Path, help="a folder for the checkpoint and the weights")
    parser.add_argument("--light", type=Path, default=storage.SHIPPED_FILE, help="the light weights to build on")
    parser.add_argument("--cache", type=Path, default=Path("corpus/parses"))
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rank", type=int, default=192, help="of the adapters; 768 keeps the whole change")
    arguments = parser.parse_args()
    check_extra()
    try:
        from spacy_hiercoref.training.encoder.run import train_encoder
        from spacy_hiercoref.training.encoder.schedule import Share
    except ImportError as error:
        sys.exit(f'error: fine-tuning needs {error.name}: run pip install ".[train-accurate]" in the checkout.')

    light, settings = storage.load(arguments.light), load_settings(arguments.config, {"training.seed": arguments.seed})
    sources, dev = load_training(settings, load_host(arguments.model), arguments.cache)
    read = [source for source in sources if source.name in IMPORTANCE]
    encoder = train_encoder(
        read,
        light.mentions,
        {name: Share(*share) for name, share in SHARES.items()},
        [IMPORTANCE[source.name] for source in read],
        arguments.output,
        seed=arguments.seed,
        rank=arguments.rank,
    )
    print("Fitting a linear model without the held-out documents")
    seen, unseen = part_sources(read, is_held_out)
    blind = fit_blind(light, seen, settings)
    accurate = join_encoder(light, blind, encoder, unseen, dev, settings, print)
    with atomic_file(arguments.output / storage.WEIGHTS_FILE) as temporary:
        temporary.write_bytes(storage.to_bytes(accurate))
    print(f"Saved the weights in {arguments.output}")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
