"""Adds a verb to the cluster of its unexpressed subject, in a language that leaves subjects out."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ..clusters.storage import FoundCluster
from ..lang.grammar import UnexpressedSubject


def with_verbs(
    clusters: list[tuple[int, FoundCluster]], docs: Sequence[Doc], links: Sequence[Sequence[UnexpressedSubject]]
) -> list[tuple[int, FoundCluster]]:
    """Each cluster comes with its Doc's number, and those of one mention must be among them."""
    mentions = [list(zip(one.starts, one.ends, one.heads, one.scores, strict=True)) for _, one in clusters]
    owners: dict[tuple[int, int], int] = {}
    # Of the mentions with one head, the longest wins, as a list does over its first member.
    by_length = sorted((end - start, start, head, k) for k, own in enumerate(mentions) for start, end, head, _ in own)
    for _, start, head, k in by_length:
        number, word = clusters[k][0], docs[clusters[k][0]][head]
        owners[number, head] = k
        if word.dep_.startswith("flat") and word.head.i >= start:  # the host's head of a name is its first word
            owners[number, word.head.i] = k
    for number, own_links in enumerate(links):
        for verb, antecedent, probability in own_links:
            if (number, antecedent) in owners and (number, verb) not in owners:
                owners[number, verb] = k = owners[number, antecedent]
                mentions[k].append((verb, verb + 1, verb, probability))
    return [(number, _with_mentions(one, own)) for (number, one), own in zip(clusters, mentions, strict=True)]


def _with_mentions(cluster: FoundCluster, mentions: list[tuple[int, int, int, float]]) -> FoundCluster:
    starts, ends, heads, scores = map(list, zip(*sorted(mentions, key=lambda one: (one[0], -one[1])), strict=True))
    return cluster._replace(starts=starts, ends=ends, heads=heads, scores=scores)
