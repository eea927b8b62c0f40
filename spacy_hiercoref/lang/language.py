"""The one door through which the rest of the package sees a language."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from spacy.tokens import Token

from .labels import CLASS, RELATION

if TYPE_CHECKING:
    from .dummies import Dummies
    from .grammar import Grammar
    from .lexicon import Lexicon
    from .names import Names
    from .questions import Questions
    from .speech import Speech
    from .tagset import Tagset
    from .verbatim import Verbatim
    from .words import Words

DEFAULT_CODE = "en"


class Language:
    """A package with a module for each part. `language.speech` is `SPEECH` in `speech.py`, imported on first use."""

    tagset: "Tagset"
    words: "Words"
    lexicon: "Lexicon"
    dummies: "Dummies"
    speech: "Speech"
    verbatim: "Verbatim"
    names: "Names"
    grammar: "Grammar"
    questions: "Questions"

    def __init__(self, package: str) -> None:
        self.package = package

    def __getattr__(self, part: str) -> Any:
        if part not in Language.__annotations__:
            raise AttributeError(f"A language has no part named '{part}'.")
        value = getattr(import_module(f"{self.package}.{part}"), part.upper())
        setattr(self, part, value)
        return value


@cache
def has_language(code: str) -> bool:
    folder = find_spec(f"{__package__}.{code}") if code.isidentifier() else None
    return folder is not None and folder.submodule_search_locations is not None


@cache
def language_for(code: str) -> Language:
    """A code with no folder gets the default language, as a saved Doc may be opened with any Vocab."""
    return Language(f"{__package__}.{code}") if has_language(code) else language_for(DEFAULT_CODE)


def has_class(token: Token, names: str) -> bool:
    """Whether the token is of any of these word classes, which `labels.py` lists."""
    return language_for(token.lang_).tagset.word_class(token) in CLASS.numbers(names)


def has_relation(token: Token, names: str) -> bool:
    """Whether the token stands in any of these relations to its head."""
    return language_for(token.lang_).tagset.relation(token) in RELATION.numbers(names)
