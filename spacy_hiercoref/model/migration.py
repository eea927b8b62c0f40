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
_RENAMED_IN_CALIBRATION = {"standing": "penalised_margin"}


def migrate(header: Header) -> Header:
    if header["format_version"] == 1:
        header = _from_format_1(header)
    return header | {"features": {name: _renamed(name, saved) for name, saved in header["features"].items()}}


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
