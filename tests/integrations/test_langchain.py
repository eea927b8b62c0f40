import json
import runpy
import sys
from pathlib import Path

import pytest
from langchain_core.documents import Document
from langchain_text_splitters import CharacterTextSplitter, MarkdownHeaderTextSplitter, RecursiveCharacterTextSplitter

from spacy_hiercoref.integrations.langchain import CorefSplitter
from spacy_hiercoref.texts import workers

TEXT = "Maria Duarte runs a bakery.\n\n\n\nShe lives in Lisbon.\n\nShe likes her work."
PAGE = "# Bakers\n\nMaria Duarte runs a bakery.\n\n## Code\n\nShe wrote this:\n\n```\nshe = 1\n```\n"


def test_chunks_stand_alone_and_keep_their_metadata(nlp):
    splitter = RecursiveCharacterTextSplitter(chunk_size=30, chunk_overlap=0, add_start_index=True)
    documents = [Document(TEXT, metadata={"source": "a"}), Document(""), Document("She left.")]
    chunks = CorefSplitter(splitter, nlp).transform_documents(documents)
    assert [chunk.metadata["original_text"] for chunk in chunks] == [*splitter.split_text(TEXT), "She left."]
    assert (chunks[1].page_content, chunks[3].page_content) == ("Maria Duarte lives in Lisbon.", "She left.")
    assert chunks[1].metadata == {
        "source": "a",
        "start_index": TEXT.index("She"),
        "original_text": "She lives in Lisbon.",
        "entities": "Maria Duarte; Lisbon",
    }
    assert documents[0] == Document(TEXT, metadata={"source": "a"})


def test_a_key_of_the_users_own_is_kept(nlp):
    document = Document("Maria Duarte left.", metadata={"entities": 7})
    [chunk] = CorefSplitter(CharacterTextSplitter(), nlp).split_documents([document])
    assert (chunk.metadata["entities"], chunk.metadata["coref_entities"]) == (7, "Maria Duarte")


def test_a_splitter_that_rejoins_its_pieces(nlp):
    chunks = CorefSplitter(CharacterTextSplitter(chunk_size=55, chunk_overlap=25), nlp, first_only=True).split_text(
        TEXT
    )
    assert chunks == [
        "Maria Duarte runs a bakery.\n\nShe lives in Lisbon.",
        "Maria Duarte lives in Lisbon.\n\nShe likes her work.",
    ]


def test_a_splitter_that_goes_by_headings(nlp):
    splitter = CorefSplitter(MarkdownHeaderTextSplitter([("#", "h1"), ("##", "h2")]), nlp, markup="markdown")
    _, chunk = splitter.split_documents([Document(PAGE, metadata={"source": "a"})])
    assert chunk.page_content == "Maria Duarte wrote this:  \n```\nshe = 1\n```"
    assert (chunk.metadata["source"], chunk.metadata["h2"]) == ("a", "Code")


def test_the_splitter_comes_first(nlp):
    with pytest.raises(TypeError, match="text splitter"):
        CorefSplitter(nlp)


def test_the_example(nlp, tmp_path, monkeypatch, capsys):
    (tmp_path / "page.md").write_text(PAGE.replace("she = 1", "she = 1\n" * 33) + "\n## End\n\nShe left.")
    monkeypatch.setattr(workers, "_load", lambda *_: nlp)
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "page.md")])
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "markdown_chunks.py"), run_name="__main__")
    chunks = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert chunks[-1]["text"].endswith("Maria Duarte left.") and chunks[-1]["entities"] == "Maria Duarte"
    assert "".join(chunk["text"] for chunk in chunks).count("she = 1") == 33
