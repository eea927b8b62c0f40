"""One row or line for each entity, the most mentioned first."""

from collections.abc import Iterator
from typing import Any

from ...corpora.jsonl import json_line
from ...texts.tables import write_rows
from ..collection import Collection, Entity

COLUMNS = ("id", "name", "type", "aliases", "mentions", "documents")


def by_mentions(collection: Collection) -> Iterator[Entity]:
    ranked = sorted((-entity.mention_count, entity.id) for entity in collection.entities)
    return (collection[id] for _, id in ranked)


def summary(entity: Entity) -> dict[str, Any]:
    """The values of `COLUMNS`."""
    values = entity.id, entity.name, entity.type, list(entity.aliases), entity.mention_count, len(entity.documents)
    return dict(zip(COLUMNS, values, strict=True))


def flat_summary(entity: Entity) -> dict[str, Any]:
    return summary(entity) | {"aliases": "; ".join(entity.aliases)}


def table_lines(collection: Collection, delimiter: str) -> Iterator[str]:
    return write_rows(map(flat_summary, by_mentions(collection)), delimiter, COLUMNS)


def json_lines(collection: Collection) -> Iterator[str]:
    for entity in by_mentions(collection):
        mentions = [
            {"document": one.document, "start_char": one.start_char, "end_char": one.end_char, "text": one.text}
            for one in entity.mentions
        ]
        yield json_line(summary(entity) | {"mentions": mentions, "documents": list(entity.documents)})
