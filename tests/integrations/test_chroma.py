"""The chunks go into a real Chroma, which runs in this process."""

import pytest
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_text_splitters import CharacterTextSplitter
from llama_index.core import Document as LlamaDocument
from llama_index.core import MockEmbedding
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import MarkdownNodeParser

from spacy_hiercoref.integrations.langchain import CorefSplitter
from spacy_hiercoref.integrations.llama_index import CorefNodeParser

chromadb = pytest.importorskip("chromadb", reason="needs the chroma-test extra")

TEXT = "Maria Duarte runs a bakery.\n\n# Home\nShe lives in Lisbon.\n\n# Weather\nRain fell."
ENTITIES = ["", "Maria Duarte", "Maria Duarte; Lisbon"]


@pytest.fixture
def client(tmp_path):
    return chromadb.PersistentClient(str(tmp_path), chromadb.Settings(anonymized_telemetry=False))


def test_from_langchain(nlp, client):
    from langchain_chroma import Chroma

    chunks = CorefSplitter(CharacterTextSplitter(chunk_size=30, chunk_overlap=0), nlp).split_documents([Document(TEXT)])
    store = Chroma.from_documents(chunks, DeterministicFakeEmbedding(size=4), client=client)
    assert sorted(metadata["entities"] for metadata in store.get()["metadatas"]) == ENTITIES


def test_from_llama_index(nlp, client):
    from llama_index.vector_stores.chroma import ChromaVectorStore

    table = client.create_collection("chunks", embedding_function=None)
    steps = [CorefNodeParser(MarkdownNodeParser(), nlp), MockEmbedding(embed_dim=4)]
    IngestionPipeline(transformations=steps, vector_store=ChromaVectorStore(table)).run(
        documents=[LlamaDocument(text=TEXT)]
    )
    assert sorted(metadata["entities"] for metadata in table.get()["metadatas"]) == ENTITIES
