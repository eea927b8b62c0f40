"""Why two entities, or two mentions, were or were not joined."""

from dataclasses import dataclass

from ..lang.language import language_for
from ..names.grouping import LIKELY
from .cutting import is_short_for
from .evidence import names_of
from .likeness import LIKENESSES
from .linking import POOLED_AGAIN
from .pair_model import PairModel
from .profiles import Profile, from_json, pooled, without_article
from .store import Store

SHOWN = 6  # pieces of evidence
Side = tuple[int, bool, Profile]  # its entity, whether the user put it there, and what is known of it


@dataclass(frozen=True)
class LinkExplanation:
    joined: bool
    probability: float  # that the two are one entity, by the pair model alone
    reason: str
    evidence: list[tuple[str, float]]  # each with what it adds to the log-odds, the weightiest first

    def __str__(self) -> str:
        return "\n".join([self.reason, *(f"{weight:+6.1f}  {fact}" for fact, weight in self.evidence[:SHOWN])])


def read_side(store: Store, condition: str, *values: object) -> Side | None:
    """From the clusters that meet the condition, which must be of one entity."""
    rows = store.rows(
        f"""SELECT entity, is_pinned, clusters.profile FROM clusters JOIN vertices ON vertices.id = vertex
        WHERE {condition} ORDER BY clusters.id LIMIT {POOLED_AGAIN}""",
        *values,
    )
    if not rows:
        return None
    profiles = [from_json(language_for(store.language or ""), text) for *_, text in rows]
    return rows[0][0], any(is_pinned for _, is_pinned, _ in rows), pooled(*profiles)


def explain_sides(model: PairModel, first: Side, second: Side) -> LinkExplanation:
    (one, other), joined = (first[2], second[2]), first[0] == second[0]
    probability, found = model(one, other), model.features(one, other)
    chance = f"the probability that they are one is {probability:.2f}"
    if first[1] and second[1]:
        why = "a merge() or separate() put them " + ("together" if joined else "where they are")
    elif joined:
        why = chance + ("" if probability > LIKELY else ", but other documents link them")
    elif found is None:
        why = names_of(one, other).veto or "their names have too little in common"
    elif probability <= LIKELY:
        why = chance
    else:
        is_short = is_short_for(one, other) or is_short_for(other, one)
        why = f"{chance}, but " + ("the shorter name fits another entity too" if is_short else "other links part them")
    weights: dict[str, float] = {}
    for name, value in (found or {}).items():
        fact = name.partition(";")[0]
        fact = f"the names alone ({fact}: {one.kind} and {other.kind})" if fact in LIKENESSES else fact
        weights[fact] = weights.get(fact, 0.0) + model.weights.get(name, 0.0) * value
    evidence = sorted(
        ((fact, round(weight, 2)) for fact, weight in weights.items() if weight), key=lambda pair: -abs(pair[1])
    )
    names = " and ".join(f'"{without_article(profile.language, profile.name)}"' for profile in (one, other))
    verdict = "are one entity" if joined else "are two entities"
    return LinkExplanation(joined, probability, f"{names} {verdict}: {why}.", evidence)
