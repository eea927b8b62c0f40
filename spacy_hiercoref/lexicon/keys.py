"""Moved to `lang/`."""

from ..lang.keys import *  # noqa: F403
