"""The structure of a message: its lists, tables and headings, and the words that it sets apart."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Span

from .parsing import Parsed

_ITEM = re.compile(r" ?(?:[-*+•]|(?P<number>\d{1,2})[.)])[ \t]+")
_HEADING = re.compile(r"(?P<level>#{1,6})[ \t]+(?:\d{1,2}[.)][ \t]+)?")
_TABLE_RULE = re.compile(r"\|? *:?-+:? *\|[-:| ]*$")
_MARKED = re.compile(
    r"(?:\*\*|__)(?P<bold>[^*_\n]{1,100})(?:\*\*|__)|(?<![\w*])[*_](?P<italic>\w[^*_\n]{0,100})[*_](?!\w)"
    r"|(?<!\w)[\"“](?P<quoted>\w[^\"“”\n]{0,100})[\"”]|(?P<code>(?<!`)`[^`\n]{1,60}`)|\[(?P<link>[^][\n]{1,100})\]\("
)
_NUMBER_IN_LINE = re.compile(r"(?<!\S)\(?([1-9])[.)] ")
_LABEL_END = re.compile(r"[:(,\n]|\s[-–—]+\s|—|\.(?:\s|$)|$")
MOST_MARKED = 80


class Item(NamedTuple):
    span: Span
    label: Span  # its opening words, up to a colon, a dash or the like


class Layout(NamedTuple):
    lists: list[tuple[str, list[Item]]]  # each with its kind
    marked: list[tuple[str, Span]]  # each with its kind of mark


def layout_of(parsed: Parsed) -> Layout:
    def tokens(start: int, end: int) -> Span | None:
        return parsed.doc.char_span(start, end, alignment_mode="expand") if start < end else None

    def item(start: int, end: int) -> Item | None:
        start += len(clean[start:end]) - len(clean[start:end].lstrip())
        label_end = _LABEL_END.search(clean, start, end) if start < end else None
        whole, label = tokens(start, end), label_end and tokens(start, label_end.start())
        return Item(whole, label) if whole and label else None

    text, clean, position = parsed.message.text, parsed.cleaned.text, parsed.cleaned.position
    ranges = [(kind, [(position(start), position(end)) for start, end in found]) for kind, found in _lists(text)]
    ranges = ranges or [("in line", _numbered_in_line(clean))]
    lists = [(kind, [one for pair in found if (one := item(*pair))]) for kind, found in ranges]
    matches = list(_MARKED.finditer(text))[:MOST_MARKED]
    marked = ((str(one.lastgroup), tokens(*map(position, one.span(str(one.lastgroup))))) for one in matches)
    return Layout([one for one in lists if len(one[1]) > 1], [(kind, span) for kind, span in marked if span])


def _lists(text: str) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """The items of each list, the rows of each table, and the headings of each level. Nested items are no items."""
    headings: dict[str, list[tuple[int, int]]] = {}
    items: list[tuple[int, int]] = []
    kind, start = "", 0
    for line in text.splitlines(keepends=True):
        end, item, heading = start + len(line), _ITEM.match(line), _HEADING.match(line)
        is_row = kind == "table" and "|" in line
        is_new = item is not None and (item["number"] == "1" or kind != ("numbered" if item["number"] else "bulleted"))
        # Bullets or a paragraph between two numbered items belong to the first.
        is_inside = kind == "numbered" and not heading and not (item and item["number"])
        if items and not is_inside and (is_new or not (item or is_row or line[0].isspace())):
            yield kind, items
            kind, items = "", []
        if heading:
            headings.setdefault(heading["level"], []).append((start + heading.end(), end))
        elif _TABLE_RULE.match(line.rstrip()):
            kind = "table"
        elif item and not is_inside:
            kind = "numbered" if item["number"] else "bulleted"
            items.append((start + item.end(), end))
        elif is_row:
            items.append((start, end))
        elif items and line.strip() and (item or line[0].isspace()):
            items[-1] = (items[-1][0], end)
        start = end
    if items:
        yield kind, items
    yield from (("headings", found) for found in headings.values())


def _numbered_in_line(text: str) -> list[tuple[int, int]]:
    """As in "There are two: (1) a fee, (2) a tax"."""
    marks: list[tuple[int, int]] = []
    for match in _NUMBER_IN_LINE.finditer(text):
        if int(match[1]) == len(marks) + 1:
            marks.append(match.span())
    return [(start, end) for (_, start), (end, _) in pairwise([*marks, (len(text), 0)])]
