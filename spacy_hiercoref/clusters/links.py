"""Reading what goes with the clusters: who says each quotation, and whom a plural stands for."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span

from ..lang.wording import tokens_at
from .cluster import Cluster, cluster_of
from .index import index_of


@dataclass(frozen=True)
class Quote:
    """`speaker` is the cluster of `speaker_mention`, so it is None for a speaker who is in no cluster."""

    span: Span
    speaker: Cluster | None
    speaker_mention: Span | None


def get_quotes(doc: Doc) -> list[Quote]:
    index = index_of(doc, thorough=True)
    quotes = []
    for source, targets, _ in index.quotes:
        mention = tokens_at(doc, *targets[0]) if targets else None
        exact = index.by_offsets.get(targets[0]) if targets else None
        if exact is not None:
            speaker: Cluster | None = Cluster(doc, index, exact[0])
        else:
            speaker = None if mention is None else cluster_of(mention)
        quotes.append(Quote(tokens_at(doc, *source), speaker, mention))
    return quotes


def get_parts(span: Span) -> list[Span]:
    link = index_of(span.doc).plurals.get((span.start_char, span.end_char))
    return [] if link is None else [tokens_at(span.doc, *part) for part in link.targets]
