"""`hiercoref download`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import HierCorefError


def download(
    weights: Annotated[
        str, typer.Option(metavar="NAME_OR_DIR", help="'accurate', or a model trained from it.")
    ] = "accurate",
    base_model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A copy of FacebookAI/roberta-base, to use in place of the hub.")
    ] = None,
) -> None:
    """Fetch and prepare the encoder of the accurate weights, so that later runs need no network."""
    from ..encoder.cache import cache_file, prepare
    from ..model.storage import load

    encoder = load(weights).encoder
    if encoder is None:
        raise HierCorefError(f"{weights}: these weights have no encoder, so there is nothing to download.")
    prepare(encoder.adapters, base_model)
    print(f"The encoder is ready in {cache_file(encoder.adapters)}")
