"""Where a group's spans were before a retokenizer ran.

The retokenizer leaves a group as it was. A Span taken from it then has its old characters, but its token indices are
at other words. If they are beyond the last token, spaCy raises E035, so such a group is read in a longer Doc.
"""

from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup

_LONGER: "WeakKeyDictionary[Doc, Doc]" = WeakKeyDictionary()


class SavedSpan(NamedTuple):
    start_char: int
    end_char: int
    label: int
    kb_id: int
    id: int
    start: int
    end: int


def saved_spans(group: SpanGroup) -> list[SavedSpan]:
    """The spans as they were when they were put into the group."""
    with suppress(IndexError):
        return _saved(group)
    doc, bare = group.doc, SpanGroup(group.doc)
    bare.extend(group)
    bare.attrs.clear()  # someone's attrs may be more than msgpack can write
    while True:
        longer = _LONGER.get(doc, doc)
        with suppress(IndexError):
            return _saved(SpanGroup(longer).from_bytes(bare.to_bytes()))
        _LONGER[doc] = Doc(doc.vocab, words=["."] * (2 * len(longer) + 1))


def spans_on_their_words(group: SpanGroup) -> list[Span]:
    """The spans over the tokens that now cover their characters. The group stays as it is."""
    return [_on_its_words(group.doc, old) for old in saved_spans(group)]


def realign(group: SpanGroup, saved: list[SavedSpan] | None = None) -> bool:
    """Moves the spans back onto their words, so that spaCy can print and save the group. Says whether any moved."""
    moved, doc = False, group.doc
    for k, old in enumerate(saved or saved_spans(group)):
        now = doc[old.start : old.end] if old.end <= len(doc) else None
        is_in_place = now is not None and (now.start_char, now.end_char) == old[:2]
        if not is_in_place and len(new := _on_its_words(doc, old)):
            group[k], moved = new, True  # type: ignore[index]  # missing from spaCy's stubs
    return moved


def _saved(group: SpanGroup) -> list[SavedSpan]:
    return [SavedSpan(s.start_char, s.end_char, s.label, s.kb_id, s.id, s.start, s.end) for s in group]


def _on_its_words(doc: Doc, old: SavedSpan) -> Span:
    span = doc.char_span(old.start_char, old.end_char, old.label, old.kb_id, alignment_mode="expand", span_id=old.id)
    return doc[:0] if span is None else span
