"""Lays the documents of a step side by side, so that each layer runs once for all of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...columns.arrays import Array, dense_ids, ranges
from ...encoder.pieces import Window
from .examples import Rows
from .schedule import Reading


class Batch(NamedTuple):
    pooling: Rows  # each `piece`, counted through all windows, has a `share` in its `token`
    size: int  # in tokens
    mentions: Rows
    pairs: Rows
    typed: Rows
    boundaries: dict[str, Rows]


def make_batch(readings: Sequence[Reading]) -> Batch:
    windows = [window for reading in readings for window in reading.windows]
    starts = np.cumsum([0, *(len(window.pieces) for window in windows[:-1])])
    mentions, pairs, typed = [], [], []
    boundaries: dict[str, list[Rows]] = {}
    size = mention_count = group_count = 0
    for example, own_windows in readings:
        mentions.append(_placed(example.mentions, example.scheme, tokens=size))
        pairs.append(_placed(example.pairs, example.scheme, left=mention_count, right=mention_count))
        typed += [_placed(rows, example.scheme, tokens=size) for rows in example.typed]
        for side, scheme, rows in example.boundaries:
            rows = rows | {"group": dense_ids(rows["group"])}
            boundaries.setdefault(side, []).append(_placed(rows, scheme, tokens=size, group=group_count))
            group_count += rows["group"].max(initial=-1) + 1
        size, mention_count = size + own_windows[-1].end, mention_count + len(example.mentions["codes"])
    sides = {side: _joined(parts) for side, parts in boundaries.items()}
    return Batch(_pooling(windows, starts), size, _joined(mentions), _joined(pairs), _joined(typed), sides)


def _placed(rows: Rows, scheme: int, **shifts: int) -> Rows:
    shifted = {name: rows[name].astype(np.int64) + shift for name, shift in shifts.items()}
    return rows | shifted | {"scheme": np.full(len(rows["codes"]), scheme)}


def _joined(parts: Sequence[Rows]) -> Rows:
    return {name: np.concatenate([rows[name] for rows in parts]) for name in parts[0]}


def _pooling(windows: Sequence[Window], starts: Array) -> Rows:
    shifts = np.repeat(starts, [window.end - window.start for window in windows])
    firsts = np.concatenate([window.first_pieces for window in windows]) + shifts
    ends = np.concatenate([window.last_pieces for window in windows]) + shifts + 1
    tokens, pieces = ranges(firsts, ends)
    return {"token": tokens, "piece": pieces, "share": (1 / (ends - firsts)[tokens]).astype(np.float32)}
