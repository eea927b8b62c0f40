"""The parts of a saved model. Each has a name with a version, and a header that holds its settings.

To add a part, write a reader and a writer, and list them in MODEL_PARTS or LINKER_PARTS. A reader returns fields of the
Resolver or the Linker. A writer returns None for a model that lacks the part. What a released version computes never
changes: a part that works differently gets the next version, and the old one stays.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..columns.arrays import Array
from ..columns.table import Table
from ..columns.templates import Templates
from ..decode.bestcut import BestCut
from ..decode.entity_cut import EntityCut
from ..decode.stopping import StopModel
from ..decode.whole_cut import WholeCut
from ..encoder.adapters import Adapters
from ..encoder.base_model import BASE_LAYERS, BASE_MODELS
from ..encoder.chat_heads import CHAT_SHAPES
from ..encoder.encoder import Encoder, Shares
from ..encoder.heads import Heads, head_shapes
from ..errors import HierCorefError
from ..lang.language import DEFAULT_CODE
from ..learn.hierarchy import LEAF, Hierarchy
from ..mentions.detection import Boundaries
from ..mentions.table import Mentions
from ..mentions.types import FINE_TYPES
from ..names.name_pairs import NamePairs
from ..pairs.indicators import indicator_sizes
from ..pairs.table import Pairs
from .blend import SETTINGS, TERMS
from .calibration import Calibration
from .drafts import MISFITS, Penalties
from .linear import Linear
from .linker import Linker
from .links import MEASURES, Links
from .mention_model import MentionModel
from .name_model import NameModel
from .pair_scorer import PairScorer
from .resolver import Resolver
from .speaker_model import SpeakerModel, shipped_speakers

LARGEST_COUNT = 2**31
EXACT = ".npy"  # ends the name of an array that is saved as it is
MENTION_LINEARS: dict[str, tuple[type[Table], tuple[int, ...]]] = {
    "starts": (Boundaries, ()),
    "ends": (Boundaries, ()),
    "types": (Mentions, (len(FINE_TYPES),)),
    "referential": (Mentions, ()),
    "anaphoric": (Mentions, ()),
}
NAME_LINEARS: dict[str, type[Table]] = {"by_parts": NamePairs, "in_context": NamePairs, "membership": Mentions}

Header = dict[str, Any]
Fields = dict[str, Any]


class Linears(NamedTuple):
    """The templates and weights of a saved model's linear models. A linker's have its number as a prefix."""

    features: Header
    weights: dict[str, Array]
    prefix: str = ""

    def write(self, name: str, linear: Linear) -> None:
        templates = linear.templates
        self.features[self.prefix + name] = list(map(list, zip(templates.names, templates.sizes, strict=True)))
        self.weights[self.prefix + name] = linear.weights

    def read(self, name: str, table: type[Table], before: tuple[int, ...] = (), after: tuple[int, ...] = ()) -> Linear:
        features = self.features[self.prefix + name]
        templates = Templates(table, [template for template, _ in features])
        for (template, saved), size in zip(features, templates.sizes, strict=True):
            _check_size(template, saved, size)
        return Linear(templates, self.weights[self.prefix + name].reshape(*before, templates.width, *after))

    def write_exactly(self, group: str, arrays: Mapping[str, Array]) -> None:
        """These keep their own types and values, where a linear model's weights are rounded."""
        self.weights.update({f"{self.prefix}{group}/{name}{EXACT}": array for name, array in arrays.items()})

    def read_exactly(self, group: str) -> dict[str, Array]:
        found = {
            name.removesuffix(EXACT): array for name, array in self.weights.items() if name.startswith(f"{group}/")
        }
        _check_finite(*found.values())
        return {name.removeprefix(f"{group}/"): array for name, array in found.items()}


class Part(NamedTuple):
    write: Callable[[Any, Linears], Header | None]
    read: Callable[[Header, Linears], Fields]


def _write_mentions(resolver: Resolver, linears: Linears, **reading: bool) -> Header | None:
    if any(getattr(resolver.mentions, name) != value for name, value in reading.items()):
        return None
    for name in MENTION_LINEARS:
        linears.write(name, getattr(resolver.mentions, name))
    return {"least_referential": resolver.mentions.least_referential}


