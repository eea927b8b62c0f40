"""Reads messages in the forms that chat APIs and LangChain give them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..corpora.problems import excerpt
from ..errors import HierCorefError

USER, ASSISTANT = "user", "assistant"
_ROLES = {"user": USER, "human": USER, "assistant": ASSISTANT, "ai": ASSISTANT, "model": ASSISTANT}
_ROLES |= {"chatbot": ASSISTANT, "bot": ASSISTANT}
_SKIPPED_ROLES = ("system", "developer", "tool", "function")
_TEXT_PARTS = (None, "text", "input_text", "output_text")
_TOOL_PARTS = ("toolResult", "functionResponse", "function_response")
_EXAMPLE = '{"role": "user", "content": "Who is she?"}'


class Message(NamedTuple):
    role: str
    text: str


def newest_first(messages: Iterable[Any]) -> Iterator[Message]:
    """What the user and the assistant said. A message is looked at only when it is asked for."""
    if (
        isinstance(messages, str | bytes | Mapping)
        or not isinstance(messages, Iterable)
        or hasattr(messages, "content")
    ):
        raise HierCorefError(f"messages must be a list such as [{_EXAMPLE}], not {excerpt(messages)}.")
    listed = messages if isinstance(messages, Sequence) else list(messages)
    for number in reversed(range(len(listed))):
        try:
            message = _read(listed[number])
        except HierCorefError as error:
            raise HierCorefError(f"messages[{number}]: {error}") from None
        if message is not None:
            yield message


def _field(item: object, name: str) -> Any:
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)


def _read(item: object) -> Message | None:
    if isinstance(item, str):  # as LangChain reads one
        return Message(USER, item)
    if isinstance(item, tuple | list) and len(item) == 2:
        item = {"role": item[0], "content": item[1]}
    given = _field(item, "role") or _field(item, "type")
    if not isinstance(given, str):
        raise HierCorefError(f"expected a message with a role, such as {_EXAMPLE}, not {excerpt(item)}.")
    name = given.lower().removesuffix("messagechunk")
    if isinstance(_field(item, "data"), Mapping):  # from LangChain's messages_to_dict
        item = _field(item, "data")
    content = next((found for key in ("content", "parts") if (found := _field(item, key)) is not None), None)
    is_event = _field(item, "role") is None and name not in _ROLES and (content is None or name == "reasoning")
    if name in _SKIPPED_ROLES or is_event:  # an event is an item such as {"type": "function_call"}
        return None
    if name not in _ROLES:
        raise HierCorefError(f'the role must be "user", "assistant", "system" or "tool", not {excerpt(given)}.')
    if content is None and _ROLES[name] == USER:
        raise HierCorefError('the message has no "content".')
    parts = content if isinstance(content, list | tuple) else [] if content is None else [content]
    texts = [text for part in parts if (text := _text_of(part)) is not None]
    is_tool_traffic = (_ROLES[name] == ASSISTANT and not any(texts)) or (not texts and any(map(_is_tool_result, parts)))
    return None if is_tool_traffic else Message(_ROLES[name], "\n".join(texts))


def _text_of(part: object) -> str | None:
    """None for an image, a tool call or the model's reasoning."""
    if isinstance(part, str):
        return part
    if not isinstance(part, Mapping) and not hasattr(part, "type") and not hasattr(part, "text"):
        raise HierCorefError(f"the content must be a string or a list of parts, not {excerpt(part)}.")
    kind, text = _field(part, "type"), _field(part, "text")
    if kind not in _TEXT_PARTS or _field(part, "thought") or (kind is None and text is None):
        return None
    if not isinstance(text, str):
        raise HierCorefError(f'a part\'s "text" must be a string, not {excerpt(text)}.')
    return text


def _is_tool_result(part: object) -> bool:
    return _field(part, "type") == "tool_result" or any(_field(part, key) for key in _TOOL_PARTS)
