"""Which mentions are replaced, and the text that results."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, Literal

from spacy.tokens import Doc, Span

from ..clusters.index import ClusterIndex, index_of
from ..errors import HierCorefError
from .editor import Edit, Editor
from .wording import Wordings

# A wrong name is worse than a pronoun left alone. At the first, nine in ten are right in genres new to the weights.
# A short text has little evidence to offer, and the same bar would leave plain sentences unresolved.
DEFAULT_MIN_PROBABILITY, DEFAULT_IN_SHORT_TEXT = 0.8, 0.6
SHORT_TEXT, LONG_TEXT = 30, 100  # tokens; between them the bar rises evenly
LEAST_FOR_PLURALS = 0.5  # by default; rules find their parts, and give scores of their own

ENTITY_TYPES = ("PERSON", "ORGANIZATION", "LOCATION", "FACILITY", "GPE", "UNK")
_SPACY_TYPES = {"ORG": "ORGANIZATION", "LOC": "LOCATION", "FAC": "FACILITY"}


def resolve(doc_or_span: Doc | Span, **filters: Any) -> str:
    """The text with its pronouns replaced. The filters are those of `get_edits`."""
    edits = get_edits(doc_or_span, **filters)
    if edits and isinstance(doc_or_span, Doc):
        text = index_of(doc_or_span, filters.get("prefix")).text  # `doc.text` would join every token again
    else:
        text = doc_or_span.text
    origin = doc_or_span.start_char if isinstance(doc_or_span, Span) else 0
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.start_char - origin], edit.text]
        done = edit.end_char - origin
    return "".join([*pieces, text[done:]])


def get_edits(
    doc_or_span: Doc | Span,
    *,
    entity_types: Iterable[str] | str | None = None,
    min_probability: float | None = None,
    descriptions: bool = False,
    split_antecedents: bool = False,
    skip: Iterable[Span | tuple[int, int]] | Span = (),
    first_only: bool = False,
    chunks: Iterable[Span | tuple[int, int]] | None = None,
    mode: Literal["replace", "annotate"] = "replace",
    prefix: str | None = None,
    speakers_key: str = "speakers",
) -> list[Edit]:
    """The replacements inside a Doc or Span, in text order and never overlapping. Offsets are into `doc.text`.

    entity_types: only clusters with these labels.
    min_probability: only replacements that are at least this likely to be right.
    descriptions: also replace "the company" by the cluster's name.
    split_antecedents: also replace a "they" that stands for entities named apart, by "Ines and Omar".
    skip: spans, or pairs of character offsets, to leave as they are.
    first_only: name each cluster once in each of `chunks`, which by default is the whole of `doc_or_span`.
    mode: "annotate" keeps the mention and adds the name after it, "she [Marta]".
    """
    if not isinstance(doc_or_span, Doc | Span):
        raise HierCorefError(f"Expected a Doc or a Span, not {type(doc_or_span).__name__}. Call nlp(text) first.")
    least_for_plurals = LEAST_FOR_PLURALS if min_probability is None else min_probability
    if min_probability is None:
        rise = min(max((len(doc_or_span.doc) - SHORT_TEXT) / (LONG_TEXT - SHORT_TEXT), 0), 1)
        min_probability = (1 - rise) * DEFAULT_IN_SHORT_TEXT + rise * DEFAULT_MIN_PROBABILITY
    if not isinstance(min_probability, int | float) or not 0 <= min_probability <= 1:
        raise HierCorefError(f"min_probability must be a number from 0 to 1, not {min_probability!r}.")
    if mode not in ("replace", "annotate"):
        raise HierCorefError(f'mode must be "replace" or "annotate", not {mode!r}.')
    if chunks is not None and not first_only:
        raise HierCorefError("chunks has no effect without first_only=True.")

    doc = doc_or_span.doc
    index = index_of(doc, prefix, thorough=isinstance(doc_or_span, Doc))
    types = _known_types(entity_types, index)
    skipped = _Ranges(doc, skip, "skip")
    chunk_ranges = _Ranges(doc, chunks or (), "chunks")
    editor = Editor(doc, index, Wordings(doc, index, min_probability, speakers_key), mode == "annotate")
    low, high = (0, len(index.text)) if isinstance(doc_or_span, Doc) else (doc_or_span.start_char, doc_or_span.end_char)

    edits: list[Edit] = []
    named: set[tuple[int, object]] = set()  # (chunk, a cluster or the parts of a plural)
    for start, end, cluster, mention in index.starting_in(low, high, with_plurals=split_antecedents):
        if edits and start < edits[-1].end_char:
            continue
        is_pronoun = editor.wordings.grammar.is_replaceable(doc, index.text, start, end)
        plural = index.plurals.get((start, end)) if split_antecedents and is_pronoun else None
        if plural is not None and plural.score < least_for_plurals:
            plural = None
        place = (chunk_ranges.number(start), cluster if plural is None else tuple(plural.targets))
        if first_only and place in named:
            continue
        edit = None
        if plural is not None and (types is None or editor.labels_of_parts(plural) <= types):
            edit = editor.for_plural(plural, cluster)
        is_wanted = cluster is not None and (types is None or index.clusters[cluster].label in types)
        if edit is None and cluster is not None and is_wanted and (is_pronoun or descriptions):
            edit = editor.for_mention(cluster, mention, is_pronoun)
        if edit is not None and edit.end_char <= high and not skipped.touch(edit.start_char, edit.end_char):
            edits.append(edit)
            named.add(place)
        elif first_only and cluster is not None and editor.names_its_cluster(cluster, mention):
            named.add(place)
    return edits


def _known_types(entity_types: Iterable[str] | str | None, index: ClusterIndex) -> set[str] | None:
    if entity_types is None:
        return None
    types = {entity_types} if isinstance(entity_types, str) else set(entity_types)
    for name in types:
        if name not in ENTITY_TYPES and name not in _SPACY_TYPES and name not in index.labels:
            raise HierCorefError(f"Unknown entity type {name!r}. Choose from {', '.join(ENTITY_TYPES)}.")
    return types.union(*(pair for pair in _SPACY_TYPES.items() if types.intersection(pair)))


class _Ranges:
    """Character ranges in any order, which may overlap."""

    def __init__(self, doc: Doc, ranges: Iterable[Span | tuple[int, int]] | Span, name: str) -> None:
        pairs = []
        for item in [ranges] if isinstance(ranges, Span) else ranges:
            if isinstance(item, Span) and item.doc is doc:
                pairs.append((item.start_char, item.end_char))
            elif isinstance(item, tuple | list) and len(item) == 2:
                pairs.append((item[0], item[1]))
            else:
                raise HierCorefError(f"{name} takes Spans of the same Doc or (start_char, end_char), not {item!r}.")
        pairs = sorted(pair for pair in pairs if pair[0] < pair[1])
        self._starts = [start for start, _ in pairs]
        self._reach = [0, *accumulate((end for _, end in pairs), max)]

    def touch(self, start: int, end: int) -> bool:
        return self._reach[bisect_left(self._starts, end)] > start

    def number(self, char: int) -> int:
        """The same for two characters in one range, or in one gap between ranges."""
        k = bisect_right(self._starts, char)
        return 2 * k + (char >= self._reach[k])
