import pickle
from dataclasses import replace

import pytest
import spacy
from llama_index.core import Document
from llama_index.core.ingestion import IngestionCache, IngestionPipeline
from llama_index.core.node_parser import MarkdownNodeParser, SentenceSplitter

from spacy_hiercoref import HierCorefError
from spacy_hiercoref.integrations.llama_index import CorefNodeParser

TEXT = "Maria Duarte runs a bakery. She lives in Lisbon. She likes her work."


def test_nodes_stand_alone_and_keep_their_place(nlp):
    document = Document(text=TEXT, metadata={"a": "b"})
    splitter = SentenceSplitter(chunk_size=8, chunk_overlap=0, tokenizer=str.split)
    first, second, _ = CorefNodeParser(splitter, nlp).get_nodes_from_documents([document])
    assert second.get_content("embed") == second.get_content("llm") == "a: b\n\nMaria Duarte lives in Lisbon."
    assert second.metadata == {
        "a": "b",
        "original_text": "She lives in Lisbon.",
        "entities": "Maria Duarte; Lisbon",
    }
    assert TEXT[second.start_char_idx : second.end_char_idx] == "She lives in Lisbon."
    assert (second.ref_doc_id, second.prev_node.node_id) == (document.id_, first.node_id)
    assert (document.text, document.metadata, document.excluded_embed_metadata_keys) == (TEXT, {"a": "b"}, [])


def test_a_pipeline_caches_each_setting_apart(nlp):
    documents, cache = [Document(text="# One\nPeter Lund ran.\n# Two\nHe won `He`.")], IngestionCache()
    for mode, expected in [("replace", "Peter Lund"), ("annotate", r"He \[Peter Lund\]")]:
        parser = CorefNodeParser(MarkdownNodeParser(), nlp, markup="markdown", mode=mode)
        nodes = IngestionPipeline(transformations=[parser], cache=cache).run(documents=documents)
        assert nodes[1].text == f"# Two\n{expected} won `He`."


def texts(parser):
    return [node.text for node in parser([Document(text=TEXT)])]


def test_the_cache_and_a_saved_parser_know_when_the_weights_change():
    nlp = spacy.load("en_core_web_sm")
    component = nlp.add_pipe("hier_coref")
    parser = CorefNodeParser(SentenceSplitter(), nlp)
    pipeline, documents = IngestionPipeline(transformations=[parser]), [Document(text=TEXT)]
    first, again = (pipeline.run(documents=documents)[0].node_id for _ in range(2))
    component.resolver = replace(component.resolver, about={"retrained": True})
    assert first == again != pipeline.run(documents=documents)[0].node_id
    with pytest.raises(HierCorefError, match=r"other weights.*nlp="):
        CorefNodeParser.from_dict(parser.to_dict())
    assert texts(CorefNodeParser.from_dict(parser.to_dict(), nlp=nlp)) == texts(parser)


@pytest.mark.parametrize("is_default", [True, False])
def test_a_parser_comes_back_from_json_and_from_a_pickle(nlp, is_default):
    splitter = SentenceSplitter(chunk_size=60, chunk_overlap=0)
    parser = CorefNodeParser(splitter, None if is_default else nlp, mode="annotate", entity_types={"PERSON"})
    for copy in (CorefNodeParser.from_json(parser.to_json()), pickle.loads(pickle.dumps(parser))):
        assert copy.to_dict() == parser.to_dict() and "She [Maria Duarte] lives" in texts(copy)[0]


def test_the_options_of_any_node_parser(nlp):
    splitter = SentenceSplitter(chunk_size=8, chunk_overlap=0, tokenizer=str.split)
    parser = CorefNodeParser(splitter, nlp, include_metadata=False, include_prev_next_rel=False)
    node = parser([Document(text=TEXT, metadata={"a": "b"})])[1]
    assert (set(node.metadata), node.prev_node, splitter.include_metadata) == (
        {"original_text", "entities"},
        None,
        True,
    )
