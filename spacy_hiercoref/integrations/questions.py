"""What the two libraries' rewriters of follow-up questions share."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language

from ..chats.history import recent
from ..chats.messages import USER, newest_first
from ..chats.resolving import FollowUp, resolve_messages
from ..errors import HierCorefError
from ..texts.workers import WorkerPipeline

DEFAULT_THRESHOLD = 0.5
_INSTRUCTION = (
    "Rewrite the user's last message so that it can be understood without the conversation. Keep its language and "
    "its meaning, and do not answer it. Reply with the rewritten message alone."
)


class QuestionRewriter:
    def __init__(self, nlp: Language | None, threshold: float, filters: dict[str, Any]) -> None:
        if isinstance(threshold, bool) or not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
            raise HierCorefError(f"threshold must be a number from 0 to 1, not {threshold!r}.")
        self._nlp, self._default = nlp, WorkerPipeline("en_core_web_sm", {})
        self._threshold, self._filters = threshold, filters
        self([""])  # a bad pipeline or filter fails here, and not in the middle of a chat

    def __call__(self, messages: Iterable[Any]) -> FollowUp:
        return resolve_messages(self._nlp or self._default.get(), messages, **self._filters)

    def prompt(self, messages: Sequence[Any], result: FollowUp) -> str | None:
        """For a language model, if the result needs one. It has the messages that the rewriter read."""
        earlier = newest_first(messages)
        next(earlier)
        if result.needs_history < self._threshold or not (history := recent(earlier)):
            return None
        lines = (f"{'User' if role == USER else 'Assistant'}: {text}" for role, text in reversed(history))
        return "\n\n".join([_INSTRUCTION, *lines, f"Last message: {result.text}"])
