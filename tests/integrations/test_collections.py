import pytest
from langchain_core.documents import Document
from langchain_text_splitters import CharacterTextSplitter
from llama_index.core import Document as LlamaDocument
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import MarkdownNodeParser

from spacy_hiercoref import Collection, HierCorefError
from spacy_hiercoref.integrations.langchain import CorefSplitter
from spacy_hiercoref.integrations.llama_index import CorefNodeParser

# The full name comes only in the later document.
TEXTS = {
    "a": "Ms. Halvorsen has left Brantix.\n\n# Why\nShe says that she is tired.",
    "b": "Brantix hired Ingrid Halvorsen.",
}
SPLITTER = CharacterTextSplitter(chunk_size=40, chunk_overlap=0)


@pytest.mark.parametrize(
    ("filters", "ending"),
    [
        ({}, "Ingrid Halvorsen says that Ingrid Halvorsen is tired."),
        ({"first_only": True}, "Ingrid Halvorsen says that she is tired."),
        ({"first_only": True, "mode": "annotate"}, "She [Ingrid Halvorsen] says that she is tired."),
    ],
)
def test_chunks_have_the_ids_and_full_names_of_the_collection(nlp, filters, ending):
    collection, documents = Collection(), [Document(text, id=id) for id, text in TEXTS.items()]
    _, second, third = CorefSplitter(SPLITTER, nlp, collection=collection, **filters).split_documents(documents)
    [person], [firm] = collection.find("Ingrid Halvorsen"), collection.find("Brantix")
    assert (dict(collection.documents), second.page_content) == (TEXTS, f"# Why\n{ending}")
    assert (second.metadata["entities"], second.metadata["entity_ids"]) == ("Ingrid Halvorsen", str(person.id))
    assert third.metadata["entity_ids"] == f"{firm.id}; {person.id}"


def test_pages_of_one_source_are_all_kept_and_only_once(nlp):
    splitter = CorefSplitter(SPLITTER, nlp, collection=(collection := Collection()))
    for _ in range(2):
        splitter.split_documents([Document(text, metadata={"source": "a.pdf"}) for text in TEXTS.values()])
    assert [id.partition("#")[0] for id in collection.documents] == ["a.pdf", "a.pdf"]
    with pytest.raises(HierCorefError, match="one id"):
        splitter.split_documents([Document(text, id="a") for text in TEXTS.values()])


def test_nodes_follow_the_collection_and_not_the_cache(nlp, tmp_path):
    parser = CorefNodeParser(MarkdownNodeParser(), nlp, collection=(collection := Collection(tmp_path / "news.db")))
    pipeline, documents = IngestionPipeline(transformations=[parser]), [LlamaDocument(text=TEXTS["a"], id_="a")]
    assert "Ingrid" not in pipeline.run(documents=documents)[1].text
    CorefNodeParser.from_dict(parser.to_dict(), nlp=nlp)([LlamaDocument(text=TEXTS["b"], id_="b")])
    node = pipeline.run(documents=documents)[1]
    assert node.get_content("embed").endswith("Ingrid Halvorsen is tired.") and "entity_ids" not in node.get_content(
        "llm"
    )
    assert collection[int(node.metadata["entity_ids"])].name == "Ingrid Halvorsen"
