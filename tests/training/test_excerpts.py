import re

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.training import excerpts
from spacy_hiercoref.training.held_out import is_held_out


def test_an_excerpt_keeps_its_links_and_leaves_no_antecedent_behind(monkeypatch):
    monkeypatch.setattr(excerpts, "LENGTHS", (30,))
    text = "Ada came in. She sat down. She saw Bo. Bo waved. He left."
    sentences = [found.span() for found in re.finditer(r"\w[^.]*\.", text)]
    clusters = [[found.span() for found in re.finditer(words, text)] for words in ("Ada|She", "Bo|He")]
    whole = Document("story", text, clusters, "fiction", sentences=sentences)
    found = list(excerpts.excerpts(whole, 5))
    assert [(one.text, one.clusters) for one in found] == [
        ("Ada came in. She sat down.", [[(0, 3), (13, 16)]]),
        ("Bo waved. He left.", [[(0, 2), (10, 12)]]),
    ]
    assert {(excerpts.whole_id(one), one.genre, is_held_out(one)) for one in found} == {
        ("story", "fiction", is_held_out(whole))
    }
