"""Which mentions are replaced, and the text that results."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from spacy.tokens import Doc, Span

from ..clusters import words
from ..clusters.capitals import fit
from ..clusters.cluster import Cluster
from ..clusters.heads import head_of, tokens_at
from ..clusters.index import ClusterIndex, index_of
from ..errors import HierCorefError
from . import grammar
from .wording import Wordings

# A wrong name is worse than a pronoun left alone.
DEFAULT_MIN_PROBABILITY = 0.55

ENTITY_TYPES = ("PERSON", "ORGANIZATION", "LOCATION", "FACILITY", "GPE", "UNK")
_SPACY_TYPES = {"ORG": "ORGANIZATION", "LOC": "LOCATION", "FAC": "FACILITY"}


@dataclass(frozen=True)
class Edit:
    """Put `text` in place of `doc.text[start_char:end_char]`."""

    start_char: int
    end_char: int
    text: str
    cluster: Cluster
    score: float

    def to_dict(self) -> dict[str, Any]:
        return {
            "start_char": self.start_char,
            "end_char": self.end_char,
            "text": self.text,
            "cluster": self.cluster.i,
            "score": self.score,
        }

    def __repr__(self) -> str:
        return f"Edit({self.start_char}, {self.end_char}, {self.text!r}, cluster={self.cluster.i})"


def resolve(doc_or_span: Doc | Span, **filters: Any) -> str:
    """The text with its pronouns replaced. The filters are those of `get_edits`."""
    edits = get_edits(doc_or_span, **filters)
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
    skip: Iterable[Span | tuple[int, int]] | Span = (),
    first_only: bool = False,
    chunks: Iterable[Span | tuple[int, int]] | None = None,
    mode: Literal["replace", "annotate"] = "replace",
    prefix: str | None = None,
    speakers_key: str = "speakers",
) -> list[Edit]:
    """The replacements inside a Doc or Span, in text order and never overlapping. Offsets are into `doc.text`.

    entity_types: only clusters with these labels.
    min_probability: only mentions whose chain of links to the name is at least this probable.
    descriptions: also replace "the company" by the cluster's name.
    skip: spans, or pairs of character offsets, to leave as they are.
    first_only: name each cluster once in each of `chunks`, which by default is the whole of `doc_or_span`.
    mode: "annotate" keeps the mention and adds the name after it, "she [Marta]".
    """
    if not isinstance(doc_or_span, Doc | Span):
        raise HierCorefError(f"Expected a Doc or a Span, not {type(doc_or_span).__name__}. Call nlp(text) first.")
    if min_probability is None:
        min_probability = DEFAULT_MIN_PROBABILITY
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
    editor = _Editor(doc, index, Wordings(doc, index, min_probability, speakers_key), mode == "annotate")
    low, high = (0, len(index.text)) if isinstance(doc_or_span, Doc) else (doc_or_span.start_char, doc_or_span.end_char)

    edits: list[Edit] = []
    named: set[tuple[int, int]] = set()  # (chunk, cluster)
    for start, end, cluster, mention in index.starting_in(low, high):
        if types is not None and index.clusters[cluster].label not in types:
            continue
        place = (chunk_ranges.number(start), cluster)
        if (first_only and place in named) or (edits and start < edits[-1].end_char):
            continue
        edit = None
        if editor.wordings.score(cluster, mention) >= min_probability:
            if index.text[start:end].lower() in words.REPLACEABLE:
                edit = editor.for_pronoun(cluster, mention)
            elif descriptions:
                edit = editor.for_description(cluster, mention)
        if edit is not None and edit.end_char <= high and not skipped.touch(edit.start_char, edit.end_char):
            edits.append(edit)
            named.add(place)
        elif first_only and editor.names_its_cluster(cluster, mention):
            named.add(place)
    return edits


def _known_types(entity_types: Iterable[str] | str | None, index: ClusterIndex) -> set[str] | None:
    if entity_types is None:
        return None
    types = {entity_types} if isinstance(entity_types, str) else set(entity_types)
    for name in types:
        if name not in ENTITY_TYPES and name not in _SPACY_TYPES and name not in index.labels:
            raise HierCorefError(f"Unknown entity type {name!r}. Choose from {', '.join(ENTITY_TYPES)}.")
    return types | {_SPACY_TYPES[name] for name in types if name in _SPACY_TYPES}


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


@dataclass
class _Editor:
    doc: Doc
    index: ClusterIndex
    wordings: Wordings
    annotate: bool

    def for_pronoun(self, cluster: int, mention: int) -> Edit | None:
        start, end, _, _ = self.index.clusters[cluster].mentions[mention]
        old = self.index.text[start:end]
        span = tokens_at(self.doc, start, end)
        token, pronoun = span[0], old.lower()
        if grammar.is_fixed(token):
            return None
        clitic = grammar.contraction_after(token)
        clitic_end = end if clitic is None else clitic.idx + len(clitic)
        if self.annotate:
            return self._annotation(cluster, mention, start, clitic_end)
        wording = self.wordings.at(cluster, start, possessive=grammar.is_possessive(token, pronoun))
        if wording is None or grammar.breaks_agreement(token, pronoun, wording.phrase):
            return None
        text = wording.text
        if clitic is not None and not grammar.can_attach(clitic, text, wording.phrase):
            text, end = f"{text} {grammar.spell_out(clitic)}", clitic_end
        return self._edit(cluster, mention, start, end, fit(text, old, span))

    def for_description(self, cluster: int, mention: int) -> Edit | None:
        """Only a definite description gives way, and only to a name."""
        naming = self.index.naming(self.doc, cluster)
        phrase = naming.phrases[mention]
        main = None if naming.main is None else naming.phrases[naming.main]
        if phrase is None or main is None or phrase.is_name or not main.is_name or not phrase.is_definite:
            return None
        stored = self.index.clusters[cluster].mentions[mention]
        span = tokens_at(self.doc, stored.start, stored.end)
        head = head_of(span, stored)
        if head.dep_ in ("attr", "appos", "oprd") or self._is_introduction(head.head.i, cluster, mention):
            return None
        start, end = phrase.start, phrase.end
        rest = self.index.text[end : stored.end]
        ending = self.doc[tokens_at(self.doc, start, end).end :][:1]
        possessive = len(ending) == 1 and ending[0].tag_ == "POS"
        if possessive:
            end = ending.end_char
        elif rest.strip() and rest.lstrip()[0] not in ",(":  # a name can't take "that makes the parts"
            return None
        if self.annotate:
            return self._annotation(cluster, mention, start, end)
        wording = self.wordings.at(cluster, start, possessive=possessive)
        if wording is None or not wording.phrase.is_name or wording.phrase.is_plural != phrase.is_plural:
            return None
        text = fit(wording.text, self.index.text[start:end], tokens_at(self.doc, start, end))
        return self._edit(cluster, mention, start, end, text)

    def names_its_cluster(self, cluster: int, mention: int) -> bool:
        """Whether this mention tells a reader as much as a replacement would."""
        naming = self.index.naming(self.doc, cluster)
        phrase = naming.phrases[mention]
        main = None if naming.main is None else naming.phrases[naming.main]
        return phrase is not None and main is not None and (phrase.is_name or phrase.head == main.head)

    def _is_introduction(self, verb: int, cluster: int, mention: int) -> bool:
        """As in "The stranger was Anton Brandt", which must not become "Anton Brandt was Anton Brandt"."""
        following = self.index.clusters[cluster].mentions[mention + 1 : mention + 2]
        return any(
            child.dep_ in ("attr", "oprd") and other.start <= child.idx < other.end
            for other in following
            for child in self.doc[verb].rights
        )

    def _annotation(self, cluster: int, mention: int, start: int, end: int) -> Edit | None:
        wording = self.wordings.at(cluster, start)
        if wording is None:
            return None
        return self._edit(cluster, mention, start, end, f"{self.index.text[start:end]} [{wording.text}]")

    def _edit(self, cluster: int, mention: int, start: int, end: int, text: str) -> Edit:
        return Edit(start, end, text, Cluster(self.doc, self.index, cluster), self.wordings.score(cluster, mention))
