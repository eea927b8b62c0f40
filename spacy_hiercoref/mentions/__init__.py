"""The mention table. These modules define its columns."""

from . import comparing, context, cues, detection, dummies, known_names, meaning, table, types

__all__ = ["comparing", "context", "cues", "detection", "dummies", "known_names", "meaning", "table", "types"]
