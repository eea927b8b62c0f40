"""Reads the public corpora of rewritten questions, as their repositories have them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

import srsly

from ...chats.history import recent
from ...chats.messages import ASSISTANT, USER, Message, newest_first
from ...errors import HierCorefError

Row = dict[str, Any]  # with "corpus", "dialogue", "messages" and "rewrite"
Turn = tuple[str, str, str | None]  # a question, its rewrite and its answer

FOLDS, HELD_OUT_FOLD = 4, 0  # the encoder never trains on the dialogues of that one
GECOR_DIALOGUES = 60  # all are about restaurants, so more would teach nothing


def read_sources(folder: Path, part: Literal["train", "dev"]) -> Iterator[Row]:
    """A corpus that is there converted, as `rewrites/train-NAME.jsonl` or `dev-NAME.jsonl`, is read from that file."""
    for name, reader in _READERS[part].items():
        converted = folder / "rewrites" / f"{part}-{name}.jsonl"
        if not converted.is_file() and not (folder / name).is_dir():
            raise HierCorefError(f"{folder / name} is missing. Run: python -m spacy project assets")
        for row in srsly.read_jsonl(converted) if converted.is_file() else reader(folder / name):
            if name != "gecor" or int(row["dialogue"].partition("-")[2]) < GECOR_DIALOGUES:
                yield row | {"corpus": name}


def training_rows(corpora: Path, written: Path) -> list[Row]:
    """Those of the public corpora, and those that scripts/written_rewrites put in a folder."""
    files = {file.stem.removeprefix("train-"): file for file in sorted(written.glob("train-*.jsonl"))}
    if not files:
        raise HierCorefError(f"{written} has no chats. Run: python scripts/written_rewrites {written}")
    own = (row | {"corpus": name} for name, file in files.items() for row in srsly.read_jsonl(file))
    return [*read_sources(corpora, "train"), *own]


def fold_of(dialogue: str) -> int:
    return crc32(dialogue.encode()) % FOLDS


def chat_of(row: Row) -> list[Message]:
    """The last message, and then those that are read before it."""
    messages = newest_first(row["messages"])
    return [next(messages), *recent(messages)]


def _rows(dialogue: str, turns: Iterable[Turn], opening: str | None = None) -> Iterator[Row]:
    history = [] if opening is None else [{"role": USER, "content": opening}]
    for question, rewrite, answer in turns:
        history = [*history, {"role": USER, "content": question}]
        if len(history) > 1:
            yield {"dialogue": dialogue, "messages": history, "rewrite": rewrite or question}
        history = [*history, {"role": ASSISTANT, "content": answer}] if answer else history


def _canard(folder: Path) -> Iterator[Row]:
    """The dialogues of its dev file that `canard.txt` lists by the start of their ids."""
    chosen = Path(__file__).with_name("canard.txt").read_text(encoding="utf8").split()
    for item in srsly.read_json(folder / "data" / "release" / "dev.json"):
        if (name := item["QuAC_dialog_id"].removeprefix("C_")[:8]) in chosen:
            title, _, *said = item["History"]
            texts = [f"I have some questions about {title}.", *said, item["Question"]]
            roles = [USER, *(ASSISTANT if number % 2 else USER for number in range(len(said) + 1))]
            messages = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=True)]
            yield {"dialogue": f"canard-{name}-1", "messages": messages, "rewrite": item["Rewrite"]}


def _cast(folder: Path) -> Iterator[Row]:
    """The odd topics of 2019, and all of 2020 and 2021."""
    first = folder / "2019" / "data" / "evaluation"
    lines = (first / "evaluation_topics_annotated_resolved_v1.0.tsv").read_text(encoding="utf8").splitlines()
    rewrites = dict(line.split("\t", 1) for line in lines if "\t" in line)
    for topic in srsly.read_json(first / "evaluation_topics_v1.0.json"):
        if (number := topic["number"]) % 2:
            turns = ((one["raw_utterance"], rewrites[f"{number}_{one['number']}"], None) for one in topic["turn"])
            yield from _rows(f"cast-{number}_1", turns)
    for year in (2020, 2021):
        for topic in srsly.read_json(folder / str(year) / f"{year}_manual_evaluation_topics_v1.0.json"):
            turns = (
                (one["raw_utterance"], one["manual_rewritten_utterance"], one.get("passage")) for one in topic["turn"]
            )
            yield from _rows(f"cast{year}-{topic['number']}", turns)


def _cast_2022(folder: Path) -> Iterator[Row]:
    """A topic is a tree of turns, and a question's history is its branch."""
    for topic in srsly.read_json(folder / "2022" / "2022_evaluation_topics_tree_v1.0.json"):
        branches: dict[str | None, list[dict[str, str]]] = {None: []}
        for turn in topic["turn"]:
            role, text = (USER, turn["utterance"]) if turn["participant"] == "User" else (ASSISTANT, turn["response"])
            messages = branches[turn["number"]] = [*branches[turn.get("parent")], {"role": role, "content": text}]
            if role == USER and len(messages) > 1:
                rewrite = turn["manual_rewritten_utterance"]
                yield {"dialogue": f"cast2022-{topic['number']}", "messages": messages, "rewrite": rewrite}


