"""The name alone: without the verb of "hire Ida Lund", the role of "coach Ida Lund" or the rest of a headline."""

from collections.abc import Sequence
from itertools import groupby

from spacy.tokens import Doc, Span

from ..lang.language import language_of
from ..lang.wording import Mention, Phrase, Word, join
from .clean_edges import best_edges, evidence_for, is_common_word, is_in_headline, read_weights


def clean_name(span: Span, text: str | None = None) -> str | None:
    """The name in a span, as a cluster's `name` would have it. None if it is a description. `text` is the Doc's."""
    doc, grammar = span.doc, language_of(span.doc).grammar
    phrase = grammar.phrase_of(doc, Mention(span.start_char, span.end_char, None, 1.0), False)
    if phrase is None or not phrase.is_name:
        return None
    return join(cleaned(doc, doc.text if text is None else text, phrase).words)


def cleaned(doc: Doc, text: str, phrase: Phrase, weights: dict[str, float] | None = None) -> Phrase:
    """A description stays as it is, and so does a name in a Doc without tags. Each conjunct is a name by itself."""
    if not phrase.is_name or len(phrase.words) < 2 or not (doc[0].tag or doc[0].pos):
        return phrase
    kept: list[Word] = []
    for is_added, run in groupby(phrase.words, lambda word: phrase.is_coordination and word.start < 0):
        words = list(run)
        kept += words if is_added else _name_among(doc, text, phrase, words, weights)
    if kept == list(phrase.words):
        return phrase
    written = [word for word in kept if word.start >= 0]
    keeps_head = any(word.text.lower() == phrase.head for word in kept)
    keeps_end = kept[-1] == phrase.words[-1]
    return phrase._replace(
        words=tuple(kept),
        short=len(kept),
        start=written[0].start,
        end=written[-1].start + len(written[-1].text),
        head=phrase.head if keeps_head else kept[-1].text.lower(),
        is_plural=phrase.is_plural and keeps_head,
        ends_in_plural=phrase.ends_in_plural and keeps_end,
    )


def without_headline_words(doc: Doc, text: str, phrases: list[Phrase | None]) -> list[Phrase | None]:
    """Of one cluster. Where the prose names it too, a headline's name is dropped if it has a common word more."""
    names = [phrase for phrase in phrases if phrase and phrase.is_name]
    in_headlines = {name.start for name in names if len(names) > 1 and is_in_headline(text, name.start)}
    if not 0 < len(in_headlines) < len(names):
        return phrases
    language = language_of(doc)
    known = {word.text.lower() for name in names if name.start not in in_headlines for word in name.words}

    def is_garbled(phrase: Phrase | None) -> bool:
        words = language.grammar.content(phrase) - known if phrase and phrase.start in in_headlines else ()
        return any(is_common_word(language, word) for word in words)

    return [None if is_garbled(phrase) else phrase for phrase in phrases]


def first_own_word(doc: Doc, words: Sequence[Word]) -> int:
    """After the determiners, which the grammar decides on."""
    determiners = language_of(doc).grammar.determiners
    is_own = (word.start >= 0 and word.text.lower() not in determiners for word in words)
    return next((k for k, own in enumerate(is_own) if own), len(words))


def _name_among(doc: Doc, text: str, phrase: Phrase, words: list[Word], weights: dict[str, float] | None) -> list[Word]:
    grammar, first = language_of(doc).grammar, first_own_word(doc, words)
    own = words[first:]
    start, end = 0, len(own)
    if grammar.name_weights and len(own) > 1 and all(word.start >= 0 for word in own) and not join(own).islower():
        weights = read_weights(grammar.name_weights) if weights is None else weights
        start, end = best_edges(evidence_for(doc, text, phrase, own), weights)
    return grammar.around_name(doc, phrase, words, first + start, first + end) if own else words
