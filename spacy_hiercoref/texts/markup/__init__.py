"""Finds the prose of a Markdown or HTML source, and where each of its characters came from."""

from .escaping import escape

__all__ = ["escape"]
