"""Whether two mentions agree in gender, number, animacy and type."""

import numpy as np

from ...columns.arrays import Array, first_true
from ...lang.concord import ENDING_LETTERS, MANY, ONE
from ...mentions.types import GENDER_CLUES
from ..table import Pairs

AGREEMENTS = ("unknown", "agree", "disagree")
_STRENGTHS = ("a word", "a name", "a doubtful name")
GENDER_EVIDENCE: tuple[str, ...] = ("none", "left has none", "right has none", "a name of either gender")
GENDER_EVIDENCE += tuple(f"{verdict} by {strength}" for verdict in AGREEMENTS[1:] for strength in _STRENGTHS)


def _gender_evidence(left: int, right: int) -> int:
    either = GENDER_CLUES.index("name of either")
    if not left or not right:
        return 0 if left == right else 1 + bool(left)
    if either in (left, right):
        return 3
    weaker = max(min(clue, 2 * either - clue) for clue in (left, right)) - 1
    return 4 + len(_STRENGTHS) * ((left < either) != (right < either)) + weaker


_CLUES = range(len(GENDER_CLUES))
_GENDER_EVIDENCE = np.array([_gender_evidence(left, right) for left in _CLUES for right in _CLUES])
_SETS = np.arange((ONE | MANY) + 1)
_LEFT, _RIGHT = _SETS.repeat(len(_SETS)), np.tile(_SETS, len(_SETS))
_LETTER_MASKS = np.array([(1 << 5 * count) - 1 for count in range(ENDING_LETTERS + 1)], dtype=np.uint64)
_SHARE_NUMBER = ((_LEFT & ONE > 0) & (_RIGHT & ONE > 0)) | ((_LEFT & MANY > 0) & (_RIGHT & MANY > 0))
_CONCORD = first_true(~_SHARE_NUMBER, (_LEFT == _RIGHT) & (_LEFT & (_LEFT - 1) == 0), _LEFT & _RIGHT > 0)


def _agreement(pairs: Pairs, column: str) -> Array:
    return pairs.both(column) * (2 - pairs.equal(column))


@Pairs.feature(GENDER_EVIDENCE)
def gender_evidence(pairs: Pairs) -> Array:
    """The same for either gender, and as strong as the weaker of the two clues."""
    return _GENDER_EVIDENCE.take(pairs["left.gender_clue"] * len(GENDER_CLUES) + pairs["right.gender_clue"])


@Pairs.feature(AGREEMENTS)
def gender_match(pairs: Pairs) -> Array:
    return _agreement(pairs, "gender")


@Pairs.feature(AGREEMENTS)
def number_match(pairs: Pairs) -> Array:
    return _agreement(pairs, "number")


@Pairs.feature(AGREEMENTS)
def animacy_match(pairs: Pairs) -> Array:
    return _agreement(pairs, "animacy")


@Pairs.feature()
def gn_agree(pairs: Pairs) -> Array:
    return (pairs["gender_match"] < 2) & (pairs["number_match"] < 2)


@Pairs.feature()
def type_match(pairs: Pairs) -> Array:
    return pairs.equal("entity_type")


@Pairs.histogram(0.01, 0.04, 0.1, 0.25, 0.5, 0.8)
def type_affinity(pairs: Pairs) -> Array:
    """The typer's chance that both have one fine type."""
    return np.einsum("ij,ij->i", pairs["left.type_probabilities"], pairs["right.type_probabilities"])


@Pairs.feature(("genders differ", "numbers differ", "surely agree", "may agree"))
def concord(pairs: Pairs) -> Array:
    """In grammatical gender and number."""
    return _CONCORD.take(pairs["left.cells"] * len(_SETS) + pairs["right.cells"])


def _between(pairs: Pairs, counts: str) -> Array:
    at, cells = pairs.mentions.at, pairs["right.cells"]
    return at(counts, pairs["right"] - 1, cells) - at(counts, pairs["left"], cells)


@Pairs.histogram(1, 2, 3, 4, 6, 9)
def agreeing_between(pairs: Pairs) -> Array:
    return _between(pairs, "agreeing_so_far")


@Pairs.histogram(1, 2, 3)
def agreeing_subjects_between(pairs: Pairs) -> Array:
    return _between(pairs, "agreeing_subjects_so_far")


@Pairs.feature(("no", "right's noun ends left's", "left's noun ends right's"))
def compound(pairs: Pairs) -> Array:
    """German "die Brücke" may be "die Fußgängerbrücke"."""
    endings = pairs.mentions["head.ending"]
    masks = _LETTER_MASKS[_LETTER_MASKS.searchsorted(endings)]
    differing = pairs["left.head.ending"] ^ pairs["right.head.ending"]
    is_pair = pairs.both("head.ending") & (differing > 0)
    return is_pair * first_true(differing & masks[pairs["right"]] == 0, differing & masks[pairs["left"]] == 0)
