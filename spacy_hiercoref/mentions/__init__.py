"""The mention table. These modules define its columns, and `speech` the token columns that they read."""

from ..discourse import speech
from . import comparing, context, cues, detection, dummies, known_names, table, types

__all__ = ["comparing", "context", "cues", "detection", "dummies", "known_names", "speech", "table", "types"]
