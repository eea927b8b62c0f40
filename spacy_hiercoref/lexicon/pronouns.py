"""Moved to `lang/`."""

from ..lang.en.pronouns import PRONOUNS  # noqa: F401
from ..lang.pronouns import *  # noqa: F403
