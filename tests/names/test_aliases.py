import pickle

import numpy as np
import pytest
import spacy
from spacy.lang.en import English

from spacy_hiercoref import HierCorefError, explain
from spacy_hiercoref.decode.decoders import DECODERS
from spacy_hiercoref.mentions.known_names import KnownName

NAMES = {"Cora Finch": {"aliases": ["Birdie", "Mrs. Lowe"]}, "Cora": {"aliases": []}}
TEXT = "Birdie wrote a poem. Cora Finch signed it. Cora read it, and Cora laughed. Later Mrs. Lowe burned it."


@spacy.registry.misc("tests.one_cluster.v1")
def one_cluster():
    return lambda graph, threshold: np.zeros(len(graph), dtype=int)


def coref(host, **config):
    return English(host.vocab, create_tokenizer=lambda _: host.tokenizer).add_pipe("hier_coref", config=config)


def names_by_cluster(doc):
    found = ([mention.text for mention in cluster if mention.text.istitle()] for cluster in doc._.coref_clusters)
    return sorted(filter(None, found))


@pytest.mark.parametrize("decoder", [*DECODERS, "tests.one_cluster.v1"])
@pytest.mark.parametrize("threshold", [0.0, None, 1.0])
def test_an_entry_is_one_cluster_and_two_are_two(host, decoder, threshold):
    for doc in coref(host, names=NAMES, decoder=decoder, threshold=threshold).pipe([host(TEXT), host(TEXT)]):
        assert names_by_cluster(doc) == [["Birdie", "Cora Finch", "Mrs. Lowe"], ["Cora", "Cora"]]


def test_explain_names_the_setting(host):
    doc = coref(host, names=NAMES)(host(TEXT))
    together, apart = explain(doc[0], doc[5:7]), explain(doc[5:7], doc[10])
    assert [(why.linked, why.reason) for why in (together, apart)] == [(True, "aliases"), (False, "aliases")]


def test_an_alias_does_not_claim_a_longer_name(host):
    pipe = coref(host, names={"Tom Finch": {"aliases": ["Finch"]}})
    mentions = pipe.analyse([host("We met Finch. We met Mrs. Finch. We met Ada Finch. We met Mr. Tom Finch.")]).mentions
    assert mentions["head.index"][mentions["stated_entry"] > 0].tolist() == [2, 18]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"Ann": {"aliases": ["Nan"]}, "Nancy": {"aliases": ["nan"]}}, "'nan' under both 'Ann' and 'Nancy'"),
        ({"Ann": {"aliases": ["Nan"]}, "Nan": {"gender": "feminine"}}, "'Nan' under both 'Ann' and 'Nan'"),
        ({"Ann": {"aliases": "Nan"}}, "Use a list of names"),
        ({"Ann": {"aliases": [" "]}}, "Use a list of names"),
        ({"Ann": {"aliases": None}}, "Use a list of names"),
    ],
)
def test_bad_aliases(host, names, message):
    with pytest.raises(HierCorefError, match=message):
        coref(host, names=names)


def test_a_known_name_pickled_before_there_were_aliases():
    released = b"cspacy_hiercoref.mentions.known_names\nKnownName\n(I7\nI1\nI01\n(I1\nI0\nI2\ntt\x81."
    assert pickle.loads(released) == KnownName(7, 1, True, (1, 0, 2), "")
