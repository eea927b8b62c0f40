import gc
import pickle
import weakref

import pytest
import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.vocab import Vocab

from spacy_hiercoref import HierCorefError, get_clusters, register_extensions
from spacy_hiercoref.clusters.storage import FoundCluster, write_clusters

TEXT = "Ines Prado left New York. She misses it"
FOUND = [
    FoundCluster([0, 6], [2, 7], [1, 6], [0.875, 0.875], "PERSON"),
    FoundCluster([3, 8], [5, 9], [4, 8], [0.99, 0.99], "GPE"),
]
EXPECTED = [("PERSON", ["Ines Prado", "She"]), ("GPE", ["New York", "it"])]
RESOLVED = "Ines Prado left New York. Ines Prado misses New York"


@Language.component("given_clusters")
def given_clusters(doc):
    write_clusters(doc, FOUND)
    return doc


@pytest.fixture
def doc(host):
    register_extensions()
    return given_clusters(host(TEXT))


def summary(doc):
    return [(cluster.label, [mention.text for mention in cluster]) for cluster in doc._.coref_clusters]


def through_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab()))


def through_json(doc):
    return Doc(Vocab()).from_json(srsly.json_loads(srsly.json_dumps(doc.to_json())))


@pytest.mark.parametrize(
    ("route", "score"),
    [
        (lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()), 0.875),
        (lambda doc: pickle.loads(pickle.dumps(doc)), 0.875),
        (Doc.copy, 0.875),
        (through_docbin, 0.875),
        (through_json, 0.87),
        (lambda doc: Doc.from_docs([doc]), 0.87),
    ],
    ids=["bytes", "pickle", "copy", "docbin", "json", "from_docs"],
)
@pytest.mark.parametrize("prefix", ["coref_clusters", "mine"])
def test_round_trip(host, route, score, prefix):
    doc = host(TEXT)
    write_clusters(doc, FOUND, prefix)
    assert doc._.coref_resolved == RESOLVED
    other = route(doc)
    assert summary(other) == EXPECTED
    assert other._.coref_clusters[0].scores == [score, score]
    assert other._.coref_resolved == RESOLVED


def test_reading_leaves_nothing_to_serialise(doc):
    before = doc.to_bytes()
    assert doc._.coref_resolved == RESOLVED
    assert doc.to_bytes() == before
    assert doc.user_data == {}


def test_reading_does_not_keep_the_doc_alive(host):
    doc = given_clusters(host(TEXT))
    assert doc._.coref_edits
    gc.disable()
    try:
        reference = weakref.ref(doc)
        del doc
        assert reference() is None
    finally:
        gc.enable()


def test_two_processes():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("given_clusters")
    assert [summary(doc) for doc in pipeline.pipe([TEXT] * 4, n_process=2, batch_size=1)] == [EXPECTED] * 4


def test_joined_docs_keep_their_clusters_apart(doc):
    joined = Doc.from_docs([doc, doc.copy(), doc])
    assert summary(joined) == summary(through_json(joined)) == EXPECTED * 3
    assert summary(Doc.from_docs([joined, doc])) == EXPECTED * 4
    assert summary(spacy.pipeline.merge_entities(joined)) == summary(joined.copy()) == EXPECTED * 3


def test_memory_zone():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("given_clusters")
    for _ in range(2):
        with pipeline.memory_zone():
            saved = pipeline(TEXT).to_bytes()
            assert summary(pipeline(TEXT)) == EXPECTED
    assert summary(pipeline(TEXT)) == summary(Doc(pipeline.vocab).from_bytes(saved)) == EXPECTED


@pytest.mark.parametrize("route", [Doc.copy, through_json])
@pytest.mark.parametrize("read_first", [False, True])
def test_merging_entities_later(doc, route, read_first):
    doc = route(doc)
    if read_first:
        assert summary(doc) == EXPECTED
    spacy.pipeline.merge_entities(doc)
    assert len(doc) == 7
    assert summary(doc) == EXPECTED
    assert doc._.coref_resolved == RESOLVED
    # Reading mended the groups, so spaCy can save them again.
    assert [span.text for span in doc.spans["coref_clusters_2"]] == ["New York", "it"]
    assert summary(through_docbin(doc)) == EXPECTED


