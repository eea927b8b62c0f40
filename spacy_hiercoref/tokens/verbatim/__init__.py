"""Words that are not ours to change. They are no pronouns, so no route can link or replace them."""

from .marking import NEVER, VERBATIM_KEY, mark_verbatim, may_be_mention

__all__ = ["NEVER", "VERBATIM_KEY", "mark_verbatim", "may_be_mention"]
