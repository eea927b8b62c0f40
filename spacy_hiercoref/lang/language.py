"""The one door through which the rest of the package sees a language."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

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
LANGUAGE_KEY = "coref_language"
FALLBACK = f"{__package__}.fallback"


class Language:
    """A package with a module for each part. `language.speech` is `SPEECH` in `speech.py`, imported on first use.

    A part that it lacks comes from `fallback/`.
    """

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
        package = self.package if find_spec(f"{self.package}.{part}") else FALLBACK
        value = getattr(import_module(f"{package}.{part}"), part.upper())
        setattr(self, part, value)
        return value


@cache
def has_language(code: str) -> bool:
    folder = find_spec(f"{__package__}.{code}") if code.isalpha() and len(code) <= 3 else None
    return folder is not None and folder.submodule_search_locations is not None


@cache
def language_for(code: str) -> Language:
    """A saved Doc may be opened with a bare Vocab, which has no code."""
    if not code:
        return language_for(DEFAULT_CODE)
    return Language(f"{__package__}.{code}" if has_language(code) else FALLBACK)


def note_language(doc: Doc, code: str) -> None:
    """As the label of a span, since a saved Doc may be opened with any Vocab. The default language needs no note."""
    if code != DEFAULT_CODE and len(doc):
        doc.spans[LANGUAGE_KEY] = [Span(doc, 0, 1, code)]


def code_of(doc: Doc) -> str:
    return doc.spans[LANGUAGE_KEY][0].label_ if doc.spans.get(LANGUAGE_KEY) else doc.lang_


def language_of(doc: Doc) -> Language:
    return language_for(code_of(doc))


def has_class(token: Token, names: str) -> bool:
    """Whether the token is of any of these word classes, which `labels.py` lists."""
    return language_of(token.doc).tagset.word_class(token) in CLASS.numbers(names)


def has_relation(token: Token, names: str) -> bool:
    """Whether the token stands in any of these relations to its head."""
    return language_of(token.doc).tagset.relation(token) in RELATION.numbers(names)
