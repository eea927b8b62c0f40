import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import settings
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_hiercoref import WeightsError
from spacy_hiercoref.mentions.detection import from_spans
from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.model.storage import load_accurate

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the corpora and scorer cases in ../shared")
    return folder


@pytest.fixture(scope="session")
def host():
    """en_core_web_sm alone. Tests must not add components to it."""
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def nlp():
    """en_core_web_sm with the shipped hier_coref."""
    pipeline = spacy.load("en_core_web_sm")
    pipeline.add_pipe("hier_coref")
    return pipeline


@pytest.fixture(scope="session")
def parsed(host):
    """A Doc from `word/TAG/dep/head` tokens, for a test that must not depend on the host's parse."""

    def build(tokens):
        words, tags, deps, heads = map(list, zip(*(token.split("/") for token in tokens.split(" ")), strict=True))
        return Doc(host.vocab, words=words, tags=tags, deps=deps, heads=list(map(int, heads)))

    return build


@pytest.fixture(scope="session")
def marked(host, nlp):
    """The typed table of the mentions in square brackets, in order of opening. Each text is one Doc of a batch."""

    def read(*texts, names=()):
        tokens = read_tokens([host(re.sub(r"[][]", "", text)) for text in texts], names=names)
        spans, opened = [], []
        for number, text in enumerate(texts):
            rows = np.flatnonzero(tokens["doc"] == number)
            for before, bracket in enumerate(re.finditer(r"[][]", text)):
                row = rows[0] + np.searchsorted(tokens["start_char"][rows], bracket.start() - before)
                if bracket[0] == "[":
                    opened.append([row])
                    spans.append(opened[-1])
                else:
                    opened.pop().append(row)
        starts, ends = np.array(spans, dtype=np.intp).reshape(-1, 2).T
        return nlp.get_pipe("hier_coref").resolver.mentions.describe(from_spans(tokens, starts, ends))

    return read


@pytest.fixture(scope="session")
def named():
    """A feature's value in each row of a table, by name."""
    return lambda table, feature: [table.describe(feature).values[int(value)] for value in table[feature]]


@pytest.fixture(scope="session")
def words_at():
    """The word at each of some rows of the token table. A link that leads nowhere gives ""."""
    return lambda tokens, rows: [tokens.text(row, row + 1) for row in rows]


ROUND_TRIPS = {
    "bytes": lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "json": lambda doc: Doc(Vocab()).from_json(doc.to_json()),
    "docbin": lambda doc: next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())),
    "copy": lambda doc: doc.copy(),
}


@pytest.fixture(params=ROUND_TRIPS)
def round_trip(request):
    return ROUND_TRIPS[request.param]


@pytest.fixture(scope="session")
def encoder():
    """The encoder of the accurate weights, downloaded and prepared."""
    found = load_accurate().encoder
    try:
        _ = found.runtime
    except WeightsError as error:
        if "Could not download" not in str(error):
            raise
        pytest.skip("needs the network once, to download the pretrained encoder")
    return found


@pytest.fixture(scope="session")
def accurate(encoder):
    """en_core_web_sm with the accurate weights."""
    pipeline = spacy.load("en_core_web_sm")
    pipeline.add_pipe("hier_coref", config={"weights": "accurate"})
    return pipeline
