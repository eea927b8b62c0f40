"""Draw clusters as HTML that needs no script and no other file."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..clusters.cluster import get_clusters
from ..clusters.storage import NO_TYPE
from ..errors import HierCorefError

_GOLDEN_ANGLE = 137.508  # degrees of hue: neighbouring clusters get distant colours, however many there are
_TITLE_LENGTH = 60
_LONG_TEXT = 2_000  # characters: about a screenful, beyond which a key under the text is out of sight


class Html(str):
    """A whole page. Jupyter shows only its body, whose styles touch nothing else."""

    body: str

    def _repr_html_(self) -> str:
        return self.body


class Section(NamedTuple):
    """One text on a page. Clusters are character offsets, ends exclusive; a title defaults to the first mention."""

    text: str
    clusters: Sequence[Sequence[Sequence[int]]]
    titles: Sequence[str] | None = None
    heading: str | None = None


@dataclass
class _Box:
    """A mention, or one part of a mention that crosses another."""

    cluster: int
    end: int
    is_first: bool = False  # of its cluster
    is_rest: bool = False
    is_cut: bool = False
    height: int = 0  # levels of boxes inside it


def render(docs: Doc | Iterable[Doc], *, title: str = "Coreference", prefix: str | None = None) -> Html:
    """A page that shows the clusters of one Doc or several."""
    if isinstance(docs, Doc) or not isinstance(docs, Iterable) or isinstance(docs, str):
        docs = [docs]
    head, *body, foot = render_page((section_of(doc, prefix=prefix) for doc in docs), title=title)
    page = Html("".join([head, *body, foot]))
    page.body = "".join(body)
    return page


def section_of(doc: Doc, heading: str | None = None, *, prefix: str | None = None) -> Section:
    clusters = get_clusters(doc, prefix)
    titles = [
        _shorten(cluster.name or cluster.main.text) + ("" if cluster.label == NO_TYPE else f" ({cluster.label})")
        for cluster in clusters
    ]
    return Section(doc.text, [cluster.char_offsets for cluster in clusters], titles, heading)


def render_page(sections: Iterable[Section], *, title: str = "Coreference") -> Iterator[str]:
    """The page in pieces to write one after another, taking one section at a time."""
    macros = _macros()
    yield str(macros.head(title))
    yield str(macros.style())
    for number, section in enumerate(sections):
        yield _draw(Section(*section), number)
    yield str(macros.foot())


@cache
def _macros() -> Any:
    from jinja2 import Environment

    source = resources.files(__package__).joinpath("templates").joinpath("clusters.html").read_text(encoding="utf-8")
    return Environment(autoescape=True).from_string(source).module


def _shorten(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _TITLE_LENGTH else text[: _TITLE_LENGTH - 1] + "…"


def _draw(section: Section, number: int) -> str:
    text, clusters, titles, heading = section
    for cluster in clusters:
        for start, end in cluster:
            if not 0 <= start < end <= len(text):
                raise HierCorefError(f"The mention ({start}, {end}) is not inside a text of {len(text)} characters.")
    if titles is None:
        titles = [_shorten(text[cluster[0][0] : cluster[0][1]]) if cluster else "" for cluster in clusters]
    if len(titles) != len(clusters):
        raise HierCorefError(f"Got {len(titles)} titles for {len(clusters)} clusters.")
    keys = [
        {"n": i + 1, "title": title, "hue": round(210 + i * _GOLDEN_ANGLE) % 360, "size": len(cluster)}
        for i, (title, cluster) in enumerate(zip(titles, clusters, strict=True))
    ]
    # Two outputs in one notebook must not share rules, and the same input must give the same page.
    digest = hashlib.sha256(ascii((number, section)).encode()).hexdigest()[:8]
    return str(_macros().document(f"hc{digest}", heading, _nest(text, clusters), keys, len(text) > _LONG_TEXT))


def _nest(text: str, clusters: Sequence[Sequence[Sequence[int]]]) -> list[str | _Box | None]:
    """Text, the opening of a box, and None for a closing. HTML can't overlap, so a mention that crosses is cut."""
    opening: dict[int, list[_Box]] = {}
    edges = {len(text)}
    for i, cluster in enumerate(clusters):
        for k, (start, end) in enumerate(sorted({(start, end) for start, end in cluster})):
            opening.setdefault(start, []).append(_Box(i, end, is_first=k == 0))
            edges.update((start, end))
    pieces: list[str | _Box | None] = []
    stack: list[_Box] = []
    done = 0
    for edge in sorted(edges):
        pieces.append(text[done:edge])
        done = edge
        starting = opening.get(edge, [])
        lowest = next((depth for depth, box in enumerate(stack) if box.end == edge), len(stack))
        while len(stack) > lowest:
            box = stack.pop()
            pieces.append(None)
            if stack:
                stack[-1].height = max(stack[-1].height, box.height + 1)
            if box.end > edge:
                box.is_cut = True
                starting.append(_Box(box.cluster, box.end, is_rest=True))
        starting.sort(key=lambda box: -box.end)
        stack += starting
        pieces += starting
    return pieces
