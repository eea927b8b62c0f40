"""The saved form of a model: a zip of plain arrays, and a JSON header with the format version and every feature's name.

Nothing in it is a pickle, so loading runs no code from it.
"""

import io
import json
import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..columns.arrays import Array
from ..columns.table import Table
from ..columns.templates import Templates
from ..decode.bestcut import BestCut
from ..decode.stopping import STOP_FEATURES, StopModel
from ..errors import HierCorefError, WeightsError
from ..learn.hierarchy import LEAF, Hierarchy
from ..mentions.detection import Edges
from ..mentions.table import Mentions
from ..mentions.types import FINE_TYPES
from ..pairs.indicators import indicator_sizes
from ..pairs.table import Pairs
from .linear import Linear
from .linker import Linker
from .links import MEASURES, Calibration, Links
from .mention_model import MentionModel
from .pair_scorer import PairScorer
from .resolver import Resolver

FORMAT_VERSION = 1
WEIGHTS_FILE = "weights.zip"
SHIPPED_FILE = Path(__file__).parents[1] / "data" / WEIGHTS_FILE
LARGEST_UNPACKED = 4 * 2**30
LARGEST_COUNT = 2**31
WEIGHT_STEP = 2.0**-9  # a power of two, so that sums of weights are exact and no order of adding them matters
MENTION_PARTS: dict[str, tuple[type[Table], tuple[int, ...]]] = {
    "starts": (Edges, ()),
    "ends": (Edges, ()),
    "types": (Mentions, (len(FINE_TYPES),)),
    "referential": (Mentions, ()),
    "anaphoric": (Mentions, ()),
}

Header = dict[str, Any]


def flatten(resolver: Resolver) -> tuple[Header, dict[str, Array]]:
    """The header, and the weights by name."""
    header: Header = {"format_version": FORMAT_VERSION, "features": {}, "linkers": []}
    header |= {"categories": resolver.categories, "about": resolver.about}
    header["least_referential"] = resolver.mentions.least_referential
    linears = {part: getattr(resolver.mentions, part) for part in MENTION_PARTS}
    for number, linker in enumerate(resolver.linkers):
        scorer, bestcut = linker.scorer, linker.bestcut
        linears |= {f"{number}.pairs": Linear(scorer.templates, scorer.weights), f"{number}.shared": scorer.shared}
        linears |= {f"{number}.anaphor": scorer.anaphor, f"{number}.calibration": linker.calibration.features}
        header["linkers"].append(
            {
                **{name: getattr(linker, name) for name in ("window", "matches", "agreement", "thresholds")},
                **{name: getattr(bestcut, name) for name in ("by_type", "weakest_edge", "largest_graph")},
                **{name: getattr(scorer.hierarchy, name).tolist() for name in ("parent", "value", "indicator")},
                "indicators": dict(zip(scorer.indicators, indicator_sizes(scorer.indicators), strict=True)),
                "counts": scorer.counts.tolist(),
                "slopes": dict(zip(MEASURES, linker.calibration.slopes.T.tolist(), strict=True)),
                "stop_weights": dict(zip(STOP_FEATURES, bestcut.stop.weights.tolist(), strict=True)),
                "stop_bias": bestcut.stop.bias,
            }
        )
    for name, linear in linears.items():
        templates = linear.templates
        header["features"][name] = list(map(list, zip(templates.names, templates.sizes, strict=True)))
    return header, {name: linear.weights for name, linear in linears.items()}


