"""LitBank's `quotations/tsv` form: who speaks each quotation, as an entity of the `coref/tsv` file of the same name."""

import random
import re
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ..errors import CorpusError
from .decoding import read_lines
from .document import Document, Offsets
from .litbank import read_litbank

Quotation = tuple[int, int, str]  # its characters, and its speaker's id

# LitBank ends a sentence at `?"`, even before "Mary asked".
_TAG = re.compile(r"""(?<=[^.]["”’'] )(?:[A-Z][\w.]* ){1,3}(?:said|\w+ed|went on|began)\b(?: [\w']+){0,4}[.,;]""")
_BEAT = 250  # characters of narration that a speaker's paragraph may hold between two quotations


class Book(NamedTuple):
    document: Document  # in paragraphs, with its quotations as `speakers`
    referents: dict[Offsets, str]  # each mention's entity, by the ids that the speakers have


def read_quotations(path: Path, coref_path: Path) -> Book:
    book = read_litbank(coref_path)
    firsts = [0, *accumulate(len(words) for _, line in read_lines(path.with_suffix(".txt")) if (words := line.split()))]
    if firsts[-1] != len(book.tokens):
        raise CorpusError(f"{path.with_suffix('.txt')}: its text is not that of {coref_path}")

    def labelled(file: Path, span_kind: str, label_kind: str) -> dict[Offsets, str]:
        rows = [line.strip().split("\t") for _, line in read_lines(file)]
        labels = {row[1]: row[2] for row in rows if row[0] == label_kind}
        places = {row[1]: [int(number) for number in row[2:6]] for row in rows if row[0] == span_kind}
        return {
            (book.tokens[firsts[sentence] + word][0], book.tokens[firsts[last_sentence] + last_word][1]): labels[id]
            for id, (sentence, word, last_sentence, last_word) in places.items()
            if id in labels
        }

    try:
        entities, spoken = labelled(coref_path, "MENTION", "COREF"), labelled(path, "QUOTE", "ATTRIB")
    except (IndexError, ValueError):
        raise CorpusError(f"{path}: expected tab-separated QUOTE and ATTRIB lines that fit the text") from None
    quotations = sorted((start, end, speaker) for (start, end), speaker in spoken.items())
    breaks = _guess_paragraphs(book, quotations, entities)

    def moved(offset: int) -> int:
        return offset + sum(start <= offset for start in breaks)

    pieces = zip([0, *breaks], [*breaks, len(book.text) + 1], strict=True)
    text = "\n\n".join(book.text[start : end - 1] for start, end in pieces)
    speakers = [(moved(start), moved(end), speaker) for start, end, speaker in quotations]
    document = Document(book.id, text, speakers=speakers, source=str(path))
    return Book(document, {(moved(start), moved(end)): entity for (start, end), entity in entities.items()})


def _guess_paragraphs(book: Document, quotations: list[Quotation], entities: dict[Offsets, str]) -> list[int]:
    """LitBank dropped the paragraphs, which are the best sign of a new speaker, so likely ones are put back.

    The chances follow counts made on the sixteen of these novels whose original text was at hand.
    """
    chance = random.Random(book.id).random
    opens_with = {start: entity for (start, _), entity in sorted(entities.items())}
    breaks: list[int] = []
    for (start_before, end_before), (start, end) in zip(book.sentences, book.sentences[1:], strict=False):
        last = next((quotation for quotation in reversed(quotations) if quotation[0] < start), None)
        coming = next((quotation for quotation in quotations if quotation[0] >= start), None)
        after_speech = last is not None and last[1] > start_before
        if last and last[1] > start:
            likelihood = float(book.text[start] == book.text[last[0]] and book.text[start] in '"“')
        elif book.text[start].islower() or (last and last[1] == end_before and _TAG.match(book.text, start)):
            likelihood = 0
        elif last and coming and coming[0] < end and last[0] >= max(breaks, default=0) and start - last[1] < _BEAT:
            likelihood = 0.13 if last[2] == coming[2] else 0.98
        elif last and after_speech:
            likelihood = 0.3 if opens_with.get(start) == last[2] else 0.85
        elif coming and coming[0] == start:
            likelihood = 0.4 if opens_with.get(start_before) == coming[2] else 0.9
        else:
            likelihood = 0.25
        if chance() < likelihood:
            breaks.append(start)
    return breaks
