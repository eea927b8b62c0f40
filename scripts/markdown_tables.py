"""Generated parts of a Markdown page: whatever lies between `<!-- begin NAME -->` and `<!-- end NAME -->`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from wasabi import MarkdownRenderer

from spacy_hiercoref.atomic import atomic_file
from spacy_hiercoref.errors import HierCorefError


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return MarkdownRenderer().table((map(str, row) for row in rows), header, ["l", *"r" * (len(header) - 1)])


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}"


def rewrite(page: Path, parts: Mapping[str, str]) -> None:
    text = page.read_text(encoding="utf-8")
    for name, content in parts.items():
        match = re.search(rf"<!-- begin {name} -->\n(.*?)<!-- end {name} -->", text, re.DOTALL)
        if match is None:
            raise HierCorefError(f"{page} has no '<!-- begin {name} -->' and '<!-- end {name} -->' lines.")
        text = f"{text[: match.start(1)]}{content}\n{text[match.end(1) :]}"
    with atomic_file(page) as temporary:
        temporary.write_text(text, encoding="utf-8")
