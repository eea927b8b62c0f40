"""`explain`: from the user's spans to mentions, and from every stage's evidence to one answer."""

from dataclasses import replace
from functools import partial

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..errors import HierCorefError
from ..pipeline.coref import HierCoref
from .evidence import Evidence
from .replay import Replay, replay_for, span_of
from .result import Explanation, Rival
from .verdicts import Verdicts
from .wording import placed

MOST_SUGGESTED = 3
DETECTED = "the detector proposes one phrase for each noun, coordination, and personal or demonstrative pronoun"
VERBATIM = (
    "it is taken for part of a title, a name, code or an address, for a word that is quoted as a word, or for a word "
    "of another language"
)
STALE = (
    "The Doc's stored clusters are not what this component gives now, so this explains a new run. Its tokens or "
    "groups have changed since, or it was processed with other settings or weights, or not at all."
)


def explain(
    span: Span | Token,
    other: Span | Token | None = None,
    *,
    nlp: Language | HierCoref | None = None,
    top: int | None = 5,
) -> Explanation:
    """Why a mention has the link that it has, or why two mentions, in either order, are or are not in one cluster.

    `nlp` is needed only for a Doc that no pipeline in this process made. `top` is how many features for, features
    against and rivals to list; None lists all.
    """
    spans = [_as_span(given) for given in ([span] if other is None else [span, other])]
    doc = spans[0].doc
    if spans[-1].doc is not doc:
        raise HierCorefError("The two spans must be from one Doc.")
    if top is not None and (isinstance(top, bool) or not isinstance(top, int) or top < 0):
        raise HierCorefError(f"top must be a whole number from 0, or None, not {top!r}.")
    replay = replay_for(doc, nlp)
    explanation = _Explainer(doc, replay, top).explain(spans)
    notes = explanation.notes + [STALE] * (not replay.agrees_with(doc, replay.component.spans_prefix))
    return replace(explanation, decoder=replay.decoder, threshold=replay.threshold, notes=notes)


def _as_span(given: object) -> Span:
    if isinstance(given, Token):
        return given.doc[given.i : given.i + 1]
    if not isinstance(given, Span):
        raise HierCorefError(
            f"explain takes a Span or a Token, such as doc[3:5], not {type(given).__name__}. Give a pipeline as nlp=."
        )
    return given


