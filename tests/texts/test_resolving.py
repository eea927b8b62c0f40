import itertools
import textwrap
import unicodedata

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_hiercoref import HierCorefError, render
from spacy_hiercoref.clusters.storage import Found, FoundCluster, Link
from spacy_hiercoref.texts import limits
from spacy_hiercoref.texts.resolving import resolve_text, resolve_texts

STORY = (
    'Renée Dupont opened a bakery in the old town. She liked her work, and she said, "It\'s a good life."\n\n'
    "Peter Lund visited every morning. He always brought his umbrella."
)
SAVED = {
    "mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n \n\n\n"),
    "doubled": lambda text: text.replace(" ", "  "),
    "non-breaking": lambda text: text.replace(" ", "\xa0"),
    "wrapped": lambda text: "\n\n".join(textwrap.fill(part, 24) for part in text.split("\n\n")),
    "curly": lambda text: text.replace(' "', " “").replace('"', "”").replace("'", "’"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "list": lambda text: "- " + text.replace("\n\n", "\n- "),
    "heading": lambda text: "## " + text.replace("\n\n", "\n"),
}
WORDS = ["Anna", "Tom's", "she", "He", "her", "his", "it", "sold", "the boat", ".", "**", "- ", "# ", "[", "](x)", "“"]
GAPS = [" ", " ", " ", "  ", "\n", "\n\n", "\r\n", "\xa0", "\u200b", "\u0301", ""]
any_text = st.lists(st.tuples(st.sampled_from(WORDS) | st.text(max_size=3), st.sampled_from(GAPS)), max_size=25).map(
    lambda pairs: "".join(itertools.chain(*pairs))
)


def plain(text):
    return " ".join(unicodedata.normalize("NFC", text).translate(str.maketrans("“”’", '""\'')).split())


def mentions(result):
    return [[plain(result.text[start:end]) for start, end in cluster] for cluster in result.clusters]


def test_a_clean_text_gives_what_the_pipeline_gives(nlp):
    result, doc = resolve_text(nlp, STORY), nlp(STORY)
    assert result.clusters == [cluster.char_offsets for cluster in doc._.coref_clusters]
    assert result.entities == [cluster.to_dict() for cluster in doc._.coref_clusters]
    assert result.resolved == doc._.coref_resolved
    assert "Renée Dupont liked" in result.resolved


@pytest.mark.parametrize("name", SAVED)
def test_how_a_text_was_saved_changes_nothing(nlp, name):
    save = SAVED[name]
    expected, result = resolve_text(nlp, STORY), resolve_text(nlp, save(STORY))
    assert mentions(result) == mentions(expected)
    assert [(plain(e.text), e.score) for e in result.edits] == [(e.text, e.score) for e in expected.edits]
    if name not in ("wrapped", "doubled", "non-breaking"):  # a replacement has single spaces
        assert result.resolved == save(expected.resolved)
    assert result.doc.text == result.text
    assert [cluster.char_offsets for cluster in result.doc._.coref_clusters] == result.clusters
    assert result.doc._.coref_resolved == result.resolved


def test_markup_stays_around_a_replacement(nlp):
    result = resolve_text(nlp, "**Peter Lund** bought a boat.  *He*\nwas happy.")
    assert result.resolved == "**Peter Lund** bought a boat.  *Peter Lund*\nwas happy."
    assert result.entities[0]["mentions"][0] | {"score": 0} == {
        "start_char": 2,
        "end_char": 12,
        "text": "Peter Lund",
        "score": 0,
    }


def test_the_doc_over_the_users_text_is_an_ordinary_one(nlp):
    doc = resolve_text(nlp, "# News\r\n\r\n- Peter\r\n  Lund bought a boat. He was happy.\r\n").doc
    assert "Peter\r\n  Lund" in [entity.text for entity in doc.ents]
    assert list(doc.sents)[-1].text.strip() == "He was happy."
    assert ">He</span>" in render(doc)
    [copy] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
    assert "Peter Lund was happy" in copy._.coref_resolved


