"""Who "I" and "you" are in a letter: token columns that number its parties, and the tokens that name them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ...columns import quick
from ...columns.arrays import Array, run_starts
from ...lang import pronouns
from ...lang.keys import plain
from ...lang.labels import CLASS, RELATION
from ...lang.speech import HEADER, RECIPIENT, REPLY_TO, SALUTATION, SENDER, SIGNATURE, LetterPart
from ..labels import NER
from ..page import Page
from ..retokenized import spans_on_their_words
from ..table import Tokens
from ..verbatim import NEVER
from .finding import Letter, find_letters, settle_parts
from .transcripts import find_turns

ADDRESSEES_KEY = "coref_addressees"  # like the group of speakers. With it, each turn is an e-mail
LONGEST_LINE = 10  # tokens, of one that may greet or sign off
RECENT_PARTIES = 50
_WRITES, _READS = (SENDER, REPLY_TO, SIGNATURE), (SALUTATION, RECIPIENT)

# The number of a party, or 0. A `reader` who is not one named person has the negative of it.
Tokens.given("writer")
Tokens.given("reader")
Tokens.given("named_party")  # at the last word of a name


def mark_letters(tokens: Tokens, docs: Sequence[Doc], speakers_key: str | None) -> None:
    """Changes tags and sentences, so it runs before any column is computed from them."""
    tokens.columns |= {name: np.zeros(len(tokens), dtype=np.int32) for name in ("writer", "reader", "named_party")}
    is_given = any(ADDRESSEES_KEY in doc.spans for doc in docs)
    has_lines = np.count_nonzero(tokens["begins_line"]) > len(docs) or ":" in "".join(tokens.spellings)
    if not (has_lines or is_given) and tokens.language.speech.letter_cues.isdisjoint(tokens.spellings):
        return
    page = Page(tokens)
    parties, breaks = _Parties(tokens, page), run_starts(tokens["sentence"])
    for letters, start, end in _letters_of_docs(tokens, page, docs, speakers_key):
        parties.mark(letters, start, end)
        for part in (part for letter in letters for part in letter.parts):
            _set_apart(tokens, page, part, breaks)
    if parties.count:
        _cut_sentences(tokens, breaks)


def _letters_of_docs(
    tokens: Tokens, page: Page, docs: Sequence[Doc], speakers_key: str | None
) -> Iterator[tuple[list[Letter], int, int]]:
    """For each Doc that has any, its letters and its offsets. The turns of a chat are none."""
    speech, pronoun = tokens.language.speech, tokens["listed_pronoun"]
    parts = list(speech.letter_parts(page.text, page.starts[_cues(tokens)].tolist()))
    bounds, places = tokens["doc"].searchsorted(np.arange(len(docs) + 1)).tolist(), [part.start for part in parts]
    is_talk = np.bincount(tokens["doc"], (pronoun == pronouns.I) | (pronoun == pronouns.YOU)).tolist()
    has_turns = np.bincount(tokens["doc"], tokens["given_speaker"] > 0).tolist()
    for number, (first, last) in enumerate(pairwise(bounds)):
        start, end, doc = int(page.starts[first]), int(page.ends[last - 1]), docs[number]
        own, letters = parts[bisect_left(places, start) : bisect_left(places, end)], []
        if has_turns[number] and speakers_key and ADDRESSEES_KEY in doc.spans:
            letters = _given_letters(doc, speakers_key, tokens["index"][first:last], page, first, own)
        elif first < last and not has_turns[number]:
            letters = find_letters(page.text, start, end, own, speech.postscript) if own else []
            if is_talk[number] and not letters:
                letters = find_turns(page.text, start, end, speech.other_labels)
        if letters:
            yield letters, start, end


def _cues(tokens: Tokens) -> Array:
    """The listed words, and the first word of each line that is short or ends with a colon."""
    cues = tokens.language.speech.letter_cues
    is_cue = np.array([spelling in cues for spelling in tokens.spellings])[tokens["spelling"]]
    firsts = quick.flatnonzero(tokens["begins_line"])
    ends = quick.append(firsts[1:], tokens.blank)
    while np.count_nonzero(is_marker := (tokens["initial"][firsts] == ord(">")) & (firsts + 1 < ends)):
        firsts += is_marker
    is_cue[firsts[(ends - firsts <= LONGEST_LINE) | (tokens["initial"][ends - 1] == ord(":"))]] = True
    return is_cue


def _given_letters(doc: Doc, key: str, index: Array, page: Page, first: int, parts: list[LetterPart]) -> list[Letter]:
    """The stretches that one writer sends to one reader are one letter."""
    readers = {span.start: span.label_ for span in spans_on_their_words(doc.spans[ADDRESSEES_KEY])}
    letters: dict[tuple[str, str], Letter] = {}
    places = [part.start for part in parts]
    for span in spans_on_their_words(doc.spans[key]):
        low, high = first + index.searchsorted((span.start, span.end))
        if low < high:
            start, end, reader = int(page.starts[low]), int(page.ends[high - 1]), readers.get(span.start, "")
            letter = letters.setdefault((span.label_, reader), Letter(start, end, writer=span.label_, reader=reader))
            letter.stretches.append((start, end))
            own = parts[bisect_left(places, start) : bisect_left(places, end)]
            letter.parts += [part for part in own if part.kind not in (SENDER, RECIPIENT, REPLY_TO)]
            letter.end = next((part.start for part in own if part.kind in (SENDER, REPLY_TO)), end)
    for letter in letters.values():
        settle_parts(letter, is_mail=True)
    return list(letters.values())


class _Parties:
    """Numbers the people of a Doc's letters. A short name is the person whose fuller name has all its words."""

    def __init__(self, tokens: Tokens, page: Page) -> None:
        self.tokens, self.page, self.count = tokens, page, 0
        self.known: list[tuple[frozenset[str], int]] = []

    def mark(self, letters: list[Letter], start: int, end: int) -> None:
        self.known, tokens = [], self.tokens
        writers = {letter: self._number(letter, letter.writer, _WRITES, 0) for letter in letters}
        readers = {letter: self._number(letter, letter.reader, _READS, writers[letter]) for letter in letters}
        for letter in letters:  # two people write to each other, unless either letter says otherwise
            if (answer := letter.answer) in writers and answer is not None:
                writers[answer] = writers[answer] or readers[letter] or self._new()
                if not letter.has(*_READS):
                    readers[letter] = writers[answer]
                if not answer.has(*_READS):
                    readers[answer] = writers[letter]
        for letter in letters:
            writer, reader = writers[letter] or self._new(), readers[letter] or -self._new()
            for stretch in letter.stretches:
                rows = self.page.rows(*stretch)
                tokens["writer"][rows], tokens["reader"][rows] = writer, reader
        labels = {letter.writer: writers[letter] for letter in letters} | {one.reader: readers[one] for one in letters}
        for label, party in labels.items():
            if label[:1].isupper():
                for match in re.compile(rf"\b{re.escape(label)}\b(?! [A-Z])").finditer(self.page.text, start, end):
                    tokens["named_party"][self.page.rows(*match.span()).stop - 1] = party

    def _new(self) -> int:
        self.count += 1
        return self.count

    def _number(self, letter: Letter, given: str, kinds: tuple[int, ...], other: int) -> int:
        """Of the party whom these parts of the letter name, or 0 if they name no one person."""
        parts = [part for part in letter.parts if part.kind in kinds]
        named = [part.name for part in parts if part.name[1]]
        names = [words for name in (given, *(self.page.text[slice(*n)] for n in named)) if (words := self._words(name))]
        if not names:
            return 0
        fullest = max(names, key=len)
        alike = (
            party for words, party in self.known[: -RECENT_PARTIES - 1 : -1] if words <= fullest or fullest <= words
        )
        party = next((party for party in alike if party != other), 0) or self._new()
        self.known.append((fullest, party))
        for name in named:
            self.tokens["named_party"][self.page.rows(*name).stop - 1] = party
        return party

    def _words(self, name: str) -> frozenset[str]:
        words = frozenset(re.findall(r"[^\W_]+", plain(name).partition("@")[0]))
        return words.difference(self.tokens.language.words.titles) or words


