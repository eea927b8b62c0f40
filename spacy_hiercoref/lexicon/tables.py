"""Moved to `lang/`."""

from ..lang.language import language_for
from ..lang.lexicon import *  # noqa: F403
from ..lang.lexicon import Lexicon


def load_lexicon() -> Lexicon:
    return language_for("en").lexicon
