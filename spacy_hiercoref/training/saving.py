"""Saves a fitted model, with its host, as an ordinary spaCy pipeline."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from confection import Config
from spacy.language import Language

from ..metrics import Scores
from ..model.resolver import Resolver
from ..model.storage import WEIGHTS_FILE, from_bytes, to_bytes
from ..pipeline.hosts import FACTORY
from .settings import Settings

# Only a folder that has this file is taken for earlier output, and replaced.
MARKER = f"{FACTORY}/{WEIGHTS_FILE}"
SETTINGS_FILE = "training.cfg"
DISTRIBUTION = "spacy-hiercoref"
NAME_SUFFIX = "_hiercoref"


def add_component(host: Language, resolver: Resolver, settings: Settings) -> Any:
    component: Any = host.add_pipe(FACTORY, config={"decoder": settings.decoding.decoder})
    # Saving rounds the weights, and the scores that we report must be those of what is saved.
    component.resolver = from_bytes(to_bytes(resolver))
    return component


def save_pipeline(nlp: Language, settings: Settings, scores: Scores, folder: Path) -> None:
    # Under the host's own name, the package made of this pipeline would replace the host when installed.
    nlp.meta["name"] = nlp.meta["name"].removesuffix(NAME_SUFFIX) + NAME_SUFFIX
    performance = {f"coref_conll_{part[0]}": value for part, value in scores["conll"].items()}
    nlp.meta["performance"] = nlp.meta.get("performance", {}) | performance
    # `spacy package` does not find this requirement by itself.
    others = [one for one in nlp.meta.get("requirements", []) if not one.startswith(DISTRIBUTION)]
    nlp.meta["requirements"] = [*others, f"{DISTRIBUTION}>={version(DISTRIBUTION)}"]
    nlp.to_disk(folder)
    sections = settings.model_dump(mode="json", exclude_none=True)
    training = {name: sections.pop(name) for name in list(sections) if not isinstance(sections[name], dict)}
    # The order of the corpora matters, and Config would sort them.
    order = ["training", *(f"corpora.{name}" for name in settings.corpora)]
    Config({"training": training, **sections}, section_order=order).to_disk(folder / SETTINGS_FILE, interpolate=False)
