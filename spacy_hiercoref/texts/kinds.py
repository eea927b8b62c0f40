"""Which kind of input a file is. A known suffix is believed, and only without one does the content decide."""

import codecs
import re
from pathlib import Path

from ..corpora.formats import format_from_content, format_from_suffix
from ..corpora.problems import warn
from ..errors import CorpusError
from .tables import HEADER_LINES, is_table

MARKUPS = {".md": "markdown", ".markdown": "markdown", ".eml": "email"}
MARKUPS |= dict.fromkeys((".html", ".htm", ".xhtml"), "html")
KINDS = {
    **dict.fromkeys((".txt", ".text", *MARKUPS), "text"),
    **dict.fromkeys((".jsonl", ".jsonlines", ".ndjson"), "jsonl"),
    **{".json": "json", ".csv": "csv", ".tsv": "tsv"},
}

_HEAD = 1 << 16
_JSON = re.compile(r'\s*(?:\[\s*(?:\{\s*"|"(?:[^"\\]|\\.)*(?:"\s*(?:,|\]\s*$)|\\?$)|null\b|\]\s*$)|\{\s*")')
_LOOKS = {
    "html": re.compile(r"\A\s*<(?:!doctype html|html)|\A\s*<[?!a-z](?s:.*)</[a-z][a-z0-9]*>", re.IGNORECASE),
    "markdown": re.compile(r"^ {0,3}```[\w+ -]*\r?$", re.MULTILINE),
}
_CHARSET = re.compile(
    r"""<!--(?s:.*?)-->|(<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?)([\w:.-]+)""", re.IGNORECASE
)
# The wider encodings that browsers take these for.
_WIDER = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_AS_TEXT = "--input-format text to read it as it is"


def suffix_of(path: str | Path) -> str:
    return Path(path).suffix.lower()


def opens_an_object(head: bytes) -> bool:
    # Without its zeros and its mark, JSON begins alike in every encoding.
    return bool(re.match(r'\s*\{\s*"', head.replace(b"\0", b"").decode("ascii", "ignore")))


def kind_of_text(text: str, name: str, field: str) -> str:
    """For an input whose suffix does not tell."""
    lines = list(enumerate(text[:_HEAD].splitlines()[:HEADER_LINES], 1))
    if _JSON.match(text[:_HEAD]):
        return "json"
    if {format_from_suffix(Path(name)), format_from_content(lines)} & {"conll", "conllu"}:
        advice = "turn it into JSON Lines with hiercoref convert"
        raise CorpusError(f"{name}: looks like an annotated corpus; {advice}, or give {_AS_TEXT}")
    if (is_one := is_table(lines, field)) is None:
        raise CorpusError(f"{name}: may be a table; give --input-format csv and --text-field, or {_AS_TEXT}")
    if is_one:
        warn(name, f"read as a table, as it has a header; give --input-format csv to confirm, or {_AS_TEXT}")
    return "csv" if is_one else "text"


def warn_of_records(text: str, name: str, field: str) -> None:
    """Spreadsheets save tables as .txt too."""
    if _JSON.match(text[:_HEAD]) or is_table(list(enumerate(text[:_HEAD].splitlines()[:HEADER_LINES], 1)), field):
        warn(name, "read as one text, as its suffix says; if it holds records, give --input-format csv or json")


def markup_of_text(text: str, name: str) -> str | None:
    """For a text whose suffix does not tell."""
    for markup, look in _LOOKS.items():
        if look.search(text, 0, _HEAD):
            warn(name, f"read as {markup}, which it looks like; give --markup {markup} to confirm, or --markup none")
            return markup
    return None


def declared_encoding(page: bytes) -> str | None:
    """The legacy encoding that a page names for itself."""
    label = next((match[2] for match in _CHARSET.finditer(page[:_HEAD].decode("latin_1")) if match[2]), "")
    try:
        encoding = codecs.lookup(label).name
    except LookupError:
        return None
    return None if encoding.startswith("utf") else _WIDER.get(encoding, encoding)


def declaring_utf8(page: str) -> str:
    """So that a browser reads the page as we write it."""
    if page.isascii() or not declared_encoding(page[:_HEAD].encode()):
        return page
    return _CHARSET.sub(lambda match: f"{match[1]}utf-8" if match[1] else match[0], page[:_HEAD]) + page[_HEAD:]
