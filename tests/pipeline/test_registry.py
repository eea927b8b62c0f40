"""A user's feature, indicator and decoder, from spaCy's registry to a saved pipeline."""

from itertools import product

import numpy as np
import pytest
import spacy

from spacy_hiercoref import Feature, Graph, HierCorefError, WeightsError, explain, get_clusters
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.explanations.hierarchy_view import draw_hierarchy
from spacy_hiercoref.training.fit import fit
from spacy_hiercoref.training.gold import Annotated
from spacy_hiercoref.training.settings import load_settings
from spacy_hiercoref.training.sources import make_sources

TEXT = "Ines sold a van to Omar. She thanked him."


@spacy.registry.misc("tests.same_initial.v1")
def make_same_initial():
    return Feature(lambda pairs: pairs["left.head.initial"] == pairs["right.head.initial"])


@spacy.registry.misc("tests.nearness.v1")
def make_nearness():
    return Feature(lambda pairs: (pairs["right"] - pairs["left"] > 2).astype(int), ("near", "far"))


@spacy.registry.misc("tests.is_long.v1")
def make_is_long():
    return Feature(lambda mentions: mentions["end"] - mentions["start"] > 1)


@spacy.registry.misc("tests.strong_links.v1")
def make_strong_links():
    def decode(graph: Graph, threshold: float):
        labels = np.arange(len(graph)) + 100  # any integers will do
        for edge in np.flatnonzero(graph.probability > threshold):
            labels[graph.right[edge]] = labels[graph.left[edge]]
        return labels

    return decode


def corpus(host, women, men):
    documents = []
    for woman, man, thing in product(women, men, ["van", "boat"]):
        text = f"{woman} sold a {thing} to {man}. She thanked him. The {thing} pleased {man}."
        doc = host.make_doc(text)
        clusters = [[doc[0:1], doc[7:8]], [doc[2:4], doc[11:13]], [doc[5:6], doc[9:10], doc[14:15]]]
        documents.append(Document(text, text, [[(s.start_char, s.end_char) for s in spans] for spans in clusters]))
    return Annotated(documents, list(host.pipe(document.text for document in documents)))


@pytest.fixture(scope="module")
def trained(host, tmp_path_factory):
    changes = {
        "corpora.tiny.path": "unused",
        "pairs.more_templates": ["tests.same_initial.v1", "left.tests.is_long.v1*head_match"],
        "hierarchy.sequences": [["tests.nearness.v1"]],
        "hierarchy.cut": "none",
        "decoding.decoder": "tests.strong_links.v1",
    }
    settings = load_settings(overrides=changes)
    sources = make_sources(settings, [corpus(host, ["Maria", "Anna", "Laura", "Julia"], ["Peter", "David", "John"])])
    nlp, folder = spacy.blank("en"), tmp_path_factory.mktemp("trained")
    pipe = nlp.add_pipe("hier_coref", config={"decoder": "tests.strong_links.v1"})
    pipe.resolver = fit(sources, corpus(host, ["Susan"], ["Paul", "James"]), settings)
    nlp.to_disk(folder)
    return folder


def test_trained_saved_and_loaded(host, trained):
    nlp = spacy.load(trained)
    doc = nlp(host("Linda sold a van to Robert. She thanked him."))
    assert [[span.text for span in cluster] for cluster in get_clusters(doc)] == [["Linda", "She"], ["Robert", "him"]]
    linker = nlp.get_pipe("hier_coref").resolver.linker()
    assert "tests.strong_links.v1" in linker.thresholds
    assert "└─ nearness: far" in draw_hierarchy(linker.scorer)

    why = explain(doc[7], top=None)
    assert (why.linked, why.decoder, why.path[1:]) == (True, "tests.strong_links.v1", ["nearness: far"])
    words = {term.template: term.words for term in why.features.terms}
    assert words["tests.same_initial.v1"] == "same initial: no"
    assert words["left.tests.is_long.v1*head_match"] == "antecedent is not long & head match: no"


def test_loading_without_the_users_code(trained, monkeypatch):
    has = spacy.registry.has
    monkeypatch.setattr(spacy.registry, "has", lambda kind, name: name != "tests.nearness.v1" and has(kind, name))
    with pytest.raises(WeightsError, match=r"'tests\.nearness\.v1'.*import the code"):
        spacy.load(trained)


@pytest.mark.parametrize(
    ("feature", "message"),
    [
        (lambda pairs: pairs["left"], "must return a spacy_hiercoref.Feature"),
        (Feature(lambda pairs: pairs["left"] * 0.5), "one integer or Boolean for each row"),
        (Feature(lambda pairs: [True]), "one integer or Boolean for each row"),
        (Feature(lambda pairs: pairs["left"] + 2), "outside 0 to 1"),
    ],
)
def test_a_bad_feature(host, nlp, feature, message):
    spacy.registry.misc("tests.bad_feature.v1", func=lambda: feature)
    pairs = nlp.get_pipe("hier_coref").analyse([host(TEXT)]).links.pairs
    with pytest.raises(HierCorefError, match=message):
        pairs["tests.bad_feature.v1"]


def with_decoder(decoder):
    spacy.registry.misc("tests.decoder.v1", func=lambda: decoder)
    return spacy.blank("en").add_pipe("hier_coref", config={"decoder": "tests.decoder.v1"})


def test_a_decoder_cannot_join_two_docs(host):
    pipe = with_decoder(lambda graph, threshold: np.zeros(len(graph), dtype=int))
    docs = list(pipe.pipe([host(TEXT), host(""), host(TEXT)]))
    assert [len(get_clusters(doc)) for doc in docs] == [1, 0, 1]
    assert explain(docs[0][7]).linked


@pytest.mark.parametrize("labels", [lambda size: None, lambda size: [0], lambda size: np.zeros(size)])
def test_a_bad_decoder(host, labels):
    with pytest.raises(HierCorefError, match="one integer for each mention"):
        with_decoder(lambda graph, threshold: labels(len(graph)))(host(TEXT))
