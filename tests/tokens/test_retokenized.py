import spacy
from spacy.tokens import Span, SpanGroup

from spacy_hiercoref.tokens.retokenized import realign, saved_spans, spans_on_their_words


def test_spacy_still_packs_a_span_as_we_unpack_it():
    doc = spacy.blank("en")("Ines Prado left New York")
    span = Span(doc, 3, 5, "GPE", kb_id="Q60", span_id="city")
    group = SpanGroup(doc, spans=[span], attrs={"unwritable": object()})
    assert saved_spans(group) == [(span.id, span.kb_id, span.label, 3, 5, 16, 24)]


def test_spans_are_found_again_after_a_merge():
    doc = spacy.blank("en")("Ines Prado left New York")
    group = SpanGroup(doc, spans=[Span(doc, 1, 2, "PERSON"), Span(doc, 3, 5, "GPE")])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    before = group.to_bytes()
    expected = [("Ines Prado", "PERSON"), ("New York", "GPE")]
    assert [(span.text, span.label_) for span in spans_on_their_words(group)] == expected
    assert group.to_bytes() == before
    assert realign(group) and not realign(group)
    assert [(span.text, span.label_) for span in group] == expected
