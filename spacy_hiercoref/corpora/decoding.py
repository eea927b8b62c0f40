"""The one place that turns bytes into text: UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark."""

import io
import math
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from ..errors import CorpusError
from .problems import OnError, report, warn

MAX_TEXT_BYTES = 100_000_000  # a file that is read whole
MAX_LINE_CHARS = 100_000_000  # one line of a file that is streamed, whatever the size of the file

Line = tuple[int, str]  # its number, from 1, and its text without the line end

_HEAD = 256
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_WHOLE_CHARACTERS = re.compile(rb"(?:....)*(?<=[\0-\x7f]{2})|", re.DOTALL)  # in any of these encodings
_WINDOWS = "not UTF-8, so read as Windows-1252"
_DOCUMENT_TYPES = {
    b"%PDF-": "a PDF file; extract its text first",
    b"{\\rtf": "an RTF file; save it as plain text",
    b"PK\x03\x04": "a zip archive or an Office document; unpack it, or save it as plain text",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as plain text",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
}


class Source(io.RawIOBase):
    """An input whose `head` can be seen before it is read, even from a pipe."""

    def __init__(self, stream: Any, name: str) -> None:
        self._stream, self.name = stream, name
        self.head = self._unread = stream.read(_HEAD)
        for signature, advice in _DOCUMENT_TYPES.items():
            if self.head.startswith(signature):
                raise CorpusError(f"{name}: not a text file: it is {advice}")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread[: len(buffer)] or self._stream.read1(len(buffer))  # what a pipe has now, without waiting
        buffer[: len(data)], self._unread = data, self._unread[len(data) :]
        return len(data)

    def whole(self) -> bytes:
        data = self.head + self._stream.read(MAX_TEXT_BYTES)
        check_size(len(data), self.name)
        return data

    def lines(self, on_error: OnError = None) -> Iterator[Line]:
        """LF, CRLF and CR all end a line. With `on_error`, one that is too long or is not text is passed to it."""
        # UTF-16 and UTF-32 must be decoded before they are split. Other lines stay bytes, held as Latin-1, and are
        # decoded one by one: a bad one then spoils no other, and Windows-1252 may first show late in the file.
        sample = next(_WHOLE_CHARACTERS.finditer(self.head))[0]
        is_wide, warned = _is_wide(sample), False
        encoding = _decode(sample, self.name)[1] if is_wide else "latin_1"
        stream = io.TextIOWrapper(io.BufferedReader(self), encoding)
        try:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_CHARS + 1), ""), 1):
                where, line = f"{self.name}:{number}", line.removesuffix("\n")
                try:
                    if len(line) > MAX_LINE_CHARS:
                        raise CorpusError(
                            f"{where}: the line is longer than the limit of {MAX_LINE_CHARS:,} characters"
                        )
                    if not is_wide and (not line.isascii() or "\0" in line):
                        line, encoding = _decode(line.encode("latin_1"), where)
                except CorpusError as error:
                    report(error, on_error)
                    while len(line) > MAX_LINE_CHARS:
                        line = stream.readline(MAX_LINE_CHARS + 1).removesuffix("\n")
                    continue
                if encoding == "cp1252" and not warned:
                    warned = True
                    warn(where, _WINDOWS)
                yield number, line.removeprefix("\ufeff")  # files that were joined with `cat` have marks inside too
        except UnicodeError as error:
            raise CorpusError(f"{self.name}: cut short or damaged; save it again as UTF-8") from error


@contextmanager
def open_source(path: str | Path) -> Iterator[Source]:
    """A file, or standard input for "-"."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as stream:
            yield Source(stream, name_of(path))
    except OSError as error:
        raise CorpusError(f"{name_of(path)}: {error.strerror or error}") from error


def name_of(path: str | Path) -> str:
    """What messages call a path."""
    return "<stdin>" if str(path) == "-" else str(path)


def read_text(path: str | Path) -> str:
    with open_source(path) as source:
        return decode(source.whole(), source.name)


def read_lines(path: str | Path, *, on_error: OnError = None) -> Iterator[Line]:
    with open_source(path) as source:
        yield from source.lines(on_error)


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    """With its own line ends and without its mark. A `declared` encoding takes the place of Windows-1252."""
    text, encoding = _decode(data, name, declared or "cp1252")
    if encoding == "cp1252" and not declared:
        warn(name, _WINDOWS)
    return text


def check_size(size: int, name: str) -> None:
    if size > MAX_TEXT_BYTES:
        raise CorpusError(f"{name}: larger than the limit of {MAX_TEXT_BYTES:,} bytes for one text; split it")


def _is_wide(data: bytes) -> bool:
    """UTF-16 and UTF-32 have a mark or many zeros. One stray zero is not enough."""
    return data.startswith((b"\xff\xfe", b"\xfe\xff")) or data.count(0) > len(data) // 8


def _decode(data: bytes, where: str, legacy: str = "cp1252") -> tuple[str, str]:
    """The text and its encoding."""
    # Left to itself, the library takes a few words of UTF-8, such as "ok…" or "£5", for something else.
    candidates = _WIDE if _is_wide(data) else ["utf_8", legacy]
    matches = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        cause = "it has a NUL character" if match else f"not text in UTF-8, UTF-16, UTF-32 or {legacy}"
        raise CorpusError(f"{where}: binary or damaged: {cause}")
    return str(match).removeprefix("\ufeff"), match.encoding
