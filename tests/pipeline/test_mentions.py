import pytest
import spacy
from spacy.pipeline.functions import merge_entities
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_hiercoref import HierCorefError
from spacy_hiercoref.clusters.mention_storage import ATTRS_KEY

TEXT = "Maria Duarte sold her old van in Paris. She thanked the buyers."


def finder(**config):
    return spacy.blank("en").add_pipe("hier_mentions", config=config)


@pytest.fixture
def doc(host):
    return finder()(host(TEXT))


def described(doc):
    """Through new Spans, which carry nothing from the group."""
    mentions = [(span, doc[span.start : span.end]._.mention) for span in doc.spans["mentions"]]
    return [(span.text, span.label_, mention.head.text, *mention[1:]) for span, mention in mentions]


def test_nested_mentions_come_in_text_order(doc):
    wanted = ["Maria Duarte", "her old van", "her", "Paris", "She", "the buyers"]
    assert [span.text for span in doc.spans["mentions"] if span.text in wanted] == wanted
    assert list(doc.spans) == ["mentions"] and doc.user_data == {}


def test_what_is_known_of_a_mention(doc):
    assert doc[:2]._.mention == (doc[1], "name", "name", "PERSON", "feminine", "singular", "animate", "SPECIFIC")
    buyers = doc[11:13]._.mention
    assert (buyers.head.text, buyers.gramtype, buyers.subtype, buyers.number) == (
        "buyers",
        "nominal",
        "definite",
        "plural",
    )
    for span in doc.spans["mentions"]:
        assert span.label_ == span._.mention.entity_type
        assert span._.mention == doc[span.start : span.end]._.mention


def test_any_other_span_has_none(doc, host):
    assert [span._.mention for span in (doc[2:3], doc[0:3], doc[3:3], host(TEXT)[:2])] == [None] * 4


def test_spans_key_and_names(host):
    doc = finder(spans_key="found", names={"Paris": {"gender": "masculine"}})(host(TEXT))
    assert list(doc.spans) == ["found"]
    assert (doc[7:8]._.mention.entity_type, doc[7:8]._.mention.gender) == ("PERSON", "masculine")


@pytest.mark.parametrize("key", ["", None, 1])
def test_a_bad_key(key):
    with pytest.raises(HierCorefError, match="spans_key"):
        finder(spans_key=key)


def test_descriptions_survive(doc, round_trip):
    assert described(round_trip(doc)) == described(doc)


def test_from_docs(doc, host):
    other = finder()(host("Omar lost his keys."))
    assert described(Doc.from_docs([doc, other])) == described(doc) + described(other)


def test_after_merge_entities(host):
    doc = finder()(merge_entities(host(TEXT)))
    assert described(doc)[0][:4] == ("Maria Duarte", "PERSON", "Maria Duarte", "name")


def test_before_merge_entities(doc):
    before = [row[:2] + row[3:] for row in described(doc)]
    merge_entities(doc)
    assert doc[:1]._.mention.head.text == "Maria Duarte"
    # That read has moved the group's spans back onto their words.
    assert [row[:2] + row[3:] for row in described(Doc(Vocab()).from_bytes(doc.to_bytes()))] == before


def test_a_newer_format(doc):
    doc.spans["mentions"].attrs[ATTRS_KEY][0] += 1
    with pytest.raises(HierCorefError, match="Upgrade"):
        _ = doc[:2]._.mention


def test_another_packages_attribute_is_not_overwritten():
    Span.set_extension("mention", default=None, force=True)
    try:
        with pytest.raises(HierCorefError, match=r"Span\._\.mention"):
            finder()
    finally:
        Span.remove_extension("mention")
        finder()
