"""An explanation as text."""

import textwrap
from collections.abc import Iterator, Sequence

from spacy.tokens import Span

from .result import Explanation, Sum
from .wording import placed, quoted

WIDTH = 110
MOST_LISTED = 8


def write_report(explanation: Explanation) -> str:
    sections = [_opening(explanation), _score(explanation), _probability(explanation)]
    sections += [_rivals(explanation), _cut(explanation)]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _opening(explanation: Explanation) -> Iterator[str]:
    anaphor, antecedent = explanation.anaphor, explanation.antecedent
    verdict = "is linked" if explanation.linked else "is not linked"
    yield f"{placed(anaphor)} {verdict} to {'anything' if antecedent is None else placed(antecedent)}."
    for paragraph in (explanation.decision, *explanation.notes):
        yield textwrap.fill(paragraph, WIDTH)


def _score(explanation: Explanation) -> Iterator[str]:
    if explanation.path:
        yield f"Path: {' > '.join(explanation.path)}"
    if explanation.features is not None:
        yield f"Score: {explanation.features.total:+.2f}"
        yield from _terms(explanation.features)


def _probability(explanation: Explanation) -> Iterator[str]:
    if explanation.calibration is not None:
        yield f"Probability: {explanation.probability:.2f}, from log-odds of {explanation.calibration.total:+.2f}"
        yield from _terms(explanation.calibration)


def _terms(total: Sum) -> Iterator[str]:
    yield from (f"  {term.weight:+6.2f}  {term.words}" for term in total.terms)
    if total.others:
        yield f"  {total.remainder:+6.2f}  {total.others} weaker feature{'s' * (total.others > 1)}"


def _rivals(explanation: Explanation) -> Iterator[str]:
    if explanation.rivals:
        yield f"Other candidates for {quoted(explanation.anaphor.text)} (probability, score):"
    for rival in explanation.rivals:
        probability = "   -" if rival.probability is None else f"{rival.probability:.2f}"
        yield f"  {probability}  {rival.score:+6.2f}  {placed(rival.span)}{', in its cluster' * rival.linked}"


def _cut(explanation: Explanation) -> Iterator[str]:
    if cut := explanation.cut:
        yield f"Cut {'made' if cut.made else 'refused'}, between:"
        yield from (f"  {_listed(side)}" for side in cut.sides)


def _listed(spans: Sequence[Span]) -> str:
    more = len(spans) - MOST_LISTED
    return ", ".join(map(placed, spans[:MOST_LISTED])) + f" and {more} more" * (more > 0)
