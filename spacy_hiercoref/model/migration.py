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


def from_format_1(header: Header) -> Header:
    return {
        "format_version": 2,
        "parts": {"mention_model.v1": {"least_referential": header["least_referential"]}},
        "linkers": [
            {part: {name: linker[name] for name in names} for part, names in _SETTINGS_BY_PART.items()}
            for linker in header["linkers"]
        ],
        **{name: header[name] for name in ("categories", "about", "features")},
    }
