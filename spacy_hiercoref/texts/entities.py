"""The named entities of a resolved text, in the user's own spelling."""

from collections import Counter
from typing import Any

from ..clusters.cluster import Cluster, get_clusters
from ..clusters.links import get_quotes
from .resolving import Resolution

_NAMED_TYPES = ("PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "EVENT", "WORK_OF_ART")  # the host's labels


def list_entities(result: Resolution) -> list[dict[str, Any]]:
    """The most mentioned first."""
    spelling = result._editor.spelling
    quotations = Counter(quote.speaker.i for quote in get_quotes(result._parsed) if quote.speaker is not None)
    named = [cluster for cluster in get_clusters(result._parsed, result.prefix) if _name(result, cluster)]
    return [
        {
            "name": _name(result, cluster),
            "type": cluster.label,
            "aliases": [spelling(alias) for alias in cluster.aliases],
            "mentions": len(cluster),
            "quotations": quotations[cluster.i],
        }
        for cluster in sorted(named, key=len, reverse=True)
    ]


def locate_names(result: Resolution) -> list[tuple[int, str]]:
    """In text order, where in the user's text each named entity is mentioned, even if only once, and its name."""
    found, clustered = [], set()
    for cluster, mentions in zip(get_clusters(result._parsed, result.prefix), result.clusters, strict=True):
        if name := _name(result, cluster):
            found += [(start, name) for start, _ in mentions]
            clustered.update(entity.start for entity in cluster.ents)
    for entity in result._parsed.ents:
        if entity.label_ in _NAMED_TYPES and entity.start not in clustered and not _is_code(result, entity.text):
            start, _ = result._editor.cleaned.source(entity.start_char, entity.end_char)
            found.append((start, result._editor.spelling(entity.text.removesuffix("'s"))))
    return sorted(found)


def _name(result: Resolution, cluster: Cluster) -> str | None:
    aliases = [alias for alias in cluster.aliases if not _is_code(result, alias)]
    return result._editor.spelling(cluster.name or aliases[0]) if aliases else None


def _is_code(result: Resolution, words: str) -> bool:
    prose = result._editor.cleaned.prose
    return prose is not None and any(prose.code_changes(words))
