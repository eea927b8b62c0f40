"""Reads messages as OpenAI, Anthropic, Gemini, Bedrock, LangChain and LlamaIndex give them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..corpora.problems import excerpt
from ..errors import HierCorefError

USER, ASSISTANT = "user", "assistant"
_ROLES = {"user": USER, "human": USER, "assistant": ASSISTANT, "ai": ASSISTANT, "model": ASSISTANT}
_ROLES |= {"chatbot": ASSISTANT, "bot": ASSISTANT}
_SKIPPED_ROLES = ("system", "developer", "tool", "function")
# Where a message keeps what was said. The first that has any text is read.
_BODIES = ("content", "parts", "blocks", "text", "message", "audio", "refusal")
# Where a part keeps it: as a string, or in parts of its own.
_INSIDE_PART = ("text", "transcript", "refusal", "guardContent", "citationsContent", "content")
_SPOKEN_KINDS = ("", "text", "input_text", "output_text", "audio", "input_audio", "output_audio", "refusal")
# A kind of part or item with one of these in its name holds nothing that was said to the other side.
_TOOLS = ("tool", "function", "call", "result", "mcp", "code", "source", "reference")
_ASIDES = ("reasoning", "thinking", "compaction", "image", "video", "file", "document", "text-plain", "citable")
_UNSPOKEN_KEYS = (*_TOOLS, "id", "type", "data", "url", "format", "signature", "path", "resolution")
_DEEPEST_PART = 4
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
    found = item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)
    return None if callable(found) and not isinstance(found, str) else found


def _read(item: object) -> Message | None:
    if isinstance(item, str):  # as LangChain reads one
        return Message(USER, item)
    if isinstance(item, tuple | list) and len(item) == 2:
        item = {"role": item[0], "content": item[1]}
    item = _unwrapped(item)
    role = _role(item)
    if role is None:
        return None
    bodies = [_listed(body) for key in _BODIES if (body := _field(item, key)) is not None]
    for parts in bodies:
        texts = [_text_of(part) for part in parts]
        if any(texts):
            return Message(role, "\n".join(filter(None, texts)) if role == USER else _joined(texts))
    if not bodies:
        _check_nothing_unread(item, "message", known=("role", "name", "status", "model", "reasoning"))
        if role == USER:
            raise HierCorefError('the message has no "content".')
    is_tool_traffic = role == ASSISTANT or any(_is_from_tool(part) for parts in bodies for part in parts)
    return None if is_tool_traffic else Message(role, "")


def _unwrapped(item: object) -> object:
    """LangChain's `messages_to_dict` and `dumpd` put a message inside another dict."""
    if isinstance(data := _field(item, "data"), Mapping) and _field(item, "role") is None:
        return {**data, "type": _field(item, "type")}
    if _field(item, "type") == "constructor" and isinstance(arguments := _field(item, "kwargs"), Mapping):
        return {"type": str(_listed(_field(item, "id") or "")[-1]).removesuffix("Message"), **arguments}
    return item


def _role(item: object) -> str | None:
    """None for a system or tool message, and for an item such as {"type": "function_call"}."""
    stated = _field(item, "role")
    given = stated or _field(item, "type")
    if not given and _field(item, "parts") is not None:  # Gemini's default
        return USER
    if not isinstance(given, str) or given == "message":
        raise HierCorefError(f"expected a message with a role, such as {_EXAMPLE}, not {excerpt(item)}.")
    name = given.lower().removesuffix("messagechunk")
    if name in _ROLES:
        return _ROLES[name]
    if name in _SKIPPED_ROLES or (not stated and _is_unspoken(name)):
        return None
    if stated or any(_field(item, key) for key in _BODIES):
        raise HierCorefError(f'the role must be "user", "assistant", "system" or "tool", not {excerpt(given)}.')
    _check_nothing_unread(item, "message", known=("status",))
    return None


def _listed(body: object) -> Sequence[object]:
    return body if isinstance(body, list | tuple) else [body]


def _kind(part: object) -> str:
    return str(_field(part, "type") or _field(part, "block_type") or "")


def _is_unspoken(kind: str) -> bool:
    return any(word in kind for word in (*_TOOLS, *_ASIDES))


def _text_of(part: object, depth: int = 0) -> str | None:
    """None for an image, a tool call or the model's reasoning."""
    if isinstance(part, str):
        return part
    is_part = isinstance(part, Mapping) or hasattr(part, "__dict__") or hasattr(part, "text")
    if not is_part or depth > _DEEPEST_PART:
        raise HierCorefError(f"the content must be a string or a list of parts, not {excerpt(part)}.")
    kind = _kind(part)
    if _is_unspoken(kind) or _field(part, "thought"):
        return None
    keys = (*_INSIDE_PART, "value") if depth else _INSIDE_PART
    inside = next((found for key in keys if (found := _field(part, key)) is not None), None)
    if inside is None and kind.endswith("text"):
        raise HierCorefError('a part\'s "text" must be a string, not None.')
    if inside is None:
        _check_nothing_unread(part, "part", known=("audio", *_ASIDES))
        return None
    if kind not in _SPOKEN_KINDS:
        raise HierCorefError(f'a part of the type {excerpt(kind)} can\'t be read. Give its words as a "text" part.')
    return _joined([_text_of(one, depth + 1) for one in _listed(inside)])


def _check_nothing_unread(item: object, what: str, known: Sequence[str]) -> None:
    for key, value in item.items() if isinstance(item, Mapping) else ():
        is_known = any(word in str(key).lower() for word in (*_UNSPOKEN_KEYS, *known))
        if not is_known and isinstance(value, str) and value.strip():
            expected = "content" if what == "message" else "text"
            raise HierCorefError(f'the {what} has no "{expected}", and its text under {excerpt(key)} can\'t be read.')


def _joined(texts: Sequence[str | None]) -> str:
    """Streaming and citations cut an answer anywhere, even in a word. A tool call or a capital shows a real break."""
    pieces: list[str] = []
    for before, text in zip([None, *texts], texts, strict=False):
        if text:
            is_closed = bool(pieces) and (pieces[-1][-1].isalnum() or pieces[-1][-1] in ".!?:")
            pieces += ["\n", text] if is_closed and (before is None or text[0].isupper()) else [text]
    return "".join(pieces)


def _is_from_tool(part: object) -> bool:
    keys = ("toolResult", "functionResponse", "function_response")
    return "result" in _kind(part) or any(_field(part, key) for key in keys)
