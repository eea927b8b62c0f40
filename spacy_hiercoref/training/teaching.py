"""Unlabelled texts with the accurate weights' clusters, from which the light weights learn too.

The labels are kept without their texts, by checksum, so training needs neither the encoder nor a copy of the texts.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import srsly

from ..atomic import atomic_file
from ..corpora.document import Document

PASSAGES_PER_BOOK, PASSAGE_CHARS = 5, 4000


def passages(id: str, book: str) -> Iterator[Document]:
    """Runs of whole paragraphs, spread evenly, and away from the opening that LitBank annotates."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", book)]
    for number in range(1, PASSAGES_PER_BOOK + 1):
        taken: list[str] = []
        for paragraph in paragraphs[len(paragraphs) * number // (PASSAGES_PER_BOOK + 2) :]:
            taken.append(paragraph)
            if sum(map(len, taken)) >= PASSAGE_CHARS:
                break
        yield Document(f"{id}-{number}", "\n\n".join(taken).strip(), [], "fiction")


def save_labels(documents: Iterable[Document], file: Path) -> None:
    with atomic_file(file) as temporary:
        srsly.write_jsonl(temporary, ({"text_sha256": _checksum(one), "clusters": one.clusters} for one in documents))


def with_labels(documents: Iterable[Document], file: Path) -> list[Document]:
    """Those whose very text the file has labels for."""
    labels = {record["text_sha256"]: record["clusters"] for record in srsly.read_jsonl(file)}
    return [
        replace(one, clusters=[[(start, end) for start, end in cluster] for cluster in labels[_checksum(one)]])
        for one in documents
        if _checksum(one) in labels
    ]


def _checksum(document: Document) -> str:
    return hashlib.sha256(document.text.encode()).hexdigest()[:16]
