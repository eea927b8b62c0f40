"""What release 0.1.0 stored opens whole. The files in data/0.1.0 come from commit 30fa400: never rebuild them.

The texts are model-written, and were parsed once, so no version of the host changes a result.
"""

import gzip
import hashlib
import json
import pickle
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_hiercoref import get_clusters
from spacy_hiercoref.mentions.detection import find_heads, possible_ends, possible_starts

DATA = Path(__file__).with_name("data") / "0.1.0"
EXPECTED = json.loads((DATA / "expected.json").read_text(encoding="utf-8"))
WEIGHTS = {"light": DATA / "weights.zip", "accurate": DATA / "accurate.zip"}


def read_docs(name):
    return list(DocBin().from_disk(DATA / name).get_docs(spacy.blank("en").vocab))


def component(weights, **settings):
    return spacy.blank("en").add_pipe("hier_coref", config={"weights": str(WEIGHTS[weights]), **settings})


def outline(doc):
    return " | ".join(" ".join(f"{start}-{end}" for start, end in one.char_offsets) for one in get_clusters(doc))


def stored(doc):
    return {
        "clusters": [[one.label, one.char_offsets, one.scores] for one in get_clusters(doc)],
        "quotes": [[quote.span.text, str(quote.speaker_mention)] for quote in doc._.coref_quotes],
        "parts": [[part.text for part in span._.coref_parts] for one in get_clusters(doc) for span in one],
        "mentions": [list(map(str, span._.mention)) for span in doc.spans["mentions"]],
    }


def tables_of(weights):
    linking = component(weights)
    analysis = linking.analyse(read_docs("parsed.spacy"))
    ((pairs, margins),) = linking.resolver.linker().scored_pairs(analysis.mentions)
    heads = find_heads(analysis.mentions.tokens)
    tables = {"starts": possible_starts(heads), "ends": possible_ends(heads)}
    return tables | {"mentions": analysis.candidates, "pairs": pairs, "links": analysis.links}, margins, analysis.graph


def checksum(column):
    return zlib.crc32(column.astype("<u8").tobytes())


def test_the_accurate_weights_are_the_released_ones():
    assert hashlib.sha256(WEIGHTS["accurate"].read_bytes()).hexdigest() == EXPECTED["accurate_sha256"]


def test_light_margins_probabilities_and_features():
    """A user's weights may name any of the features. To change what one computes, add one with a new name."""
    tables, margins, graph = tables_of("light")
    found = {
        table: {name: checksum(tables[table][name]) for name in names} for table, names in EXPECTED["features"].items()
    }
    assert found == EXPECTED["features"]
    with np.load(DATA / "scores.npz") as expected:
        assert np.array_equal(margins, expected["margin"])
        assert graph.probability == pytest.approx(expected["probability"], abs=1e-5)


@pytest.mark.parametrize("decoder", EXPECTED["clusters"])
def test_light_clusters(decoder):
    docs = component("light", decoder=decoder).pipe(read_docs("parsed.spacy"))
    assert [outline(doc) for doc in docs] == EXPECTED["clusters"][decoder]


def test_accurate_clusters(encoder):
    """Only Docs without a close call are compared, as the encoder's 8-bit arithmetic differs between processors."""
    docs = read_docs("parsed.spacy")
    linking = component("accurate")
    assert {number: outline(linking(docs[int(number)])) for number in EXPECTED["accurate"]} == EXPECTED["accurate"]


@pytest.mark.parametrize("weights", WEIGHTS)
def test_annotated_docs_open_whole(weights, round_trip):
    spacy.blank("en").add_pipe("hier_mentions")
    docs = read_docs(f"annotated_{weights}.spacy")
    assert json.loads(json.dumps([stored(doc) for doc in docs])) == EXPECTED["stored"][weights]
    assert [outline(round_trip(doc)) for doc in docs] == [outline(doc) for doc in docs]
    assert [cluster.name for cluster in get_clusters(docs[-1])] == ["Cora Finch"]


def unpickled(folder):
    return pickle.loads(gzip.decompress((DATA / "pipeline.pickle.gz").read_bytes()))


def loaded(folder):
    shutil.unpack_archive(DATA / "pipeline.tar.gz", folder)
    for name in ("hier_coref", "hier_mentions"):  # each held these very bytes
        shutil.copy(WEIGHTS["light"], folder / name / "weights.zip")
    return spacy.load(folder)


@pytest.mark.parametrize("opened", [unpickled, loaded])
def test_a_saved_pipeline_runs_and_saves_again(opened, tmp_path):
    nlp = opened(tmp_path)
    nlp.to_disk(tmp_path / "again")
    for pipeline in (nlp, spacy.load(tmp_path / "again")):
        doc = read_docs("parsed.spacy")[-1]
        [cluster] = get_clusters(pipeline(spacy.tokens.Doc(pipeline.vocab).from_bytes(doc.to_bytes())))
        assert (cluster.name, [mention.text for mention in cluster]) == ("Cora Finch", ["Birdie", "Mrs. Lowe"])
