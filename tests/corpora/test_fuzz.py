"""Whatever a file holds, a reader gives sound documents or a one-line CorpusError."""

import json
import zlib

import pytest
import srsly
from hypothesis import given
from hypothesis import strategies as st

from spacy_hiercoref.corpora.alignment import align_clusters
from spacy_hiercoref.corpora.docbin import DocBinWriter
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.writing import FORMATTERS
from spacy_hiercoref.errors import CorpusError

pytestmark = pytest.mark.filterwarnings("ignore::spacy_hiercoref.corpora.problems.CorpusWarning")

SUFFIXES = ["conll", "conllu", "jsonl", "tsv", "ann"]
NOISE = st.text(max_size=3) | st.sampled_from([*'\t\n ()|-_#.=[]"0129²', "1-2", "[1/2]", "\n# newdoc\n", "\\u"])
SCALARS = st.none() | st.booleans() | st.integers(-1, 9) | st.floats() | st.text(max_size=3)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3), max_leaves=10)
FIELDS = """id genre text sentences clusters speakers entity_types pieces token_offsets sentence_offsets subtoken_map
tokens cased_words sent_id part_id span_clusters mention_clusters conllu_heads conllu_sent_ids conll_header"""


def write(document, format):
    if format != "spacy":
        return FORMATTERS[format](document, 1)
    writer = DocBinWriter()
    writer.add(document)
    return writer.to_bytes()


def check(read, content, suffix):
    try:
        documents = read(content, suffix)
    except CorpusError as error:
        assert "sample." in str(error) and "\n" not in str(error)
        return
    for document in documents:
        assert all(0 <= start < end <= len(document.text) for cluster in document.clusters for start, end in cluster)
        for format in [*FORMATTERS, "spacy"]:
            try:
                written = write(document, format)
            except CorpusError:
                assert "\0" in json.loads(write(document, "jsonl"))["text"] + document.id + (document.genre or "")
            else:
                assert len(read(written, format)) == 1


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(edits=st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 6), NOISE), min_size=1, max_size=3))
def test_edited_files(read, samples, suffix, edits):
    text = samples[suffix]
    for position, length, noise in edits:
        position %= len(text)
        text = text[:position] + noise + text[position + length :]
    check(read, text, suffix)


@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", b"x\x9c"]), st.sampled_from([*SUFFIXES, "spacy"]))
def test_arbitrary_bytes(read, data, start, suffix):
    check(read, start + data, suffix)


@given(st.integers(0, 1), st.dictionaries(st.sampled_from(FIELDS.split()), VALUES, max_size=2))
def test_arbitrary_json_fields(read, samples, line, fields):
    check(read, json.dumps(json.loads(samples["jsonl"].splitlines()[line]) | fields), "jsonl")


@given(st.sampled_from(["attrs", "lengths", "strings", "flags", "cats", "span_groups", "user_data"]), VALUES)
def test_damaged_docbins(read, field, value):
    message = srsly.msgpack_loads(zlib.decompress(write(Document("d", "Bo ran", [[(0, 2)]]), "spacy")))
    check(read, zlib.compress(srsly.msgpack_dumps(message | {field: value})), "spacy")


@st.composite
def documents(draw):
    words = st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=4)
    text = "".join(
        draw(st.lists(words | st.sampled_from([*' \n\t.#_|"\u00a0', "\r\n\r\n", "He ", "n't"]), max_size=12))
    )
    solid = [i for i, character in enumerate(text) if not character.isspace()]
    edges = draw(st.lists(st.tuples(st.sampled_from(solid), st.sampled_from(solid)), max_size=4)) if solid else []
    spans = sorted({(min(pair), max(pair) + 1) for pair in edges})
    return Document("d", text if solid else "", [[span] for span in spans])


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonl", "spacy"])
@given(document=documents())
def test_any_text_and_mentions_survive_a_round_trip(read, format, document):
    [back] = read(write(document, format), format)
    if format == "conll":  # it records no spacing
        assert align_clusters(document, back)[1] == document.clusters
    else:
        assert (back.text, back.clusters) == (document.text, document.clusters)
