import json
import random

import pytest

from spacy_hiercoref.collection.evidence import AGAINST, FOR
from spacy_hiercoref.collection.pair_model import PairModel, shipped_model
from spacy_hiercoref.collection.reading import read
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.training.collection.ecb import read_ecb
from spacy_hiercoref.training.collection.examples import Labelled, examples_of, pieces
from spacy_hiercoref.training.collection.fit import Settings, fit_pair_model
from spacy_hiercoref.training.collection.measuring import b_cubed, link_names


def test_reading_ecb(tmp_path):
    words = enumerate(["Ann", "Hale", "left", "today", "."])
    (tmp_path / "ECB_Dev_corpus.txt").write_text("".join(f"7_1ecb\t2\t{i}\t{word}\t-\n" for i, word in words))
    mention = {"doc_id": "7_1ecb", "sent_id": 2, "coref_chain": "HUM1", "mention_type": "HUM", "tokens_number": [0, 1]}
    mentions = [mention, mention | {"mention_type": "TIM", "tokens_number": [3]}]
    (tmp_path / "ECB_Dev_Entity_gold_mentions.json").write_text(json.dumps(mentions))
    [article] = read_ecb(tmp_path, "Dev")
    assert (article.topic, article.document.text, article.key) == ("7", "Ann Hale left today.", [(0, 8, "HUM1")])


def test_pieces_keep_every_name(host):
    text = "We met Ann Hale at noon. " * 12
    document = Document("a", text, [[(start, start + 8) for start in range(7, len(text), 25)]])
    found = list(pieces(document, host(text), random.Random(0)))
    assert len(found) > 2 and [one.doc.text[a:b] for one in found for a, b, _ in one.key] == ["Ann Hale"] * 12


def test_a_fitted_model_tells_namesakes_apart_by_their_context(nlp):
    articles = []
    for topic, (given, firm) in enumerate(
        [("Ann", "Corvane"), ("Tom", "Lumera"), ("Eva", "Brindex"), ("Paul", "Ostra")]
    ):
        for name in [f"{given} Hale", "Dr. Hale"] * 3:
            text = f"{name} works for {firm} Inc."
            articles.append(Labelled(str(topic), read(nlp(text)), [(0, len(name), "HUM1")]))
    examples = examples_of(articles)
    model = PairModel(**json.loads(fit_pair_model("en", examples, Settings(across=8)).to_json()))
    assert model(examples[0].profile, examples[1].profile) > 0.5 > model(examples[0].profile, examples[7].profile)
    key, ours, by_string = zip(*link_names(model, articles, seed=0), strict=True)
    assert b_cubed(key, ours) == (100, 100, 100) and b_cubed(key, by_string) == pytest.approx((200 / 3, 100, 50))


def test_more_in_common_never_speaks_against_two_names():
    signs = dict.fromkeys(FOR, 1) | dict.fromkeys(AGAINST, -1)
    assert all(weight * signs.get(name.partition(";")[0], 0) >= 0 for name, weight in shipped_model().weights.items())
