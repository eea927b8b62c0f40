"""For LlamaIndex: nodes that stand alone, from any node parser."""

import uuid
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, PrivateAttr, SerializeAsAny
from spacy.language import Language

from ..errors import HierCorefError
from ..pipeline.descriptions import describe, rebuild
from ..texts.resolving import Markup
from .chunks import ChunkResolver, Source

if TYPE_CHECKING:
    from ..collection.collection import Collection

try:
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.loading import load_parser
    from llama_index.core.schema import BaseNode

    from .llama_index_questions import StandaloneQueryTransform
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}. Run: pip install ".[llama-index]" in the checkout.') from error

__all__ = ["CorefNodeParser", "StandaloneQueryTransform"]

_FOR_THE_SPLITTER = ("include_metadata", "include_prev_next_rel", "id_func")


class CorefNodeParser(NodeParser):
    """Resolves each document whole, and returns `splitter`'s nodes with their pronouns replaced.

    `nlp` is a pipeline with `hier_coref`, by default on en_core_web_sm. `markup` and the filters are `resolve_text`'s,
    and the options of any node parser are taken too. Each node's metadata gains `original_text` and `entities`, which
    are neither embedded nor shown to a model. With a `collection`, the documents are added to it, and the nodes have
    its full names and its `entity_ids`.
    """

    splitter: SerializeAsAny[NodeParser]
    _resolver: ChunkResolver = PrivateAttr()
    _filters: dict[str, Any] = PrivateAttr()
    _is_default: bool = PrivateAttr()

    def __init__(
        self,
        splitter: Any,
        nlp: Language | None = None,
        *,
        markup: Markup = None,
        collection: "Collection | None" = None,
        **filters: Any,
    ) -> None:
        if not isinstance(splitter, NodeParser):
            raise TypeError(f"The first argument must be a LlamaIndex node parser, not {type(splitter).__name__}.")
        options = {name: filters.pop(name) for name in NodeParser.model_fields if name in filters}
        if passed_on := {name: options[name] for name in _FOR_THE_SPLITTER if name in options}:
            splitter = splitter.model_copy(update=passed_on)
        super().__init__(splitter=splitter, **options)
        self._resolver = ChunkResolver(nlp, markup, filters, collection)
        self._filters, self._is_default = filters, nlp is None

    @classmethod
    def class_name(cls) -> str:
        return "CorefNodeParser"

    def to_dict(self, **kwargs: Any) -> dict[str, Any]:
        """An IngestionPipeline's cache goes by this, so it holds all that the nodes depend on."""
        resolver, collection = self._resolver, self._resolver.collection
        filters = {
            name: sorted(one) if isinstance(one, set | frozenset) else one for name, one in self._filters.items()
        }
        return {
            "class_name": self.class_name(),
            "splitter": self.splitter.to_dict(**kwargs),
            "pipeline": describe(resolver.nlp) | {"is_default": self._is_default},
            "markup": resolver.markup,
            "filters": filters,
            # A collection changes, and must be given the documents even if their nodes are known.
            "collection": None if collection is None else {"path": str(collection.path or ""), "run": uuid.uuid4().hex},
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any], **kwargs: Any) -> "CorefNodeParser":
        """`splitter`, `nlp` and `collection` may be given, for those that cannot be made again from the dict."""
        if "splitter" not in kwargs:
            # LlamaIndex writes the name of this function, and cannot read it back.
            kwargs["splitter"] = load_parser({key: one for key, one in data["splitter"].items() if key != "id_func"})
        if "nlp" not in kwargs and not data["pipeline"]["is_default"]:
            kwargs["nlp"] = rebuild(data["pipeline"])
        if "collection" not in kwargs and data["collection"] is not None:
            from ..collection.collection import Collection

            if not data["collection"]["path"]:
                raise HierCorefError("This parser had a collection in memory. Give from_dict one as collection=.")
            kwargs["collection"] = Collection(data["collection"]["path"])
        return cls(**{"markup": data["markup"], **data["filters"], **kwargs})

    def __setstate__(self, state: dict[str, Any]) -> None:
        """LlamaIndex's own would make a new parser from the fields, and so with the default pipeline."""
        BaseModel.__setstate__(self, state)

    def __getstate__(self) -> dict[str, Any]:
        """LlamaIndex's own would drop whatever cannot be pickled, from this parser too."""
        return BaseModel.__getstate__(self)

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any) -> list[BaseNode]:
        groups = [self.splitter([document], **kwargs) for document in nodes]
        resolved = self._resolver(
            [
                Source(document.id_, document.get_content(), [node.get_content() for node in group])
                for document, group in zip(nodes, groups, strict=True)
            ]
        )
        chunks = [node for group in groups for node in group]
        for node, new in zip(chunks, resolved, strict=True):
            node.set_content(new.resolved)
            node.metadata = node.metadata | (added := new.additions(node.metadata))
            node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *added]
            node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *added]
        return chunks

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], parent_doc_map: Any) -> list[BaseNode]:
        """The splitter has set the offsets, metadata and relationships, from the words as they were."""
        return nodes
