"""The `hier_coref` component."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..clusters.storage import Found, FoundCluster, Link, write_found
from ..columns.arrays import as_tuples
from ..decode.decoders import check_decoder
from ..errors import HierCorefError
from ..lang.language import note_language
from ..lang.wording import Support
from ..mentions.detection import from_spans, in_reading_order
from ..mentions.table import Mentions
from ..model.analysis import Analysis, list_clusters
from ..model.linker import Linker
from ..tokens.retokenized import realign, spans_on_their_words
from ..tokens.table import Tokens
from .component import Component
from .correspondents import name_correspondents
from .extensions import register_extensions
from .provenance import note_component, note_writer
from .settings import check_key, check_setting

CATEGORY_KEY: Any = ("._.", "coref_category", None, None)


class HierCoref(Component):
    def __init__(
        self,
        nlp: Language,
        name: str = "hier_coref",
        *,
        decoder: str,
        threshold: float | None,
        mentions_key: str | None,
        singletons: bool,
        speakers_key: str | None,
        names: Mapping[str, Any],
        spans_prefix: str,
        weights: str | Path | None,
        scorer: Callable[..., dict[str, Any]] | None,
        threads: int | None,
    ) -> None:
        check_decoder(decoder)
        is_fraction = isinstance(threshold, Real) and not isinstance(threshold, bool) and 0 <= float(threshold) <= 1
        check_setting("threshold", threshold, threshold is None or is_fraction, "between 0 and 1, or None")
        check_setting("singletons", singletons, isinstance(singletons, bool), "True or False")
        check_key("mentions_key", mentions_key, optional=True)
        check_key("speakers_key", speakers_key, optional=True)
        check_key("spans_prefix", spans_prefix)
        check_setting("scorer", scorer, scorer is None or callable(scorer), "a registered scorer, or None")
        super().__init__(nlp, name, names=names, weights=weights, threads=threads)
        self.decoder, self.threshold, self.singletons = decoder, threshold, singletons
        self.mentions_key, self.speakers_key, self.spans_prefix = mentions_key, speakers_key, spans_prefix
        self.scorer = scorer

    def _register(self) -> None:
        register_extensions()
        note_component(self)
        if not Doc.has_extension("coref_category"):
            Doc.set_extension("coref_category", default=None)

    def check(self, doc: Doc) -> None:
        super().check(doc)
        if self.mentions_key is not None and self.mentions_key not in doc.spans and len(doc):
            raise HierCorefError(
                f"mentions_key is {self.mentions_key!r}, but the Doc has no such span group. Set "
                f"doc.spans[{self.mentions_key!r}] before {self.name} runs, or add the component that does before it."
            )

    def linker_for(self, doc: Doc) -> Linker:
        return self.resolver.linker(_category(doc))

    def predict(self, docs: Sequence[Doc]) -> list[Found]:
        by_linker: dict[int, list[int]] = {}
        for number, doc in enumerate(docs):
            self.check(doc)
            by_linker.setdefault(id(self.linker_for(doc)), []).append(number)
        found = [Found([], [], []) for _ in docs]
        for numbers in by_linker.values():
            analysis = self.analyse(batch := [docs[number] for number in numbers])
            clusters = name_correspondents(self.clusters(analysis, batch), batch, analysis.mentions, self.speakers_key)
            for doc_number, cluster in clusters:
                found[numbers[doc_number]].clusters.append(cluster)
            for doc_number, quote in _quotes(analysis):
                found[numbers[doc_number]].quotes.append(quote)
            for doc_number, plural in _plurals(analysis):
                found[numbers[doc_number]].parts.append(plural)
        return found

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Found]) -> None:
        for doc, found in zip(docs, predictions, strict=True):
            for key in (self.mentions_key, self.speakers_key):
                if key is not None and key in doc.spans:
                    realign(doc.spans[key])  # after a retokenizer, spaCy could not save the group
            write_found(doc, found, self.spans_prefix)
            note_writer(doc, self)
            note_language(doc, self.lang)

    def analyse(self, docs: Sequence[Doc]) -> Analysis:
        """The Docs must be of one category."""
        tokens = self.resolver.mentions.read(docs, self.speakers_key, self.names)
        given = None if self.mentions_key is None else _given_mentions(docs, tokens, self.mentions_key)
        return self.resolver.analyse(tokens, given, _category(docs[0]), self.decoder, self.threshold)

    def clusters(self, analysis: Analysis, docs: Sequence[Doc]) -> list[tuple[int, FoundCluster]]:
        """Each with its Doc's number, in order of first mention."""
        found = list_clusters(analysis, self.singletons)
        keys = self._entry_keys(analysis.mentions)
        clusters, has_encoder = [], int(self.resolver.encoder is not None)
        for doc, label, (starts, ends, heads, scores, percents) in found:
            places = ((doc, start, end) for start, end in zip(starts, ends, strict=True))
            name = next(filter(None, map(keys.get, places)), None) if keys else None
            supports = [None if percent < 0 else Support(percent, has_encoder) for percent in percents]
            clusters.append((doc, FoundCluster(starts, ends, heads, scores, label, name, supports)))
        return clusters

    def _entry_keys(self, mentions: Mentions) -> dict[tuple[int, int, int], str]:
        """The key in `names` for each mention of an entry with aliases, by its Doc's number, its start and its end."""
        if not any(name.entry for name in self.names):
            return {}
        stated = np.flatnonzero(mentions["stated_entry"])
        columns = [mentions[name][stated].tolist() for name in ("doc", "start.index", "last.index", "stated_entry")]
        return {(doc, start, last + 1): self.names[n - 1].entry for doc, start, last, n in zip(*columns, strict=True)}

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        return self.scorer(examples, **{"spans_prefix": self.spans_prefix, "singletons": self.singletons} | kwargs)


