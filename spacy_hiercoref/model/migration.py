"""Headers of earlier formats, rewritten as today's. The arrays of weights need no change."""

from .parts import Header

# Format 1 kept all of a linker's settings side by side, and had one version of each part.
_SETTINGS_BY_PART = {
    "candidates.v1": ("window", "matches"),
    "pair_scorer.v1": ("parent", "value", "indicator", "indicators", "counts"),
    "drafts.v1": (),
    "calibration.v1": ("slopes",),
    "constraints.v1": ("agreement",),
    "decoder.v1": ("by_type", "weakest_edge", "largest_graph", "stop_weights", "stop_bias", "thresholds"),
}
# Up to format 2, these were the same for all weights.
_CONSTANTS_OF_FORMAT_2: dict[str, Header] = {
    "encoder.v1": {
        "base": "FacebookAI/roberta-base",
        "scheme": 0,
        "shares": {"boundaries": 0.8, "types": 0.5, "referential": 0.2},
    },
    "drafts.v1": {"penalties": [5.0, 5.0, 5.0, 4.0, 2.0], "surely_a_thing": 0.3},
    "constraints.v1": {"sure_gender": 2.4},
    "decoder.v1": {"short_text_trust": 1.0},
    "decoder.v2": {"short_text_trust": 0.7},
}
_UNUSED_STOP_FEATURES = {"c-same-type": 0.0, "is-short-text": 0.0}
_RENAMED_IN_CALIBRATION = {"standing": "penalised_margin"}


def migrate(header: Header) -> Header:
    if header["format_version"] == 1:
        header = _from_format_1(header)
    return _from_format_2(header) if header["format_version"] == 2 else header


def _from_format_2(header: Header) -> Header:
    return header | {
        "format_version": 3,
        "parts": {part: _completed(part, saved) for part, saved in header["parts"].items()},
        "linkers": [{part: _completed(part, saved) for part, saved in one.items()} for one in header["linkers"]],
        "features": {name: _renamed(name, saved) for name, saved in header["features"].items()},
    }


def _completed(part: str, saved: Header) -> Header:
    saved = saved | _CONSTANTS_OF_FORMAT_2.get(part, {})
    return saved | {"stop_weights": saved["stop_weights"] | _UNUSED_STOP_FEATURES} if part == "decoder.v2" else saved


def _renamed(model: str, templates: list) -> list:
    renamed = _RENAMED_IN_CALIBRATION if model.endswith(".calibration") else {}
    return [["*".join(renamed.get(part, part) for part in name.split("*")), size] for name, size in templates]


def _from_format_1(header: Header) -> Header:
    return {
        "format_version": 2,
        "parts": {"mention_model.v1": {"least_referential": header["least_referential"]}},
        "linkers": [
            {part: {name: linker[name] for name in names} for part, names in _SETTINGS_BY_PART.items()}
            for linker in header["linkers"]
        ],
        **{name: header[name] for name in ("categories", "about", "features")},
    }
