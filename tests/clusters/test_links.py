"""Quotations, the parts of plurals and given names go wherever clusters go."""

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_hiercoref import Quote, get_edits, register_extensions, resolve
from spacy_hiercoref.clusters.storage import Found, FoundCluster, Link, write_found
from spacy_hiercoref.texts.cleaning import clean
from spacy_hiercoref.texts.transfer import transfer

TEXT = 'Nell Orme met Omar. "Stay," she said, "and eat." "No," said Pia. "Why?" They ate their lunch.'


def at(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


@Language.component("given_links")
def given_links(doc, prefix="coref_clusters"):
    def cluster(*mentions, name=None):
        spans = [doc.char_span(*at(mention)) for mention in mentions]
        starts, ends = [span.start for span in spans], [span.end for span in spans]
        return FoundCluster(starts, ends, [end - 1 for end in ends], [0.9] * len(spans), "PERSON", name)

    quotes = [Link(at('"Stay,"'), [at("she")]), Link(at('"and eat."'), [at("she")])]
    quotes += [Link(at('"No,"'), [at("Pia")]), Link(at('"Why?"'), [])]
    parts = [Link(at("They"), [at("Nell Orme"), at("Omar")], 0.8)]
    clusters = [cluster("Nell Orme", "she", name="Helen Orme"), cluster("They", "their")]
    write_found(doc, Found(clusters, quotes, parts), prefix)
    return doc


@pytest.fixture
def doc(host):
    register_extensions()
    return given_links(host(TEXT))


def summary(doc):
    quotes = [(q.span.text, q.speaker and q.speaker.name, str(q.speaker_mention)) for q in doc._.coref_quotes]
    plurals = [doc[token.i : token.i + 1] for token in doc]
    return quotes, [(span.text, list(map(str, span._.coref_parts))) for span in plurals if span._.coref_parts]


QUOTES = [('"Stay,"', "Helen Orme", "she"), ('"and eat."', "Helen Orme", "she"), ('"No,"', None, "Pia")]
QUOTES += [('"Why?"', None, "None")]
PLURALS = [("They", ["Nell Orme", "Omar"]), ("their", ["Nell Orme", "Omar"])]


@pytest.mark.parametrize("prefix", ["coref_clusters", "mine_2"])
def test_round_trip(host, round_trip, prefix):
    register_extensions()
    assert summary(round_trip(given_links(host(TEXT), prefix))) == (QUOTES, PLURALS)


def test_a_speaker_is_one_of_the_clusters(doc):
    assert doc._.coref_quotes[0] == Quote(doc.char_span(*at('"Stay,"')), doc._.coref_clusters[0], doc[9:10])
    assert doc._.coref_clusters[0].to_dict()["name"] == "Helen Orme"
    assert [key for key in doc.spans if key.startswith("coref_clusters")] == ["coref_clusters_1", "coref_clusters_2"]


def test_joined_docs(doc):
    joined = Doc.from_docs([doc, doc])
    assert summary(joined) == (QUOTES * 2, PLURALS * 2)
    assert [quote.speaker.i for quote in joined._.coref_quotes if quote.speaker] == [0, 0, 2, 2]


def test_two_processes():
    register_extensions()
    pipeline = spacy.blank("en")
    pipeline.add_pipe("given_links")
    assert [summary(doc) for doc in pipeline.pipe([TEXT] * 2, n_process=2, batch_size=1)] == [(QUOTES, PLURALS)] * 2


def test_retokenizing(doc, round_trip):
    doc = round_trip(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert summary(doc) == summary(round_trip(doc)) == (QUOTES, PLURALS)


def test_the_doc_of_a_text_that_was_cleaned(doc):
    text = "  " + TEXT.replace(" met ", "\nmet   ")
    assert clean(text).text == TEXT
    assert summary(transfer(doc, clean(text), text, "coref_clusters")) == (QUOTES, PLURALS)


def test_a_second_run_leaves_nothing_of_the_first(doc):
    assert summary(doc) == (QUOTES, PLURALS)
    write_found(doc, Found([], [], []))
    assert summary(doc) == ([], []) and not doc.spans


def test_a_given_name_replaces_pronouns(doc):
    assert '"Stay," Helen Orme said' in doc._.coref_resolved
    assert doc._.coref_clusters[0].aliases == ["Nell Orme"]


@pytest.mark.parametrize(
    ("filters", "ending"),
    [
        ({}, "Helen Orme and Omar ate Helen Orme and Omar's lunch."),
        ({"split_antecedents": False}, "They ate their lunch."),
        ({"min_probability": 0.85}, "They ate their lunch."),
        ({"entity_types": ["GPE"]}, "They ate their lunch."),
        ({"first_only": True}, "Helen Orme and Omar ate their lunch."),
        ({"mode": "annotate"}, "They [Helen Orme and Omar] ate their [Helen Orme and Omar] lunch."),
    ],
)
def test_split_antecedents(doc, filters, ending):
    assert resolve(doc, **{"split_antecedents": True} | filters).endswith(ending)


def test_a_split_plural_needs_no_cluster(host):
    doc = host("Ivo met a nurse and rang Max. They're late.")
    parts = [(0, 3), (8, 15), (25, 28)]
    write_found(doc, Found([], [], [Link((30, 34), parts)]))
    (edit,) = get_edits(doc[-5:], split_antecedents=True)
    assert (edit.text, edit.cluster, edit.to_dict()["cluster"]) == ("Ivo, the nurse and Max are", None, None)
