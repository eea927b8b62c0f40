"""The saved form of a model: a zip of plain arrays, and a JSON header that names every part and every feature.

Nothing in it is a pickle, so loading runs no code from it.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ..columns.arrays import Array
from ..errors import HierCorefError, WeightsError
from ..lang.language import DEFAULT_CODE
from .blend import Blend
from .encoded_mentions import with_encoder
from .linker import Linker
from .migration import migrate
from .parts import EXACT, LINKER_PARTS, MODEL_PARTS, Fields, Header, Linears, Part
from .resolver import Resolver

FORMAT_VERSION = 3
WEIGHTS_FILE = "weights.zip"
SHIPPED_FILE = Path(__file__).parents[1] / "data" / WEIGHTS_FILE
ACCURATE, ACCURATE_FILE = "accurate", SHIPPED_FILE.with_name("accurate.zip")
LANGUAGES_FOLDER = SHIPPED_FILE.with_name("languages")
ACCURATE_FOLDER, SHARED_FILE = LANGUAGES_FOLDER / ACCURATE, "encoder.npz"  # the languages there have one encoder
LARGEST_UNPACKED = 4 * 2**30
WEIGHT_STEP = 2.0**-9  # a power of two, so that sums of weights are exact and no order of adding them matters


def flatten(resolver: Resolver) -> tuple[Header, dict[str, Array]]:
    """The header, and the weights by name."""
    linears = Linears({}, {})

    def write(parts: dict[str, Part], owner: Resolver | Linker, prefix: str = "") -> Header:
        written = {name: part.write(owner, linears._replace(prefix=prefix)) for name, part in parts.items()}
        return {name: saved for name, saved in written.items() if saved is not None}

    return {
        "format_version": FORMAT_VERSION,
        "parts": write(MODEL_PARTS, resolver),
        "linkers": [write(LINKER_PARTS, linker, f"{number}.") for number, linker in enumerate(resolver.linkers)],
        "categories": resolver.categories,
        "about": resolver.about,
        "features": linears.features,
    }, linears.weights


def assemble(header: Header, weights: dict[str, Array]) -> Resolver:
    def read(parts: dict[str, Part], saved: Header, prefix: str = "") -> Fields:
        linears = Linears(header["features"], weights, prefix)
        return {field: value for name in saved for field, value in parts[name].read(saved[name], linears).items()}

    # First, because a newer part explains whatever else is wrong, such as an unknown feature.
    for parts, saved in [(MODEL_PARTS, header["parts"]), *((LINKER_PARTS, saved) for saved in header["linkers"])]:
        if unknown := sorted(saved.keys() - parts.keys()):
            raise HierCorefError(
                f"saved with the part {unknown[0]!r}, which this version of spacy_hiercoref does not have. "
                "Upgrade spacy_hiercoref."
            )
    fields = read(MODEL_PARTS, header["parts"])
    encoder = fields.pop("encoder", None)
    fields["mentions"] = with_encoder(fields["mentions"], encoder)
    linkers = []
    for number, saved in enumerate(header["linkers"]):
        own = read(LINKER_PARTS, saved, f"{number}.")
        blend = own.pop("blend", None)
        linkers.append(Linker(**own, blend=None if blend is None else Blend(encoder.heads, blend)))
    categories = header["categories"]
    if not all(isinstance(number, int) and 0 <= number < len(linkers) for number in (0, *categories.values())):
        raise ValueError("a category has no model")
    return Resolver(linkers=linkers, categories=categories, about=dict(header["about"]), **fields)


def pack(header: Header, weights: dict[str, Array]) -> bytes:
    """The same model gives the same bytes."""
    files = {"header.json": json.dumps(header, indent=1).encode()}
    for name, array in weights.items():
        if name.endswith(EXACT):
            stream = io.BytesIO()
            np.save(stream, array, allow_pickle=False)
            files[name] = stream.getvalue()
        else:
            files[f"{name}.int16"] = np.round(array / WEIGHT_STEP).clip(-(2**15), 2**15 - 1).astype("<i2").tobytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(
                zipfile.ZipInfo(name), content, zipfile.ZIP_STORED if name.endswith(EXACT) else zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


def to_bytes(resolver: Resolver) -> bytes:
    return pack(*flatten(resolver))


def from_bytes(data: bytes, where: str = "The weights", shared: Mapping[str, Array] | None = None) -> Resolver:
    """`shared` has the arrays that the file leaves out."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise HierCorefError(f"larger than the limit of {LARGEST_UNPACKED // 2**30} GB when unpacked.")
            if any(
                member.compress_type not in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED) for member in archive.infolist()
            ):
                raise ValueError("unknown compression")
            header = json.loads(archive.read("header.json"))
            if header["format_version"] > FORMAT_VERSION:
                raise HierCorefError(
                    f"saved in format {header['format_version']}, but this version of spacy_hiercoref reads up to "
                    f"{FORMAT_VERSION}. Upgrade spacy_hiercoref."
                )
            weights = {
                name: np.frombuffer(archive.read(f"{name}.int16"), dtype="<i2") * np.float32(WEIGHT_STEP)
                for name in header["features"]
            }
            exact = (name for name in archive.namelist() if name.endswith(EXACT))
            weights |= {name: np.load(io.BytesIO(archive.read(name)), allow_pickle=False) for name in exact}
        return assemble(migrate(header), {**(shared or {}), **weights})
    except HierCorefError as error:
        raise WeightsError(f"{where}: {error}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        OverflowError,
    ) as error:
        raise WeightsError(
            f"{where}: damaged, or not hier_coref weights ({error}). Copy them again from their source, or train again."
        ) from None


