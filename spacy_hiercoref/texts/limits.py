"""What counts as a text."""

import numpy as np

from ..corpora.problems import excerpt
from ..errors import HierCorefError

MAX_TEXT_CHARS = 10_000_000  # three times War and Peace


def or_empty(text: object) -> str:
    """A missing value is an empty text, so that its row is kept. Anything else must be a text."""
    is_missing = text is None or (isinstance(text, float | np.floating) and np.isnan(text))
    if is_missing or type(text).__name__ == "NAType":  # pandas' own, which cannot be compared
        return ""
    check_text(text)
    return str(text)


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise HierCorefError(f"the text must be a string, not {excerpt(text)}")
    if len(text) > MAX_TEXT_CHARS:
        raise HierCorefError(f"the text has {len(text):,} characters, and the limit is {MAX_TEXT_CHARS:,}; split it")
