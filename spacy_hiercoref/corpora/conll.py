"""CoNLL-2012: one token a line, with the brackets in the last column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_lowercase

from ..errors import CorpusError
from .assembly import check_writable, join_turns, set_bracketed
from .brackets import Marked, OpenMentions, format_brackets, parse_brackets
from .decoding import Line
from .detokenize import detokenize
from .document import Bracketed, Document, Offsets
from .gum import gum_genre
from .problems import warn
from .tokenizing import Tokenized

BEGIN = re.compile(r"\s*#\s*begin\s+document\b(.*)", re.IGNORECASE)
_END = re.compile(r"\s*#\s*end\s+document\b", re.IGNORECASE)
_HEADER_PART = re.compile(r";\s*(?:part\s+([0-9]{1,9}))?$")
_ID_PART = re.compile(r"(.+):part([1-9][0-9]{0,8})")
_GUM_LABEL = re.compile(r"([A-Za-z]+)-([0-9]+)(?:-.*)?")  # person-3-Lord_Byron
_CRAFT_LABEL = re.compile(r"([0-9]+)[a-z]+")  # the pieces of one discontinuous mention share their letters
_ONTONOTES_GENRE = re.compile(r"(bc|bn|mz|nw|pt|tc|wb)/")
_BLANK = ("-", "_", "")
_SPEAKER = 9  # its column


def split_conll(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each document."""
    record: list[Line] = []
    for line in lines:
        text = line[1].lstrip()
        if text.startswith("#") and BEGIN.match(text):
            if record:
                yield record
            record = [line]
        elif record or (text and not text.startswith("#")):
            record.append(line)
            if text.startswith("#") and _END.match(text):
                yield record
                record = []
    if record:
        yield record


def parse_conll(record: list[Line], name: str) -> Document:
    source = f"{name}:{record[0][0]}"
    header = BEGIN.match(record[0][1])
    if header and not _END.match(record[-1][1]):
        warn(source, "the document that begins here has no '#end document' line; check that it is not cut short")
    sentences = _read_rows(record, name)
    rows = [row for sentence in sentences for row in sentence]
    column = _word_column([cells for _, cells in rows])
    for number, cells in rows:
        if not cells[column]:  # OntoGUM has one; it keeps its place, for comparing by position
            warn(f"{name}:{number}", "the word is empty, so read as U+FFFD")
            cells[column] = "\N{REPLACEMENT CHARACTER}"
    id = _read_id(header[1]) if header else ""
    document = detokenize(id, ([cells[column] for _, cells in sentence] for sentence in sentences), source)
    document.conll_header = header[1].removeprefix(" ") if header else None
    if column == 3:
        speakers = [c[_SPEAKER] if len(c) > _SPEAKER + 1 and c[_SPEAKER] not in _BLANK else None for _, c in rows]
        document.speakers = join_turns(document.tokens, speakers)
    document.genre = genre[1] if (genre := _ONTONOTES_GENRE.match(id)) else gum_genre(id)
    _read_mentions(document, rows, name)
    return document


def split_part(id: str) -> tuple[str, int]:
    """A document's name and part number. Part 0 has the bare name as its id, and part 2 has "name:part2"."""
    return (match[1], int(match[2])) if (match := _ID_PART.fullmatch(id)) else (id, 0)


def format_conll(document: Document, number: int = 1) -> str:
    """One document in twelve columns. `number` names it if it has no id."""
    check_writable(document)
    # Only CRAFT's scorer reads pieces, so they are written only for a document that had them in this format.
    tokenized = Tokenized(document if document.conll_header is not None else replace(document, pieces={}))
    document = tokenized.document
    name, part = split_part(" ".join(document.id.split()) or str(number))
    header = document.conll_header
    if header is None or _read_id(header) not in (document.id, "" if number == 1 else None):
        header = f"({name}); part {part:03}"
    brackets = format_brackets(_mark_mentions(tokenized), tokenized.where)
    first_column = re.sub(r"^#| ", "_", name)  # "#" would begin a comment
    lines = [f"#begin document {header}"]
    for sentence in tokenized.sentences:
        for position, i in enumerate(sentence):
            start, end = document.tokens[i]
            form = document.words[i].form if document.words else document.text[start:end]
            tag = document.words[i].xpos if document.words and document.words[i].xpos != "_" else ""
            cells = [first_column, str(part), str(position), form, tag, "", "", "", "", tokenized.speakers[i] or ""]
            cells += ["*", "|".join(brackets.get(i, []))]
            lines.append("\t".join("_".join(cell.split()) or "-" for cell in cells))
        lines.append("")
    return "\n".join([*lines, "#end document", ""])