def load(path: str | Path, component: str = "hier_coref", language: str = DEFAULT_CODE) -> Resolver:
    """From a weights file, a saved component's folder, or a saved pipeline's; or the accurate weights, by name."""
    if means_accurate(path):
        return load_accurate(language)
    path = Path(path)
    files = [path, path / WEIGHTS_FILE, path / component / WEIGHTS_FILE, path / "hier_coref" / WEIGHTS_FILE]
    try:
        if (path / "config.cfg").is_file():  # a pipeline, whose component may have any name
            files += sorted(path.glob(f"*/{WEIGHTS_FILE}"))
        for file in files:
            if file.is_file():
                return from_bytes(file.read_bytes(), str(file))
    except OSError as error:
        raise WeightsError(f"{error.filename or path}: {error.strerror}.") from None
    raise WeightsError(f"{path}: no {WEIGHTS_FILE} there. Give the folder that `hiercoref train` or nlp.to_disk wrote.")


def means_accurate(path: str | Path) -> bool:
    """A user's own folder of that name comes first."""
    return str(path) == ACCURATE and not Path(path).exists()


@cache
def load_accurate(language: str = DEFAULT_CODE) -> Resolver:
    if language == DEFAULT_CODE:
        return load(ACCURATE_FILE)
    file = _file_for(language, ACCURATE_FOLDER)
    with np.load(ACCURATE_FOLDER / SHARED_FILE) as shared:
        return from_bytes(file.read_bytes(), str(file), shared)


def load_shipped(language: str = DEFAULT_CODE) -> Resolver:
    return _load_once(SHIPPED_FILE if language == DEFAULT_CODE else _file_for(language, LANGUAGES_FOLDER))


def _file_for(language: str, folder: Path) -> Path:
    files = {file.stem: file for file in folder.glob("*.zip")}
    if language not in files:
        shipped = ", ".join(sorted([DEFAULT_CODE, *files]))
        raise WeightsError(
            f"There are no weights for the language {language!r}, only for {shipped}. "
            "Train your own with `hiercoref train --model YOUR_PIPELINE`."
        )
    return files[language]


_load_once = cache(load)