def _gecor(folder: Path) -> Iterator[Row]:
    """Each turn as it was typed, and in its versions with an ellipsis and with a pronoun."""
    file = folder / "CamRest676_for_coreference_and_ellipsis_resolution" / "CamRest676_annotated.json"
    for number, dialogue in enumerate(srsly.read_json(file)):
        history: list[dict[str, str]] = []
        for turn in dialogue["dial"]:
            said = turn["usr"]
            versions = dict.fromkeys(
                filter(None, (said["transcript_with_ellipsis"], said["transcript_with_coreference"]))
            )
            for version in (versions or [said["transcript"]]) if history else ():
                messages = [*history, {"role": USER, "content": version}]
                yield {"dialogue": f"gecor-{number}", "messages": messages, "rewrite": said["transcript_complete"]}
            history += [
                {"role": USER, "content": said["transcript"]},
                {"role": ASSISTANT, "content": turn["sys"]["sent"]},
            ]


def _ikat(folder: Path, parts: Iterable[str]) -> Iterator[Row]:
    for part in parts:
        for topic in srsly.read_json(folder / part.partition("_")[0] / "data" / f"{part}_topics.json"):
            turns = ((turn["utterance"], turn["resolved_utterance"], turn["response"]) for turn in topic["turns"])
            yield from _rows(f"ikat{part}-{topic['number']}", turns)


def _mtrag(folder: Path, domains: Iterable[str]) -> Iterator[Row]:
    for domain in domains:
        tasks = folder / "mtrag-human" / "retrieval_tasks" / domain
        files = (tasks / f"{domain}_{part}.jsonl" for part in ("questions", "rewrite"))
        questions, rewrites = ({row["_id"]: row["text"] for row in srsly.read_jsonl(file)} for file in files)
        for name, text in questions.items():
            messages = [{"role": USER, "content": one.strip()} for one in re.split(r"(?m)^\|user\|:", text)[1:]]
            if len(messages) > 1:
                rewrite = rewrites[name].removeprefix("|user|:").strip()
                yield {"dialogue": f"mtrag-{name[:8]}", "messages": messages, "rewrite": rewrite}


_READERS: dict[str, dict[str, Callable[[Path], Iterator[Row]]]] = {
    "train": {
        "canard": _canard,
        "cast": _cast,
        "gecor": _gecor,
        "ikat": partial(_ikat, parts=("2023_train", "2023_test")),
        "mtrag": partial(_mtrag, domains=("clapnq", "govt")),
    },
    "dev": {
        "cast": _cast_2022,
        "ikat": partial(_ikat, parts=["2024_test"]),
        "mtrag": partial(_mtrag, domains=["fiqa"]),
    },
}
