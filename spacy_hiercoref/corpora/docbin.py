"""spaCy's DocBin, with the clusters in the span groups `coref_clusters_1`, `_2`, ..."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import CorpusError
from .docs import from_doc, to_doc
from .document import Document
from .gum import gum_genre
from .jsonl import read_scorer_fields, scorer_fields

MAX_UNPACKED_BYTES = 2_000_000_000

_CHUNK = 1 << 16
_SCORER_KEY = "hier_coref_source"


def read_docs(path: Path, vocab: Vocab) -> Iterator[tuple[str, Doc]]:
    """Each Doc, after where it is."""
    _check_size(path)
    number = 1
    try:
        for doc in DocBin().from_bytes(path.read_bytes()).get_docs(vocab):
            yield f"{path}, document {number}", doc
            number += 1
    except (MemoryError, Warning):
        raise
    except Exception as error:  # spaCy and msgpack raise all kinds for damaged data
        raise CorpusError(f"{path}: not a spaCy DocBin, or damaged at document {number}") from error


def read_docbin(path: Path) -> Iterator[Document]:
    for where, doc in read_docs(path, Vocab()):
        try:
            id, genre = doc.user_data.get("id"), doc.user_data.get("genre")
            document = from_doc(doc, "" if id is None else str(id), source=where)
            document.genre = genre if isinstance(genre, str) else gum_genre(document.id)
            read_scorer_fields(document, doc.user_data.get(_SCORER_KEY, {}), where)
        except (MemoryError, Warning):
            raise
        except Exception as error:
            raise CorpusError(f"{where}: the Doc is damaged") from error
        yield document


class DocBinWriter:
    def __init__(self) -> None:
        self._vocab = Vocab()
        self._docs = DocBin(attrs=["ORTH", "SENT_START"], store_user_data=True)

    def add(self, document: Document) -> None:
        doc = to_doc(document, self._vocab)
        doc.user_data.update(id=document.id, genre=document.genre)
        if fields := scorer_fields(document):
            doc.user_data[_SCORER_KEY] = fields
        self._docs.add(doc)

    def to_bytes(self) -> bytes:
        return self._docs.to_bytes()


def _check_size(path: Path) -> None:
    """Unpack in pieces first, since DocBin unpacks the whole file into memory."""
    unpacker = zlib.decompressobj()
    size = 0
    with open(path, "rb") as stream:
        while not unpacker.eof and (chunk := stream.read(_CHUNK)):
            try:
                size += len(unpacker.decompress(chunk))
            except zlib.error as error:
                raise CorpusError(f"{path}: not a spaCy DocBin, or damaged") from error
            if size > MAX_UNPACKED_BYTES:
                raise CorpusError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes; split it")
    if not unpacker.eof:
        raise CorpusError(f"{path}: not a spaCy DocBin, or cut short")
