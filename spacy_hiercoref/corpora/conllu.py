"""Reads CoNLL-U with CorefUD's `Entity=` brackets."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ..errors import CorpusError
from .assembly import join_turns, parse_number
from .corefud import Entities
from .decoding import Line
from .document import Document, Offsets, Word
from .gum import gum_genre
from .problems import excerpt, warn

SPACE_ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r", "|": r"\p", "\\": "\\\\"}

_UNESCAPES = {escape: character for character, escape in SPACE_ESCAPES.items()}
_NEWDOC = re.compile(r"\s*#\s*newdoc\b")
_FIELDS = re.compile(r"\s*#\s*global\.Entity\s*=")
_NODE_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


def split_conllu(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each document. `# global.Entity` holds for the rest of the file, so later documents get a copy."""
    record: list[Line] = []
    declaration: list[Line] = []
    begun = False
    comments = 0  # how many lines at the end of the record are comments, which go with the next sentence
    for line in lines:
        text = line[1].lstrip()
        if not text.startswith("#"):
            begun, comments = begun or bool(text), 0
        elif _NEWDOC.match(text):
            if begun:
                cut = len(record) - comments
                yield record[:cut]
                record = declaration + record[cut:]
            begun, comments = True, -1
        elif _FIELDS.match(text):
            declaration = [line]
        if text.startswith("#"):
            comments += 1
        record.append(line)
    if begun:
        yield record


def parse_conllu(record: list[Line], name: str) -> Document:
    reader = _Reader(name, next((number for number, line in record if _NEWDOC.match(line)), record[0][0]))
    # A comment ends a sentence as a blank line does, and so does a word numbered 1.
    for is_row, lines in groupby(record, lambda line: line[1].lstrip()[:1] not in ("", "#")):
        if is_row:
            reader.add_rows(lines)
        else:
            for _, line in lines:
                reader.add_comment(line)
    return reader.finish()


