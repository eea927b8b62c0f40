"""The one place that turns bytes into text: UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark."""

import codecs
import io
import math
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import CorpusError
from .problems import OnError, report, warn

MAX_TEXT_BYTES = 100_000_000  # a file that is read whole
MAX_LINE_CHARS = 100_000_000  # one line of a file that is streamed, whatever the size of the file

Line = tuple[int, str]  # its number, from 1, and its text without the line end

_HEAD, _CHUNK = 256, 1 << 16
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32"]  # the last two with a byte-order mark
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_WHOLE_CHARACTERS = re.compile(rb"(?:....)*(?<=[\0-\x7f]{2})|", re.DOTALL)  # in any of these encodings
_WINDOWS = "not UTF-8, so read as Windows-1252"
_DOCUMENT_TYPES = {
    b"%PDF-": "a PDF file; extract its text first",
    b"{\\rtf": "an RTF file; save it as plain text",
    b"PK\x03\x04": "a zip archive or an Office document; unpack it, or save it as plain text",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as plain text",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
}


def name_of(path: str | Path) -> str:
    """What messages call a path."""
    return "<stdin>" if str(path) == "-" else str(path)


def read_text(path: str | Path) -> str:
    """A whole file, or standard input for "-", with its own line ends and without its byte-order mark."""
    name = name_of(path)
    data = bytearray()
    for chunk in _read_chunks(path):
        data += chunk
        if len(data) > MAX_TEXT_BYTES:
            raise CorpusError(f"{name}: larger than the limit of {MAX_TEXT_BYTES:,} bytes for one text; split it")
    text, encoding = _decode(bytes(data), name)
    if encoding == "cp1252":
        warn(name, _WINDOWS)
    return text


def read_lines(path: str | Path, *, on_error: OnError = None) -> Iterator[Line]:
    """Stream the numbered lines of a file, or of standard input for "-". LF, CRLF and CR all end a line.

    With `on_error`, a line that is too long or is not text is passed to it and skipped.
    """
    name = name_of(path)
    chunks = _read_chunks(path)
    head = next(chunks, b"")
    # UTF-16 and UTF-32 must be decoded before they are split. Other lines stay bytes, held as Latin-1, and are decoded
    # one by one: a bad one then spoils no other, and Windows-1252 may first show late in the file.
    sample = next(_WHOLE_CHARACTERS.finditer(head))[0]
    by_line = b"\0" not in sample
    encoding = "latin_1" if by_line else _decode(sample, name)[1]
    warned = False
    texts = codecs.iterdecode(chain([head], chunks), encoding)
    try:
        for number, line in enumerate(_split_lines(texts), 1):
            try:
                if line is None:
                    limit = f"the limit of {MAX_LINE_CHARS:,} characters"
                    raise CorpusError(f"{name}:{number}: the line is longer than {limit}")
                if by_line and (not line.isascii() or "\0" in line):
                    line, encoding = _decode(line.encode("latin_1"), f"{name}:{number}")
            except CorpusError as error:
                report(error, on_error)
                continue
            if encoding == "cp1252" and not warned:
                warned = True
                warn(f"{name}:{number}", _WINDOWS)
            yield number, line.removeprefix("\ufeff")  # files that were joined with `cat` have marks inside too
    except UnicodeError as error:
        raise CorpusError(f"{name}: cut short or damaged; save it again as UTF-8") from error


def _decode(data: bytes, where: str) -> tuple[str, str]:
    """The text and its encoding."""
    # Left to itself, the library takes a few words of UTF-8, such as "ok…" or "£5", for something else.
    has_zeros = b"\0" in data
    candidates = _ENCODINGS + _UNMARKED * has_zeros
    matches = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: has_zeros or match.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise CorpusError(f"{where}: binary or damaged: not text in UTF-8, UTF-16, UTF-32 or Windows-1252")
    return str(match).removeprefix("\ufeff"), match.encoding


def _read_chunks(path: str | Path) -> Iterator[bytes]:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as stream:
            chunk = stream.read(_HEAD)
            for signature, advice in _DOCUMENT_TYPES.items():
                if chunk.startswith(signature):
                    raise CorpusError(f"{name_of(path)}: not a text file: it is {advice}")
            while chunk:
                yield chunk
                chunk = stream.read1(_CHUNK)  # type: ignore[union-attr]  # what a pipe has now, without waiting
    except OSError as error:
        raise CorpusError(f"{name_of(path)}: {error.strerror or error}") from error


def _split_lines(texts: Iterator[str]) -> Iterator[str | None]:
    """None stands for a line over the limit, as soon as it is. The rest of that line is not kept."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    pending: list[str] = []
    length = 0
    for text in chain(texts, [None]):
        for starts_line, piece in enumerate(newlines.decode(text or "", final=text is None).split("\n")):
            if starts_line:
                if length <= MAX_LINE_CHARS:
                    yield "".join(pending)
                pending, length = [], 0
            if length <= MAX_LINE_CHARS:
                pending.append(piece)
                length += len(piece)
                if length > MAX_LINE_CHARS:
                    pending = []
                    yield None
    if 0 < length <= MAX_LINE_CHARS:
        yield "".join(pending)