def assemble(header: Header, weights: dict[str, Array]) -> Resolver:
    def linear(name: str, table: type[Table], before: tuple[int, ...] = (), after: tuple[int, ...] = ()) -> Linear:
        templates = Templates(table, [template for template, _ in header["features"][name]])
        for (template, saved), size in zip(header["features"][name], templates.sizes, strict=True):
            _check_size(template, saved, size)
        return Linear(templates, weights[name].reshape(*before, templates.width, *after))

    def linker(number: int, saved: Header) -> Linker:
        indicators = list(saved["indicators"])
        for name, size in zip(indicators, indicator_sizes(indicators), strict=True):
            _check_size(name, saved["indicators"][name], size)
        hierarchy = _hierarchy(saved, len(indicators))
        counts = np.array(saved["counts"], dtype=np.intp).reshape(len(hierarchy), 4)
        own, shared = linear(f"{number}.pairs", Pairs, (len(hierarchy),)), linear(f"{number}.shared", Pairs)
        anaphor = linear(f"{number}.anaphor", Mentions)
        scorer = PairScorer(indicators, hierarchy, own.templates, own.weights, shared, anaphor, counts)
        slopes = np.array([saved["slopes"][name] for name in MEASURES], dtype=np.float32)
        slopes = slopes.reshape(len(MEASURES), Links.describe("link_kind").size).T
        stop = StopModel(
            np.array([float(saved["stop_weights"][name]) for name in STOP_FEATURES]), float(saved["stop_bias"])
        )
        _check_finite(slopes, stop.weights, stop.bias)
        return Linker(
            int(_within(saved, "window", 1, LARGEST_COUNT)),
            int(_within(saved, "matches", 0, LARGEST_COUNT)),
            scorer,
            Calibration(linear(f"{number}.calibration", Links), slopes),
            bool(saved["agreement"]),
            BestCut(
                stop,
                bool(saved["by_type"]),
                _within(saved, "weakest_edge"),
                int(_within(saved, "largest_graph", 2, 256)),
            ),
            {decoder: _within(saved["thresholds"], decoder) for decoder in dict(saved["thresholds"])},
        )

    parts = {part: linear(part, table, after=classes) for part, (table, classes) in MENTION_PARTS.items()}
    linkers = [linker(number, saved) for number, saved in enumerate(header["linkers"])]
    if not all(
        isinstance(number, int) and 0 <= number < len(linkers) for number in (0, *header["categories"].values())
    ):
        raise ValueError("a category has no model")
    mentions = MentionModel(**parts, least_referential=_within(header, "least_referential"))
    return Resolver(mentions, linkers, header["categories"], dict(header["about"]))


def _within(saved: Header, name: str, least: float = 0, most: float = 1) -> float:
    if not least <= saved[name] <= most:
        raise ValueError(f"{name} is {saved[name]}")
    return float(saved[name])


def _check_finite(*numbers: Array | float) -> None:
    if not all(np.isfinite(part).all() for part in numbers):
        raise ValueError("a weight is not a finite number")


def _check_size(name: str, saved: int, size: int) -> None:
    if saved != size:
        raise HierCorefError(f"'{name}' had {saved} values in training and has {size} now. Restore it, or train again.")


def _hierarchy(saved: Header, indicators: int) -> Hierarchy:
    parent, value, indicator = np.array([saved["parent"], saved["value"], saved["indicator"]], dtype=np.intp)
    in_order = (parent[1:] >= 0) & (parent[1:] < np.arange(1, len(parent))) & (np.diff(parent) >= 0)
    in_range = (value >= 0) & (value < 256) & (indicator >= LEAF) & (indicator < indicators)
    if not (len(parent) and in_order.all() and in_range.all() and (indicator[parent[1:]] != LEAF).all()):
        raise ValueError("the hierarchy is not a tree")
    return Hierarchy(parent, value, indicator)


def pack(header: Header, weights: dict[str, Array]) -> bytes:
    """The same model gives the same bytes."""
    files = {"header.json": json.dumps(header, indent=1).encode()}
    for name, array in weights.items():
        files[f"{name}.int16"] = np.round(array / WEIGHT_STEP).clip(-(2**15), 2**15 - 1).astype("<i2").tobytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def to_bytes(resolver: Resolver) -> bytes:
    return pack(*flatten(resolver))


def from_bytes(data: bytes, where: str = "The weights") -> Resolver:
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
        return assemble(header, weights)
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


def load(path: str | Path, component: str = "hier_coref") -> Resolver:
    """From a weights file, a saved component's folder, or a saved pipeline's."""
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


@cache
def load_shipped() -> Resolver:
    return load(SHIPPED_FILE)
