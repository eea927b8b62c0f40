import pytest
import spacy

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.errors import HierCorefError
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.training.parsing import parse_documents

DOCUMENTS = [Document("a", "Ida  sang.\n\nShe bowed."), Document("b", "")]


def test_a_cached_parse_is_the_same_and_the_host_is_not_run(host, tmp_path, monkeypatch):
    fresh = parse_documents(DOCUMENTS, host, tmp_path / "cache")
    monkeypatch.setattr(host, "pipe", None)
    cached = parse_documents(DOCUMENTS, host, tmp_path / "cache")
    assert [doc.to_json()["tokens"] for doc in cached] == [doc.to_json()["tokens"] for doc in fresh]
    assert [doc.text for doc in cached] == [document.text for document in DOCUMENTS]


@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_parsed_again(host, tmp_path, kept):
    parse_documents(DOCUMENTS, host, tmp_path)
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert parse_documents(DOCUMENTS, host, tmp_path)[0].has_annotation("DEP")


def test_two_hosts_of_one_name_do_not_share_parses(tmp_path):
    labels = []
    for label in ("PERSON", "ORG"):
        nlp = spacy.blank("en")
        nlp.add_pipe("entity_ruler").add_patterns([{"label": label, "pattern": "Ida"}])
        labels.append(parse_documents(DOCUMENTS, nlp, tmp_path)[0].ents[0].label_)
    assert labels == ["PERSON", "ORG"]


def test_a_text_that_is_too_long_is_named(host, monkeypatch):
    monkeypatch.setattr(host, "max_length", 10)
    with pytest.raises(HierCorefError, match=r"^a: .* at most 10"):
        parse_documents(DOCUMENTS, host)


@pytest.mark.parametrize(
    ("model", "message"),
    [("blank:en", "a tagger and a parser"), ("no_such_pipeline", "does not load")],
)
def test_a_host_that_cannot_serve_is_refused(model, message):
    with pytest.raises(HierCorefError, match=message):
        load_host(model)