def _read_mentions(saved: Header, linears: Linears, **reading: bool) -> Fields:
    models = {name: linears.read(name, table, after=classes) for name, (table, classes) in MENTION_LINEARS.items()}
    if models["referential"].templates.names != models["anaphoric"].templates.names:
        raise ValueError("the referential and anaphoric models have different templates")
    least = _within(saved, "least_referential")
    fields: Fields = {**models, **reading}
    return {"mentions": MentionModel(**fields, least_referential=least)}


def _write_encoder(resolver: Resolver, linears: Linears) -> Header | None:
    if resolver.encoder is None:
        return None
    adapters, heads = resolver.encoder.adapters, resolver.encoder.heads
    linears.write_exactly("adapters", adapters.arrays)
    linears.write_exactly("heads", heads.weights)
    return {
        "base": adapters.base.repository,
        "layers": adapters.layers,
        "scheme": heads.scheme,
        "shares": resolver.encoder.shares._asdict(),
    }


def _read_encoder(saved: Header, linears: Linears) -> Fields:
    layers, weights = int(_within(saved, "layers", 1, BASE_LAYERS)), linears.read_exactly("heads")
    schemes = len(weights["pair.scheme"])
    shapes = {name: array.shape for name, array in weights.items()}
    if shapes not in (head_shapes(schemes), head_shapes(schemes) | CHAT_SHAPES):
        raise ValueError("the encoder's layers have other shapes")
    adapters = Adapters(layers, linears.read_exactly("adapters"), BASE_MODELS[saved["base"]])
    heads = Heads(weights, int(_within(saved, "scheme", 0, schemes - 1)))
    return {"encoder": Encoder(adapters, heads, Shares(*(_within(saved["shares"], name) for name in Shares._fields)))}


def _write_blend(linker: Linker, linears: Linears) -> Header | None:
    return {"weights": linker.blend.weights.tolist()} if linker.blend else None


def _read_blend(saved: Header, linears: Linears) -> Fields:
    weights = np.array(saved["weights"], dtype=np.float32).reshape(-1, len(SETTINGS), len(TERMS))
    _check_finite(weights)
    return {"blend": weights}


def _write_candidates(linker: Linker, linears: Linears) -> Header:
    return {"window": linker.window, "matches": linker.matches}


def _read_candidates(saved: Header, linears: Linears) -> Fields:
    return {
        "window": int(_within(saved, "window", 1, LARGEST_COUNT)),
        "matches": int(_within(saved, "matches", 0, LARGEST_COUNT)),
    }


def _write_scorer(linker: Linker, linears: Linears) -> Header:
    scorer = linker.scorer
    linears.write("pairs", Linear(scorer.templates, scorer.weights))
    linears.write("shared", scorer.shared)
    linears.write("anaphor", scorer.anaphor)
    return {
        **{name: getattr(scorer.hierarchy, name).tolist() for name in ("parent", "value", "indicator")},
        "indicators": dict(zip(scorer.indicators, indicator_sizes(scorer.indicators), strict=True)),
        "counts": scorer.counts.tolist(),
    }


def _read_scorer(saved: Header, linears: Linears) -> Fields:
    indicators = list(saved["indicators"])
    for name, size in zip(indicators, indicator_sizes(indicators), strict=True):
        _check_size(name, saved["indicators"][name], size)
    hierarchy = _hierarchy(saved, len(indicators))
    counts = np.array(saved["counts"], dtype=np.intp).reshape(len(hierarchy), 4)
    own = linears.read("pairs", Pairs, (len(hierarchy),))
    shared, anaphor = linears.read("shared", Pairs), linears.read("anaphor", Mentions)
    return {"scorer": PairScorer(indicators, hierarchy, own.templates, own.weights, shared, anaphor, counts)}


def _write_names(linker: Linker, linears: Linears) -> Header | None:
    if linker.names is None:
        return None
    for name in NAME_LINEARS:
        linears.write(name, getattr(linker.names, name))
    return {}


def _read_names(saved: Header, linears: Linears) -> Fields:
    return {"names": NameModel(**{name: linears.read(name, table) for name, table in NAME_LINEARS.items()})}


def _write_drafts(linker: Linker, linears: Linears) -> Header:
    return {"penalties": list(linker.penalties.amounts), "surely_a_thing": linker.penalties.surely_a_thing}


def _read_drafts(saved: Header, linears: Linears) -> Fields:
    penalties = tuple(map(float, saved["penalties"]))
    if len(penalties) not in (0, len(MISFITS)) or not all(abs(penalty) < 100 for penalty in penalties):
        raise ValueError(f"the penalties are {penalties}")
    return {"penalties": Penalties(penalties, _within(saved, "surely_a_thing"))}


