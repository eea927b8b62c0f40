"""Moved to `lang/`."""

from ..lang.en.words import WORDS
from ..lang.words import KIND  # noqa: F401

ENDEARMENTS = WORDS.endearments