def _mark_mentions(tokenized: Tokenized) -> Iterator[Marked]:
    document = tokenized.document
    for entity, cluster in enumerate(document.clusters):
        letters = ("".join(one) for length in count(1) for one in product(ascii_lowercase, repeat=length))
        for mention in cluster:
            label = f"{entity}{next(letters) if mention in document.pieces else ''}"
            for tokens in map(tokenized.indices, document.pieces.get(mention, [mention])):
                yield Marked(tokens[0], tokens[-1], label)


def _read_id(header: str) -> str:
    name = header.strip()
    part = 0
    if match := _HEADER_PART.search(name):
        name, part = name[: match.start()].rstrip(), int(match[1] or 0)
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1]
    return f"{name}:part{part}" if part else name


def _read_rows(record: list[Line], name: str) -> list[list[tuple[int, list[str]]]]:
    """The numbered rows of each sentence. Every row ends with its coreference cell."""
    sentences: list[list[tuple[int, list[str]]]] = [[]]
    for number, line in record:
        if not line.strip():
            sentences.append([])
        elif not line.lstrip().startswith("#"):
            cells = [cell.strip() for cell in line.strip().split("\t")]
            # Columns may also be lined up with spaces, or with runs of tabs.
            if len(cells) < 3 or " " in cells[0] or " " in cells[-1] or (len(cells) > 3 and not cells[1]):
                cells = line.split()
            sentences[-1].append((number, cells))

    # OntoNotes has more columns in sentences with more verbs, so only the narrow layouts have one width.
    widths = Counter(min(len(cells), 5) for sentence in sentences for _, cells in sentence)
    if not widths:
        return []
    # LitBank leaves the last cell empty where there is no bracket.
    unannotated = {number for number, line in record if line.rstrip(" ").endswith("\t")}
    width = max(widths, key=lambda width: (width if unannotated else widths[width], width))
    for sentence in sentences:
        for number, cells in sentence:
            if number in unannotated and len(cells) == width - 1:
                cells.append("-")
            if min(len(cells), 5) != width or width < 2:
                expected = "5 or more" if width == 5 else max(width, 2)
                raise CorpusError(f"{name}:{number}: expected {expected} CoNLL-2012 columns, but found {len(cells)}")
    return sentences


def _word_column(rows: list[list[str]]) -> int:
    if not rows or len(rows[0]) < 5:
        return -2  # as in GUM: number, word, brackets
    # SemEval-2010 has no columns for the document and the part.
    return 3 if rows[0][2].isdigit() or not rows[0][0].isdigit() else 1


def _read_mentions(document: Document, rows: list[tuple[int, list[str]]], name: str) -> None:
    entities: dict[str, list[Bracketed]] = {}
    discontinuous: dict[str, list[Offsets]] = {}
    opened: OpenMentions[tuple[int, str]] = OpenMentions(name)
    for (number, cells), (start, end) in zip(rows, document.tokens, strict=True):
        if cells[-1] in _BLANK:
            continue
        brackets = parse_brackets(cells[-1], f"{name}:{number}")
        # The order of entities decides which keeps a repeated mention. The reference scorer sees one-word ones first.
        for bracket in sorted(brackets, key=lambda bracket: not (bracket.opens and bracket.closes)):
            typed, piece = _GUM_LABEL.fullmatch(bracket.label), _CRAFT_LABEL.fullmatch(bracket.label)
            label = typed[2] if typed else bracket.label
            mentions = entities.setdefault(piece[1] if piece else label, [])
            if bracket.opens:
                opened.open(label, number, (start, typed[1] if typed else ""))
            if bracket.closes:
                first, entity_type = opened.close(label, number)
                pieces = discontinuous.setdefault(label, []) if piece else []
                if not pieces:
                    mentions.append(Bracketed(pieces, entity_type))
                while pieces and pieces[-1][1] > first:  # pieces that overlap are one
                    first = min(first, pieces.pop()[0])
                pieces.append((first, end))
    opened.check_closed()
    set_bracketed(document, entities.values())