def _offsets(mentions: Mentions, row: int) -> tuple[int, int]:
    return int(mentions.at("start.start_char", row)), int(mentions.at("last.end_char", row))


def _quotes(analysis: Analysis) -> Iterator[tuple[int, Link]]:
    if not len(analysis.quotations):
        return
    tokens, found = analysis.candidates.tokens, analysis.candidates
    first, last, speakers = analysis.quotations.T
    columns = tokens["doc"][first], tokens["start_char"][first], tokens["end_char"][last], speakers
    for doc, start, end, speaker in as_tuples(*columns):
        yield doc, Link((start, end), [_offsets(found, speaker)] if speaker >= 0 else [])


def _plurals(analysis: Analysis) -> Iterator[tuple[int, Link]]:
    if not analysis.splits:
        return
    found = analysis.candidates
    for plural, parts, score in analysis.splits:
        yield (
            int(found.at("doc", plural)),
            Link(_offsets(found, plural), [_offsets(found, row) for row in parts], score),
        )


def _category(doc: Doc) -> str | None:
    # Read directly: the extension would store its default in every Doc's user_data.
    category = doc.user_data.get(CATEGORY_KEY)
    check_setting("doc._.coref_category", category, category is None or isinstance(category, str), "a string")
    return category


def _given_mentions(docs: Sequence[Doc], tokens: Tokens, key: str) -> Mentions:
    """Each distinct span once, without whitespace at its ends."""
    groups = [spans_on_their_words(doc.spans[key]) if key in doc.spans else [] for doc in docs]
    spans = [(number, span.start, span.end) for number, group in enumerate(groups) for span in group]
    table = np.array(spans, dtype=np.intp).reshape(-1, 3)
    bounds = np.searchsorted((tokens["doc"] << 32) + tokens["index"], (table[:, :1] << 32) + table[:, 1:])
    starts, ends = np.unique(bounds[bounds[:, 1] > bounds[:, 0]], axis=0).T
    return in_reading_order(from_spans(tokens, starts, ends))
