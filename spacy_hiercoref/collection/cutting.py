"""BestCut over profiles. Its stop model is the pair model itself, which is asked about the two sides of a cut."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ..decode.mincut import propose_cuts
from ..names.grouping import DOMINANT, LIKELY
from .evidence import names_of
from .likeness import ONE_WORD, SHORTER
from .pair_model import PairModel
from .profiles import Profile, pooled


class Vertex(NamedTuple):
    """One document's named cluster, or several that are surely one entity's."""

    id: int
    entity: int
    is_pinned: bool  # the user put it in its entity
    profile: Profile


Part = list[Vertex]
Rivals = Callable[[Vertex], Iterable[Vertex]]  # the candidates of a vertex in the whole store


def partition(model: PairModel, vertices: Sequence[Vertex], rivals: Rivals) -> list[Part]:
    """A short name that fits two entities about as well joins neither."""
    parts = _by_name_first(model, vertices)
    doubtful = [one for part in parts for one in part if _is_ambiguous(model, one, part, vertices, rivals)]
    if not doubtful:
        return parts
    return _by_name_first(model, [one for one in vertices if one not in doubtful]) + _by_name_first(model, doubtful)


def _by_name_first(model: PairModel, vertices: Sequence[Vertex]) -> list[Part]:
    """The bearers of each name are parted first, so that a later cut between two other names cannot run through them.

    A short form waits for the second step, where the fuller names decide.
    """
    pinned: dict[int, Part] = {}
    by_name: dict[str | int, list[Part]] = {}
    for one in vertices:
        if one.is_pinned:
            pinned.setdefault(one.entity, []).append(one)
        else:
            by_name.setdefault(one.profile.letters if one.profile.parts.fullness >= 2 else one.id, []).append([one])
    return _cut(model, [*pinned.values(), *(part for units in by_name.values() for part in _cut(model, units))])


def _cut(model: PairModel, units: list[Part]) -> list[Part]:
    """The vertices of a unit stay together."""
    if len(units) < 2:
        return units
    weights, bars = [[0.0] * len(units) for _ in units], set[tuple[int, int]]()
    for (i, first), (j, second) in combinations(enumerate(units), 2):
        are_decided = first[0].is_pinned and second[0].is_pinned
        pairs = list(product(_faces(first), _faces(second)))
        weights[i][j] = weights[j][i] = 0.0 if are_decided else max(model(*pair) for pair in pairs)
        if are_decided or (weights[i][j] <= LIKELY and all(_names_clash(*pair) for pair in pairs)):
            bars.add((i, j))
    _follow_fuller_names(units, weights, bars)

    def members(places: list[int]) -> Part:
        return [one for place in places for one in units[place]]

    parts, queue = [], list(_components(weights, list(range(len(units)))))
    while queue:
        places = queue.pop()
        weak = [(i, j) for i, j in combinations(places, 2) if weights[i][j] <= LIKELY]
        barred = [pair for pair in weak if pair in bars]
        if weak:
            sides = _proposed_sides(weights, places, barred or weak)
            if barred or max(model(*pair) for pair in product(*(_faces(members(side)) for side in sides))) <= LIKELY:
                queue += [component for side in sides for component in _components(weights, side)]
                continue
        parts.append(members(places))
    return parts


def _follow_fuller_names(units: list[Part], weights: list[list[float]], bars: set[tuple[int, int]]) -> None:
    """That two short names are alike counts for nothing where their contexts point to two different entities."""
    best: dict[int, int] = {}
    for i, [first, *_] in enumerate(units if bars else ()):
        fuller = [
            j for j, unit in enumerate(units) if weights[i][j] > LIKELY and is_short_for(first.profile, unit[0].profile)
        ]
        if fuller:
            best[i] = max(fuller, key=weights[i].__getitem__)
    for i, j in combinations(best, 2):
        if (best[i], best[j]) in bars or (best[j], best[i]) in bars:
            weights[i][j] = weights[j][i] = 0.0


def _faces(part: Part) -> list[Profile]:
    """Its pooled profile. What the user merged may have unlike names, each of which should still find its own."""
    profiles = [one.profile for one in part]
    return profiles if any(one.is_pinned for one in part) else [pooled(*profiles)]


def _components(weights: list[list[float]], places: list[int]) -> Iterator[list[int]]:
    left = set(places)
    while left:
        found = [min(left)]
        left.remove(found[0])
        for place in found:
            linked = [other for other in left if weights[place][other] > LIKELY]
            left.difference_update(linked)
            found += linked
        yield sorted(found)


def _proposed_sides(weights: list[list[float]], places: list[int], pairs: list[tuple[int, int]]) -> list[list[int]]:
    conflicts = np.zeros((len(weights), len(weights)), dtype=bool)
    conflicts[tuple(zip(*pairs, strict=True))] = True
    inside = np.ix_(places, places)
    [cut] = propose_cuts(np.array(weights)[inside][None], (conflicts | conflicts.T)[inside][None])
    return [np.array(places)[side].tolist() for side in (cut, ~cut)]


def _names_clash(first: Profile, second: Profile) -> bool:
    """No third name can make one entity of "Ann Hale" and "Tom Hale", as it can of "Ann" and "Mrs. Hale"."""
    names = names_of(first, second)
    return bool(names.veto) or (names.likeness is None and min(first.parts.fullness, second.parts.fullness) >= 2)


def is_short_for(shorter: Profile, fuller: Profile) -> bool:
    names = names_of(fuller, shorter)
    return names.is_first_fuller and names.likeness in (SHORTER, ONE_WORD)


def _is_ambiguous(model: PairModel, vertex: Vertex, part: Part, graph: Sequence[Vertex], rivals: Rivals) -> bool:
    fuller = [one for one in part if is_short_for(vertex.profile, one.profile)]
    if vertex.is_pinned or not fuller:
        return False
    best = max(fuller, key=lambda one: model(vertex.profile, one.profile))
    inside = {one.id for one in part}
    others = [*graph, *(rivals(vertex) if vertex.entity != best.entity else ())]
    chances = [
        model(vertex.profile, one.profile)
        for one in others
        if one.id not in inside
        and is_short_for(vertex.profile, one.profile)
        and model(best.profile, one.profile) <= LIKELY
    ]
    own, rival = model(vertex.profile, best.profile), max(chances, default=0.0)
    return rival > LIKELY and own * (1 - rival) < DOMINANT * (own * (1 - rival) + rival * (1 - own))
