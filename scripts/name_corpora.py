"""Reads the two corpora that teach which names are one entity. Neither marks enough mentions to teach links."""

import gzip
import json
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

from spacy_hiercoref.corpora.detokenize import detokenize
from spacy_hiercoref.corpora.document import Document

TNE_DOCUMENTS = 1500  # of 3,988, as parsing them is most of their cost
DOCRED_TYPES = {"PER": "person", "ORG": "organization", "LOC": "place", "MISC": "unk"}


def tne(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    with gzip.open(corpora / "tne/data/train-v1.1.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield "tne-train", [_tne_document(json.loads(line)) for line in islice(lines, TNE_DOCUMENTS)]


def _tne_document(record: dict) -> Document:
    offsets = {phrase["id"]: (phrase["first_char"], phrase["last_char"]) for phrase in record["nps"]}
    # A few phrases are listed in two clusters, and stay in the first.
    clusters = [sorted(offsets.pop(id) for id in cluster["members"] if id in offsets) for cluster in record["coref"]]
    return Document(f"tne-{record['id']}", record["text"], list(filter(None, clusters)), "news")


def re_docred(corpora: Path) -> Iterator[tuple[str, list[Document]]]:
    """Its dev and test files, which were revised with more care than its training file. Nothing is measured on them."""
    files = [corpora / f"re-docred/data/{split}_revised.json" for split in ("dev", "test")]
    yield "re-docred", [_docred_document(record) for file in files for record in json.loads(file.read_bytes())]


def _docred_document(record: dict) -> Document:
    document = detokenize(record["title"], record["sents"])
    firsts = [0, *accumulate(map(len, record["sents"]))]
    for entity in record["vertexSet"]:
        cluster = []
        for name in entity:
            start, end = (firsts[name["sent_id"]] + position for position in name["pos"])
            offsets = document.tokens[start][0], document.tokens[end - 1][1]
            if name["type"] in DOCRED_TYPES and offsets not in document.entity_types:
                document.entity_types[offsets] = DOCRED_TYPES[name["type"]]
                cluster.append(offsets)
        if cluster:
            document.clusters.append(sorted(cluster))
    return Document(document.id, document.text, document.clusters, "encyclopedia", entity_types=document.entity_types)
