"""How likely it is that a cluster's words are right for each of its mentions."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from ..lang.grammar import Phrases
from ..lang.language import Language
from ..lang.wording import Mention, Phrase
from ..names.naming import Naming, stands_for


class Scores(NamedTuple):
    best: tuple[float, ...]  # for each mention, that of the cluster's best words
    latest: tuple[tuple[Phrase | None, float], ...]  # for each, the last words before it, and how likely those are


def score_cluster(language: Language, text: str, mentions: Sequence[Mention], naming: Naming, is_given: bool) -> Scores:
    links = [mention.score for mention in mentions]
    asides = {k for k, mention in enumerate(mentions) if text[mention.start - 1 : mention.start] == "("}
    best = _chain_scores(language, links, naming.usable, naming.main, is_given, asides)
    return Scores(best, tuple(_latest_words(links, naming.usable, asides)))


def _chain_scores(
    language: Language, links: list[float], phrases: Phrases, main: int | None, trust_names: bool, asides: set[int]
) -> tuple[float, ...]:
    """A sure link to a "he" is worth little if that "he" is unsure: every link back to the main's words counts.

    A run of pronouns goes wrong less often than the product of its links says, so each later link counts by its root.
    Nothing depends on the `asides`, which are in brackets.
    """
    if main is None:
        return tuple(links)
    grammar = language.grammar
    wanted = grammar.content(phrases[main])
    repeats = {main} | {
        k
        for k, phrase in phrases.items()
        if (phrase.is_name and trust_names)
        or (stands_for(language, phrase, phrases[main]) and (phrase.is_name or grammar.content(phrase) >= wanted))
    }
    first = min(repeats)
    chains, described, before = [1.0] * len(links), first, first
    for k in range(first - 1, -1, -1):
        chains[k] = chains[k + 1] * links[k + 1]
    for k in range(first + 1, len(links)):
        if k not in phrases:
            chains[k] = chains[before] * (links[k] if before in phrases else sqrt(links[k]))
        elif k not in repeats:  # names and descriptions link to each other, past any pronouns
            chains[k] = links[k] * chains[described]
        if k not in asides:
            described, before = k if k in phrases else described, k
    return tuple(min(round(chain, 4), link) for chain, link in zip(chains, links, strict=True))


def _latest_words(links: list[float], phrases: Phrases, asides: set[int]) -> Iterator[tuple[Phrase | None, float]]:
    """The links count as in `_chain_scores`, but only back to the nearest name or description."""
    latest, chain, follows_it = None, 0.0, False
    for k, link in enumerate(links):
        score = chain * (link if follows_it else sqrt(link))
        yield latest, min(round(score, 4), link)
        if k not in asides:
            latest, chain, follows_it = (phrases[k], 1.0, True) if k in phrases else (latest, score, False)
