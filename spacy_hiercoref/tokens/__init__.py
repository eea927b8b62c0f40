"""The token table. These modules define its columns, and `discourse` adds those about quotations and turns."""

from . import phrases, senses, syntax, table

__all__ = ["phrases", "senses", "syntax", "table"]
