"""From scored pairs to links: the weak pairs are dropped, and the rest are clustered in draft, twice."""

from collections.abc import Iterable

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, best_in_runs, logit, run_bounds, softmax_in_runs
from ..mentions.table import Mentions
from ..names.names import Shares
from ..pairs.table import Pairs
from ..tokens.labels import PRONOUN
from .drafts import NO_PENALTIES, Draft, Penalties, misfits
from .exclusions import excluded_pairs
from .links import Links
from .name_model import NameModel

LEAST_MARGIN = -4.5
FURTHEST_BEHIND = 5.0  # of a link with a pronoun, from its anaphor's best


def select_links(
    mentions: Mentions,
    scored_pairs: Iterable[tuple[Pairs, Array]],
    names: NameModel | None = None,
    penalties: Penalties = NO_PENALTIES,
) -> Links:
    """From blocks of pairs with their margins."""
    return draft_links(*strong_pairs(mentions, scored_pairs), names, penalties)


def link_shares(pairs: Pairs, margins: Array) -> Shares:
    return Shares(pairs["left"], pairs["right"], softmax_in_runs(pairs["right"], margins, outside=True))


def draft_links(
    pairs: Pairs, margins: Array, names: NameModel | None = None, penalties: Penalties = NO_PENALTIES
) -> Links:
    """The second draft keeps an entity that the first shows to be unfit from taking a share from those that fit."""
    excluded = excluded_pairs(pairs.mentions, with_names=names is not None)
    named = names(pairs.mentions, link_shares(pairs, margins)) if names else None
    draft = Draft(pairs, margins, named)
    if penalties.amounts and np.count_nonzero(kinds := misfits(pairs, draft, excluded, penalties.surely_a_thing)):
        draft = Draft(pairs, margins - np.array([0, *penalties.amounts], dtype=np.float32)[kinds], named)
    is_best = np.zeros(len(pairs), dtype=bool)
    is_best[draft.best] = True
    return Links(
        pairs,
        draft,
        excluded,
        named,
        margin=margins,
        penalised_margin=draft.margins,
        share=draft.shares,
        entity_share_log_odds=logit(draft.entity_shares(pairs)).clip(-8, 8),
        is_best=is_best,
    )


def strong_pairs(mentions: Mentions, blocks: Iterable[tuple[Pairs, Array]]) -> tuple[Pairs, Array]:
    kept = [(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32))]
    is_pronoun = mentions["gramtype"] == PRONOUN
    pairs = Pairs(mentions, *kept[0][:2])
    for pairs, margins in blocks:
        rows = quick.flatnonzero(margins > LEAST_MARGIN)
        left, right, margins = pairs["left"][rows], pairs["right"][rows], margins[rows]
        best = quick.repeat(margins[best_in_runs(right, margins)], quick.diff(run_bounds(right)))
        close = (margins > best - FURTHEST_BEHIND) | ~(is_pronoun[left] | is_pronoun[right])
        kept.append((left[close], right[close], margins[close]))
    left, right, margins = (np.concatenate(column) for column in zip(*kept, strict=True))
    return pairs.others(left, right), margins
