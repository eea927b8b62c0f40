"""Checks on the components' settings, and the spelling of `names` that a config file can hold."""

from typing import Any

from spacy.language import Language

from ..errors import HierCorefError

# config.cfg makes each name a section, where a dot means a subsection and a leading @ a registered function.
_NAME_ESCAPES = {".": "%2E", "@": "%40", "\n": "%0A", "\r": "%0D"}


def check_setting(name: str, value: Any, is_valid: bool, wanted: str) -> None:
    if not is_valid:
        raise HierCorefError(f"The {name} setting must be {wanted}, not {value!r}.")


def check_key(name: str, value: Any, *, optional: bool = False) -> None:
    is_valid = (isinstance(value, str) and value != "") or (optional and value is None)
    check_setting(name, value, is_valid, "a name for doc.spans" + ", or None" * optional)


def escape_names(nlp: Language, component: str) -> None:
    """With "Dr. Who" in its config, the pipeline would save without complaint and never load again."""
    config = nlp.get_pipe_config(component)
    if isinstance(config.get("names"), dict):
        table = str.maketrans(_NAME_ESCAPES)
        config["names"] = {name.translate(table): facts for name, facts in config["names"].items()}


def unescaped(name: Any) -> Any:
    for character, escape in _NAME_ESCAPES.items() if isinstance(name, str) else ():
        name = name.replace(escape, character)
    return name
