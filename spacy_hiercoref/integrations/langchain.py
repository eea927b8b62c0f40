"""For LangChain: chunks that stand alone, from any text splitter."""

import hashlib
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from ..texts.resolving import Markup
from .chunks import ChunkResolver, Source

if TYPE_CHECKING:
    from ..collection.collection import Collection

try:
    from langchain_core.documents import BaseDocumentTransformer, Document

    from .langchain_questions import StandaloneQuestion
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}. Run: pip install ".[langchain]" in the checkout.') from error

__all__ = ["CorefSplitter", "StandaloneQuestion"]


class CorefSplitter(BaseDocumentTransformer):
    """Resolves each document whole, and returns `splitter`'s chunks with their pronouns replaced.

    `nlp` is a pipeline with `hier_coref`, by default on en_core_web_sm. `markup` and the filters are `resolve_text`'s.
    Each chunk's metadata gains `original_text` and `entities`. With a `collection`, the documents are added to it,
    and the chunks have its full names and its `entity_ids`.
    """

    def __init__(
        self,
        splitter: Any,
        nlp: Language | None = None,
        *,
        markup: Markup = None,
        collection: "Collection | None" = None,
        **filters: Any,
    ) -> None:
        if not hasattr(splitter, "split_text"):
            raise TypeError(f"The first argument must be a LangChain text splitter, not {type(splitter).__name__}.")
        self.splitter = splitter
        self._resolver = ChunkResolver(nlp, markup, filters, collection)

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        documents = list(documents)
        groups = [self._split(document) for document in documents]
        resolved = self._resolver(
            [
                Source(_id_of(document), document.page_content, [chunk.page_content for chunk in group])
                for document, group in zip(documents, groups, strict=True)
            ]
        )
        return [
            chunk.model_copy(
                update={"page_content": new.resolved, "metadata": chunk.metadata | new.additions(chunk.metadata)}
            )
            for chunk, new in zip((chunk for group in groups for chunk in group), resolved, strict=True)
        ]

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        return self.split_documents(documents)

    def split_text(self, text: str) -> list[str]:
        return [chunk.page_content for chunk in self.split_documents([Document(text)])]

    def _split(self, document: Document) -> list[Document]:
        if hasattr(self.splitter, "split_documents"):
            return list(self.splitter.split_documents([document]))
        # The splitters that go by headings take a string, and give Documents.
        chunks = self.splitter.split_text(document.page_content)
        chunks = [Document(chunk) if isinstance(chunk, str) else chunk for chunk in chunks]
        return [Document(chunk.page_content, metadata=deepcopy(document.metadata) | chunk.metadata) for chunk in chunks]


def _id_of(document: Document) -> str:
    """A source alone would not do, as all the pages of a PDF have the same one."""
    digest = hashlib.sha256(document.page_content.encode("utf-8", "replace")).hexdigest()[:16]
    return document.id or f"{document.metadata.get('source', '')}#{digest}"
