"""A pipeline as plain data, for other programs' caches and saved settings."""

import hashlib
from importlib.metadata import version
from typing import Any

from spacy.language import Language

from ..errors import HierCorefError
from ..model.storage import flatten
from .hosts import FACTORY, coref_name, load_host


def describe(nlp: Language) -> dict[str, Any]:
    """It changes with the host, the settings, the weights and the release of this package."""
    component: Any = nlp.get_pipe(name := coref_name(nlp))
    header, arrays = flatten(component.resolver)
    digest = hashlib.sha256(repr(header).encode())
    for array in arrays.values():
        digest.update(array.tobytes())
    return {
        "host": f"{nlp.lang}_{nlp.meta['name']}",
        "versions": [nlp.meta["version"], version("spacy-hiercoref")],
        "components": [other for other in nlp.pipe_names if other != name],
        "settings": {key: value for key, value in nlp.get_pipe_config(name).items() if key != "factory"},
        "weights": digest.hexdigest(),
    }


def rebuild(description: dict[str, Any]) -> Language:
    nlp = load_host(description["host"])
    nlp.add_pipe(FACTORY, config=description["settings"])
    if changed := [key for key in ("components", "weights") if describe(nlp)[key] != description[key]]:
        raise HierCorefError(f"The saved pipeline had other {' and '.join(changed)} than we can load. Pass it as nlp=.")
    return nlp
