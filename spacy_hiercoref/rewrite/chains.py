"""How strongly a cluster's links tie each mention to words that could replace it."""

from collections.abc import Iterator
from math import sqrt

from ..lang.grammar import Phrases
from ..lang.language import Language
from ..names.naming import Naming, stands_for


def chain_scores(
    language: Language, links: list[float], naming: Naming, trust_names: bool, asides: set[int]
) -> tuple[list[float], set[int]]:
    """A sure link to a "he" is worth little if that "he" is unsure: every link back to the main's words counts.

    A run of pronouns goes wrong less often than the product of its links says, so each later link counts by its root.
    Nothing depends on the `asides`, which are in brackets. Also gives the mentions that repeat the main's words.
    """
    grammar, phrases, main = language.grammar, naming.usable, naming.main
    if main is None:
        return links, set()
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
    return list(map(min, chains, links)), repeats


def latest_words(links: list[float], phrases: Phrases, asides: set[int]) -> Iterator[tuple[int | None, float]]:
    """For each mention, the nearest name or description before it, and the links back to there."""
    latest, chain, follows_it = None, 0.0, False
    for k, link in enumerate(links):
        score = chain * (link if follows_it else sqrt(link))
        yield latest, min(score, link)
        if k not in asides:
            latest, chain, follows_it = (k, 1.0, True) if k in phrases else (latest, score, False)