def _set_apart(tokens: Tokens, page: Page, part: LetterPart, breaks: Array) -> None:
    """The host parses these lines as if they were prose. Each name becomes a sentence, and the set words no mention."""
    whole, name = page.rows(part.start, part.end), page.rows(*part.name)
    breaks[whole.start] = breaks[whole.stop] = True
    tokens["ends_turn_label"][whole] = False
    if part.kind in (SENDER, RECIPIENT, HEADER):
        tokens["verbatim"][whole.start] = NEVER * (whole.start != name.start)
    elif part.kind != REPLY_TO:
        opening = slice(whole.start, max(name.start, whole.start + 1 - (name.start == whole.start)))
        tokens["verbatim"][opening], tokens["listed_pronoun"][opening] = NEVER, 0
    if name.stop > name.start:
        last = name.stop - 1
        breaks[name] = False
        breaks[name.start] = breaks[name.stop] = True
        tokens["tag"][name], tokens["ner"][name] = CLASS["singular_name"], NER["PERSON"]
        tokens["governor"][name], tokens["dep"][name] = last, RELATION["compound_part"]
        tokens["dep"][last] = RELATION["root"]
        tokens["begins_entity"][name] = tokens.rows[name] == name.start


def _cut_sentences(tokens: Tokens, breaks: Array) -> None:
    sentence = tokens["sentence"]
    sentence[:-1] = quick.cumsum(breaks)[:-1]
    cut = quick.flatnonzero(sentence[tokens["governor"]] != sentence)
    tokens["governor"][cut], tokens["dep"][cut] = cut, RELATION["root"]
