"""The `._.` attributes. Each is a getter over the span groups, so nothing goes into `user_data`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..clusters.cluster import cluster_of, clusters_at, get_clusters
from ..clusters.index import index_of
from ..clusters.links import get_parts, get_quotes
from ..clusters.mention_storage import describe_span
from ..errors import HierCorefError
from ..rewrite.edits import get_edits, resolve


def _has_coref(doc: Doc) -> bool:
    return bool(index_of(doc).clusters)


def _is_coref(span: Span) -> bool:
    return cluster_of(span) is not None


def _in_coref(token: Token) -> bool:
    return bool(clusters_at(token))


_GETTERS: list[tuple[Any, str, Callable[[Any], Any]]] = [
    (Doc, "coref_clusters", get_clusters),
    (Doc, "has_coref", _has_coref),
    (Doc, "coref_resolved", resolve),
    (Doc, "coref_edits", get_edits),
    (Doc, "coref_quotes", get_quotes),
    (Span, "is_coref", _is_coref),
    (Span, "coref_cluster", cluster_of),
    (Span, "coref_resolved", resolve),
    (Span, "coref_parts", get_parts),
    (Token, "in_coref", _in_coref),
    (Token, "coref_clusters", clusters_at),
]


def register_extensions() -> None:
    """Define the attributes on Doc, Span and Token. Raises if another package has taken one of the names."""
    for owner, name, getter in _GETTERS:
        if _is_taken(owner, name, getter):
            raise _clash(owner, name)
    for owner, name, getter in _GETTERS:
        owner.set_extension(name, getter=getter, setter=partial(_refuse, owner, name), force=True)


def register_mention_extension() -> None:
    if _is_taken(Span, "mention", describe_span):
        raise HierCorefError("Other code defines Span._.mention. Call Span.remove_extension('mention') first.")
    Span.set_extension("mention", getter=describe_span, force=True)


def offer_extensions() -> None:
    """Define the attributes whose names are free, and give each up to the first package that writes to it."""
    for owner, name, getter in _GETTERS:
        if not owner.has_extension(name):
            owner.set_extension(name, getter=getter, setter=partial(_give_up, owner, name))


def _is_taken(owner: Any, name: str, getter: Callable[[Any], Any]) -> bool:
    if not owner.has_extension(name):
        return False
    # By module and not by identity, so that a notebook can reload this package.
    return getattr(owner.get_extension(name)[2], "__module__", None) != getter.__module__


def _clash(owner: Any, name: str) -> HierCorefError:
    return HierCorefError(
        f"{owner.__name__}._.{name} is also used by other code (fastcoref and neuralcoref both use such names). "
        f"Run them in separate processes, or call {owner.__name__}.remove_extension({name!r}) when done with the other."
    )


def _refuse(owner: Any, name: str, target: Doc | Span | Token, value: object) -> None:
    # fastcoref skips defining a name that exists, and would then read our result as its own.
    raise HierCorefError(f"Can't set an attribute that hier_coref computes from doc.spans. {_clash(owner, name)}")


def _give_up(owner: Any, name: str, target: Doc | Span | Token, value: object) -> None:
    owner.set_extension(name, default=None, force=True)
    target._.set(name, value)
