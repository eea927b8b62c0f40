"""The accurate weights of the five other languages, on their real hosts and with the real encoder."""

import json
import pickle
from functools import cache

import pytest
import spacy
from tokenizers import Tokenizer, models

from spacy_hiercoref import WeightsError, explain
from spacy_hiercoref.cli.app import run
from spacy_hiercoref.encoder.cache import cache_file
from spacy_hiercoref.encoder.vocabulary import in_latin_script
from spacy_hiercoref.model.storage import load_accurate

CODES = ["de", "es", "fr", "nb", "nl"]


@cache
def pipeline(code):
    nlp = pytest.importorskip(f"{code}_core_news_md").load()
    try:
        _ = nlp.add_pipe("hier_coref", config={"weights": "accurate"}).resolver.encoder.runtime
    except WeightsError as error:
        if "Could not download" not in str(error):
            raise
        pytest.skip("needs the network once, to download the pretrained encoder")
    return nlp


def clusters(doc):
    return [[mention.text for mention in cluster] for cluster in doc._.coref_clusters]


@pytest.mark.parametrize(
    ("code", "text", "resolved"),
    [
        ("de", "Marta verkaufte ihr Boot. Sie ist traurig.", "Marta verkaufte Martas Boot. Marta ist traurig."),
        ("es", "Pablo perdió sus llaves. Estaba furioso.", "Pablo perdió sus [Pablo] llaves. Estaba [Pablo] furioso."),
        ("fr", "Odile repeint sa clôture. Elle chante.", "Odile repeint sa [Odile] clôture. Odile chante."),
        ("nb", "Terje bygde en hytte. Han var stolt.", "Terje bygde en hytte. Terje var stolt."),
        ("nl", "Saskia verfde het hek. Ze zong erbij.", "Saskia verfde het hek. Saskia zong erbij."),
    ],
)
def test_a_plain_text_and_odd_ones(code, text, resolved):
    odd = ["", " \n", "?", "Привет, 世界 🙂", "x" * 3000]
    assert [doc._.coref_resolved for doc in pipeline(code).pipe([text, *odd])] == [resolved, *odd]


def test_the_languages_share_one_encoder_and_each_follows_its_own_scheme():
    encoders = [load_accurate(code).encoder for code in CODES]
    assert len({cache_file(encoder.adapters) for encoder in encoders}) == 1
    assert len({encoder.heads.scheme for encoder in encoders}) == len(CODES)


def test_explaining_and_saving(tmp_path):
    nlp, text = pipeline("nl"), "Kees bouwde een huis. Het heeft twee ramen."
    doc = nlp(text)
    assert clusters(doc) == [["een huis", "Het"]]
    assert "the encoder's score" in str(explain(doc[5], doc[2:4]))
    blank = spacy.blank("nl")
    blank.add_pipe("hier_coref", config={"weights": "accurate"})
    blank.to_disk(tmp_path)
    for opened in (spacy.load(tmp_path), pickle.loads(pickle.dumps(blank))):
        again = opened.get_pipe("hier_coref")(nlp(text, disable=["hier_coref"]))
        assert [one.to_dict() for one in again._.coref_clusters] == [one.to_dict() for one in doc._.coref_clusters]


def test_download_prepares_the_encoder_of_the_hosts_language(capsys):
    pipeline("nb")
    assert run(["download", "--model", "nb_core_news_md"]) == 0
    assert str(cache_file(load_accurate("nb").encoder.adapters)) in capsys.readouterr().out


def test_the_smaller_vocabulary_keeps_latin_pieces_and_adds_no_space():
    pieces = [("<unk>", 0), ("▁дом", -1), ("▁été", -1), ("▁", -2), (".", -2)]
    smaller, kept = in_latin_script(Tokenizer(models.Unigram(pieces, 0)).to_str().encode())
    assert [piece for piece, _ in json.loads(smaller)["model"]["vocab"]] == [pieces[number][0] for number in kept]
    assert [Tokenizer.from_buffer(smaller).encode(word).ids for word in (" été", ".", "дом")] == [[1], [3], [0]]
