import pytest
import spacy

from spacy_hiercoref import get_clusters
from spacy_hiercoref.names.clean import clean_name
from spacy_hiercoref.names.clean_edges import is_in_headline


def cluster_of(host, text, *mentions):
    doc, done = host(text), 0
    doc.spans["coref_clusters_1"] = []
    for mention in mentions:
        start = text.index(mention, done)
        doc.spans["coref_clusters_1"].append(doc.char_span(start, done := start + len(mention)))
    return get_clusters(doc)[0]


@pytest.mark.parametrize(
    ("text", "mention", "name"),
    [
        ("Rovers sign Tomas Brolin\n\nAnd he is glad.", "sign Tomas Brolin", "Tomas Brolin"),
        ("They sacked manager Pat O'Leary, and he sued.", "manager Pat O'Leary", "Pat O'Leary"),
        ("Goalkeeper Nils Hauge saved twice, and he was proud.", "Goalkeeper Nils Hauge", "Nils Hauge"),
        ("Omar Haddad Resigns\n\nAnd he is glad.", "Omar Haddad Resigns", "Omar Haddad"),
        ("Kenyan President Paul Otieno said that he would run.", "Kenyan President Paul Otieno", "Paul Otieno"),
        ("Vice President Otieno said that he would run.", "Vice President Otieno", "Otieno"),
        ("President Otieno said that he would run.", "President Otieno", "President Otieno"),
        ("Dr. Paul Otieno said that he would run.", "Dr. Paul Otieno", "Dr. Paul Otieno"),
        ("Only Paul knew that he would run.", "Only Paul", "Paul"),
        ("Sir Walter Hill said that he would run.", "Sir Walter Hill", "Sir Walter Hill"),
        ("Retailer Brantwood said that it would close.", "Retailer Brantwood", "Brantwood"),
        ("General Electric said that it would close.", "General Electric", "General Electric"),
        ("We love northern Italy, as it is green.", "northern Italy", "northern Italy"),
        ("We stole Ivo's Honda, as it is fast.", "Ivo's Honda", "Ivo's Honda"),
        ("The Treaty on Open Skies says that it is law.", "The Treaty on Open Skies", "the Treaty on Open Skies"),
    ],
)
def test_a_name_is_the_name_alone(host, text, mention, name):
    cluster = cluster_of(host, text, mention, "it" if " it " in text else "he")
    assert (cluster.name, cluster.aliases) == (name, [name])


def test_a_headlines_word_is_in_no_alias_where_the_prose_has_the_name(host):
    text = "Brantwood Stores Slump\n\nBrantwood said that it would close."
    assert cluster_of(host, text, "Brantwood Stores Slump", "Brantwood", "it").aliases == ["Brantwood"]


def test_a_span_alone(host):
    doc = host("Midfielder Nils Hauge joined the club.")
    assert (clean_name(doc[:3]), clean_name(doc[4:6])) == ("Nils Hauge", None)


def test_without_tags_no_word_is_dropped():
    assert cluster_of(spacy.blank("en"), "Mark Price said he left.", "Mark Price", "he").name == "Mark Price"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Hauge Leaves the Club\nHe is old.", True), ("Nils Hauge Junior.", False), ("Hauge leaves the club", False)],
)
def test_headlines(text, expected):
    assert is_in_headline(text, 2) == expected
