"""A graph with a node for each entity, and an edge between two that share a sentence."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from xml.etree.ElementTree import Element, SubElement, tostring

from ..collection import Collection
from .rows import by_mentions, flat_summary

_NODE_KEYS = dict.fromkeys(("label", "name", "type", "aliases"), "string") | {"mentions": "int", "documents": "int"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def graphml_lines(collection: Collection) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for domain, keys in (("node", _NODE_KEYS), ("edge", {"weight": "int"})):
        for name, kind in keys.items():
            yield _line("key", {"id": name, "for": domain, "attr.name": name, "attr.type": kind}, {})
    yield '<graph edgedefault="undirected">\n'
    for entity in by_mentions(collection):
        values = flat_summary(entity) | {"label": entity.name}  # what Gephi shows
        yield _line("node", {"id": str(entity.id)}, {key: values[key] for key in _NODE_KEYS})
    for source, target, sentences in _shared_sentences(collection):
        yield _line("edge", {"source": str(source), "target": str(target)}, {"weight": sentences})
    yield "</graph>\n</graphml>\n"


def _shared_sentences(collection: Collection) -> Iterator[tuple[int, int, int]]:
    """Counted in a temporary database, as a large collection has more pairs than memory holds."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute(
            "CREATE TABLE seen (document, sentence, entity, PRIMARY KEY (document, sentence, entity)) WITHOUT ROWID"
        )
        for number, id in enumerate(collection.documents):
            rows = {(number, mention.sentence, mention.entity) for mention in collection.mentions_of(id)}
            scratch.executemany("INSERT INTO seen VALUES (?, ?, ?)", rows)
        yield from scratch.execute(
            "SELECT a.entity, b.entity, count(*) FROM seen a JOIN seen b USING (document, sentence) "
            "WHERE a.entity < b.entity GROUP BY 1, 2 ORDER BY 1, 2"
        )


def _line(tag: str, attributes: dict[str, str], data: Mapping[str, object]) -> str:
    element = Element(tag, attributes)
    for key, value in data.items():
        SubElement(element, "data", key=key).text = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", str(value))
    return tostring(element, encoding="unicode") + "\n"
