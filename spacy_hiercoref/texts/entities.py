"""The named entities of a resolved text, in the user's own spelling."""

from collections import Counter
from typing import Any

from spacy.tokens import Token

from ..clusters.cluster import Cluster, get_clusters
from ..clusters.links import get_quotes
from ..lang.language import has_class
from .resolving import Resolution

_NAMED_TYPES = ("PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "EVENT", "WORK_OF_ART")  # the host's labels


def list_entities(result: Resolution) -> list[dict[str, Any]]:
    """The most mentioned first."""
    spelling = result._editor.spelling
    quotations = Counter(quote.speaker.i for quote in get_quotes(result._parsed) if quote.speaker is not None)
    named, seen = [], set[object]()
    for cluster in sorted(get_clusters(result._parsed, result.prefix), key=len, reverse=True):
        # A lone mention may be a part of another, as the name in "her deputy, Raj Patel" is.
        if (name := _name(result, cluster)) and (len(cluster) > 1 or not seen.issuperset(cluster.aliases)):
            named.append((name, cluster))
            seen.update(cluster.aliases)
    return [
        {
            "name": name,
            "type": cluster.label,
            "aliases": [spelling(alias) for alias in cluster.aliases],
            "mentions": len(cluster),
            "quotations": quotations[cluster.i],
        }
        for name, cluster in named
    ]


def locate_names(result: Resolution) -> list[tuple[int, str]]:
    """In text order, where in the user's text each named entity is mentioned, even if only once, and its name."""
    found, clustered = [], set[object]()
    for cluster, mentions in zip(get_clusters(result._parsed, result.prefix), result.clusters, strict=True):
        if name := _name(result, cluster):
            found += [(start, name) for start, _ in mentions]
            clustered.update(entity.start for entity in cluster.ents)
    for entity in result._parsed.ents:
        if entity.label_ in _NAMED_TYPES and entity.start not in clustered and not _is_code(result, entity.text):
            start, _ = result._editor.cleaned.source(entity.start_char, entity.end_char)
            words = entity[:-1] if len(entity) > 1 and has_class(entity[-1], "genitive_marker") else entity
            found.append((start, result._editor.spelling(words.text)))
    return sorted(found)


def _name(result: Resolution, cluster: Cluster) -> str | None:
    """None for what has no name of its own: a date, inline code, or "Ines and Omar"."""
    aliases = [alias for alias in cluster.aliases if not _is_code(result, alias)]
    if not aliases:
        return None
    main = cluster.main
    is_date = main.root.ent_type_ in ("DATE", "TIME") and cluster.label == "UNK"
    # "Ernst & Young" is one name, whatever the parser makes of it.
    is_half = any(token.text == "&" for token in main.doc[max(main.start - 1, 0) : main.end + 1] if token not in main)
    is_list = any(_joins_two(token) and f" {token.text} " in aliases[0] for token in main.root.rights)
    is_part = is_half and len(cluster) == 1
    return None if is_date or is_list or is_part else result._editor.spelling(cluster.name or aliases[0])


def _joins_two(token: Token) -> bool:
    """Unlike the "and" of "Marks and Spencer", where the host finds one entity."""
    return has_class(token, "coordinator") and token.is_alpha and token.ent_iob_ != "I"


def _is_code(result: Resolution, words: str) -> bool:
    prose = result._editor.cleaned.prose
    return prose is not None and any(prose.code_changes(words))
