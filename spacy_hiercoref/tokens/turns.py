"""The turns of a transcript or a chat: who speaks each, by its `Name:` label or by the caller's span group."""

from collections.abc import Sequence

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, last_marked, mix, run_starts
from .table import Tokens

LONGEST_LABEL = 4  # words
LONGEST_LABEL_CHARS = 128


def is_label(words: Sequence[str]) -> bool:
    """Whether these words, between the start of a line and a colon, name a speaker: "Helen Berg" or "SPEAKER 2"."""
    return (
        0 < len(words) <= LONGEST_LABEL
        and words[0][0].isupper()
        and all(word[0].isupper() or _is_small_number(word) for word in words)
    )


def _is_small_number(word: str) -> bool:
    is_year = len(word) == 4 and word.isdigit() and word[0] in "12"
    return word[0].isdigit() and not word.islower() and not is_year


def label_of(line: str) -> str | None:
    """The `Name` of a line that opens with `Name:`. For text that has no tokens yet."""
    name, colon, rest = line[:LONGEST_LABEL_CHARS].partition(":")
    is_time_or_address = (name[-1:].isdigit() and rest[:1].isdigit()) or rest.startswith("/")
    return " ".join(name.split()) if colon and not is_time_or_address and is_label(name.split()) else None


def find_labels(words: Sequence[str], spelling: Array, colons: Array, begins_line: Array, doc: Array) -> Array:
    """[label, 2]: the row of each label's first word, and of its colon. One label alone in a Doc is no dialogue."""
    if len(colons) < 2:
        return np.zeros((0, 2), dtype=np.intp)
    labels = quick.column_stack([last_marked(begins_line)[colons], colons])
    labels = labels[labels[:, 1] - labels[:, 0] <= LONGEST_LABEL]
    labels = labels[[is_label([words[word] for word in spelling[start:end]]) for start, end in labels.tolist()]]
    docs = doc[labels[:, 0]]
    return labels[np.bincount(docs)[docs] > 1]


@Tokens.link(Tokens)
def turn_label(tokens: Tokens) -> Array:
    """The last word of the `Name:` that opens the token's paragraph."""
    colon = last_marked(tokens["ends_turn_label"])
    return np.where((colon >= 0) & (tokens["paragraph"][colon] == tokens["paragraph"]), colon - 1, tokens.blank)


@Tokens.column
def turn_speaker(tokens: Tokens) -> Array:
    """A key for the speaker of the turn, or 0."""
    label = tokens["turn_label"]
    if not np.count_nonzero(tokens["ends_turn_label"]):
        return tokens["given_speaker"]
    written = tokens.phrases.between(last_marked(run_starts(tokens["paragraph"]))[label], label + 1)
    return np.where((tokens["given_speaker"] == 0) & (label != tokens.blank), written, tokens["given_speaker"])


@Tokens.column
def turn_addressee(tokens: Tokens) -> Array:
    """The speaker of the turn before or, in the first turn, of the next one."""
    speaker = tokens["turn_speaker"]
    spoken = quick.flatnonzero(speaker)
    if not len(spoken):
        return speaker
    new_turn = run_starts(mix(speaker[spoken], tokens["doc"][spoken]))
    speakers, docs = speaker[spoken][new_turn], tokens["doc"][spoken][new_turn]
    is_first = run_starts(docs)
    addressees = np.where(is_first, quick.roll(speakers, -1) * ~quick.roll(is_first, -1), quick.roll(speakers, 1))
    found = np.zeros(len(tokens), dtype=np.uint64)
    found[spoken] = addressees[quick.cumsum(new_turn) - 1]
    return found


@Tokens.column
def last_label(tokens: Tokens) -> Array:
    """The colon of the last `Name:` in the Doc so far, as a turn may run on over paragraphs. Or the blank token."""
    colon = last_marked(tokens["ends_turn_label"])
    return np.where((colon >= 0) & (tokens["doc"][colon] == tokens["doc"]), colon, tokens.blank)


@Tokens.column
def turn(tokens: Tokens) -> Array:
    """A key that is equal wherever one person speaks or writes. A line that opens with a dash is a voice of its own."""
    if np.count_nonzero(tokens["given_speaker"]):
        return tokens["given_speaker"]
    label = tokens["last_label"]
    is_dash = np.array([spelling.startswith(("—", "–")) for spelling in tokens.spellings])[tokens["spelling"]]
    dash = last_marked(is_dash & tokens["begins_line"])
    is_later = (dash > np.where(label == tokens.blank, -1, label)) & (tokens["doc"][dash] == tokens["doc"])
    return mix(np.where(is_later, (dash + 1).astype(np.uint64), tokens["turn_speaker"][label]), tokens["writer"])
