"""Whatever the text and the parse, the components and `explain` give well-formed answers."""

import json
import random

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_hiercoref import explain, get_clusters
from spacy_hiercoref.decode.decoders import DECODERS
from spacy_hiercoref.lang.en.tagset import CLEARNLP_LABELS, PENN_TAGS
from spacy_hiercoref.lang.tagset import UNIVERSAL_RELATIONS
from spacy_hiercoref.tokens.labels import NER

TAGS = " ".join(["XX", *PENN_TAGS.values()]).split()
DEPS = " ".join(["meta", *UNIVERSAL_RELATIONS.values(), *CLEARNLP_LABELS.values()]).split()
WORDS = "Ines Omar Mr. Mrs. Duarte Inc. IBM he she it they her his I you we this that the a of and said is van".split()
WORDS += [*"\"'“”(),.:-?", "'s", "1999", "two", "\n", "\n\n", " ", "\u200b", "\u0301", "İ", "ǅ", "北京", "🙂", "\0"]
NAMES = {"Ines Duarte": {"gender": "feminine"}, "IBM": {"number": "plural"}, "the van": {"entity_type": "FACILITY"}}


@pytest.fixture(scope="module")
def pipes():
    """Each decoder on detected mentions, with names, and on given mentions."""
    nlp = spacy.blank("en")
    configs = [
        {},
        {"names": NAMES, "singletons": True, "threshold": 0.05},
        {"mentions_key": "given", "threshold": 0.05},
    ]
    return [nlp.create_pipe("hier_coref", config={"decoder": name, **more}) for name in DECODERS for more in configs]


@pytest.fixture(scope="module")
def finder():
    return spacy.blank("en").add_pipe("hier_mentions", config={"names": NAMES})


def random_span(generator, doc, label=""):
    start = generator.randint(0, len(doc))
    return Span(doc, start, min(start + generator.choice([0, 1, 1, 1, 2, 3, 9]), len(doc)), label)


def random_doc(generator, vocab):
    """A forest, projective or not, with labels that need not suit their words."""
    size = generator.choice([1, 2, 3, 8, 25, 60])
    heads, order = list(range(size)), generator.sample(range(size), size)
    if generator.random() < 0.5:
        order.sort(key=lambda token: token + generator.uniform(0, 4))
    for place, token in enumerate(order):
        if place and generator.random() < 0.9:
            heads[token] = generator.choice(order[max(place - 3, 0) : place])
    doc = Doc(
        vocab,
        words=generator.choices(WORDS, k=size),
        spaces=[generator.random() < 0.8 for _ in heads],
        tags=generator.choices([*TAGS, *["NN", "NNP", "PRP"] * 8], k=size),
        heads=heads,
        deps=generator.choices([*DEPS, *["conj", "appos", "compound", "nsubj"] * 4], k=size),
    )
    doc.ents = [span for span in [random_span(generator, doc, generator.choice(NER.names))] if len(span)]
    return doc


def check(doc, pipe, generator):
    doc.spans["given"] = [random_span(generator, doc) for _ in range(len(doc) // 2)]
    doc.spans["speakers"] = [random_span(generator, doc, generator.choice(["Ines", "B", "", " "])) for _ in range(2)]
    clusters = get_clusters(pipe(doc))
    offsets = [mention for cluster in clusters for mention in cluster.char_offsets]
    assert len(set(offsets)) == len(offsets)
    assert all(doc.text[start:end].strip() for start, end in offsets)
    assert all(len(cluster) > 1 or pipe.singletons for cluster in clusters)
    assert all(0 <= score <= 1 for cluster in clusters for score in cluster.scores)
    assert isinstance(doc._.coref_resolved, str)
    for cluster in clusters[:2]:
        why = explain(cluster[-1])
        assert why.linked == (len(cluster) > 1)
        assert str(why) and json.dumps(why.to_dict(), allow_nan=False)
    assert explain(random_span(generator, doc)).decision


def check_mentions(doc):
    assert all(span.start <= span._.mention.head.i < span.end for span in doc.spans["mentions"])


@given(st.lists(st.one_of(st.text(max_size=8), st.sampled_from(WORDS).map(" {}".format)), max_size=30), st.integers(0))
def test_any_text(host, pipes, finder, pieces, seed):
    generator, doc = random.Random(seed), host("".join(pieces))
    check(doc, generator.choice(pipes), generator)
    check_mentions(finder(doc))


@pytest.mark.parametrize("seed", range(10))
def test_any_parse(pipes, finder, seed):
    generator = random.Random(seed)
    for pipe in pipes:
        doc = random_doc(generator, pipe.vocab)
        check(doc, pipe, generator)
        check_mentions(finder(doc))


def test_a_batch_of_any_parses_equals_single_calls(pipes):
    generator = random.Random(0)
    for pipe in pipes:
        docs = [random_doc(generator, pipe.vocab) for _ in range(8)]
        for doc in docs:
            doc.spans["given"] = [random_span(generator, doc) for _ in doc]
            doc.spans["speakers"] = [random_span(generator, doc, name) for name in ("Ines", "Omar")]
        assert pipe.predict(docs) == [pipe.predict([doc])[0] for doc in docs]


@pytest.mark.parametrize("dep", ["conj", "appos", "compound", "poss"])
@pytest.mark.parametrize("step", [-1, 1])
def test_a_tree_that_is_one_long_chain(pipes, dep, step):
    size = 400
    heads = [min(max(token + step, 0), size - 1) for token in range(size)]
    doc = Doc(pipes[1].vocab, words=["Ines"] * size, tags=["NNP"] * size, heads=heads, deps=[dep] * size)
    assert get_clusters(pipes[1](doc))
