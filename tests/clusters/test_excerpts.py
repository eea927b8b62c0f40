import gc
import pickle

import pytest
import spacy

from spacy_hiercoref import get_clusters, resolve
from spacy_hiercoref.clusters.links import get_parts, get_quotes
from spacy_hiercoref.clusters.storage import Found, FoundCluster, Link, write_found

TEXT = 'Rain fell on Ivo. Ivo told Ada that he was wet. "Run," she said. They ran.'


def cluster(*places, name=None):
    return FoundCluster(list(places), [i + 1 for i in places], list(places), [0.875] * len(places), "PERSON", name)


def made(text=TEXT, found=None, prefix="coref_clusters"):
    doc = spacy.blank("en")(text)
    links = [Link((48, 54), [(55, 58)])], [Link((65, 69), [(18, 21), (27, 30)], 0.5)]
    write_found(doc, found or Found([cluster(3, 5, 9, name="Ivo Roth"), cluster(7, 17)], *links), prefix)
    return doc


def texts(doc):
    return [[mention.text for mention in found] for found in get_clusters(doc)]


@pytest.mark.parametrize("prefix", ["coref_clusters", "mine"])
@pytest.mark.parametrize("keeps_the_whole", [True, False])
def test_a_spans_doc_has_the_clusters_inside_it(prefix, keeps_the_whole):
    whole = made(prefix=prefix)
    excerpt = whole[5:13].as_doc()
    if not keeps_the_whole:
        del whole
        gc.collect()
    assert texts(excerpt) == [["Ivo", "he"]]
    assert get_clusters(excerpt)[0].scores == [0.875, 0.875]
    assert resolve(excerpt) == "Ivo told Ada that Ivo Roth was wet. "
    assert f"{prefix}_1" in excerpt.spans


def test_quotations_and_plurals_come_too_if_they_are_whole():
    whole = made()
    excerpt, last = whole[5:].as_doc(), whole[13:].as_doc()
    assert [(quote.span.text, quote.speaker[0].text) for quote in get_quotes(excerpt)] == [('"Run,"', "Ada")]
    assert [part.text for part in get_parts(excerpt[-3:-2])] == ["Ivo", "Ada"]
    assert (texts(last), get_parts(last[-3:-2]), get_quotes(last)[0].speaker_mention.text) == ([], [], "she")
    assert texts(whole[:].as_doc()) == texts(whole)
    assert texts(excerpt[:8].as_doc()) == [["Ivo", "he"]]


def test_a_loaded_doc_that_was_read(round_trip):
    whole = round_trip(made())
    assert texts(whole)
    assert texts(whole[5:13].as_doc()) == [["Ivo", "he"]]


def test_words_that_come_twice_keep_what_holds_at_both_places():
    found = Found([cluster(0, 4), cluster(8, 12), cluster(2, 6)], [], [])
    whole = made("Ivo told Max that he owed him. " * 2, found)
    assert texts(whole[8:].as_doc()) == [["Ivo", "he"]]


def test_clusters_that_were_removed_do_not_come_back():
    whole = made()
    copy, rerun = whole.copy(), whole[5:13].as_doc()
    copy.spans.clear()
    write_found(rerun, Found([], [], []))
    assert texts(copy) == texts(rerun) == []
    assert texts(whole[5:13].as_doc())
    whole.spans.clear()
    assert texts(whole) == texts(whole[5:13].as_doc()) == []


@pytest.mark.filterwarnings("error")
def test_the_doc_is_otherwise_as_it_was(host):
    doc = host(TEXT)
    chunks = [chunk.text for chunk in doc.noun_chunks]
    for _ in range(2):
        write_found(doc, Found([cluster(3, 5)], [], []))
    assert chunks and [chunk.text for chunk in doc.noun_chunks] == [chunk.text for chunk in doc[:].as_doc().noun_chunks]
    assert [chunk.text for chunk in doc[:].noun_chunks] == chunks
    assert b"origins" not in doc.to_bytes() + pickle.dumps(made())
