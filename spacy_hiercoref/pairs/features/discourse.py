"""Who says each mention, and to whom."""

import numpy as np

from ...columns.arrays import Array, first_true
from ..table import Pairs

SPEAKER_RELATIONS: tuple[str, ...] = (
    "no speakers",
    "left speaks right",
    "right speaks left",
    "right is said to left",
    "left names right's speaker",
)
SPEAKER_RELATIONS += ("left names right's addressee", "left is a vocative here", "one quotation")
SPEAKER_RELATIONS += ("quotations of one speaker", "a quotation and its answer", "quotations of two speakers")
SPEAKER_RELATIONS += ("quotations of one paragraph",)
SPEAKER_RELATIONS += ("two quotations", "only left is quoted", "only right is quoted", "turns of one speaker")
SPEAKER_RELATIONS += ("left's speaker is addressed", "right's speaker is addressed", "turns of two speakers")


def _names(pairs: Pairs, keys: Array) -> Array:
    found = (pairs["left.name"] == keys) | (pairs["left.name_first.word"] == keys) | (pairs["left.head.word"] == keys)
    return found & pairs["left.has_name"]


@Pairs.feature(SPEAKER_RELATIONS)
def speaker_relation(pairs: Pairs) -> Array:
    tokens = pairs.mentions.tokens
    if not np.count_nonzero(tokens["voice"] | tokens["is_vocative"] | tokens["ends_turn_label"]):
        return np.zeros(len(pairs), dtype=np.intp)
    left_quoted, right_quoted = pairs["left.head.is_quoted"], pairs["right.head.is_quoted"]
    quoted, known = left_quoted & right_quoted, pairs.both("head.speaker")
    same_speaker, same_paragraph = known & pairs.equal("head.speaker"), pairs.equal("head.paragraph")
    return first_true(
        pairs["right.speaker_token"] == pairs["left.head"],
        pairs["left.speaker_token"] == pairs["right.head"],
        pairs["right.head.quoted_addressee"] == pairs["left.head"],
        _names(pairs, pairs["right.head.speaker"]),
        _names(pairs, pairs["right.head.turn_addressee"]) & ~right_quoted,
        pairs["left.head.is_vocative"] & same_paragraph & (left_quoted == right_quoted),
        quoted & pairs.equal("head.quotation_start"),
        quoted & same_speaker,
        quoted & known & (pairs["left.head.speaker"] == pairs["right.head.quoted_addressee.word"]),
        quoted & known,
        quoted & same_paragraph,
        quoted,
        left_quoted,
        right_quoted,
        same_speaker,
        known & (pairs["left.head.speaker"] == pairs["right.head.turn_addressee"]),
        known & (pairs["right.head.speaker"] == pairs["left.head.turn_addressee"]),
        known,
    )


@Pairs.feature()
def coll_comm(pairs: Pairs) -> Array:
    """Either mention collocates with a communication verb."""
    return pairs["left.head.near_speech_verb"] | pairs["right.head.near_speech_verb"]


@Pairs.feature()
def both_speak(pairs: Pairs) -> Array:
    return pairs["left.head.near_speech_verb"] & pairs["right.head.near_speech_verb"]