class _Reader:
    def __init__(self, name: str, first_line: int) -> None:
        self.name = name
        self.document = Document("", "", source=f"{name}:{first_line}")
        self.entities = Entities(name)
        self.parts: list[str] = []
        self.length = 0
        self.gap: str | None = None  # what SpacesAfter or SpaceAfter put after the last token
        self.new_paragraph = False
        self.speaker: str | None = None
        self.sentence_id = ""
        self.speakers: list[str | None] = []
        self.first = 0  # the index of this sentence's first word
        self.heads: list[tuple[int, int]] = []  # this sentence's highest head so far, with its line
        self.empty_nodes: tuple[str, ...] = ()  # those that wait for a sentence's first word
        self.inside: list[Offsets] = []  # the rest of a multiword token, last word first

    def add_comment(self, line: str) -> None:
        key, _, value = (part.strip() for part in line.strip().removeprefix("#").partition("="))
        match key.split():
            case ["newdoc", *_]:
                self.document.id = value
            case ["newpar", *_]:
                self.new_paragraph = True
            case ["sent_id"]:
                self.sentence_id = value
            case ["meta::conll_header"]:
                self.document.conll_header = value
            case ["speaker"]:
                self.speaker = value
            case ["meta::genre"]:
                self.document.genre = value or None
            case ["global.Entity"]:
                self.entities.fields = value.split("-")

    def add_rows(self, lines: Iterable[Line]) -> None:
        rows = [(number, self._cells(line, number)) for number, line in lines]
        for position, (number, cells) in enumerate(rows):
            node = _NODE_ID.fullmatch(cells[0])
            if node is None:
                raise CorpusError(f"{self.name}:{number}: {excerpt(cells[0])} is not a CoNLL-U word number")
            misc = dict(item.partition("=")[::2] for item in cells[9].split("|"))
            if node[2] == ".":
                self.entities.add(misc.get("Entity", ""), number, None)
                self._add_empty_node("\t".join([*(cell or "_" for cell in cells[:9]), "_"]), node[1] == "0")
                continue
            if node[1] == "1" and not self.inside:
                self._end_sentence()
            expected = len(self.document.tokens) - self.first + 1
            if int(node[1]) != expected:
                raise CorpusError(f"{self.name}:{number}: expected word {expected} of the sentence, not {cells[0]}")
            if node[2] == "-":
                forms = _next_forms(rows, position + 1, int(node[3]) - expected + 1)
                if not forms or self.inside:
                    raise CorpusError(f"{self.name}:{number}: the words of multiword token {cells[0]} do not follow it")
                span = self._add_text(cells[1], misc)
                self.document.multiword_tokens.append(span)
                self.inside = _share_out(cells[1], span[0], forms)[::-1]
            else:
                self._add_word(cells, misc, number)
        self._end_sentence()

    def finish(self) -> Document:
        document = self.document
        document.text = "".join(self.parts) + (self.gap or "")
        document.genre = document.genre or gum_genre(document.id)
        document.speakers = join_turns(document.sentences, self.speakers)
        if not any(document.sentence_ids):
            document.sentence_ids = []
        self.entities.store(document)
        return document

    def _cells(self, line: str, number: int) -> list[str]:
        cells = line.strip().split("\t")
        if len(cells) != 10:  # an editor may have turned the tabs into spaces
            cells = re.split(r" *\t[ \t]*" if len(cells) > 1 else " +", line.strip(), maxsplit=9)
        if len(cells) != 10 or "\t" in cells[9]:
            found = len(line.strip().split("\t"))
            raise CorpusError(f"{self.name}:{number}: CoNLL-U has 10 tab-separated columns, but this line has {found}")
        cells = [cell.strip() for cell in cells]
        if not cells[1]:
            warn(f"{self.name}:{number}", "the word is empty, so read as U+FFFD")
            cells[1] = "\N{REPLACEMENT CHARACTER}"
        return cells

    def _add_text(self, form: str, misc: dict[str, str]) -> Offsets:
        if len(self.document.tokens) > self.first:
            gap = " " if self.gap is None else self.gap
        else:
            gap = self.gap or ("" if not self.length else "\n\n" if self.new_paragraph else " ")
        gap += _unescape(misc.get("SpacesBefore", ""))
        self.parts += gap, form
        self.length += len(gap) + len(form)
        self.gap = _unescape(misc.get("SpacesAfter", "")) or ("" if misc.get("SpaceAfter") == "No" else None)
        return self.length - len(form), self.length

    def _add_empty_node(self, row: str, opens_sentence: bool) -> None:
        words = self.document.words
        if opens_sentence or len(words) == self.first:
            self.empty_nodes += (row,)
        else:
            words[-1] = words[-1]._replace(empty_after=(*words[-1].empty_after, row))

    def _add_word(self, cells: list[str], misc: dict[str, str], number: int) -> None:
        index = len(self.document.tokens)
        head = None
        if cells[6] not in ("_", ""):
            governor = parse_number(cells[6], "HEAD", f"{self.name}:{number}")
            head = self.first + governor - 1 if governor else index
            self.heads.append((head, number))
        self.document.tokens.append(self.inside.pop() if self.inside else self._add_text(cells[1], misc))
        form, lemma, upos, xpos, feats, _, deprel, deps = (cell or "_" for cell in cells[1:9])
        self.document.words.append(Word(form, lemma, upos, xpos, feats, head, deprel, deps, self.empty_nodes))
        self.empty_nodes = ()
        self.entities.add(misc.get("Entity", ""), number, self.document.tokens[-1])

    def _end_sentence(self) -> None:
        tokens = self.document.tokens
        if len(tokens) == self.first:
            return
        if self.heads and max(self.heads)[0] >= len(tokens):
            raise CorpusError(f"{self.name}:{max(self.heads)[1]}: HEAD points beyond the end of the sentence")
        self.document.sentences.append((tokens[self.first][0], tokens[-1][1]))
        self.document.sentence_ids.append(self.sentence_id)
        self.sentence_id = ""
        self.speakers.append(self.speaker)
        self.first, self.heads, self.speaker, self.new_paragraph = len(tokens), [], None, False


def _next_forms(rows: list[tuple[int, list[str]]], position: int, count: int) -> list[str]:
    """The forms of the next `count` words, or nothing if there are fewer."""
    forms: list[str] = []
    while position < len(rows) and len(forms) < count:
        cells = rows[position][1]
        if "." not in cells[0]:
            forms.append(cells[1])
        position += 1
    return forms if len(forms) == count else []


def _share_out(surface: str, start: int, forms: list[str]) -> list[Offsets]:
    """Offsets for the words of a multiword token. Where they are spelled otherwise, each gets a share of it."""
    spans = []
    position = 0
    for i, form in enumerate(forms):
        position = min(position, len(surface) - 1)
        if i == len(forms) - 1:
            end = len(surface)
        elif surface.startswith(form, position):
            end = position + len(form)
        else:
            end = len(surface) - sum(map(len, forms[i + 1 :]))
        end = max(position + 1, min(end, len(surface) - (len(forms) - 1 - i)))
        spans.append((start + position, start + end))
        position = end
    return spans


def _unescape(spaces: str) -> str:
    def replace(match: re.Match[str]) -> str:
        code = int(match[1], 16) if match[1] else None
        return chr(code) if code and not 0xD800 <= code <= 0xDFFF else _UNESCAPES.get(match[0], match[0])

    return re.sub(r"\\(?:u([0-9A-Fa-f]{4})|.)", replace, spaces) if spaces else ""
