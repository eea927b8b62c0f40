"""Merges the base model with the adapters once, and keeps the result in one file that later loads read alone."""

import os
import zipfile
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..atomic import atomic_file
from ..errors import WeightsError
from .adapters import Adapters
from .base_model import EMBEDDINGS

CACHE_VARIABLE = "HIERCOREF_CACHE"
NETWORK_VERSION = 2  # raise it when `build_network` changes, so that no older file is read
_LIBRARIES = ("onnxruntime", "onnx", "tokenizers", "safetensors", "huggingface_hub", "filelock", "threadpoolctl")


class Prepared(NamedTuple):
    network: bytes
    embeddings: bytes  # float16, [piece, width]
    tokenizer: bytes


def check_extra() -> None:
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise WeightsError(
            f'The accurate weights need {", ".join(missing)}: run pip install ".[accurate]" in the checkout.'
        )


def cache_file(adapters: Adapters, *, for_gpu: bool = False) -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "spacy_hiercoref")
    folder = os.path.expanduser(os.environ.get(CACHE_VARIABLE) or usual)
    return Path(folder, f"encoder-{NETWORK_VERSION}-{adapters.fingerprint}{'-gpu' * for_gpu}.zip")


def prepare(adapters: Adapters, base_folder: str | Path | None = None, *, for_gpu: bool = False) -> Prepared:
    """A file that is missing or damaged is made again. Of several processes, one makes it while the others wait."""
    check_extra()
    from filelock import FileLock

    file = cache_file(adapters, for_gpu=for_gpu)
    try:
        if prepared := _read(file):
            return prepared
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_name("preparing.lock")):
            return _read(file) or _write(file, _build(adapters, base_folder, for_gpu))
    except OSError as error:
        raise WeightsError(
            f"Could not prepare the accurate weights in {file.parent}: {error}. "
            f"Set {CACHE_VARIABLE} to a folder that you can write to, with 500 MB free."
        ) from None


def _build(adapters: Adapters, base_folder: str | Path | None, for_gpu: bool) -> Prepared:
    from .network import build_network

    tokenizer, base = adapters.base.read(base_folder)
    # ONNX Runtime has the 8-bit operator only for CPUs.
    network = build_network(base, adapters, rounded=not for_gpu)
    return Prepared(network, base[EMBEDDINGS].astype(np.float16).tobytes(), tokenizer)


def _read(file: Path) -> Prepared | None:
    """A zip's checksums find any damage."""
    try:
        with zipfile.ZipFile(file) as archive:
            return Prepared(*map(archive.read, Prepared._fields))
    except MemoryError:
        raise
    except Exception:  # which one depends on the byte that is wrong
        return None


def _write(file: Path, prepared: Prepared) -> Prepared:
    with atomic_file(file) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        for name, content in prepared._asdict().items():
            archive.writestr(name, content)
    return prepared
