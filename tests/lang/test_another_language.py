"""A made-up language over Universal Dependencies goes through the same code as English."""

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from spacy_hiercoref.columns.arrays import follow
from spacy_hiercoref.lang import pronouns
from spacy_hiercoref.lang.concord import make_words, read_pronouns
from spacy_hiercoref.lang.dummies import Dummies
from spacy_hiercoref.lang.language import FALLBACK, Language, has_class, has_language, has_relation, language_for
from spacy_hiercoref.lang.universal import UniversalTagset
from spacy_hiercoref.mentions.detection import detect, find_heads
from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.pairs.candidates import candidate_pairs

# "Mira Tolk sold the boats to a man. She is a captain." Each token is word/POS/morphology/relation/head.
TEXT = """Mira/PROPN//nsubj/2 Tolk/PROPN//flat/0 vendis/VERB/Tense=Past|VerbForm=Fin/ROOT/2 lo/DET//det/4
barkas/NOUN/Number=Plur/obj/2 al/ADP//case/7 un/DET//det/7 viro/NOUN/Number=Sing/obl/2 ./PUNCT//punct/2
Shi/PRON//nsubj/12 esta/AUX/VerbForm=Fin/cop/12 un/DET//det/12 kapitan/NOUN//ROOT/12 ./PUNCT//punct/12"""
VOCAB = spacy.blank("xx").vocab


def build(text):
    words, pos, morphs, deps, heads = map(list, zip(*(token.split("/") for token in text.split()), strict=True))
    return Doc(VOCAB, words=words, pos=pos, morphs=morphs, deps=deps, heads=list(map(int, heads)))


@pytest.fixture(scope="module")
def language():
    made_up = Language(FALLBACK)
    readings = read_pronouns("she subject f: shi\nit subject n: et")
    kinds = {"definite article": "lo", "indefinite article": "un", "male noun": "viro", "copula": "esta"}
    made_up.tagset, made_up.words = UniversalTagset(readings), make_words(readings, kinds, {})
    made_up.dummies = Dummies("IT pluva")
    return made_up


@pytest.fixture(scope="module")
def tokens(language):
    return read_tokens([build(TEXT)], language=language)


@pytest.fixture(scope="module")
def mentions(tokens, nlp):
    """Each ends where its subtree does, as no weights have learned this language's boundaries."""
    found = detect(
        tokens,
        lambda starts: 1.0 * (starts["edge"] == starts["mention.head.leftmost"]),
        lambda ends: 1.0 * (ends["edge"] == ends["mention.head.rightmost"]),
    )
    return nlp.get_pipe("hier_coref").resolver.mentions.describe(found)


def test_morphology_and_marks_give_the_classes(tokens, named):
    classes = named(tokens, "tag")
    assert [classes[row] for row in (2, 4, 7, 8, 10)] == [
        *("past verb", "plural noun", "singular noun", "full stop", "present verb")
    ]


def test_a_names_last_word_an_adposition_and_a_copula_govern(tokens, named, words_at):
    assert tokens["governor"][:-1].tolist() == [1, 2, 2, 4, 2, 2, 7, 5, 2, 10, 10, 12, 10, 10]
    roles = named(tokens, "role")
    assert [roles[row] for row in (1, 4, 7, 9, 12)] == ["subject", "object", "oblique", "subject", "predicate"]
    assert words_at(tokens, tokens["predicate"][[7]]) == ["vendis"]


def test_mentions_are_found_and_described(mentions, named):
    texts = [mentions.tokens.text(*bounds) for bounds in zip(mentions["start"], mentions["end"], strict=True)]
    assert texts == ["Mira Tolk", "lo barkas", "un viro", "Shi", "un kapitan"]
    assert named(mentions, "subtype") == ["name", "definite", "indefinite", "he or she", "indefinite"]
    assert named(mentions, "number")[1] == "plural" and named(mentions, "gender")[2:4] == ["masculine", "feminine"]


def test_every_pair_feature_is_computed(mentions, named):
    (pairs,) = candidate_pairs(mentions, window=10, matches=2)
    assert all(len(pairs[name]) == 10 for name in pairs.categorical)
    row = {pair: row for row, pair in enumerate(zip(pairs["left"].tolist(), pairs["right"].tolist(), strict=True))}
    assert named(pairs, "gender_match")[row[2, 3]] == named(pairs, "number_match")[row[1, 3]] == "disagree"
    assert [named(pairs, "construction")[row[pair]] for pair in ((0, 1), (0, 2), (3, 4))] == [
        *("subject and object", "subject and oblique", "copula")
    ]


def test_its_own_words_count_and_english_ones_do_not(language):
    doc = build("Et/PRON//nsubj/1 pluva/VERB//ROOT/1 he/NOUN//obj/1 et/PRON//iobj/1")
    heads = find_heads(read_tokens([doc], language=language))
    assert heads["pronoun"].tolist() == [pronouns.IT, pronouns.NONE, pronouns.IT]
    assert np.flatnonzero(heads["is_dummy"]).tolist() == [0]


def test_only_a_folder_is_a_language():
    assert [has_language(code) for code in ("en", "xx", "", "words", "en.words")] == [True] + [False] * 4
    assert language_for("") is language_for("en")


def test_the_tokens_of_a_doc_are_read_as_the_columns_are(parsed):
    boats, sank = parsed("Boats/NNS/nsubjpass/1 sank/VBD/ROOT/1")
    assert has_class(boats, "noun") and has_class(boats, "plural") and not has_class(boats, "name verb")
    assert has_relation(boats, "subject") and not has_relation(sank, "subject object")


def test_a_turned_tree_is_still_a_tree(language):
    random, docs = np.random.default_rng(0), []
    for _ in range(200):
        order = random.permutation(8)
        heads = {token: order[random.integers(max(place, 1))] for place, token in enumerate(order)}
        labels = ["flat", "cop", "case", "obl", "nmod", "nsubj"]
        deps = ["ROOT" if heads[token] == token else random.choice(labels) for token in range(8)]
        docs.append(build(" ".join(f"al/ADP//{deps[token]}/{heads[token]}" for token in range(8))))
    tag, pos, dep = np.concatenate([doc.to_array(["TAG", "POS", "DEP"]) for doc in docs]).T
    given = np.array([8 * number + token.head.i for number, doc in enumerate(docs) for token in doc])
    heads = language.tagset.read(docs, tag, pos, dep, given)["governor"]
    roots = follow(heads).reshape(-1, 8)
    assert (heads != given).any() and (roots == roots[:, :1]).all() and (heads[roots] == roots).all()
