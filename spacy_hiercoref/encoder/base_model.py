"""The pretrained transformers that accurate weights change: where they come from, and how their weights are named."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..columns.arrays import Array
from ..errors import WeightsError
from .hub import cause_of, fetch
from .vocabulary import in_latin_script

# Both are plain data, so nothing that is downloaded runs as code.
WEIGHTS_FILE, TOKENIZER_FILE = "model.safetensors", "tokenizer.json"
FOLDER_VARIABLE = "HIERCOREF_BASE_MODEL"
BASE_LAYERS, WIDTH, ATTENTION_HEADS, EPSILON, FIRST_POSITION = 12, 768, 12, 1e-5, 2
EMBEDDINGS = "embeddings.word_embeddings.weight"


@dataclass(frozen=True)
class BaseModel:
    repository: str
    revision: str
    checksums: Mapping[str, str]
    line_break: int  # the piece that is put before a paragraph
    is_multilingual: bool = False

    def read(self, folder: str | Path | None = None) -> tuple[bytes, dict[str, Array]]:
        """The tokenizer and the weights: from the folder, or the one that the environment names, or the hub."""
        from safetensors.numpy import load_file

        folder = folder or os.environ.get(FOLDER_VARIABLE)
        tokenizer, file = (
            self._in_folder(name, folder) if folder else self._download(name) for name in (TOKENIZER_FILE, WEIGHTS_FILE)
        )
        weights = {name.removeprefix("roberta."): array for name, array in load_file(file).items()}
        if not self.is_multilingual:
            return tokenizer.read_bytes(), weights
        smaller, pieces = in_latin_script(tokenizer.read_bytes())
        return smaller, weights | {EMBEDDINGS: weights[EMBEDDINGS][pieces]}

    @property
    def _wanted(self) -> str:
        return f"{TOKENIZER_FILE} and {WEIGHTS_FILE} of {self.repository} (revision {self.revision[:7]})"

    def _in_folder(self, name: str, folder: str | Path) -> Path:
        file = Path(os.path.expanduser(folder), name)
        if not file.is_file():
            raise WeightsError(f"{file} is missing. The base model's folder must hold {self._wanted}.")
        if _checksum(file) != self.checksums[name]:
            raise WeightsError(f"{file} is damaged, or from another model. The folder must hold {self._wanted}.")
        return file

    def _download(self, name: str) -> Path:
        """A damaged copy is fetched again. A failure is final."""
        for is_second_try in (False, True):
            try:
                file = fetch(self.repository, self.revision, name, afresh=is_second_try)
            except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
                raise WeightsError(
                    f"Could not download {name} of {self.repository}, which the accurate weights need once "
                    f"({cause_of(error)}). Try again with a network connection, or set {FOLDER_VARIABLE} to a folder "
                    f"that holds {self._wanted}."
                ) from error
            if _checksum(file) == self.checksums[name]:
                return file
        raise WeightsError(
            f"{name} of {self.repository} was damaged when downloaded, twice. Check any proxy, and try again."
        )


ROBERTA = BaseModel(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {
        TOKENIZER_FILE: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        WEIGHTS_FILE: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    },
    line_break=50118,
)
XLM_ROBERTA = BaseModel(
    "FacebookAI/xlm-roberta-base",
    "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    {
        TOKENIZER_FILE: "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
        WEIGHTS_FILE: "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
    },
    line_break=2,  # it has no piece for one, and ends a passage with this
    is_multilingual=True,
)
BASE_MODELS = {model.repository: model for model in (ROBERTA, XLM_ROBERTA)}


def layer_name(number: int, part: str) -> str:
    return f"encoder.layer.{number}.{part}"


def _checksum(file: Path) -> str:
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest()
