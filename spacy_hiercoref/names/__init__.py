"""Which names are one entity, and which cannot be. `reading` defines the mention columns that the rest use."""

from . import reading

__all__ = ["reading"]