def _write_calibration(linker: Linker, linears: Linears) -> Header:
    linears.write("calibration", linker.calibration.features)
    return {"slopes": dict(zip(MEASURES, linker.calibration.slopes.T.tolist(), strict=True))}


def _read_calibration(saved: Header, linears: Linears) -> Fields:
    slopes = np.array([saved["slopes"][name] for name in MEASURES], dtype=np.float32)
    slopes = slopes.reshape(len(MEASURES), Links.describe("link_kind").size).T
    _check_finite(slopes)
    return {"calibration": Calibration(linears.read("calibration", Links), slopes)}


def _write_constraints(linker: Linker, linears: Linears) -> Header:
    return {"agreement": linker.agreement, "sure_gender": linker.sure_gender}


def _read_constraints(saved: Header, linears: Linears) -> Fields:
    return {"agreement": bool(saved["agreement"]), "sure_gender": _within(saved, "sure_gender", 0, 100)}


def _write_decoder(linker: Linker, linears: Linears, *, kind: type[BestCut]) -> Header | None:
    bestcut = linker.bestcut
    if type(bestcut) is not kind:
        return None
    return {
        **{name: getattr(bestcut, name) for name in ("by_type", "weakest_edge", "largest_graph", "short_text_trust")},
        "stop_weights": dict(zip(kind.stop_features, bestcut.stop.weights.tolist(), strict=True)),
        "stop_bias": bestcut.stop.bias,
        "thresholds": linker.thresholds,
    }


def _read_decoder(saved: Header, linears: Linears, *, kind: type[BestCut]) -> Fields:
    stop = StopModel(
        np.array([float(saved["stop_weights"][name]) for name in kind.stop_features]), float(saved["stop_bias"])
    )
    _check_finite(stop.weights, stop.bias)
    largest_graph = int(_within(saved, "largest_graph", 2, 256))
    weakest_edge, trust = _within(saved, "weakest_edge"), _within(saved, "short_text_trust")
    return {
        "bestcut": kind(stop, bool(saved["by_type"]), weakest_edge, largest_graph, trust),
        "thresholds": {decoder: _within(saved["thresholds"], decoder) for decoder in dict(saved["thresholds"])},
    }


def _version(write: Callable[..., Header | None], read: Callable[..., Fields], **difference: Any) -> Part:
    return Part(partial(write, **difference), partial(read, **difference))


def _write_languages(resolver: Resolver, linears: Linears) -> Header | None:
    """Weights without this part are English, so earlier releases refuse only those that they could not use."""
    return None if resolver.languages == (DEFAULT_CODE,) else {"codes": list(resolver.languages)}


def _read_languages(saved: Header, linears: Linears) -> Fields:
    return {"languages": tuple(map(str, saved["codes"]))}


def _write_speakers(resolver: Resolver, linears: Linears) -> Header:
    return (resolver.speakers or shipped_speakers()).to_dict()


def _read_speakers(saved: Header, linears: Linears) -> Fields:
    return {"speakers": SpeakerModel.from_dict(saved)}


MODEL_PARTS = {
    "languages.v1": Part(_write_languages, _read_languages),
    "speakers.v1": Part(_write_speakers, _read_speakers),
    "mention_model.v1": _version(_write_mentions, _read_mentions, lower_case_names=False, respelled_names=False),
    "mention_model.v2": _version(_write_mentions, _read_mentions, lower_case_names=True, respelled_names=False),
    "mention_model.v3": _version(_write_mentions, _read_mentions, lower_case_names=True, respelled_names=True),
    "encoder.v1": Part(_write_encoder, _read_encoder),
}
LINKER_PARTS = {
    "candidates.v1": Part(_write_candidates, _read_candidates),
    "pair_scorer.v1": Part(_write_scorer, _read_scorer),
    "blend.v1": Part(_write_blend, _read_blend),
    "names.v1": Part(_write_names, _read_names),
    "drafts.v1": Part(_write_drafts, _read_drafts),
    "calibration.v1": Part(_write_calibration, _read_calibration),
    "constraints.v1": Part(_write_constraints, _read_constraints),
    "decoder.v1": _version(_write_decoder, _read_decoder, kind=BestCut),
    "decoder.v2": _version(_write_decoder, _read_decoder, kind=EntityCut),
    "decoder.v3": _version(_write_decoder, _read_decoder, kind=WholeCut),
}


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
