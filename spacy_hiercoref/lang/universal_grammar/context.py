"""What the text around a pronoun says about a wording for it. `scripts/fit_grammars.py` fits the weights."""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log, log1p
from operator import mul
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..grammar import Phrases
from ..wording import Mention, Phrase, tokens_at
from .places import agrees, is_verb
from .rules import Rules, is_subject

SCORE_WEIGHTS, CONTEXT_WEIGHTS = (Path(__file__).with_name(name) for name in ("score.json", "context.json"))
_FURTHEST = 150  # tokens that are looked back over
_SUREST = 0.99


class Facts(NamedTuple):
    """The source is the cluster's last name or description before the pronoun. Counts are logarithms."""

    link: float  # the log odds of the pronoun's own link
    sentences: float  # since the source
    people: float  # who are named since the source
    pronouns: float  # of the cluster, since the source
    is_source: float  # the words have the source's head
    head_uses: float
    source_is_subject: float
    has_no_rival: float  # no other noun or name stands between the cluster's last mention and this one
    disagrees: float  # in number


class ClusterContext:
    def __init__(self, rules: Rules, mentions: Sequence[Mention], phrases: Phrases) -> None:
        self._rules, self._mentions, self._phrases, self._places = rules, mentions, phrases, sorted(phrases)
        self._head_uses = Counter(phrase.head for phrase in phrases.values())

    def __call__(self, doc: Doc, place: int, phrase: Phrase) -> float:
        return sum(map(mul, self.facts(doc, place, phrase), _weights()))

    def facts(self, doc: Doc, place: int, phrase: Phrase) -> Facts:
        before = self._places[max(bisect_left(self._places, place) - 1, 0)] if self._places else place
        source, last, own = (tokens_at(doc, *self._mentions[k][:2]) for k in (before, max(place - 1, 0), place))
        between = doc[max(source.end, own.start - _FURTHEST) : own.start + 1]
        link = min(max(self._mentions[place].score, 1 - _SUREST), _SUREST)
        is_pronoun = place not in self._phrases and not is_verb(own[0]) and bool(self._rules.singular)
        return Facts(
            link=log(link / (1 - link)),
            sentences=log1p(sum(bool(token.is_sent_start) for token in between)),
            people=log1p(sum(token.ent_iob_ == "B" and token.ent_type_ in ("PER", "PERSON") for token in between)),
            pronouns=log1p(max(place - before - 1, 0)),
            is_source=before in self._phrases and self._phrases[before].head == phrase.head,
            head_uses=log1p(self._head_uses[phrase.head]),
            source_is_subject=is_subject(source.root),
            has_no_rival=not any(token.pos_ in ("NOUN", "PROPN") for token in between if token.i >= last.end),
            disagrees=is_pronoun and not agrees(self._rules, own[0], phrase),
        )


@cache
def _weights() -> Facts:
    return Facts(**json.loads(CONTEXT_WEIGHTS.read_bytes()))
