"""What the model found in a batch of Docs, and the clusters that follow from it."""

from typing import Any, NamedTuple

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, as_tuples, dense_ids, mix, run_bounds
from ..decode.graph import Graph
from ..lang import pronouns
from ..mentions.table import Mentions
from ..mentions.types import coarse_probabilities
from ..names.split_antecedents import Split
from ..tokens.labels import ENTITY_TYPES, PERSON, PRONOUN
from .links import Links
from .mention_model import stands_alone

PRONOUN_VOTE = 0.2  # on an entity's type, where a name or a nominal has 1
PERSONAL_VOTE = 0.5  # more for a name that is called "he" or "she"
NAMES_PER_PRONOUN = 3  # the most that one such pronoun speaks for


class Analysis(NamedTuple):
    """Every stage's result. `mentions` are the rows of `candidates` that `is_linked` marks."""

    candidates: Mentions
    mentions_were_given: bool
    is_linked: Array
    mentions: Mentions
    links: Links
    graph: Graph
    entities: Array
    quotations: Array  # [quotation, 3]: its first and last tokens, and the candidate that is its speaker or -1
    splits: list[Split]


def candidate_entities(is_linked: Array, entities: Array) -> Array:
    """Each candidate's entity, as one of its candidates. One that was not worth linking is its own."""
    found, rows = np.arange(len(is_linked)), is_linked.nonzero()[0]
    found[rows] = rows[entities]
    return found


def list_clusters(analysis: Analysis, singletons: bool) -> list[tuple[int, str, list[list[Any]]]]:
    """By first mention: each cluster's Doc number, its label, and five columns of its mentions.

    They are starts, ends, heads, scores and supports. A support is in whole percent, and is -1 for what is no pronoun.
    """
    found, rows = analysis.candidates, np.flatnonzero(analysis.is_linked)
    entities, scores = candidate_entities(analysis.is_linked, analysis.entities), np.ones(len(found))
    scores[rows] = link_probabilities(analysis.graph, analysis.entities)
    supports = quick.full(len(found), -1)
    supports[rows] = pronoun_supports(analysis.graph, analysis.entities)
    kept = np.bincount(entities)[entities] > 1
    scores[~kept] = 1.0
    if singletons:
        kept |= stands_alone(found) | analysis.mentions_were_given
    order = np.lexsort((-found["end"], found["start"]))
    first = np.full(len(found), len(found))
    np.minimum.at(first, entities[order], found.rows)
    order = order[kept[order]]
    order = order[np.argsort(first[entities[order]], kind="stable")]
    if not len(order):
        return []
    bounds = run_bounds(entities[order])
    labels = np.add.reduceat(_type_votes(found, entities)[order], bounds[:-1]).argmax(axis=1).tolist()
    starts, ends, heads = found["start.index"], found["last.index"] + 1, found["head.index"]
    columns = [column[order].tolist() for column in (starts, ends, heads, scores.round(4), supports)]
    docs, edges = found["doc"][order[bounds[:-1]]].tolist(), bounds.tolist()
    return [
        (doc, ENTITY_TYPES[label], [column[start:end] for column in columns])
        for doc, start, end, label in zip(docs, edges, edges[1:], labels, strict=False)
    ]


def _type_votes(found: Mentions, entities: Array) -> Array:
    """[mention, entity type]"""
    # A town does not take the type of a person whose name holds the same word, and who is in another cluster.
    is_longer = found["has_name"] & (found["name_last"] > found["core_start"])
    has_longer = (np.bincount(entities, is_longer)[entities] > 0)[:, None]
    votes = np.where(has_longer, coarse_probabilities(found), coarse_probabilities(found, "own_type_probabilities"))
    votes *= np.where(found["gramtype"] == PRONOUN, PRONOUN_VOTE, 1)[:, None]
    he_or_she = np.bincount(entities, (found["pronoun"] == pronouns.HE) | (found["pronoun"] == pronouns.SHE))
    # One stray "she" does not make a person of a town that is named fifty times.
    called = (NAMES_PER_PRONOUN * he_or_she / np.bincount(entities, found["has_name"]).clip(min=1)).clip(max=1)
    votes[:, PERSON] += PERSONAL_VOTE * called[entities] * found["has_name"]
    return votes


def link_probabilities(graph: Graph, entities: Array) -> Array:
    """Each mention's strongest edge back into its entity or, if it has none, its strongest edge forward.

    A name that shares its entity with another of the same named entity is at least as sure as the entity stage is.
    """
    inside = entities[graph.left] == entities[graph.right]
    backward, forward = np.zeros((2, len(graph)))
    np.maximum.at(backward, graph.right[inside], graph.probability[inside])
    np.maximum.at(forward, graph.left[inside], graph.probability[inside])
    scores, named = np.where(backward > 0, backward, forward), np.flatnonzero(graph.name_probability)
    if len(named):
        groups = dense_ids(mix(entities[named], graph.name[named]))
        scores[named] = np.maximum(scores[named], graph.name_probability[named] * (np.bincount(groups)[groups] > 1))
    return scores


def pronoun_supports(graph: Graph, entities: Array) -> list[int]:
    """In percent, the chance that a walk from each pronoun to an antecedent, and on from there, stays in its entity.

    Each step takes an edge by its share, so a rival entity and "no antecedent" both count against it. The walk ends at
    a name or a description, or where the entity has nothing earlier.
    """
    steps = quick.flatnonzero((entities[graph.left] == entities[graph.right]) & graph.is_pronoun[graph.right])
    chances: dict[int, float] = {}
    for left, right, share in as_tuples(graph.left[steps], graph.right[steps], graph.share[steps]):
        chances[right] = chances.get(right, 0.0) + share * chances.get(left, 1.0)
    supports = (graph.is_pronoun - 1).tolist()
    for pronoun, chance in chances.items():
        supports[pronoun] = int(100 * chance)
    return supports
