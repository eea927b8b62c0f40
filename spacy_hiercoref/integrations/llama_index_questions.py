"""For LlamaIndex: a follow-up question that stands alone, mostly without a language model's call."""

from typing import Any

from llama_index.core.indices.query.query_transform.base import BaseQueryTransform
from llama_index.core.llms import LLM
from llama_index.core.memory import BaseMemory
from llama_index.core.schema import QueryBundle
from spacy.language import Language

from .questions import DEFAULT_THRESHOLD, QuestionRewriter


class StandaloneQueryTransform(BaseQueryTransform):
    """Rewrites a query with the messages of `chat_history`: a memory, or a list that the caller adds to.

    A "chat_history" in a call's metadata is used instead. `fallback` is a language model, which is asked only if
    `needs_history` reaches `threshold`. `nlp` and the filters are those of `resolve_messages`.
    """

    def __init__(
        self,
        nlp: Language | None = None,
        *,
        chat_history: BaseMemory | list[Any] | None = None,
        fallback: LLM | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        **filters: Any,
    ) -> None:
        super().__init__()
        self._rewriter = QuestionRewriter(nlp, threshold, filters)
        self._history, self._fallback = chat_history, fallback

    def _run(self, query_bundle: QueryBundle, metadata: dict[str, Any]) -> QueryBundle:
        history = metadata.get("chat_history", self._history)
        messages = [*(history.get_all() if isinstance(history, BaseMemory) else history or ()), query_bundle.query_str]
        result = self._rewriter(messages)
        question = result.resolved
        if self._fallback is not None and (prompt := self._rewriter.prompt(messages, result)) is not None:
            question = self._fallback.complete(prompt).text.strip() or question
        # An embedding of the old words would be searched with in place of the new ones.
        return query_bundle if question == query_bundle.query_str else QueryBundle(question, query_bundle.image_path)

    def _get_prompts(self) -> dict[str, Any]:
        return {}

    def _update_prompts(self, prompts: dict[str, Any]) -> None:
        """It has no prompt that can be set."""
