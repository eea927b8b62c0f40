"""The pair table. These modules define its columns."""

from . import features, indicators

__all__ = ["features", "indicators"]
