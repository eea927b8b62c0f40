"""`hiercoref download`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import HierCorefError


def download(
    weights: Annotated[
        str, typer.Option(metavar="NAME_OR_DIR", help="'accurate', or a model trained from it.")
    ] = "accurate",
    model: Annotated[
        str | None, typer.Option(help="The pipeline that will tag and parse. Its language chooses the encoder.")
    ] = None,
    base_model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A copy of the base model, to use in place of the hub.")
    ] = None,
) -> None:
    """Fetch and prepare the encoder of the accurate weights, so that later runs need no network."""
    from ..encoder.cache import cache_file, prepare
    from ..lang.language import DEFAULT_CODE
    from ..model.storage import load
    from ..pipeline.hosts import load_host

    language = load_host(model).lang if model else None
    encoder = load(weights, language=language or DEFAULT_CODE).encoder
    if encoder is None:
        raise HierCorefError(f"{weights}: these weights have no encoder, so there is nothing to download.")
    prepare(encoder.adapters, base_model)
    print(f"The encoder is ready in {cache_file(encoder.adapters)}")
