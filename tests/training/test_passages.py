from spacy_hiercoref.corpora.marked_text import from_marked_text
from spacy_hiercoref.training import passages
from spacy_hiercoref.training.gold import Annotated


def test_passages_keep_every_word_and_mention(host, monkeypatch):
    monkeypatch.setattr(passages, "TOKENS_PER_PASSAGE", 10)
    document = from_marked_text("walk", "[1 Ivo] left home early. [1 He] took [1 his] coat. " * 3, "story")
    cut = passages.in_passages(Annotated([document], [host(document.text)]))
    assert "".join(doc.text for doc in cut.docs) == document.text
    found = [(one.id, [one.text[start:end] for start, end in one.clusters[0]]) for one in cut.documents]
    assert found == [("walk", ["Ivo", "He", "his"])] * 3
