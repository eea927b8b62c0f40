"""Turns, quotations and who speaks them. These modules define the token columns about them."""

from . import quotations, speech, turns

__all__ = ["quotations", "speech", "turns"]
