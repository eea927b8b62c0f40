"""The shapes in which chat APIs and libraries give messages."""

import json
from types import SimpleNamespace

import pytest

from spacy_hiercoref import HierCorefError, resolve_messages
from spacy_hiercoref.chats.messages import newest_first

CHAT = [("user", "Who runs Talvo?"), ("assistant", "Talvo is run by Maria Okafor."), ("user", "where was she born?")]


def read(messages):
    return list(newest_first(messages))[::-1]


def parts(text, kind="text"):
    return [{"type": "image_url", "image_url": {"url": "photo.png"}}, {"type": kind, "text": text}]


@pytest.mark.parametrize(
    "write",
    [
        lambda role, text: (role, text),
        lambda role, text: SimpleNamespace(role=role, content=text),
        lambda role, text: {"role": role.upper(), "content": parts(text)},
        lambda role, text: {"type": "message", "role": role, "content": parts(text, "input_text")},
        lambda role, text: {"type": "message", "role": role, "text": text},
        lambda role, text: {"role": role, "content": "", "parts": [{"type": "step-start"}, *parts(text)]},
        lambda role, text: {"role": role, "content": [], "parts": [text]},
        lambda role, text: {"role": role, "content": [{"type": "text", "text": {"value": text, "annotations": []}}]},
        lambda role, text: {"role": role, "content": [{"type": "input_audio", "audio": "AAAA", "transcript": text}]},
        lambda role, text: {"role": role, "content": None, "audio": {"id": "7", "data": "AAAA", "transcript": text}},
        lambda role, text: {"role": role.replace("assistant", "CHATBOT"), "message": text},
        lambda role, text: {"role": role, "parts": [{"text": "Hmm.", "thought": True}, {"text": text}]},
        lambda role, text: {"role": "model", "parts": [{"text": text}]} if role != "user" else {"parts": [text]},
        lambda role, text: {"role": role, "content": [{"guardContent": {"text": {"text": text}}}, {"cachePoint": {}}]},
        lambda role, text: {"role": role, "content": [{"citationsContent": {"content": [{"text": text}]}}]},
        lambda role, text: {"role": role, "content": [{"type": "thinking", "thinking": "Hmm."}, *parts(text)]},
    ],
)
def test_forms_of_messages(write):
    assert read(write(role, text) for role, text in CHAT) == CHAT


def test_langchain_messages():
    lc, load = pytest.importorskip("langchain_core.messages"), pytest.importorskip("langchain_core.load")
    messages = [lc.SystemMessage("You are Anna Berg."), lc.HumanMessage(CHAT[0][1]), lc.AIMessageChunk(CHAT[1][1])]
    messages += [lc.AIMessage(""), lc.ToolMessage("Eva Lind", tool_call_id="1"), lc.HumanMessage(parts(CHAT[2][1]))]
    for form in (messages, lc.messages_to_dict(messages), load.dumpd(messages), [m.model_dump() for m in messages]):
        assert read(form) == CHAT


def test_llama_index_messages():
    llms = pytest.importorskip("llama_index.core.llms")
    messages = [llms.ChatMessage(role=role, content=text) for role, text in [("system", "Be brief."), *CHAT]]
    messages[1].blocks.append(llms.ImageBlock(url="https://example.org/photo.png"))
    for form in (messages, [m.model_dump() for m in messages], [json.loads(m.model_dump_json()) for m in messages]):
        assert read(form) == CHAT


@pytest.mark.parametrize(
    ("role", "pieces", "text"),
    [
        ("assistant", ["Maria Oka", "for runs ", "Talvo", "."], "Maria Okafor runs Talvo."),
        ("assistant", ["One moment.", "Maria does."], "One moment.\nMaria does."),
        ("assistant", ["one moment", {"functionCall": {"name": "search"}}, "found it"], "one moment\nfound it"),
        ("user", ["see this", "who is she?"], "see this\nwho is she?"),
    ],
)
def test_an_answer_may_be_cut_anywhere(role, pieces, text):
    assert read([{"role": role, "parts": pieces}]) == [(role, text)]


def test_system_and_tool_messages_are_skipped():
    skipped = [
        {"role": "system", "content": "Who is Anna Berg?"},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
        {"role": "assistant", "content": [{"reasoningContent": {"reasoningText": {"text": "Hmm."}}}]},
        {"role": "tool", "content": "Eva Lind"},
        {"role": "user", "content": [{"type": "tool_result", "content": "Eva Lind"}]},
        {"role": "user", "parts": [{"functionResponse": {"name": "search"}}]},
        {"type": "function_call", "name": "search"},
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "Hmm."}]},
    ]
    assert read([*CHAT[:2], *skipped, CHAT[2], *skipped]) == CHAT


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ("Who is she?", "must be a list"),
        ({"role": "user", "content": "Hi"}, "must be a list"),
        (None, "must be a list"),
        ([], "no message from the user"),
        ([{"role": "system", "content": "Hi"}], "no message from the user"),
        ([{"content": "Hi"}, "Hi"], r"messages\[0\]: expected a message with a role"),
        (["Hi", {"type": "message", "text": "Hi"}], r"messages\[1\]: expected a message with a role"),
        (["Hi", {"role": "usr", "content": "Hi"}], r"messages\[1\]: the role must be .*usr"),
        (["Hi", {"type": "question", "text": "Hi"}], "the role must be .*question"),
        ([{"role": "user"}], 'no "content"'),
        ([{"role": "assistant", "answer": "Maria."}, "Hi"], "its text under .*answer"),
        ([{"role": "assistant", "content": [{"type": "md", "body": "Maria."}]}, "Hi"], "its text under .*body"),
        ([{"role": "assistant", "content": [{"type": "card", "text": "Maria."}]}, "Hi"], "the type .*card"),
        ([{"role": "user", "content": 7}], "a string or a list of parts"),
        ([{"role": "user", "content": [{"type": "text"}]}], '"text" must be a string'),
    ],
)
def test_bad_messages_name_the_cause(nlp, messages, cause):
    with pytest.raises(HierCorefError, match=cause):
        resolve_messages(nlp, messages)
