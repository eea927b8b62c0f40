"""The token table. These modules define its columns."""

from . import dialogue, phrases, quotations, senses, syntax, table, turns

__all__ = ["dialogue", "phrases", "quotations", "senses", "syntax", "table", "turns"]
