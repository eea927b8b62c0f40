"""Words that point at one candidate: "the latter", the verb before "because", a new name before "the company"."""

import numpy as np

from ...columns import quick
from ...columns.arrays import Array
from ...lang.keys import is_among
from ...lang.words import CUE
from ...tokens.labels import PRONOUN
from ..table import Pairs


@Pairs.feature(("right picks nothing", "right picks left", "right picks another"))
def pick(pairs: Pairs) -> Array:
    picked = pairs["right.picked_mention"]
    return (picked >= 0) * (1 + (picked != pairs["left"]))


@Pairs.feature(("none", "left is the verb's usual cause", "left is its other argument"))
def implicit_cause(pairs: Pairs) -> Array:
    """One thanks somebody for what they did, and apologises for what one did oneself (Garvey and Caramazza 1974)."""
    mentions, found = pairs.mentions, np.zeros(len(pairs), dtype=np.intp)
    explains = is_among(mentions["head.governor.marker.word"], mentions.tokens.language.words.because)
    explains &= mentions["gramtype"] == PRONOUN
    if not explains.any():
        return found
    verb = np.where(explains & mentions["is_subject"], mentions["head.governor.governor"], -1)
    rows = quick.flatnonzero(verb[pairs["right"]] == pairs["left.head.predicate"])
    left = pairs["left"][rows]
    cues, is_doer = mentions["head.predicate.cues"][left], mentions["head.role"][left] == 1
    by_subject, by_object = (cues & CUE["is caused by its subject"]) > 0, (cues & CUE["is caused by its object"]) > 0
    found[rows] = (by_subject | by_object) * (1 + (by_subject != is_doer))
    return found


@Pairs.histogram(1, 2)
def named_subjects_between(pairs: Pairs) -> Array:
    return pairs.mentions.at("named_subjects_so_far", pairs["right"] - 1) - pairs["left.named_subjects_so_far"]
