import numpy as np
import pytest
from spacy.tokens import Doc

from spacy_hiercoref import get_edits, resolve
from spacy_hiercoref.clusters.index import index_of
from spacy_hiercoref.clusters.storage import Found, FoundCluster, Link, write_found
from spacy_hiercoref.decode.graph import Graph
from spacy_hiercoref.lang.wording import Support
from spacy_hiercoref.model.analysis import pronoun_supports
from spacy_hiercoref.rewrite import voices

TEXT = 'Ines Prado sold the van. "She misses it," said Omar.'


def linked(host, support, text=TEXT, link=0.8):
    doc = host(text)
    cluster = FoundCluster([0, 7], [2, 8], [1, 7], [link, link], "PERSON", None, [None, support])
    write_found(doc, Found([cluster], [Link((25, 41), [])], []))
    return doc


def score(doc):
    (edit,) = get_edits(doc, min_probability=0)
    return edit.score


def test_support_follows_every_way_back_and_loses_what_a_rival_takes():
    # Ivo, Max, he, he
    left, right, share = np.array([0, 1, 0, 1, 2]), np.array([2, 2, 3, 3, 3]), np.array([0.5, 0.25, 0.25, 0.125, 0.5])
    none = np.zeros(4, dtype=np.intp)
    graph = Graph(left, right, share, none, np.arange(4) > 1, none, none, none, share=share)
    assert pronoun_supports(graph, np.array([0, 1, 0, 0])) == [-1, -1, 50, 50]
    assert pronoun_supports(graph, np.array([0, 1, 1, 1])) == [-1, -1, 25, 25]


@pytest.mark.parametrize("has_encoder", [0, 1])
def test_more_support_scores_higher_and_none_is_certain(host, has_encoder):
    scores = [score(linked(host, Support(percent, has_encoder))) for percent in (0, 30, 60, 90, 100)]
    assert scores == sorted(set(scores)) and scores[0] > 0 and scores[-1] < 1


def test_without_support_a_surer_link_scores_higher_and_a_stated_one_is_certain(host):
    scores = [score(linked(host, None, link=link)) for link in (0.3, 0.6, 0.9, 1)]
    assert scores == sorted(set(scores)) and scores[-1] == 1


def test_the_support_survives_json_and_joining(host):
    doc = linked(host, Support(93, 1))
    for copy in (Doc(host.vocab).from_json(doc.to_json()), Doc.from_docs([doc])):
        assert index_of(copy).clusters[0].mentions[1].support == (93, 1)
        assert score(copy) == score(doc)


def test_the_component_notes_the_support_of_pronouns_alone(nlp):
    name, pronoun = index_of(nlp("Marta laughed. She was glad.")).clusters[0].mentions
    assert name.support is None and pronoun.support.percent > 80 and not pronoun.support.has_encoder


def test_stored_quotations_spare_a_second_reading_of_the_tokens(host, monkeypatch):
    monkeypatch.delattr(voices, "read_tokens")
    assert '"[Ines Prado] misses it,"' in resolve(linked(host, Support(99, 0)), min_probability=0)


def test_a_long_text_has_a_higher_bar_than_a_short_one(host):
    def only_by_default(text):
        docs = [linked(host, Support(percent, 0), text, percent / 100) for percent in range(19, 100, 4)]
        return min(edit.score for doc in docs for edit in get_edits(doc))

    assert 0.6 <= only_by_default(TEXT) < 0.7 and only_by_default(TEXT + " Rain fell." * 30) >= 0.8