def test_a_merge_and_a_split_that_keep_the_length(doc):
    assert doc[6]._.in_coref
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.split(doc[7], ["miss", "es"], heads=[(doc[7], 0), (doc[7], 0)])
    assert [token.text for token in doc if token._.in_coref] == ["Ines Prado", "New", "York", "She", "it"]
    assert summary(doc) == EXPECTED


def test_a_second_run_clears_only_its_own_keys(doc):
    doc.spans["coref_clusters_gold"] = doc.spans["coref_clusters_gold_1"] = [doc[0:1]]
    write_clusters(doc, FOUND[1:])
    assert sorted(doc.spans) == ["coref_clusters_1", "coref_clusters_gold", "coref_clusters_gold_1"]
    assert summary(doc) == EXPECTED[1:]


def test_groups_made_by_another_tool(host):
    doc = host(TEXT)
    doc.spans["coref_clusters_7"] = [doc[8:9], doc[3:5], doc[3:5], doc[2:2]]
    doc.spans["coref_clusters_10"] = SpanGroup(doc, spans=[doc[0:2], doc[6:7]], attrs={"tool": object()})
    doc.spans["coref_clusters_11"] = []
    assert summary(doc) == [("UNK", mentions) for _, mentions in EXPECTED]
    assert doc._.coref_clusters[0].scores == [1.0, 1.0]
    assert spacy.pipeline.merge_entities(doc)._.coref_resolved == RESOLVED


@pytest.mark.parametrize("found", [FOUND, []])
def test_our_prefix_wins_over_another_tools_groups(host, found):
    doc = host(TEXT)
    doc.spans["coref_clusters_1"] = [doc[2:3], doc[7:8]]
    write_clusters(doc, found, "mine")
    assert summary(doc) == EXPECTED[: len(found)]
    assert [span.text for span in get_clusters(doc, "coref_clusters")[0]] == ["left", "misses"]


def test_format_1_stays_readable():
    """As a released version wrote it. Don't change this data."""
    doc = spacy.blank("en")("Ines Prado left. She wept.")
    notes = [(0, 2, "hiercoref:1:87:5:1"), (4, 5, "hiercoref:1:62:0:0")]
    spans = [Span(doc, start, end, "PERSON", kb_id=note) for start, end, note in notes]
    attrs = {"hiercoref": 1, "offsets": [[0, 10], [17, 20]], "scores": [0.875, 0.625]}
    doc.spans["coref_clusters_1"] = SpanGroup(doc, name="coref_clusters_1", spans=spans, attrs=attrs)
    assert get_clusters(doc)[0].scores == [0.875, 0.625]
    assert get_clusters(through_json(doc))[0].scores == [0.87, 0.62]
    released = doc.spans.to_bytes()
    write_clusters(doc, [FoundCluster([0, 4], [2, 5], [1, 4], [0.875, 0.625], "PERSON")])
    assert doc.spans.to_bytes() == released


def test_a_newer_format_is_named(doc):
    doc.spans["coref_clusters_1"].attrs["hiercoref"] = 2
    with pytest.raises(HierCorefError, match="Upgrade"):
        get_clusters(doc)
    doc.spans["coref_clusters_1"] = [Span(doc, 0, 1, kb_id="hiercoref:2:anything")]
    with pytest.raises(HierCorefError, match="Upgrade"):
        get_clusters(doc)


def test_a_group_that_a_merge_leaves_inside_the_doc_is_mended_too(host):
    doc = spacy.pipeline.merge_entities(given_clusters(host(TEXT + " more than she says.")))
    assert summary(doc) == EXPECTED
    assert [span.text for span in doc.spans["coref_clusters_2"]] == ["New York", "it"]
