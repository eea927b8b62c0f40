"""For LangChain: a follow-up question that stands alone, mostly without a language model's call."""

from collections.abc import Mapping
from typing import Any

from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompt_values import PromptValue
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import patch_config
from spacy.language import Language

from ..errors import HierCorefError
from .questions import DEFAULT_THRESHOLD, QuestionRewriter

_QUESTION_KEYS, _HISTORY_KEYS = ("input", "question"), ("chat_history", "history")


class StandaloneQuestion(Runnable[Any, str]):
    """From a list of messages, or a dict with "input" and "chat_history", to the question for a retriever.

    `fallback` is a language model, which is asked only if `needs_history` reaches `threshold`.
    `nlp` is a pipeline with `hier_coref`, by default on en_core_web_sm. The filters are those of `resolve_messages`.
    """

    def __init__(
        self,
        nlp: Language | None = None,
        *,
        fallback: Runnable[Any, Any] | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        **filters: Any,
    ) -> None:
        self._rewriter = QuestionRewriter(nlp, threshold, filters)
        self._fallback = None if fallback is None else fallback | StrOutputParser()

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> str:
        return self._call_with_config(self._rewrite, input, config)

    def _rewrite(self, given: Any, run_manager: Any, config: RunnableConfig) -> str:
        messages = _messages(given)
        result = self._rewriter(messages)
        if self._fallback is None or (prompt := self._rewriter.prompt(messages, result)) is None:
            return result.resolved
        return (
            self._fallback.invoke(prompt, patch_config(config, callbacks=run_manager.get_child())).strip()
            or result.resolved
        )


def _messages(given: Any) -> Any:
    if isinstance(given, PromptValue):
        return given.to_messages()
    if not isinstance(given, Mapping):
        return [given] if isinstance(given, str) else given
    if "messages" in given:
        return given["messages"]
    question = next((given[key] for key in _QUESTION_KEYS if key in given), None)
    history = next((given[key] for key in _HISTORY_KEYS if key in given), None) or []
    if question is None or isinstance(history, str):
        raise HierCorefError('Expected a list of messages, or a dict with "input" and a list as its "chat_history".')
    return [*history, question]
