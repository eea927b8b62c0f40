"""Runs the component over a parsed corpus, and holds each document's key beside its response."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..clusters.cluster import get_clusters
from ..corpora.docs import from_doc
from ..corpora.document import Document, Offsets
from ..corpora.heads import has_tree, head_finder, overlap_finder
from ..lang.language import language_of
from ..metrics import Counts, clean_clusters, match_heads, score_document
from ..pipeline.coref import CATEGORY_KEY, HierCoref

GOLD_MENTIONS_KEY = "gold_mentions"
DOCS_PER_BATCH = 32
MISTAGGED_VERBS = 0.1  # a key with fewer verbs than this, for each of the response's, has them by the host's mistakes

HeadOf = Callable[[Offsets], int | None]


@dataclass
class Result:
    document: Document
    doc: Doc
    response: list[list[Offsets]]
    scores: list[list[float]]  # one for each mention of the response

    @cached_property
    def _with_trees(self) -> Document:
        """The corpus's own heads and trees where it has them, as in `hiercoref score`."""
        if has_tree(self.document):
            return self.document
        return replace(from_doc(self.doc, self.document.id), heads=self.document.heads)

    @cached_property
    def head_of(self) -> HeadOf:
        return head_finder(self._with_trees)

    @cached_property
    def key(self) -> list[list[Offsets]]:
        """Without singletons, and with each cluster in text order."""
        clusters = clean_clusters(self.document.clusters, singletons=False)
        return [sorted(cluster, key=lambda mention: (mention[0], -mention[1])) for cluster in clusters]

    @cached_property
    def entity_of(self) -> dict[Offsets, int]:
        return {mention: number for number, cluster in enumerate(self.key) for mention in cluster}

    @cached_property
    def in_key(self) -> dict[Offsets, Offsets]:
        """For each linked mention of the response, the key's mention with its span or head, or else itself."""
        linked = clean_clusters(self.response, singletons=False)
        matched = self._matched(singletons=False)
        return {own: other for pair in zip(linked, matched, strict=True) for own, other in zip(*pair, strict=True)}

    def counts(self, *, by_head: bool = False, singletons: bool = False) -> Counts:
        response = self._matched(singletons=singletons) if by_head else self.response
        return score_document(self.document.clusters, response, singletons=singletons)

    def _matched(self, *, singletons: bool) -> list[list[Offsets]]:
        overlap = overlap_finder(self._with_trees)
        return match_heads(self.document.clusters, self.response, self.head_of, singletons=singletons, overlap=overlap)

    def is_verb(self, mention: Offsets) -> bool:
        span = self.span(mention)
        return span is not None and len(span) == 1 and language_of(self.doc).tagset.stands_for_subject(span[0])

    def span(self, mention: Offsets) -> Span | None:
        return self.doc.char_span(*mention, alignment_mode="expand") or None


def make_component(host: Language, **settings: Any) -> HierCoref:
    """It is not added to the host, whose parses can therefore be cached."""
    return cast(HierCoref, host.create_pipe("hier_coref", config=settings))


def prepare(
    component: HierCoref, documents: Sequence[Document], docs: Sequence[Doc], *, speakers: bool = False
) -> list[Doc]:
    """Copies of the parses, with what the component may know of the annotation."""
    prepared = []
    for document, parsed in zip(documents, docs, strict=True):
        doc = parsed.copy()
        if speakers and component.speakers_key:
            doc.spans[component.speakers_key] = _spans(doc, document.speakers)
        if component.mentions_key == GOLD_MENTIONS_KEY:
            # Like the scores, the given mentions leave singletons out unless they are asked for.
            clusters = clean_clusters(document.clusters, singletons=component.singletons)
            doc.spans[GOLD_MENTIONS_KEY] = _spans(doc, [(*mention, "") for cluster in clusters for mention in cluster])
        if component.resolver.categories:
            doc.user_data[CATEGORY_KEY] = document.genre
        prepared.append(doc)
    return prepared


def run_component(
    component: HierCoref, documents: Sequence[Document], docs: Sequence[Doc], *, speakers: bool = False
) -> list[Result]:
    results = []
    resolved = component.pipe(prepare(component, documents, docs, speakers=speakers))
    for document, doc in zip(documents, resolved, strict=True):
        clusters = get_clusters(doc, component.spans_prefix)
        results.append(Result(document, doc, [c.char_offsets for c in clusters], [c.scores for c in clusters]))
    return _in_scheme_of_key(results)


def _in_scheme_of_key(results: list[Result]) -> list[Result]:
    """Without the verbs that stand for unexpressed subjects, unless the corpus marks those too."""
    if not results or not language_of(results[0].doc).tagset.drops_subjects:
        return results
    found = [set(filter(result.is_verb, chain(*result.response))) for result in results]
    marked = sum(result.is_verb(mention) for result in results for mention in chain(*result.document.clusters))
    if marked > MISTAGGED_VERBS * sum(map(len, found)):
        return results
    for result, verbs in zip(results, found, strict=True):
        clusters = (zip(*pair, strict=True) for pair in zip(result.response, result.scores, strict=True))
        kept = list(filter(None, ({one: score for one, score in cluster if one not in verbs} for cluster in clusters)))
        result.response, result.scores = [list(one) for one in kept], [list(one.values()) for one in kept]
    return results


def detected_mentions(component: HierCoref, results: Sequence[Result]) -> Iterator[list[Offsets]]:
    """For each document, every candidate mention, linked or not."""
    for first in range(0, len(results), DOCS_PER_BATCH):
        batch = [result.doc for result in results[first : first + DOCS_PER_BATCH]]
        found = component.analyse(batch).candidates
        offsets: list[list[Offsets]] = [[] for _ in batch]
        columns = (found[name].tolist() for name in ("doc", "start.start_char", "last.end_char"))
        for number, start, end in zip(*columns, strict=True):
            offsets[number].append((start, end))
        yield from offsets


def _spans(doc: Doc, labelled: Sequence[tuple[int, int, str]]) -> list[Span]:
    spans = (doc.char_span(start, end, label=label, alignment_mode="expand") for start, end, label in labelled)
    return [span for span in spans if span]
