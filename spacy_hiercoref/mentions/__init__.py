"""The mention table. These modules define its columns, and `speech` the token columns that they read."""

from ..discourse import speech
from . import comparing, context, detection, table, types

__all__ = ["comparing", "context", "detection", "speech", "table", "types"]
