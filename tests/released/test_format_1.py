"""Weights and Docs of format 1 keep their meaning. The files in data/ come from commit 112a262: never rebuild them.

The texts are model-written, and were parsed once, so no version of the host changes a result.
"""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_hiercoref import get_clusters
from spacy_hiercoref.mentions.detection import find_heads, possible_ends, possible_starts

DATA = Path(__file__).with_name("data")
EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))


def read_docs(name):
    return list(DocBin().from_disk(DATA / name).get_docs(spacy.blank("en").vocab))


def released_component(**settings):
    return spacy.blank("en").add_pipe("hier_coref", config={"weights": str(DATA / "weights_format_1.zip"), **settings})


def outline(doc):
    return " | ".join(" ".join(f"{start}-{end}" for start, end in one.char_offsets) for one in get_clusters(doc))


@pytest.fixture(scope="module")
def stages():
    component = released_component()
    analysis = component.analyse(read_docs("parsed.spacy"))
    ((pairs, margins),) = component.resolver.linker().scored_pairs(analysis.mentions)
    return analysis, pairs, margins


def test_margins_and_probabilities(stages):
    analysis, pairs, margins = stages
    with np.load(DATA / "scores.npz") as expected:
        assert np.array_equal(pairs["left"], expected["left"]) and np.array_equal(pairs["right"], expected["right"])
        assert np.array_equal(margins, expected["margin"])
        assert analysis.graph.probability == pytest.approx(expected["probability"], abs=1e-5)


def test_every_feature_means_what_it_did(stages):
    """A user's weights may name any of them. To change what one computes, add a feature with a new name."""
    analysis, pairs, _ = stages
    tokens = analysis.mentions.tokens
    heads = find_heads(tokens)
    tables = {"tokens": tokens, "starts": possible_starts(heads), "ends": possible_ends(heads)}
    tables |= {"mentions": analysis.candidates, "pairs": pairs, "links": analysis.links}
    found = {
        table: {name: zlib.crc32(tables[table][name].astype("<u8").tobytes()) for name in names}
        for table, names in EXPECTED["features"].items()
    }
    assert found == EXPECTED["features"]


@pytest.mark.parametrize("decoder", EXPECTED["clusters"])
def test_clusters(decoder):
    docs = released_component(decoder=decoder).pipe(read_docs("parsed.spacy"))
    assert [outline(doc) for doc in docs] == EXPECTED["clusters"][decoder]


def test_annotated_docs_open_whole():
    spacy.blank("en").add_pipe("hier_mentions")
    docs = read_docs("annotated.spacy")
    assert [outline(doc) for doc in docs] == EXPECTED["clusters"]["bestcut"]
    assert all(span._.mention.entity_type == span.label_ for doc in docs for span in doc.spans["mentions"])
