"""Examples of mentions, for reports."""

from collections.abc import Sequence
from typing import TypeVar

from ..corpora.document import Offsets

Item = TypeVar("Item")

CONTEXT = 40  # characters on each side
LONGEST_MENTION = 80


def spread(items: Sequence[Item], count: int) -> list[Item]:
    """Evenly spaced, so that they do not all come from the first document."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def in_context(text: str, mention: Offsets) -> str:
    """One line, with the mention in brackets."""
    start, end = mention
    words = text[start:end]
    if len(words) > LONGEST_MENTION:
        words = f"{words[: LONGEST_MENTION // 2]} ... {words[-LONGEST_MENTION // 2 :]}"
    before = text[:start] if start <= CONTEXT else "..." + text[start - CONTEXT : start]
    after = text[end : end + CONTEXT] + "..." * (end + CONTEXT < len(text))
    return " ".join(f"{before}[{words}]{after}".split())
