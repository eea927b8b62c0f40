"""Choose the mention that stands for a cluster."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from spacy.tokens import Doc

from . import words
from .capitals import join
from .introductions import given_phrase, introduced_name, without_defined_terms
from .phrases import Phrase, phrase_of
from .storage import StoredCluster

_FULL_NAME = 4  # words


class Naming(NamedTuple):
    phrases: tuple[Phrase | None, ...]  # one for each mention
    main: int | None  # None if only pronouns and the like refer to it
    best: Phrase | None  # the main mention's, unless the user or the text around a mention gives a name
    neutral: Phrase | None  # the best that has no "my", "his" or the like in it, and so suits any place
    scores: tuple[float, ...]  # for each mention, how likely it is that the best words are right for it
    latest: tuple[tuple[Phrase | None, float], ...]  # for each, the last words before it, and how likely those are

    @property
    def aliases(self) -> list[str]:
        """The distinct names, the most used first."""
        names = [phrase for phrase in self.phrases if phrase and phrase.is_name]
        if self.best and self.best.is_name and self.best.start >= 0 and self.best not in names:
            names.insert(0, self.best)
        uses: dict[str, list[Phrase]] = {}
        for name in names:
            uses.setdefault(join(name.words).casefold().removeprefix("the "), []).append(name)
        by_use = sorted(uses.values(), key=len, reverse=True)
        return [join(min(same, key=lambda name: (name != self.best, name.is_shouted)).words) for same in by_use]


def name_cluster(doc: Doc, text: str, cluster: StoredCluster, given_name: str | None = None) -> Naming:
    lowered = [text[mention.start : mention.end].lower() for mention in cluster.mentions]
    is_person = not words.PERSONAL.isdisjoint(lowered)
    phrases = _fitted_to_pronouns(_phrases(doc, text, cluster, is_person), set(lowered))
    starts = {mention.start for word, mention in zip(lowered, cluster.mentions, strict=True) if word in words.PRONOUNS}
    usable = {k: kept for k, phrase in enumerate(phrases) if phrase and (kept := _without_self(phrase, starts))}
    for k, phrase in usable.items():
        phrases[k] = phrase
    names = without_defined_terms(text, {k: phrase for k, phrase in usable.items() if phrase.is_name})
    main = _best_name(names) if names else _best_description(usable)
    best = None if main is None else usable[main]
    if given_name is not None:
        best = given_phrase(given_name, best)
    elif introduced := introduced_name(doc, text, cluster, usable, is_person):
        main, best = introduced[0], _fitted_to_pronouns([introduced[1]], set(lowered))[0]
    neutral = best
    if best is not None and best.has_pronoun:
        other = _best_description({k: phrase for k, phrase in usable.items() if not phrase.has_pronoun})
        neutral = None if other is None else usable[other]
    links = [mention.score for mention in cluster.mentions]
    asides = {k for k, mention in enumerate(cluster.mentions) if text[mention.start - 1 : mention.start] == "("}
    scores = _chain_scores(links, usable, main, given_name is not None, asides)
    return Naming(tuple(phrases), main, best, neutral, scores, tuple(_latest_words(links, usable, asides)))


def _phrases(doc: Doc, text: str, cluster: StoredCluster, is_person: bool) -> list[Phrase | None]:
    """Words that come again are cut down once. A capital that may be only the sentence's is looked at again."""
    phrases: list[Phrase | None] = []
    seen: dict[str, tuple[int, Phrase]] = {}
    for mention in cluster.mentions:
        written = text[mention.start : mention.end]
        if written in seen:
            start, known = seen[written]
            phrases.append(known.shifted(mention.start - start))
        elif written.lower() in words.REPLACEABLE or (written.lower() in words.DEICTIC and written != "US"):
            phrases.append(None)
        else:
            phrases.append(phrase := phrase_of(doc, mention, is_person=is_person))
            if phrase and phrase.end <= mention.end and (phrase.is_name or written[0].islower()):
                seen[written] = (mention.start, phrase)
    return phrases


def _fitted_to_pronouns(phrases: list[Phrase | None], written: set[str]) -> list[Phrase | None]:
    """The cluster's other mentions say more than the tagger about a phrase's number, and whether it is a name."""
    has_singular, has_plural = bool(written & words.SINGULAR), bool(written & words.PLURAL)
    # "Overalls" opens a sentence and is tagged as a name, but the cluster also has "your overalls".
    common = {p.head for p in phrases if p and not p.is_name and any(word.text == p.head for word in p.words)}

    def fitted(phrase: Phrase) -> Phrase:
        if has_singular and not has_plural and phrase.is_name and phrase.is_plural and not phrase.is_coordination:
            phrase = phrase._replace(is_plural=False)  # "the United States ... it"
        if len(phrase.words) == 1 and phrase.head in common:
            phrase = _as_common_noun(phrase)
        if has_plural and not has_singular and _is_plural_name(phrase):
            phrase = phrase._replace(ends_in_plural=True)
        return phrase

    return [phrase and fitted(phrase) for phrase in phrases]