@pytest.mark.parametrize(("markup", "source"), [("html", "<p>{}<p><q>{}</q>&nbsp;{}"), ("markdown", "# {}\n> *{}* {}")])
def test_quotations_parts_and_given_names_reach_the_doc(nlp, monkeypatch, markup, source):
    def predict(docs):
        clusters = [FoundCluster([0, 9], [1, 10], [0, 9], [1, 1], "PERSON", "Ines Roth")]
        return [Found(clusters, [Link((16, 24), [(25, 28)])], [Link((17, 19), [(0, 4), (9, 13)], 0.75)])]

    monkeypatch.setattr(nlp.get_pipe("hier_coref"), "predict", predict)
    doc = resolve_text(nlp, source.format("Ines met Omar.", "“We won”", "she said."), markup=markup).doc
    [quote] = doc._.coref_quotes
    assert (quote.span.text, quote.speaker_mention.text, quote.speaker.name) == ("“We won”", "she", "Ines Roth")
    assert [part.text for part in quote.span[1:2]._.coref_parts] == ["Ines", "Omar"]


def test_filters_take_offsets_into_the_users_text(nlp):
    text = "   Peter Lund    bought a boat.    He was happy.   He smiled."
    first = text.index("He")
    assert [edit.start_char for edit in resolve_text(nlp, text, skip=[(first, first + 2)]).edits] == [text.rindex("He")]
    assert resolve_text(nlp, text, mode="annotate").resolved == text.replace("He", "He [Peter Lund]")


def test_a_stream_is_read_lazily_and_in_order(nlp):
    endless = (f"Peter has {number} cats." for number in itertools.count())
    assert [result.text for result in itertools.islice(resolve_texts(nlp, endless), 2)] == [
        "Peter has 0 cats.",
        "Peter has 1 cats.",
    ]


def test_a_bad_text_fails_alone(nlp, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARS", 50)
    texts = ["One.", 3, "Two.", "x" * 51, ""]
    results = list(resolve_texts(nlp, texts, return_errors=True))
    assert [result.resolved for result in results[::2]] == ["One.", "Two.", ""]
    assert "must be a string" in str(results[1]) and "the limit is 50" in str(results[3])
    stream = resolve_texts(nlp, texts)
    assert next(stream).text == "One."
    with pytest.raises(HierCorefError, match="must be a string"):
        next(stream)


def test_a_missing_value_is_an_empty_text(nlp):
    pandas = pytest.importorskip("pandas")
    cells = [None, float("nan"), np.float32("nan"), pandas.NA, ""]
    assert [(one.text, one.resolved, one.clusters) for one in resolve_texts(nlp, cells)] == [("", "", [])] * 5


def test_mistakes_in_the_call_are_raised_at_once(nlp, host):
    with pytest.raises(HierCorefError, match="add_pipe"):
        resolve_text(host, "Hello.")
    with pytest.raises(HierCorefError, match="resolve_text for one"):
        resolve_texts(nlp, "Hello.")
    with pytest.raises(HierCorefError, match="min_probability"):
        resolve_texts(nlp, ["Hello."], return_errors=True, min_probability=2)
    with pytest.raises(HierCorefError, match="markup must be"):
        resolve_texts(nlp, ["Hello."], markup="md")
    with pytest.raises(HierCorefError, match="character offsets"):
        resolve_text(nlp, "Hello.", skip=[nlp("Hello.")[:1]])


def test_half_of_a_surrogate_pair_is_kept(nlp):
    assert resolve_text(nlp, "A \ud83d face.").resolved == "A \ud83d face."


@settings(max_examples=100)
@given(any_text)
def test_any_text_gives_a_consistent_result(nlp, text):
    result = resolve_text(nlp, text)
    assert all(0 <= start < end <= len(text) for cluster in result.clusters for start, end in cluster)
    assert all(a.end_char <= b.start_char for a, b in itertools.pairwise(result.edits))
    rebuilt = text
    for edit in reversed(result.edits):
        rebuilt = rebuilt[: edit.start_char] + edit.text + rebuilt[edit.end_char :]
    assert rebuilt == result.resolved
    assert result.doc.text == text
    assert [cluster.char_offsets for cluster in result.doc._.coref_clusters] == result.clusters
