"""`resolve_text`: clusters and resolved text for a text as the user has it, whatever its layout and length."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, overload

from spacy.language import Language
from spacy.tokens import Doc

from ..clusters.cluster import get_clusters
from ..errors import HierCorefError
from ..rewrite.edits import get_edits
from .cleaning import clean
from .limits import check_text
from .offsets import TrackedText
from .parsing import batches, coref_name, parse
from .spelling import Spelling
from .transfer import transfer

_RANGES = ("skip", "chunks")  # the filters that take offsets
_MARKUP = re.compile(r"[*_\[\]>]")


class TextEdit(NamedTuple):
    """Put `text` in place of the characters from `start_char` to `end_char`. `cluster` is an index."""

    start_char: int
    end_char: int
    text: str
    cluster: int
    score: float


@dataclass(frozen=True)
class Resolution:
    """Every offset is into `text`, which is the text as it was given."""

    text: str
    clusters: list[list[tuple[int, int]]]
    resolved: str
    edits: list[TextEdit]
    _parsed: Doc = field(repr=False, compare=False)
    _cleaned: TrackedText = field(repr=False, compare=False)
    prefix: str = field(repr=False, compare=False)  # of the span groups in `doc`

    @cached_property
    def entities(self) -> list[dict[str, Any]]:
        """`Cluster.to_dict()` for each cluster."""
        spelling = Spelling(self.text)
        entities = [cluster.to_dict() for cluster in get_clusters(self._parsed, self.prefix)]
        for entity, offsets in zip(entities, self.clusters, strict=True):
            entity["name"] = entity["name"] and spelling(entity["name"])
            for mention, (start, end) in zip(entity["mentions"], offsets, strict=True):
                mention.update(start_char=start, end_char=end, text=self.text[start:end])
        return entities

    @cached_property
    def doc(self) -> Doc:
        """A Doc of `text`, with the clean text's parse and clusters."""
        if self._cleaned.text == self.text:
            return self._parsed
        return transfer(self._parsed, self._cleaned, self.text, self.prefix)


def resolve_text(nlp: Language, text: str, **filters: Any) -> Resolution:
    """Run a pipeline that has `hier_coref` on a clean copy of the text. The filters are those of `get_edits`."""
    [resolution] = resolve_texts(nlp, [text], return_errors=False, **filters)
    return resolution


@overload
def resolve_texts(
    nlp: Language, texts: Iterable[str], *, return_errors: Literal[False] = False, **filters: Any
) -> Iterator[Resolution]: ...
@overload
def resolve_texts(
    nlp: Language, texts: Iterable[str], *, return_errors: Literal[True], **filters: Any
) -> Iterator[Resolution | Exception]: ...
def resolve_texts(
    nlp: Language, texts: Iterable[str], *, return_errors: bool = False, **filters: Any
) -> Iterator[Resolution | Exception]:
    """`resolve_text` for a stream, in batches. With `return_errors`, a text that fails gives its exception."""
    if isinstance(texts, str):
        raise HierCorefError("resolve_texts takes several texts. Use resolve_text for one.")
    name = coref_name(nlp)  # first, in case `nlp` is no pipeline
    component: Any = nlp.get_pipe(name)
    filters = {key: list(value) if isinstance(value, Iterator) else value for key, value in filters.items()}
    filters = {"prefix": component.spans_prefix} | filters
    for key in _RANGES:
        if not all(isinstance(pair, tuple | list) for pair in filters.get(key) or ()):
            raise HierCorefError(f"{key} takes pairs of character offsets here, as there is no Doc yet.")
    # Bad weights or filters are no fault of any one text.
    _ = component.resolver
    get_edits(Doc(nlp.vocab), **filters)
    return _stream(nlp, texts, filters, return_errors)


def _stream(
    nlp: Language, texts: Iterable[str], filters: dict[str, Any], return_errors: bool
) -> Iterator[Resolution | Exception]:
    for batch in batches(texts, lambda text: len(text) if isinstance(text, str) else 0):
        for result in _try_batch(nlp, batch, filters):
            if isinstance(result, Exception) and not return_errors:
                raise result
            yield result


def _try_batch(nlp: Language, texts: Sequence[str], filters: dict[str, Any]) -> Sequence[Resolution | Exception]:
    """A batch that fails is halved until the bad text is alone."""
    try:
        for text in texts:
            check_text(text)
        cleaned = [clean(text) for text in texts]
        docs = parse(nlp, [one.text for one in cleaned])
        return [_resolution(*parts, filters) for parts in zip(texts, cleaned, docs, strict=True)]
    except Exception as error:
        if len(texts) == 1:
            return [error]
    half = len(texts) // 2
    return [*_try_batch(nlp, texts[:half], filters), *_try_batch(nlp, texts[half:], filters)]


def _resolution(text: str, cleaned: TrackedText, doc: Doc, filters: dict[str, Any]) -> Resolution:
    prefix = filters["prefix"]
    clusters = [[cleaned.source(*pair) for pair in cluster.char_offsets] for cluster in get_clusters(doc, prefix)]
    edits = list(_edits(text, cleaned, doc, filters))
    resolved = TrackedText(text).changed(edit[:3] for edit in edits).text
    return Resolution(text, clusters, resolved, edits, doc, cleaned, prefix)


def _edits(text: str, cleaned: TrackedText, doc: Doc, filters: dict[str, Any]) -> Iterator[TextEdit]:
    """Chosen on the clean text, so that layout has no say in them."""
    ranges: dict[str, Any] = {
        name: [(cleaned.position(start), cleaned.position(end)) for start, end in filters[name]]
        for name in _RANGES
        if filters.get(name) is not None
    }
    spelling = Spelling(text)
    for edit in get_edits(doc, **filters | ranges):
        start, end = cleaned.source(edit.start_char, edit.end_char)
        old, given = cleaned.text[edit.start_char : edit.end_char], text[start:end]
        if filters.get("mode") == "annotate":
            yield TextEdit(start, end, given + spelling(edit.text[len(old) :]), edit.cluster.i, edit.score)
        elif _MARKUP.findall(old) == _MARKUP.findall(given):  # else half of a pair of marks would go with it
            yield TextEdit(start, end, spelling(edit.text), edit.cluster.i, edit.score)
