"""`resolve_text`: clusters and resolved text for a text as the user has it, whatever its layout and length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, overload

from spacy.language import Language
from spacy.tokens import Doc

from ..clusters.cluster import get_clusters
from ..errors import HierCorefError, WeightsError
from ..pipeline.hosts import coref_name
from ..rewrite.edits import get_edits
from .cleaning import READERS, CleanText, clean
from .editing import RANGE_FILTERS, TextEdit, TextEditor
from .limits import or_empty
from .mail.message import Message, read_message
from .marks import mark
from .offsets import TrackedText
from .parsing import batches, finish, parse
from .transfer import transfer

Markup = Literal["markdown", "html", "email"] | None
Texts = Iterable[str | bytes | None]


@dataclass(frozen=True)
class Resolution:
    """Every offset is into `text`, which is the text as it was given, or the decoded body of an e-mail."""

    text: str
    clusters: list[list[tuple[int, int]]]
    resolved: str
    edits: list[TextEdit]
    _parsed: Doc = field(repr=False, compare=False)
    _editor: TextEditor = field(repr=False, compare=False)
    prefix: str = field(repr=False, compare=False)  # of the span groups in `doc`

    @property
    def markup(self) -> str | None:
        """That of `text`. The body of an e-mail has "html" or none."""
        return self._editor.cleaned.markup

    @cached_property
    def entities(self) -> list[dict[str, Any]]:
        """`Cluster.to_dict()` for each cluster."""
        spelling = self._editor.spelling
        entities = [cluster.to_dict() for cluster in get_clusters(self._parsed, self.prefix)]
        for entity, offsets in zip(entities, self.clusters, strict=True):
            entity["name"] = entity["name"] and spelling(entity["name"])
            for mention, (start, end) in zip(entity["mentions"], offsets, strict=True):
                mention.update(start_char=start, end_char=end, text=self.text[start:end])
        return entities

    @cached_property
    def doc(self) -> Doc:
        """A Doc of `text`, with the clean text's parse and clusters."""
        if self._editor.cleaned.text == self.text:
            return self._parsed
        return transfer(self._parsed, self._editor.cleaned, self.text, self.prefix)


def resolve_text(nlp: Language, text: str | bytes | None, *, markup: Markup = None, **filters: Any) -> Resolution:
    """Run a pipeline that has `hier_coref` on a clean copy of the text. The filters are those of `get_edits`.

    With `markup`, only the prose is read and replaced. An e-mail may be bytes. None and NaN count as empty texts.
    """
    [resolution] = resolve_texts(nlp, [text], return_errors=False, markup=markup, **filters)
    return resolution


@overload
def resolve_texts(
    nlp: Language, texts: Texts, *, return_errors: Literal[False] = False, markup: Markup = None, **filters: Any
) -> Iterator[Resolution]: ...
@overload
def resolve_texts(
    nlp: Language, texts: Texts, *, return_errors: Literal[True], markup: Markup = None, **filters: Any
) -> Iterator[Resolution | Exception]: ...
def resolve_texts(
    nlp: Language, texts: Texts, *, return_errors: bool = False, markup: Markup = None, **filters: Any
) -> Iterator[Resolution | Exception]:
    """`resolve_text` for a stream, in batches. With `return_errors`, a text that fails gives its exception."""
    if isinstance(texts, str | bytes):
        raise HierCorefError("resolve_texts takes several texts. Use resolve_text for one.")
    if markup not in (None, "email", *READERS):
        raise HierCorefError(f'markup must be "markdown", "html", "email" or None, not {markup!r}.')
    return _stream(nlp, texts, markup, checked_filters(nlp, filters), return_errors)


def checked_filters(nlp: Language, filters: dict[str, Any]) -> dict[str, Any]:
    """With the component's prefix, and fit to be used more than once."""
    name = coref_name(nlp)  # first, in case `nlp` is no pipeline
    component: Any = nlp.get_pipe(name)
    filters = {key: list(value) if isinstance(value, Iterator) else value for key, value in filters.items()}
    filters = {"prefix": component.spans_prefix} | filters
    for key in RANGE_FILTERS:
        if not all(isinstance(pair, tuple | list) for pair in filters.get(key) or ()):
            raise HierCorefError(f"{key} takes pairs of character offsets here, as there is no Doc yet.")
    # Bad weights or filters are no fault of any one text.
    _ = component.resolver
    get_edits(Doc(nlp.vocab), **filters)
    return filters


def _stream(
    nlp: Language, texts: Texts, markup: Markup, filters: dict[str, Any], return_errors: bool
) -> Iterator[Resolution | Exception]:
    for batch in batches(texts, lambda text: len(text) if isinstance(text, str | bytes) else 0):
        for result in _try_batch(nlp, batch, markup, filters):
            if isinstance(result, Exception) and not return_errors:
                raise result
            yield result


def _try_batch(
    nlp: Language, batch: Sequence[object], markup: Markup, filters: dict[str, Any]
) -> Sequence[Resolution | Exception]:
    """A batch that fails is halved until the bad text is alone."""
    try:
        return _resolve_batch(nlp, batch, markup, filters)
    except WeightsError:  # no fault of any text, and it would only happen again
        raise
    except Exception as error:
        if len(batch) == 1:
            return [error]
    half = len(batch) // 2
    return [*_try_batch(nlp, batch[:half], markup, filters), *_try_batch(nlp, batch[half:], markup, filters)]


def _resolve_batch(nlp: Language, batch: Sequence[object], markup: Markup, filters: dict[str, Any]) -> list[Resolution]:
    texts, cleaned, messages = zip(*(_read(given, markup, nlp.lang or "") for given in batch), strict=True)
    docs = parse(nlp, [one.text for one in cleaned], host_only=True)
    component: Any = nlp.get_pipe(coref_name(nlp))
    for doc, text, one, message in zip(docs, texts, cleaned, messages, strict=True):
        mark(doc, text, one, message, component.speakers_key)
    return [_resolution(*parts, filters) for parts in zip(texts, cleaned, finish(nlp, docs), strict=True)]


def _read(given: object, markup: Markup, language: str) -> tuple[str, CleanText, Message | None]:
    if markup != "email":
        return (text := or_empty(given)), clean(text, markup, language), None
    message = read_message(given if isinstance(given, str | bytes) else or_empty(given))
    return or_empty(message.body), clean(message.body, "html" if message.is_html else None, language), message


def _resolution(text: str, cleaned: CleanText, doc: Doc, filters: dict[str, Any]) -> Resolution:
    prefix = filters["prefix"]
    clusters = [[cleaned.source(*pair) for pair in cluster.char_offsets] for cluster in get_clusters(doc, prefix)]
    editor = TextEditor(text, cleaned, filters)
    edits = editor.edits(doc)
    resolved = TrackedText(text).changed(edit[:3] for edit in edits).text
    return Resolution(text, clusters, resolved, edits, doc, editor, prefix)
