"""For LlamaIndex: nodes that stand alone, from any node parser."""

from collections.abc import Sequence
from typing import Any

from pydantic import PrivateAttr, SerializeAsAny
from spacy.language import Language

from ..texts.resolving import Markup
from .chunks import ChunkResolver

try:
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.schema import BaseNode
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}. Run: pip install ".[llama-index]" in the checkout.') from error

__all__ = ["CorefNodeParser"]


class CorefNodeParser(NodeParser):
    """Resolves each document whole, and returns `splitter`'s nodes with their pronouns replaced.

    `nlp` is a pipeline with `hier_coref`, by default on en_core_web_sm. `markup` and the filters are `resolve_text`'s.
    Each node's metadata gains `original_text` and `entities`, which are neither embedded nor shown to a model.
    """

    splitter: SerializeAsAny[NodeParser]
    settings: str  # an IngestionPipeline's cache goes by the fields
    _resolver: ChunkResolver = PrivateAttr()

    def __init__(self, splitter: Any, nlp: Language | None = None, *, markup: Markup = None, **filters: Any) -> None:
        resolver = ChunkResolver(nlp, markup, filters)
        super().__init__(splitter=splitter, settings=repr((nlp and nlp.config.to_str(), markup, filters)))
        self._resolver = resolver

    @classmethod
    def class_name(cls) -> str:
        return "CorefNodeParser"

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any) -> list[BaseNode]:
        groups = [self.splitter([document], **kwargs) for document in nodes]
        texts = [document.get_content() for document in nodes]
        resolved = self._resolver(texts, [[node.get_content() for node in group] for group in groups])
        chunks = [node for group in groups for node in group]
        for node, new in zip(chunks, resolved, strict=True):
            node.set_content(new.resolved)
            node.metadata = node.metadata | new.metadata
            node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *new.metadata]
            node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *new.metadata]
        return chunks

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], parent_doc_map: Any) -> list[BaseNode]:
        """The splitter has set the offsets, metadata and relationships, from the words as they were."""
        return nodes
