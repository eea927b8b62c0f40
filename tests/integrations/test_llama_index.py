from llama_index.core import Document
from llama_index.core.ingestion import IngestionCache, IngestionPipeline
from llama_index.core.node_parser import MarkdownNodeParser, SentenceSplitter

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
        "entities": ["Maria Duarte", "Lisbon"],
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