class _Explainer:
    def __init__(self, doc: Doc, replay: Replay, top: int | None) -> None:
        self.replay, self.top = replay, top
        self.candidate, self.mention = (partial(span_of, doc, rows) for rows in (replay.candidates, replay.mentions))
        self.evidence = Evidence(replay, doc.vocab.strings, top)

    def explain(self, spans: list[Span]) -> Explanation:
        rows = [self._find(span) for span in spans]
        notes = [
            f"{placed(span)} stands for the mention {placed(self.candidate(row))}, whose head it holds."
            for span, row in zip(spans, rows, strict=True)
            if row is not None and self.candidate(row).text != span.text.strip()
        ]
        found = [span if row is None else self.candidate(row) for span, row in zip(spans, rows, strict=True)]
        explanation = self._explain_found(found, rows)
        return replace(explanation, notes=notes + explanation.notes)

    def _explain_found(self, spans: list[Span], rows: list[int | None]) -> Explanation:
        in_order = sorted(spans, key=lambda span: (span.start, -span.end))
        unlinked = partial(Explanation, False, anaphor=in_order[-1], antecedent=in_order[0] if spans[1:] else None)
        mentions = []
        for span, row in zip(spans, rows, strict=True):
            if row is None:
                return unlinked("not_a_mention", self._no_mention(span))
            if not self.replay.is_linked[row] and self.replay.candidates["is_open_you"][row]:
                return unlinked("pruned", f"{placed(self.candidate(row))} could be said to any of several people.")
            if not self.replay.is_linked[row]:
                return unlinked("pruned", self._pruned(row), features=self.evidence.of_candidate(row))
            mentions.append(int(self.replay.is_linked[:row].sum()))
        if len(set(mentions)) < len(mentions):
            raise HierCorefError(f"Both spans are the mention {placed(spans[0])}. Give one, or two different ones.")
        verdicts = Verdicts(self.replay, self.mention)
        if len(mentions) == 2:
            return self._pair(verdicts, *sorted(mentions))
        mention, partner = mentions[0], verdicts.partner(mentions[0])
        if partner is not None:
            notes = [f"{placed(spans[0])} took no antecedent, so this is its strongest link from a later mention."]
            return replace(self._pair(verdicts, *sorted([partner, mention])), notes=notes * (partner > mention))
        if not (candidates := self._ranked(mention)):
            return unlinked("no_candidates", "No mention comes before it, and no later one was linked to it.")
        notes = [f"{placed(spans[0])} is linked to nothing, and this was its best candidate."]
        return replace(self._pair(verdicts, candidates[0][0], mention), notes=notes)

    def _pair(self, verdicts: Verdicts, left: int, right: int) -> Explanation:
        entities, edge = self.replay.entities, self.replay.edges_of(right).get(left)
        verdict, ranked = verdicts(left, right), self._ranked(right)
        path, features = self.evidence.of_pair(left, right)
        rivals = [
            Rival(self.mention(rival), score, probability, bool(entities[rival] == entities[right]))
            for rival, score, probability in ranked
            if rival != left
        ]
        was_compared = len(rivals) < len(ranked)
        return Explanation(
            linked=bool(entities[left] == entities[right]),
            reason=verdict.reason,
            decision=verdict.decision
            + " The score is what the pair would have got as a candidate." * (not was_compared),
            anaphor=self.mention(right),
            antecedent=self.mention(left),
            path=path,
            features=features,
            calibration=None if edge is None else self.evidence.of_edge(edge),
            probability=None if edge is None else float(self.replay.graph.probability[edge]),
            rivals=rivals[: self.top],
            cut=verdict.cut,
            chain=list(verdict.chain),
        )

    def _ranked(self, right: int) -> list[tuple[int, float, float | None]]:
        """The candidate antecedents with their scores and probabilities, the likeliest first."""
        edges, probabilities = self.replay.edges_of(right), self.replay.graph.probability
        lefts, scores = (column.tolist() for column in self.replay.antecedents(right))
        found = [
            (left, score, float(probabilities[edges[left]]) if left in edges else None)
            for left, score in zip(lefts, scores, strict=True)
        ]
        return sorted(found, key=lambda candidate: (candidate[2] or 0, candidate[1]), reverse=True)

    def _find(self, span: Span) -> int | None:
        """The candidate that is this span or, failing that, the smallest one around it whose head is in it."""
        words = [token.i for token in span if not token.is_space]
        if not words:
            return None
        first, last, head = (self.replay.candidates[f"{token}.index"] for token in ("start", "last", "head"))
        rows = np.flatnonzero((first <= words[0]) & (last >= words[-1]) & (head >= words[0]) & (head <= words[-1]))
        return int(rows[(last - first)[rows].argmin()]) if len(rows) else None

    def _no_mention(self, span: Span) -> str:
        key, candidates = self.replay.component.mentions_key, self.replay.candidates
        why = DETECTED if key is None else f"it is not in doc.spans[{key!r}]"
        tokens = candidates.tokens
        if key is None and len(span) and tokens["verbatim"][:-1][tokens["index"][:-1] == span.root.i].any():
            why = VERBATIM
        first, last = candidates["start.index"], candidates["last.index"]
        rows = np.flatnonzero((first < span.end) & (last >= span.start))
        rows = rows[np.argsort(np.abs(first[rows] - span.start) + np.abs(last[rows] + 1 - span.end), kind="stable")]
        near = ", ".join(placed(self.candidate(row)) for row in rows[:MOST_SUGGESTED].tolist())
        return f"{placed(span)} is not a mention: {why}." + f" Mentions that overlap it: {near}." * bool(near)

    def _pruned(self, row: int) -> str:
        chance, least = (
            self.replay.candidates["referential_probability"][row],
            self.replay.resolver.mentions.least_referential,
        )
        return (
            f"{placed(self.candidate(row))} was set aside before any pair was scored: its chance to corefer with "
            f"anything, {chance:.3f}, is under {least:g}. The score is the log-odds of that chance."
        )
