"""Where a group's spans were before a retokenizer ran. Only this module reads spaCy's binary form of a span.

The retokenizer leaves a group's token indices as they were. A Span taken from the group is then at other words, or
raises E035. The old character offsets are still in the group, but `SpanGroup.to_bytes` is the only way to them.
tests/tokens/test_retokenized.py fails if spaCy changes that form.
"""

import struct
from typing import NamedTuple

import srsly
from spacy.tokens import Doc, Span, SpanGroup

_PACKED_SPAN = struct.Struct(">QQQllll")


class SavedSpan(NamedTuple):
    id: int
    kb_id: int
    label: int
    start: int
    end: int
    start_char: int
    end_char: int


def saved_spans(group: SpanGroup) -> list[SavedSpan]:
    """The spans as they were when they were put into the group."""
    try:
        packed = group.to_bytes()
    except TypeError:  # someone's attrs that msgpack can't write
        bare = SpanGroup(group.doc)
        bare.extend(group)
        bare.attrs.clear()
        packed = bare.to_bytes()
    return [SavedSpan(*_PACKED_SPAN.unpack(span)) for span in srsly.msgpack_loads(packed)["spans"]]


def spans_on_their_words(group: SpanGroup) -> list[Span]:
    """The spans over the tokens that now cover their characters. The group stays as it is."""
    return [_on_its_words(group.doc, old) for old in saved_spans(group)]


def realign(group: SpanGroup, saved: list[SavedSpan] | None = None) -> bool:
    """Moves the spans back onto their words, so that spaCy can print and save the group. Says whether any moved."""
    moved = False
    for k, old in enumerate(saved or saved_spans(group)):
        new = _on_its_words(group.doc, old)
        if len(new) and (new.start, new.end, new.start_char, new.end_char) != old[3:]:
            group[k] = new  # type: ignore[index]  # missing from spaCy's stubs
            moved = True
    return moved


def _on_its_words(doc: Doc, old: SavedSpan) -> Span:
    span = doc.char_span(old.start_char, old.end_char, old.label, old.kb_id, alignment_mode="expand", span_id=old.id)
    return doc[:0] if span is None else span
