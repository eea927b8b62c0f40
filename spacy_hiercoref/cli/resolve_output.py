"""Where `hiercoref resolve` and `hiercoref entities` write, and what the name of that file asks for."""

import bz2
import gzip
import lzma
import mimetypes
import sys
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from ..atomic import atomic_file
from ..errors import HierCorefError

_COMPRESSORS: dict[str, Any] = {
    ".gz": lambda stream: gzip.GzipFile("", "wb", fileobj=stream, mtime=0),
    ".bz2": lambda stream: bz2.BZ2File(stream, "wb"),
    ".xz": lambda stream: lzma.LZMAFile(stream, "wb"),  # noqa: SIM115
}
# Formats that Python's table of suffixes lacks.
_OTHER_FORMATS = (
    ".xlsx .ods .docx .odt .parquet .arrow .feather .orc .avro .pkl .pickle .msgpack .npz .db .sqlite .yaml .yml .toml "
    ".zst .lz4 .7z .tgz .md .conll .conllu .spacy"
).split()


def format_by_suffix(output: str, formats: Mapping[str, str], default: str) -> str:
    """A suffix that names a format which is not among `formats` is refused. Any other gets the default."""
    path = Path(output.lower())
    suffix = Path(path.stem).suffix if path.suffix in _COMPRESSORS else path.suffix
    if suffix not in formats and (suffix in _OTHER_FORMATS or suffix in mimetypes.MimeTypes().types_map[True]):
        raise HierCorefError(f"{output}: cannot write {suffix}; use one of {', '.join(formats)}, or give --format")
    return formats.get(suffix, default)


def write(pieces: Iterable[str | bytes], output: str) -> None:
    """As bytes, so that a text keeps its own line ends."""
    data = (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    if output == "-":
        _print(data)
        return
    compressor = _COMPRESSORS.get(Path(output).suffix.lower(), nullcontext)
    with atomic_file(output) as temporary, open(temporary, "wb") as file, compressor(file) as stream:
        stream.writelines(data)


def _print(pieces: Iterable[bytes]) -> None:
    last = b"\n"
    for piece in pieces:
        sys.stdout.buffer.write(piece)
        sys.stdout.buffer.flush()
        last = piece[-1:] or last
    if last != b"\n" and sys.stdout.isatty():
        print()
