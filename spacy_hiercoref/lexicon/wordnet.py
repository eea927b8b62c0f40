"""Moved to `lang/`."""

from ..lang.wordnet import *  # noqa: F403
