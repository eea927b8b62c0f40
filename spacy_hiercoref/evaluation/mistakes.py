"""The error analysis: what went wrong with each mention.

Mentions are matched by head, so that a wrong boundary is one mistake and does not also spoil a link. An anaphor is
any mention of a cluster but its first.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..corpora.document import Offsets
from ..lang.language import has_class
from .genres import genre_of
from .running import Result

NOT_DETECTED = "mention not detected"
WRONG_BOUNDARY = "wrong boundary"
MISSED_LINK = "missed link"
WRONG_LINK = "wrong link"
SPURIOUS_ANAPHOR = "spurious anaphor"
KINDS = (NOT_DETECTED, WRONG_BOUNDARY, MISSED_LINK, WRONG_LINK, SPURIOUS_ANAPHOR)
FORMS = ("pronoun", "name", "nominal", "other")
_CLASSES_OF_FORM = {"pronoun": "pronoun", "name": "name", "nominal": "common_noun"}
_FORM_OF_POS = {"PRON": "pronoun", "PROPN": "name", "NOUN": "nominal"}


@dataclass(frozen=True)
class Mistake:
    kind: str
    result: Result
    mention: Offsets
    # The key's boundaries for a wrong boundary, and otherwise the nearest antecedent in the key or the response.
    wanted: Offsets | None = None
    given: Offsets | None = None

    @property
    def form(self) -> str:
        return form_of(self.result, self.mention)


def form_of(result: Result, mention: Offsets) -> str:
    """By the host's tag for the head. "other" is mostly verbs and numbers."""
    span = result.span(mention)
    if span is None:
        return "other"
    forms = (form for form, classes in _CLASSES_OF_FORM.items() if has_class(span.root, classes))
    return next(forms, _FORM_OF_POS.get(span.root.pos_, "other"))


def judged_links(result: Result, *, by_head: bool = True) -> Iterator[tuple[Offsets, Offsets, float, bool]]:
    """Each anaphor of the response: the mention before it, its score, and whether it corefers with any before it."""
    for cluster, scores in zip(result.response, result.scores, strict=True):
        earlier: set[int | None] = set()
        for place, (mention, score) in enumerate(zip(cluster, scores, strict=True)):
            entity = result.entity_of.get(result.in_key.get(mention, mention) if by_head else mention)
            if place:
                yield mention, cluster[place - 1], score, entity is not None and entity in earlier
            earlier.add(entity)


def find_mistakes(result: Result, detected: Sequence[Offsets]) -> list[Mistake]:
    """In text order. `detected` holds every candidate mention."""
    antecedent = {later: earlier for cluster in result.key for earlier, later in pairwise(cluster)}
    mistakes = [
        Mistake(WRONG_BOUNDARY, result, own, wanted=other) for own, other in result.in_key.items() if own != other
    ]
    linked = set()
    for mention, previous, _, is_right in judged_links(result):
        in_key = result.in_key.get(mention, mention)
        linked.add(in_key)
        if not is_right:
            kind = WRONG_LINK if in_key in antecedent else SPURIOUS_ANAPHOR
            mistakes.append(Mistake(kind, result, mention, antecedent.get(in_key), previous))
    spans, heads = set(detected), set(map(result.head_of, detected)) - {None}
    for mention in result.entity_of:
        if mention not in spans and result.head_of(mention) not in heads:
            mistakes.append(Mistake(NOT_DETECTED, result, mention))
        elif mention in antecedent and mention not in linked:
            mistakes.append(Mistake(MISSED_LINK, result, mention, antecedent[mention]))
    return sorted(mistakes, key=lambda mistake: mistake.mention)


def tally(results: Sequence[Result], mistakes: Sequence[Mistake]) -> dict[str, Any]:
    """Each kind's count, overall, by form and by genre, beside the number of mentions in the key."""
    rows = [("key mentions", form_of(result, m), genre_of(result)) for result in results for m in result.entity_of]
    rows += [(mistake.kind, mistake.form, genre_of(mistake.result)) for mistake in mistakes]

    def counted(kinds: Iterator[str]) -> dict[str, int]:
        counts = Counter(kinds)
        return {kind: counts[kind] for kind in ("key mentions", *KINDS)}

    genres = sorted(set(map(genre_of, results)))
    return {
        "overall": counted(kind for kind, _, _ in rows),
        "forms": {form: counted(kind for kind, own, _ in rows if own == form) for form in FORMS},
        "genres": {genre: counted(kind for kind, _, own in rows if own == genre) for genre in genres},
    }
