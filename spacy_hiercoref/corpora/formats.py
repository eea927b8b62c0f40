"""Which format a corpus file is in."""

import re
from collections.abc import Iterable
from pathlib import Path

from .conll import BEGIN
from .decoding import Line

_SUFFIXES = {".conllu": "conllu", ".spacy": "spacy", ".ann": "litbank"}
_SUFFIXES |= dict.fromkeys((".jsonl", ".jsonlines", ".ndjson"), "jsonl")
_OPENINGS = {
    "conll": BEGIN,
    "conllu": re.compile(r"#\s*(newdoc|newpar|sent_id|global\.Entity)\b|(1(-[0-9]+)?|0\.1)(\t[^\t]*){9}$"),
    "jsonl": re.compile(r'(\[\s*)?\{\s*("|$)|\[$'),
    "gap": re.compile(r'(?i)(.*\t)?[ "]*pronoun-offset[ "]*(\t|$)'),
}


def format_from_suffix(path: Path) -> str | None:
    suffix = path.suffix.lower()
    # OntoNotes has .v4_gold_conll and the like.
    return "conll" if suffix.endswith("conll") else _SUFFIXES.get(suffix)


def format_from_content(lines: Iterable[Line]) -> str | None:
    """The format that the first line shows, after any free comments."""
    for text in (line.strip() for _, line in lines):
        format = next((format for format, opening in _OPENINGS.items() if opening.match(text)), None)
        if format or text[:1] not in ("", "#"):
            return format
    return None
