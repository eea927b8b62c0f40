"""Letters and e-mails: where each stands in a text, who writes it, and to whom."""

from .marking import ADDRESSEES_KEY, mark_letters

__all__ = ["ADDRESSEES_KEY", "mark_letters"]
