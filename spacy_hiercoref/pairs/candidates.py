"""Each mention's possible antecedents: a bounded number, however long the document is."""

from collections.abc import Iterator

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, last_marked, mix, ranges, run_starts
from ..lang import pronouns
from ..mentions.context import SLOTS
from ..mentions.table import Mentions
from ..tokens.labels import PRONOUN
from .table import Pairs

MENTIONS_PER_BLOCK = 500  # few enough that a block's columns stay in the processor's cache
_HE_AND_SHE = (SLOTS.index("he"), SLOTS.index("she"))


def candidate_pairs(mentions: Mentions, window: int, matches: int) -> Iterator[Pairs]:
    """The `window` previous mentions and, at any distance, the last `matches` that share each of several keys."""
    first = np.maximum(mentions.rows - window, last_marked(run_starts(mentions["doc"])))
    distant = _distant_pairs(mentions, first, matches)
    for start in range(0, len(mentions), MENTIONS_PER_BLOCK):
        block = mentions.rows[start : start + MENTIONS_PER_BLOCK]
        owners, left = ranges(first[block], block)
        low, high = quick.searchsorted(distant, [start * len(mentions), (block[-1] + 1) * len(mentions)])
        codes = np.sort(np.concatenate([block[owners] * len(mentions) + left, distant[low:high]]), kind="stable")
        right, left = np.divmod(codes, len(mentions))
        yield Pairs(mentions, left, right)


def _keys(mentions: Mentions) -> tuple[Array, Array]:
    is_name, is_pronoun = mentions["has_name"], mentions["gramtype"] == PRONOUN
    is_person = mentions["is_likely_person"] & (mentions["number"] == 1)
    he_or_she = (mentions["pronoun"] == pronouns.HE) | (mentions["pronoun"] == pronouns.SHE)
    is_someone = (is_name & is_person) | he_or_she
    speaks = (mentions["pronoun"] == pronouns.I) & (mentions["head.speaker"] > 0)
    keyed = [
        (mentions["pronoun"] < pronouns.IT, mentions["head_key"]),
        (~is_pronoun, mix(mentions["up_to_head"], mentions["gramtype"])),
        (is_name, mentions["name_first.word"]),
        (is_name, mentions["name_last.word"]),
        (mentions["acronym"] > 0, mentions["acronym"]),
        (~is_pronoun & (mentions["head.sense"] > 0), mix(mentions["head.sense"], mentions["head.sense"])),
        (is_name & ~is_person, mix(mentions["fine_type"], mentions["gramtype"])),
        *((is_someone & (mentions["slot"] != other), quick.full(len(mentions), 16 + other)) for other in _HE_AND_SHE),
        (speaks, mix(mentions["head.speaker"], mentions["pronoun"])),
        (mentions["pronoun"] == pronouns.I, mix(mentions["head.is_quoted"], mentions["pronoun"] + 32)),
    ]
    rows = np.concatenate([quick.flatnonzero(wanted) for wanted, _ in keyed])
    keys = np.concatenate([key[wanted].astype(np.uint64) for wanted, key in keyed])
    return rows, mix(keys, mentions["doc"][rows])


def _distant_pairs(mentions: Mentions, first_in_window: Array, matches: int) -> Array:
    """Sorted codes, right * mentions + left."""
    if not np.count_nonzero(first_in_window):
        return first_in_window[:0]
    rows, keys = _keys(mentions)
    order = np.lexsort((rows, keys))
    order = order[run_starts(keys[order]) | run_starts(rows[order])]
    rows, group_start = rows[order], last_marked(run_starts(keys[order]))
    places = group_start * len(mentions) + rows
    before_window = quick.searchsorted(places, group_start * len(mentions) + first_in_window[rows])
    owners, earlier = ranges(np.maximum(before_window - matches, group_start), before_window)
    codes = np.sort(rows[owners] * len(mentions) + rows[earlier])
    return codes[run_starts(codes)]
