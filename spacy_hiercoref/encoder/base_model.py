"""The pretrained transformer that the accurate weights change: where it comes from, and how its weights are named."""

import hashlib
import os
from pathlib import Path

from ..columns.arrays import Array
from ..errors import WeightsError
from .hub import cause_of, fetch

REPOSITORY, REVISION = "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
WEIGHTS_FILE, TOKENIZER_FILE = "model.safetensors", "tokenizer.json"
# Both are plain data, so nothing that is downloaded runs as code.
CHECKSUMS = {
    TOKENIZER_FILE: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    WEIGHTS_FILE: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
}
FOLDER_VARIABLE = "HIERCOREF_BASE_MODEL"
BASE_LAYERS, WIDTH, ATTENTION_HEADS, EPSILON, FIRST_POSITION = 12, 768, 12, 1e-5, 2
_WANTED = f"{' and '.join(CHECKSUMS)} of {REPOSITORY} (revision {REVISION[:7]})"


def layer_name(number: int, part: str) -> str:
    return f"encoder.layer.{number}.{part}"


def base_file(name: str, folder: str | Path | None = None) -> Path:
    """From the folder, or the one that the environment names, or else from the Hugging Face hub."""
    folder = folder or os.environ.get(FOLDER_VARIABLE)
    if not folder:
        return _download(name)
    file = Path(os.path.expanduser(folder), name)
    if not file.is_file():
        raise WeightsError(f"{file} is missing. The base model's folder must hold {_WANTED}.")
    if not _is_intact(file, name):
        raise WeightsError(f"{file} is damaged, or from another model. The folder must hold {_WANTED}.")
    return file


def read_weights(file: Path) -> dict[str, Array]:
    from safetensors.numpy import load_file

    return {name.removeprefix("roberta."): array for name, array in load_file(file).items()}


def _download(name: str) -> Path:
    """A damaged copy is fetched again. A failure is final."""
    for is_second_try in (False, True):
        try:
            file = fetch(REPOSITORY, REVISION, name, afresh=is_second_try)
        except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
            raise WeightsError(
                f"Could not download {name} of {REPOSITORY}, which the accurate weights need once ({cause_of(error)}). "
                f"Try again with a network connection, or set {FOLDER_VARIABLE} to a folder that holds {_WANTED}."
            ) from error
        if _is_intact(file, name):
            return file
    raise WeightsError(f"{name} of {REPOSITORY} was damaged when downloaded, twice. Check any proxy, and try again.")


def _is_intact(file: Path, name: str) -> bool:
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest() == CHECKSUMS[name]
