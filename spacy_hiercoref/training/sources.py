"""The corpora of a training run, and what each one's scheme can teach."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
from spacy.language import Language

from ..columns.arrays import Array
from ..corpora.document import Document
from ..corpora.files import read_corpus
from ..errors import CorpusError, HierCorefError
from ..learn.folds import assign_folds
from .excerpts import whole_id
from .gold import Annotated
from .parsing import parse_documents
from .settings import CorpusSettings, Settings


@dataclass
class Source:
    name: str
    settings: CorpusSettings
    gold: Annotated
    doc_folds: Array

    def teaches(self, subject: str) -> bool:
        return subject in self.settings.teaches


def load_annotated(corpus: CorpusSettings, host: Language, cache: Path | None) -> Annotated:
    return _load([corpus], host, cache)[0]


def load_training(settings: Settings, host: Language, cache: Path | None = None) -> tuple[list[Source], Annotated]:
    """The sources and the dev corpus. The first source is the one whose scheme the model follows."""
    if settings.dev is None:
        raise HierCorefError("The thresholds are chosen on a dev corpus: give DEV, or a --config with a [dev] section.")
    *golds, dev = _load([*settings.corpora.values(), settings.dev], host, cache)
    return make_sources(settings, golds), dev


def _load(corpora: list[CorpusSettings], host: Language, cache: Path | None) -> list[Annotated]:
    """Every file is read and checked before any is parsed. Whole files are, so that selections share a cache entry."""
    files = {path: read_corpus(path) for path in dict.fromkeys(path for corpus in corpora for path in corpus.paths)}
    selections = [_select(corpus, files) for corpus in corpora]
    docs = {path: parse_documents(documents, host, cache) for path, documents in files.items()}
    return [
        Annotated(
            [one for one, _, _ in kept], [docs[path][number] for _, path, number in kept], corpus.speakers != "no"
        )
        for corpus, kept in zip(corpora, selections, strict=True)
    ]


def _select(corpus: CorpusSettings, files: dict[str, list[Document]]) -> list[tuple[Document, str, int]]:
    """Each document to use, with its file and its place there."""
    kept = [
        (document, path, number)
        for path in corpus.paths
        for number, document in enumerate(files[path])
        if document.genre not in corpus.without_genres
        and not any(fnmatchcase(document.id, pattern) for pattern in corpus.without_ids)
    ]
    if not kept:
        raise CorpusError(f"{corpus.path}: without_genres and without_ids leave no document.")
    least = 2 if "links" in corpus.teaches else 1
    if not any(len(cluster) >= least for document, _, _ in kept for cluster in document.clusters):
        wanted = "two mentions that corefer" if least == 2 else "a mention"
        raise CorpusError(f"{corpus.path}: no document has {wanted}. Training and dev corpora must be annotated.")
    if corpus.speakers != "both":
        return kept
    dialogues = [entry for entry in kept if len({speaker for _, _, speaker in entry[0].speakers}) > 1]
    return [(replace(document, speakers=[]), path, number) for document, path, number in kept] + dialogues


def make_sources(settings: Settings, golds: list[Annotated]) -> list[Source]:
    # Numbers that any count of folds can divide up. Two schemes may spell one text's spaces differently.
    # An excerpt goes with its document.
    documents = [document for gold in golds for document in gold.documents]
    by_id = {document.id: document for document in documents}
    wholes = (one if whole_id(one) == one.id else by_id.get(whole_id(one), one) for one in documents)
    texts = ["".join(document.text.split()) for document in wholes]
    numbers = assign_folds(texts, len(texts), settings.seed)
    parts = np.split(numbers, np.cumsum([len(gold.documents) for gold in golds]))
    return [
        Source(name, corpus, gold, part)
        for (name, corpus), gold, part in zip(settings.corpora.items(), golds, parts, strict=False)
    ]
