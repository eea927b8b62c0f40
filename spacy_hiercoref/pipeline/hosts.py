"""The pipeline that tags and parses, apart from any coreference component that it was saved with."""

from typing import Any

import spacy
from spacy.language import Language

from ..errors import HierCorefError

FACTORY = "hier_coref"
_PROBE = "She reads the letter."


def coref_name(nlp: Language) -> str:
    for name in getattr(nlp, "pipe_names", ()):
        if nlp.get_pipe_meta(name).factory == FACTORY:
            return name
    raise HierCorefError('Expected a pipeline with hier_coref enabled. Call nlp.add_pipe("hier_coref") first.')


def load_host(model: str) -> Language:
    """A pipeline with a tagger and a parser, and without `hier_coref`."""
    return split_pipeline(model)[0]


def split_pipeline(model: str) -> tuple[Language, Any, dict[str, Any]]:
    """The host, then the `hier_coref` component that was taken out of it (or None), and that one's settings."""
    try:
        nlp = spacy.load(model)
    except HierCorefError:
        raise
    except (OSError, ValueError, ImportError) as error:
        raise HierCorefError(
            f"The pipeline {model!r} does not load: install it, or name another with --model "
            f"({str(error).strip().partition('. ')[0]})"
        ) from error
    component, settings = None, {}
    for name in [name for name in nlp.component_names if nlp.get_pipe_meta(name).factory == FACTORY]:
        settings = {key: value for key, value in nlp.get_pipe_config(name).items() if key != "factory"}
        component = nlp.remove_pipe(name)[1]
    doc = nlp(_PROBE)
    if not (doc.has_annotation("DEP") and (doc.has_annotation("TAG") or doc.has_annotation("POS"))):
        raise HierCorefError(f"{model}: {FACTORY} needs a pipeline with a tagger and a parser, such as en_core_web_sm.")
    return nlp, component, settings
