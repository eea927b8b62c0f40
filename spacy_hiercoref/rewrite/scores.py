"""The probability that some words are right for a mention. `scripts/fit_wording.py` fits the weights."""

import json
from collections import Counter
from functools import cache
from math import exp, log, log1p
from operator import mul
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from ..clusters.index import ClusterIndex
from ..lang.grammar import Grammar
from ..lang.language import has_relation, language_of
from ..lang.wording import Phrase, tokens_at
from .chains import chain_scores, latest_words
from .voices import Voices

_SUREST = 0.995


class Evidence(NamedTuple):
    """The source is the cluster's last name or description before the mention or, failing that, its first."""

    bias: float
    chain: float  # the log odds of the links back to these words
    uses: float  # the log of how often the cluster has these words, or a short form
    source_in_another_voice: float
    source_after_adposition: float
    pronouns_disagree: float  # the cluster has two kinds of pronoun, such as "it" and "they"


def probability(grammar: Grammar, evidence: Evidence, context: float = 0) -> float:
    log_odds = context + sum(map(mul, evidence, read_weights(grammar.score_weights)))
    return round(1 / (1 + exp(-log_odds)), 4)


def probability_of_link(grammar: Grammar, link: float) -> float:
    """Where one link is all the evidence, as for a plural and its parts."""
    return probability(grammar, Evidence(1, _log_odds(link), log1p(1), 0, 0, 0))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return log(chance / (1 - chance))


@cache
def read_weights(file: Path) -> Evidence:
    return Evidence(**json.loads(file.read_bytes()))


class Candidates:
    """One cluster's two wordings at each mention: its best words, and the last words before the mention."""

    def __init__(self, doc: Doc, index: ClusterIndex, cluster: int) -> None:
        language, text = language_of(doc), index.text
        self._mentions, self._naming = index.clusters[cluster].mentions, index.naming(doc, cluster)
        usable, links = self._naming.usable, [mention.score for mention in self._mentions]
        asides = {k for k, mention in enumerate(self._mentions) if text[mention.start - 1 : mention.start] == "("}
        self._chains, self._repeats = chain_scores(language, links, self._naming, cluster in index.given_names, asides)
        self._latest = list(latest_words(links, usable, asides))
        self.context = language.grammar.context(self._mentions, usable)
        self._head_uses = Counter(phrase.head for phrase in usable.values())
        words = {text[mention.start : mention.end].lower() for mention in self._mentions} & language.grammar.replaceable
        self._disagree = (
            len({language.words.pronouns[word][0] for word in words if word in language.words.pronouns}) > 1
        )

    def latest(self, mention: int) -> Phrase | None:
        source = self._latest[mention][0]
        return None if source is None else self._naming.usable[source]

    def context_at(self, doc: Doc, mention: int, latest: bool) -> float:
        phrase = self.latest(mention) if latest else self._naming.best
        return 0 if self.context is None or phrase is None else self.context(doc, mention, phrase)

    def evidence(self, doc: Doc, voices: Voices, mention: int, *, latest: bool = False) -> Evidence:
        before, to_source = self._latest[mention]
        source = self._mentions[next(iter(self._naming.usable), mention) if before is None else before]
        other = self.latest(mention) if latest and before not in self._repeats else None
        return Evidence(
            bias=1,
            chain=_log_odds(to_source if latest else self._chains[mention]),
            uses=log1p(self._head_uses[other.head] if other else len(self._repeats)),
            source_in_another_voice=voices.at(source.start) != voices.at(self._mentions[mention].start),
            source_after_adposition=has_relation(tokens_at(doc, source.start, source.end).root, "adposition_object"),
            pronouns_disagree=self._disagree,
        )
