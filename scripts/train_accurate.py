"""Builds the accurate weights: fine-tunes the encoder, and joins it to a linear model like the light one.

After an interruption, run it again: fine-tuning goes on from its last checkpoint.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.encoder.cache import check_extra
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.model import storage
from spacy_hiercoref.model.resolver import Resolver
from spacy_hiercoref.model.speaker_model import shipped_speakers
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.fit import fit
from spacy_hiercoref.training.fit_accurate import fit_blind, join_encoder, part_sources
from spacy_hiercoref.training.held_out import is_held_out
from spacy_hiercoref.training.settings import load_settings
from spacy_hiercoref.training.sources import load_training

# The corpora that the encoder reads, and how much a link counts in each. GAP has one link in a text.
IMPORTANCE = {"ontogum": 1.0, "gum": 1.0, "litbank": 0.7, "gap": 3.0}
# Passes, and the share of the run after which they begin. The generated patterns wait until real text has had its say.
SHARES = {"ontogum": (6, 0.0), "excerpts": (1, 0.0), "litbank": (2, 0.0), "gap": (2, 0.0), "patterns": (4, 0.2)}


def save(resolver: Resolver, file: Path) -> None:
    with atomic_file(file) as temporary:
        temporary.write_bytes(storage.to_bytes(resolver))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path, help="that of the light weights")
    parser.add_argument("output", type=Path, help="a folder for the checkpoint and the weights")
    parser.add_argument("--light", type=Path, help="linear weights to build on; by default they are fitted first")
    parser.add_argument("--cache", type=Path, default=Path("corpus/parses"))
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rank", type=int, default=256, help="of the adapters; 768 keeps every direction")
    arguments = parser.parse_args()
    check_extra()
    try:
        from spacy_hiercoref.training.encoder.run import train_encoder
        from spacy_hiercoref.training.encoder.schedule import Share
    except ImportError as error:
        sys.exit(f'error: fine-tuning needs {error.name}: run pip install ".[train-accurate]" in the checkout.')

    settings = load_settings(arguments.config, {"training.seed": arguments.seed})
    sources, dev = load_training(settings, load_host(arguments.model), arguments.cache)
    linear_file = arguments.light or arguments.output / f"linear-{arguments.seed}.zip"
    if not (arguments.light or linear_file.exists()):
        save(replace(fit(sources, dev, settings, report=print), speakers=shipped_speakers()), linear_file)
    linear = storage.load(linear_file)
    read = [source for source in sources if source.name in IMPORTANCE]
    encoder = train_encoder(
        read,
        linear.mentions,
        {name: Share(*share) for name, share in SHARES.items()},
        [IMPORTANCE[source.name] for source in read],
        arguments.output,
        seed=arguments.seed,
        rank=arguments.rank,
    )
    print("Fitting a linear model without the held-out documents")
    seen, unseen = part_sources(read, is_held_out)
    blind = fit_blind(linear, seen, settings)
    save(join_encoder(linear, blind, encoder, unseen, dev, settings, print), arguments.output / storage.WEIGHTS_FILE)
    print(f"Saved the weights in {arguments.output}")


if __name__ == "__main__":
    try:
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")
