"""What the scripts that train accurate weights share."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.encoder.adapters import Adapters
from spacy_hiercoref.encoder.cache import check_extra
from spacy_hiercoref.encoder.encoder import Encoder
from spacy_hiercoref.encoder.heads import Heads
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.model import storage
from spacy_hiercoref.model.encoded_mentions import with_encoder
from spacy_hiercoref.model.resolver import Resolver
from spacy_hiercoref.training.encoder.schedule import Recipe
from spacy_hiercoref.training.rewriter.sources import Row
from spacy_hiercoref.training.sources import Source

ALL_WRITTEN_TEXTS = {"corpora.ontogum.without_ids": []}  # the light weights leave out those that meaning decides


def run(main: Callable[[], None]) -> None:
    try:
        check_extra()
        main()
    except HierCorefError as error:
        sys.exit(f"error: {error}")


def save(resolver: Resolver, file: Path) -> None:
    with atomic_file(file) as temporary:
        temporary.write_bytes(storage.to_bytes(resolver))


def encoder_in(
    folder: Path,
    sources: Sequence[Source],
    recipe: Recipe,
    start: Adapters,
    heads: Heads | None = None,
    rewrites: Sequence[Row] = (),
) -> Encoder:
    """It is trained unless the folder has it, so that new light weights can be joined to it in minutes."""
    file = folder / "encoder.zip"
    if not file.exists():
        try:
            from spacy_hiercoref.training.encoder.run import train_encoder
        except ImportError as error:
            sys.exit(f'error: fine-tuning needs {error.name}: run pip install ".[train-accurate]" in the checkout.')
        carrier, encoder = storage.load_shipped(), train_encoder(sources, recipe, folder, start, heads, rewrites)
        save(replace(carrier, mentions=with_encoder(carrier.mentions, encoder)), file)
    return storage.load(file).encoder
