"""Which kind of input a file is: by its suffix or, failing that, by what is in it."""

import os
import re
import sys
from pathlib import Path

from ..corpora.formats import format_from_content
from ..corpora.problems import warn
from ..errors import CorpusError
from .tables import HEADER_LINES, find_header, looks_like_table

MARKUPS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".xhtml": "html"}
KINDS = {
    **dict.fromkeys((".txt", ".text", *MARKUPS), "text"),
    **dict.fromkeys((".jsonl", ".jsonlines", ".ndjson"), "jsonl"),
    **{".json": "json", ".csv": "csv", ".tsv": "tsv"},
}

_HEAD = 1 << 16
_LONGEST_TITLE = 5  # lines above a header, where nothing else says that this is a table
_JSON_LINES = re.compile(r'\s*\{[ \t]*"')
_JSON = re.compile(r'\s*(?:\[\s*(?:\{\s*"|"(?:[^"\\]|\\.)*(?:"\s*[,\]]|\\?$)|null\b|\]\s*$)|\{\s*")')
_LOOKS = {
    "html": re.compile(r"\A\s*<(?:!doctype html|html)|\A\s*<[?!a-z](?s:.*)</[a-z][a-z0-9]*>", re.IGNORECASE),
    "markdown": re.compile(r"^ {0,3}```[\w+ -]*\r?$", re.MULTILINE),
}
_AS_TEXT = "--input-format text to read it as it is"


def suffix_of(path: str | Path) -> str:
    return Path(path).suffix.lower()


def streamed_kind(path: str) -> str | None:
    """For JSON Lines and tables. Any other input is read whole, and `kind_of_text` then decides."""
    if suffix_of(path) in (".conll", ".conllu", ".spacy") and os.path.isfile(path):
        raise _corpus(path)
    head = b""
    if path == "-":
        head = getattr(sys.stdin.buffer, "peek", lambda _: b"")(_HEAD)
    elif os.path.isfile(path):
        with open(path, "rb") as stream:
            head = stream.read(_HEAD)
    # Without its zeros and its mark, JSON begins alike in every encoding.
    if _JSON_LINES.match(head.replace(b"\0", b"").decode("ascii", "ignore")):
        return "jsonl"
    return kind if (kind := KINDS.get(suffix_of(path))) in ("jsonl", "csv", "tsv") else None


def kind_of_text(text: str, name: str, field: str) -> str:
    head, by_suffix = text[:_HEAD], KINDS.get(suffix_of(name))
    lines = head.splitlines()[:HEADER_LINES]
    if _JSON_LINES.match(head):  # from a pipe, which could not be looked into first
        return "jsonl"
    if by_suffix == "json" or _JSON.match(head):
        return "json"
    if format_from_content(enumerate(lines)) in ("conll", "conllu"):
        raise _corpus(name)
    if suffix_of(name) in MARKUPS:
        return "text"
    header = find_header(lines, field)
    if header and len(header.names) > 1 and not header.is_spaced and header.position <= _LONGEST_TITLE:
        warn(name, f"read as a table, as it has a header; give --input-format csv to confirm, or {_AS_TEXT}")
        return "csv"
    opens_with_names = header and header.position == 0 and all(len(cell.split()) < 3 for cell in header.names)
    if by_suffix is None and len(lines) > 1 and (opens_with_names or looks_like_table(lines)):
        raise CorpusError(f"{name}: may be a table; give --input-format csv and --text-field, or {_AS_TEXT}")
    return "text"


def markup_of_text(text: str, name: str) -> str | None:
    """For a text whose file has no suffix that tells."""
    for markup, look in _LOOKS.items():
        if look.search(text, 0, _HEAD):
            warn(name, f"read as {markup}, which it looks like; give --markup {markup} to confirm, or --markup none")
            return markup
    return None


def _corpus(name: str) -> CorpusError:
    advice = "turn it into JSON Lines with hiercoref convert"
    return CorpusError(f"{name}: looks like an annotated corpus; {advice}, or give {_AS_TEXT}")
