"""Writes the model-written chats that the rewriter of follow-up questions learns from, as JSON Lines.

In the text files, "===" parts the chats. "U:" opens a message from the user and "A:" one from the assistant. "?:" is a
follow-up that the user might send at that point, and does not join the history. {it|Oslo} is a word as the user typed
it, and as the rewrite has it.
"""

import argparse
import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import srsly
from templates import standalone_messages, templated_chats

Row = dict[str, Any]

PARTS_OF_TEMPLATES = ("families", "loose")  # the other text files hold chats
TEMPLATED, VARIED, CHANGED = 600, 2000, 450  # chats; rows that may be varied; and rows that change the subject
EDIT = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


def rows_of(chat: str, dialogue: str) -> Iterator[Row]:
    history: list[dict[str, str]] = []
    for mark, text in re.findall(r"(?ms)^([UA?]): (.*?)\s*(?=^[UA?]: |\Z)", chat):
        message = {"role": "assistant", "content": text}
        if mark != "A":
            message = {"role": "user", "content": EDIT.sub(r"\1", text)}
            if history:
                yield {"dialogue": dialogue, "messages": [*history, message], "rewrite": EDIT.sub(r"\2", text)}
        if mark != "?":
            history.append(message)


def varied(rows: list[Row], chance: Random) -> Iterator[Row]:
    """Some of the rows typed hastily, without bold, after another chat, without answers, or already whole."""
    for row in rows:
        *history, last = row["messages"]
        other = chance.choice(rows)
        is_other = other["dialogue"] != row["dialogue"]
        if chance.random() < 0.12:
            hasty = last | {"content": last["content"].lower().rstrip("?.")}
            yield row | {"messages": [*history, hasty]}
        if chance.random() < 0.3 and "written" in row["dialogue"] and any("**" in one["content"] for one in history):
            yield row | {"messages": [one | {"content": one["content"].replace("**", "")} for one in row["messages"]]}
        if chance.random() < 0.15 and is_other and "?" in row["rewrite"] and row["rewrite"] != last["content"]:
            yield row | {"messages": [*other["messages"][:-1], *row["messages"]]}
        asked = [one for one in history if one["role"] == "user"]
        added = set(row["rewrite"].lower().split()) - set(last["content"].lower().split())
        is_in_questions = all(any(word.strip("?.,") in one["content"].lower() for one in asked) for word in added)
        if chance.random() < 0.2 and len(asked) < len(history) and is_in_questions:
            yield row | {"messages": [*asked, last]}
        if chance.random() < 0.12:
            whole = last | {"content": row["rewrite"]}
            yield row | {"messages": [*(other["messages"][:-1] if chance.random() < 0.6 else history), whole]}


def changes_of_subject(rows: list[Row]) -> Iterator[Row]:
    """People leave a topic far more often than the corpora's questioners do."""
    for row, text in zip(rows, cycle(standalone_messages())):
        yield row | {"messages": [*row["messages"][:-1], {"role": "user", "content": text}], "rewrite": text}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, chance = parser.parse_args().folder, Random(0)
    written = [
        row
        for file in sorted(Path(__file__).parent.glob("*.txt"))
        if file.stem not in PARTS_OF_TEMPLATES
        for number, chat in enumerate(file.read_text(encoding="utf8").split("\n===\n"))
        for row in rows_of(chat, f"written-{file.stem}-{number}")
    ]
    chats = enumerate(list(templated_chats(TEMPLATED, chance)))
    templated = [row for number, chat in chats for row in rows_of(chat, f"templated-{number}")]
    corpora = {
        "written": written,
        "varied": [
            *varied(chance.sample(written, VARIED), chance),
            *changes_of_subject(chance.sample(written, CHANGED)),
        ],
        "templated": [*templated, *varied(templated, chance)],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in corpora.items():
        srsly.write_jsonl(folder / f"train-{name}.jsonl", rows)


if __name__ == "__main__":
    main()
