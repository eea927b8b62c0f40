"""The documents that the encoder never trains on. Whatever reads its scores is fitted on these."""

import re
import zlib

from ..corpora.document import Document
from .excerpts import whole_id

ONE_IN = 7
_COPY_OF_PATTERN = re.compile(r"(pattern-\d+)-\d+")


def is_held_out(document: Document) -> bool:
    """By its name, so that a text's annotations and excerpts, or the texts of one pattern, are on the same side."""
    copy = _COPY_OF_PATTERN.fullmatch(document.id)
    return zlib.crc32((copy[1] if copy else whole_id(document)).encode()) % ONE_IN == 0