def _as_common_noun(phrase: Phrase) -> Phrase:
    word = phrase.words[0]
    if word.text.istitle():
        return phrase._replace(words=(word._replace(text=word.text.lower()),), is_name=False)
    return phrase


def _is_plural_name(phrase: Phrase) -> bool:
    """As "our Founders" are, whatever the tagger says."""
    return phrase.is_name and not phrase.is_coordination and phrase.words[0].text.lower() in words.DEFINITE | {"our"}


def _chain_scores(
    links: list[float], phrases: dict[int, Phrase], main: int | None, trust_names: bool, asides: set[int]
) -> tuple[float, ...]:
    """A sure link to a "he" is worth little if that "he" is unsure: every link back to the main's words counts.

    A run of pronouns goes wrong less often than the product of its links says, so each later link counts by its root.
    Nothing depends on the `asides`, which are in brackets.
    """
    if main is None:
        return tuple(links)
    wanted, short = phrases[main].content, _short_forms(phrases[main])
    repeats = {main} | {
        k
        for k, phrase in phrases.items()
        if (phrase.is_name and trust_names) or (phrase.head in short and (phrase.is_name or phrase.content >= wanted))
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


def _latest_words(
    links: list[float], phrases: dict[int, Phrase], asides: set[int]
) -> Iterator[tuple[Phrase | None, float]]:
    """The links count as in `_chain_scores`, but only back to the nearest name or description."""
    latest, chain, follows_it = None, 0.0, False
    for k, link in enumerate(links):
        score = chain * (link if follows_it else sqrt(link))
        yield latest, min(round(score, 4), link)
        if k not in asides:
            latest, chain, follows_it = (phrases[k], 1.0, True) if k in phrases else (latest, score, False)


def _without_self(phrase: Phrase, own_pronouns: set[int]) -> Phrase | None:
    """Cut "a king in his castle" to "the king": the phrase must not refer to its own cluster."""
    inside = next((k for k, word in enumerate(phrase.words) if word.start in own_pronouns), None)
    if inside is None:
        return phrase
    cuts = [k for k in range(1, inside) if phrase.words[k].text.lower() in words.PREPOSITIONS]
    if not cuts:
        return None
    kept = phrase.words[: cuts[-1]]
    return phrase._replace(words=kept, short=min(phrase.short, len(kept)), end=kept[-1].start + len(kept[-1].text))


def _best_description(phrases: dict[int, Phrase]) -> int | None:
    """The first says the most: "the grey mare" before "the animal"."""
    definite = {phrase.head for phrase in phrases.values() if phrase.is_definite and not phrase.is_deictic}

    def rank(k: int) -> tuple[bool, bool, bool, bool, int]:
        is_bare = len(phrases[k].words) == 1 and phrases[k].head in definite  # "leaves" says less than "the leaves"
        return not phrases[k].is_name, phrases[k].is_shouted, phrases[k].is_vague, is_bare, k

    return min(phrases, key=rank, default=None)


def _short_forms(phrase: Phrase) -> set[str]:
    """The heads that stand for this phrase: "Selma" for "Selma Vogt", but not "Vogt" for "the Vogt Bridge"."""
    spelled = [word.text.lower() for word in phrase.words if word.space]
    return {phrase.head, *(spelled if phrase.is_name and spelled[0] not in words.DETERMINERS else ())}


def _best_name(names: dict[int, Phrase]) -> int:
    """The full form of the name used most, so that one wrong link doesn't rename a whole cluster."""
    votes = Counter(phrase.head for phrase in names.values())
    first = min(names)
    single = {names[first].head} if len(names[first].words) == 1 else set()

    def rank(k: int) -> tuple[bool, int, bool, bool, bool, int]:
        spelled = [word.text for word in names[k].words if word.space]
        own = [word for word in spelled if word.lower() not in words.DETERMINERS]
        support = sum(votes[word] for word in _short_forms(names[k]))
        points = spelled[0].lower() in words.DETERMINERS - {"the"}  # "this House", "my Honda"
        described = bool(own) and own[0].islower()  # "early Athens"
        # A name is shortened once it is known, so a longer one that comes late is likely another thing's.
        # Only a person's name grows at the front: "Old Athens" is not the full form of "Athens".
        grows = len(own) == len(spelled) and (names[k].is_person or names[k].head not in single)
        is_full = len(own) > 1 and (k == first or grows)
        return names[k].is_shouted, (len(own) > _FULL_NAME) - support, points, described, not is_full, k

    distinct = {(join(names[k].words), names[k].is_shouted): k for k in reversed(names)}
    return min(distinct.values(), key=rank)
