"""The weights behind a score and a probability, in words."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
from spacy.strings import StringStore

from ..columns.arrays import Array
from ..columns.table import Table
from ..encoder.encoder import score_pairs
from ..mentions.table import Mentions
from ..model.blend import SETTINGS, settings_of
from ..model.encoded_mentions import referential_shares
from ..model.linear import Linear
from ..model.links import MEASURES, STAND_INS, Links
from ..pairs.table import Pairs
from ..tokens.table import Tokens
from .hierarchy_view import step_words
from .replay import Replay
from .result import Sum, Term
from .wording import condition, conjunction, quoted, split_links, stand_in_condition, title

SMALLEST_HASH = 2**32  # a smaller key is a number that a feature made up, and no string's hash
ANAPHOR_WORDS = "the anaphor by itself, the same for each of its candidates"
MEASURE_WORDS = {
    "margin": "the score",
    "share_log_odds": "its log-odds against the other candidates",
    "entity_share_log_odds": "the log-odds of the antecedent's whole entity against the others",
}


def _encoder_term(words: str, value: float, weight: float) -> Term:
    return Term(f"{words}, {value:+.2f} x {weight:.2f}", float(value * weight), "encoder")


def _scaled(terms: Sequence[Term], factor: float) -> list[Term]:
    return [replace(term, weight=term.weight * factor, parts=tuple(_scaled(term.parts, factor))) for term in terms]


class Evidence:
    def __init__(self, replay: Replay, strings: StringStore, top: int | None) -> None:
        self.replay, self.strings, self.top = replay, strings, top

    def of_pair(self, left: int, right: int) -> tuple[list[str], Sum]:
        """The path through the hierarchy, and the score. The pair need not have been a candidate."""
        scorer, mentions = self.replay.linker.scorer, self.replay.mentions
        lefts = np.union1d(self.replay.antecedents(right)[0], [left])
        pairs, row = Pairs(mentions, lefts, np.full(len(lefts), right)), int(np.searchsorted(lefts, left))
        node = int(scorer.nodes(pairs)[row])
        path = [step for step in scorer.hierarchy.paths[node].tolist() if step >= 0]
        on_path = {scorer.indicators[indicator] for indicator, _ in scorer.hierarchy.conditions(node)}
        terms = [
            *self._terms(Linear(scorer.templates, scorer.weights[node]), pairs, row, known=on_path),
            *self._terms(scorer.shared, pairs, row, known=on_path),
        ]
        # These can't favour one antecedent over another, and one by one they would crowd out those that do.
        alone = self._terms(
            scorer.anaphor, mentions, right, "anaphor", [name.removeprefix("right.") for name in on_path]
        )
        parts = tuple(sorted(alone, key=lambda term: -term.weight))
        terms.append(Term(ANAPHOR_WORDS, sum(term.weight for term in parts), None, parts))
        margins, steps = scorer.margins(pairs, scorer.anaphor(mentions)), [step_words(scorer, step) for step in path]
        if (blend := self.replay.linker.blend) is None:
            return steps, self._sum(terms, margins[row])
        linear_weight, encoder_weight, bias = blend.weights[node, settings_of(pairs)[row]].tolist()
        first = _encoder_term("the encoder's score", score_pairs(blend.heads, pairs)[row], encoder_weight)
        score = blend.margins(pairs, scorer.nodes(pairs), margins)[row]
        terms = [
            *_scaled(terms, linear_weight),
            Term(f"the leaf's bias for {SETTINGS[settings_of(pairs)[row]]}", bias, None),
        ]
        if pairs["right.is_verb"][row]:
            terms.append(
                Term("a verb takes no antecedent", float(score) - sum(t.weight for t in [first, *terms]), None)
            )
        return steps, self._sum(terms, score, [first])

    def of_edge(self, edge: int) -> Sum:
        """The log-odds of a link."""
        calibration, links = self.replay.linker.calibration, self.replay.links
        is_fitted, slopes = calibration.weighing(links)
        measures = zip(MEASURES, links.measures()[edge], slopes[edge], strict=True)
        terms = [
            Term(
                f"{MEASURE_WORDS.get(name, title(Links, name))}, {value:+.2f} x {slope:.2f}", float(value * slope), name
            )
            for name, value, slope in measures
        ]
        rest = _scaled(list(self._terms(calibration.features, links, edge)), float(is_fitted[edge]))
        return self._sum(rest, calibration.log_odds(links)[edge], [term for term in terms if term.weight])

    def of_candidate(self, row: int) -> Sum:
        """The log-odds that a candidate mention corefers with anything."""
        model, candidates = self.replay.resolver.mentions.referential, self.replay.candidates
        terms, score = list(self._terms(model, candidates, row)), model(candidates)[row]
        if self.replay.resolver.encoder is None:
            return self._sum(terms, score)
        share = float(referential_shares(self.replay.resolver.encoder, candidates)[row])
        first = _encoder_term("the encoder's log-odds", candidates["encoder_referential"][row], share)
        return self._sum(_scaled(terms, 1 - share), (1 - share) * score + first.weight, [first])

    def _terms(
        self, linear: Linear, rows: Table, row: int, owner: str = "", known: Collection[str] = ()
    ) -> Iterator[Term]:
        """What the path has already said is left out of a conjunction."""
        templates = linear.templates
        weights: Iterator[Array] = templates.terms(rows, linear.weights)
        for name, parts, weight in zip(templates.names, templates.parts, weights, strict=True):
            shown = [part for part in parts if part not in known] or parts
            yield Term(
                conjunction([self._condition(rows, row, part, owner) for part in shown]), float(weight[row]), name
            )

    def _condition(self, rows: Table, row: int, name: str, owner: str) -> str:
        if isinstance(rows, Links) and name not in Links.features:
            member, _, rest = name.partition(".")
            if member in STAND_INS:
                return self._stand_in_condition(rows, row, member, rest)
            rows = rows.pairs
        value = int(rows[name][row])
        is_named = not isinstance(rows.describe(name).values, int)
        return condition(type(rows), name, value if is_named else self._nameless(rows, row, name, value), owner)

    def _stand_in_condition(self, links: Links, row: int, member: str, name: str) -> str:
        """A pair's feature, read with another mention of the antecedent's entity in its place."""
        mentions, stand_in = links.mentions, links[member][row]
        words = self._condition(Pairs(mentions, links[member], links["right"]), row, name, "")
        start, end = (mentions[edge][stand_in] for edge in ("start", "end"))
        return stand_in_condition(member, mentions.tokens.text(start, end), words)

    def _nameless(self, rows: Table, row: int, name: str, value: int) -> str:
        """A hash or a class number means nothing to a reader, who gets the word that it came from."""
        for link in split_links(type(rows), name)[0]:
            rows, row = rows.target(link), int(rows[link][row])
        if isinstance(rows, Mentions):
            rows, row = rows.tokens, int(rows["head"][row])
        if isinstance(rows, Tokens) and row == rows.blank:
            return "none"
        if isinstance(rows, Tokens) and value == int(rows["word"][row]):
            return quoted(rows.text(row, row + 1))
        if value >= SMALLEST_HASH and value in self.strings:  # type: ignore[operator]
            return quoted(self.strings[value])
        if isinstance(rows, Tokens):
            return f"that of {quoted(rows.text(row, row + 1))}"
        if rows.describe(name).size:
            return str(value)
        return "that of this pair" if value else "none"

    def _sum(self, terms: list[Term], total: float, first: Sequence[Term] = ()) -> Sum:
        ranked = sorted(terms, key=lambda term: -term.weight)
        in_favour, against = [t for t in ranked if t.weight > 0], [t for t in ranked[::-1] if t.weight < 0]
        shown = in_favour[: self.top] + against[: self.top][::-1]
        others = len(in_favour) + len(against) - len(shown)
        shown = [*first, *shown]
        return Sum(shown, others, float(total) - sum(term.weight for term in shown), float(total))
