"""The cost of `resolve_messages` on a six-turn chat with long answers, as a ratio to the host's parse of it."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import process_time

import spacy

from spacy_hiercoref import resolve_messages

WRITTEN = Path(__file__).parents[1] / "scripts" / "written_rewrites" / "advice.txt"
TURNS, ANSWER, CHATS = 6, 1500, 7  # an answer's length is in characters


def chats() -> list[list[tuple[str, str]]]:
    """No two messages are alike, so nothing is remembered from an earlier chat."""
    text = WRITTEN.read_text(encoding="utf8")
    answers = re.findall(r"(?ms)^A: (.*?)\s*(?=^[U?]: |^===)", text)
    questions = [re.sub(r"\{(.*?)\|.*?\}", r"\1", line) for line in re.findall(r"(?m)^\?: (.*)", text)]
    turns = [
        [("user", questions[number]), ("assistant", "\n\n".join((answers * 2)[number:])[:ANSWER])]
        for number in range(TURNS * CHATS)
    ]
    return [
        [one for turn in turns[first : first + TURNS] for one in turn][:-1] for first in range(0, len(turns), TURNS)
    ]


def seconds(run: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    run(*arguments)
    return process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("hier_coref", config={"weights": parser.parse_args().weights})

    def host(messages: list[tuple[str, str]]) -> None:
        list(nlp.pipe((text for _, text in messages), disable=["hier_coref"]))

    first, later, times = [], [], []
    for messages in chats():
        whole = seconds(host, messages)
        first.append(seconds(resolve_messages, nlp, messages) / whole)
        changed = [*messages[:-2], *((role, f"Well. {text}"[:ANSWER]) for role, text in messages[-2:])]
        times.append(seconds(resolve_messages, nlp, changed))
        later.append(times[-1] / whole)
    print(f"spaCy {spacy.__version__}, with NER. A call's CPU time, where the host's parse of the whole chat is 1:")
    print(f"nothing remembered {median(first):.2f}; on the next turn {median(later):.2f} ({median(times):.3f} s)")


if __name__ == "__main__":
    main()
