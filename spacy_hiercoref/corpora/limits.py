"""The limit on one document of a CoNLL file, which is held in memory whole."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import CorpusError
from .decoding import Line, name_of

MAX_DOCUMENT_LINES = 10_000_000

_BEGINS = re.compile(r"#[ \t]*(?i:begin[ \t]+document|newdoc)\b")
_CHUNK = 1 << 20


def within_limit(lines: Iterable[Line], file: Path) -> Iterator[Line]:
    """The lines up to the first document that is too long. A pipe shows that only as the limit is passed."""
    too_long = _first_too_long(file)
    first = 1
    for line in lines:
        number, text = line
        if "#" in text and _BEGINS.search(text):
            first = number
        if number - first >= MAX_DOCUMENT_LINES or (too_long is not None and number > too_long):
            limit = f"the limit of {MAX_DOCUMENT_LINES:,} lines"
            raise CorpusError(f"{name_of(file)}:{first}: one document is longer than {limit}; split it")
        yield line


def _first_too_long(file: Path) -> int | None:
    """The line where it begins. Counting line ends takes a small part of the time and memory of keeping the lines."""
    if str(file) == "-" or not file.is_file() or file.stat().st_size <= MAX_DOCUMENT_LINES:
        return None
    first = line = 1
    with open(file, "rb") as stream:
        while chunk := stream.read(_CHUNK) + stream.readline(_CHUNK):
            # Without its zeros, a header is the same in every encoding that we read.
            for is_new, piece in enumerate(_BEGINS.split(chunk.replace(b"\0", b"").decode("latin_1"))):
                first = line if is_new else first
                line += piece.count("\n")
                if line - first > MAX_DOCUMENT_LINES:
                    return first
    return None
