import pytest
import spacy
from spacy.tokens import Doc, Span, SpanGroup

from spacy_hiercoref.tokens.retokenized import realign, spans_on_their_words


def merged(doc):
    group = SpanGroup(doc, name="mine", spans=[Span(doc, 1, 2, "PERSON"), Span(doc, 3, 5, "GPE", kb_id="Q60")])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    return group


@pytest.mark.parametrize("attrs", [{}, {"unwritable": object()}])
def test_spans_are_found_again_after_a_merge(attrs):
    doc = spacy.blank("en")("Ines Prado left New York")
    group = merged(doc)
    group.attrs.update(attrs)
    expected = [("Ines Prado", "PERSON", ""), ("New York", "GPE", "Q60")]
    assert [(span.text, span.label_, span.kb_id_) for span in spans_on_their_words(group)] == expected
    assert realign(group) and not realign(group)
    assert [(span.text, span.label_, span.kb_id_) for span in group] == expected
    assert group.attrs == attrs


def test_tokens_of_the_users_own():
    doc = Doc(spacy.blank("en").vocab, words=["Ines", "Prado Gil", "left", "New", "York", "early"])
    group = merged(doc)
    assert realign(group)
    assert [span.text for span in group] == ["Ines Prado Gil", "New York"]
