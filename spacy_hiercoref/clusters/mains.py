"""Choose the mention that stands for a cluster."""

from collections import Counter
from typing import NamedTuple

from spacy.tokens import Doc

from . import words
from .phrases import Phrase, phrase_of
from .storage import StoredCluster

_FULL_NAME = 4  # words


class Naming(NamedTuple):
    phrases: tuple[Phrase | None, ...]  # one for each mention
    main: int | None  # None if only pronouns and the like refer to it
    neutral: int | None  # the best that has no "my" or "your" in it, and so suits any speaker
    scores: tuple[float, ...]  # for each mention, how likely it is that the main one's words are right for it


def name_cluster(doc: Doc, text: str, cluster: StoredCluster) -> Naming:
    lowered = [text[mention.start : mention.end].lower() for mention in cluster.mentions]
    is_person = any(word in words.PERSONAL for word in lowered)
    is_singular = any(word in words.SINGULAR for word in lowered) and not any(word in words.PLURAL for word in lowered)
    phrases = [
        None if word in words.REPLACEABLE else phrase_of(doc, mention, is_person=is_person)
        for word, mention in zip(lowered, cluster.mentions, strict=True)
    ]
    if is_singular:  # "the United States ... it"
        phrases = [p._replace(is_plural=False) if p and p.is_name and not p.is_coordination else p for p in phrases]
    # "Overalls" opens a sentence and is tagged as a name, but the cluster also has "your overalls".
    common = {p.head for p in phrases if p and not p.is_name and any(word.text == p.head for word in p.words)}
    phrases = [_as_common_noun(p) if p and len(p.words) == 1 and p.head in common else p for p in phrases]
    if any(word in words.PLURAL for word in lowered) and not any(word in words.SINGULAR for word in lowered):
        phrases = [p._replace(ends_in_plural=True) if p and _is_plural_name(p) else p for p in phrases]
    starts = {mention.start for word, mention in zip(lowered, cluster.mentions, strict=True) if word in words.PRONOUNS}
    usable = {k: kept for k, phrase in enumerate(phrases) if phrase and (kept := _without_self(phrase, starts))}
    for k, phrase in usable.items():
        phrases[k] = phrase
    neutral = {k: phrase for k, phrase in usable.items() if not phrase.is_deictic}
    main = _best(usable)
    links = [mention.score for mention in cluster.mentions]
    return Naming(tuple(phrases), main, _best(neutral), _chain_scores(links, usable, main))


def _as_common_noun(phrase: Phrase) -> Phrase:
    word = phrase.words[0]
    if word.text.istitle():
        return phrase._replace(words=(word._replace(text=word.text.lower()),), is_name=False)
    return phrase


def _is_plural_name(phrase: Phrase) -> bool:
    """As "our Founders" are, whatever the tagger says."""
    return phrase.is_name and not phrase.is_coordination and phrase.words[0].text.lower() in words.DEFINITE | {"our"}


def _chain_scores(links: list[float], phrases: dict[int, Phrase], main: int | None) -> tuple[float, ...]:
    """A sure link to a "he" is worth little if that "he" is unsure: every link back to the main's words counts."""
    if main is None:
        return tuple(links)
    wanted, short = phrases[main].content, _short_forms(phrases[main])
    repeats = {k for k, phrase in phrases.items() if phrase.content >= wanted and phrase.head in short} | {main}
    first = min(repeats)
    chains, described = [1.0] * len(links), first
    for k in range(first - 1, -1, -1):
        chains[k] = chains[k + 1] * links[k + 1]
    for k in range(first + 1, len(links)):
        if k not in phrases:
            chains[k] = chains[k - 1] * links[k]
            continue
        if k not in repeats:  # names and descriptions link to each other, past any pronouns
            is_short_name = phrases[k].is_name and phrases[k].head in short
            chains[k] = links[k] * (1.0 if is_short_name else chains[described])
        described = k
    return tuple(min(round(chain, 4), link) for chain, link in zip(chains, links, strict=True))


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


def _best(phrases: dict[int, Phrase]) -> int | None:
    names = {k: phrase for k, phrase in phrases.items() if phrase.is_name}
    if names:
        return _best_name(names)
    # The first says the most: "the grey mare" before "the animal".
    definite = {phrase.head for phrase in phrases.values() if phrase.is_definite and not phrase.is_deictic}

    def rank(k: int) -> tuple[bool, bool, bool, int]:
        is_bare = len(phrases[k].words) == 1 and phrases[k].head in definite  # "leaves" says less than "the leaves"
        return phrases[k].is_shouted, phrases[k].is_vague, is_bare, k

    return min(phrases, key=rank, default=None)


def _short_forms(phrase: Phrase) -> set[str]:
    """The heads that stand for this phrase: "Selma" for "Selma Vogt", but not "Vogt" for "the Vogt Bridge"."""
    spelled = [word.text.lower() for word in phrase.words if word.space]
    return {phrase.head, *(spelled if phrase.is_name and spelled[0] not in words.DETERMINERS else ())}


def _best_name(names: dict[int, Phrase]) -> int:
    """The full form of the name used most, so that one wrong link doesn't rename a whole cluster."""
    votes = Counter(phrase.head for phrase in names.values())
    first = min(names)

    def rank(k: int) -> tuple[bool, int, bool, bool, bool, int]:
        spelled = [word.text for word in names[k].words if word.space]
        own = [word for word in spelled if word.lower() not in words.DETERMINERS]
        support = sum(votes[word] for word in _short_forms(names[k]))
        points = spelled[0].lower() in words.DETERMINERS - {"the"}  # "this House", "my Honda"
        described = bool(own) and own[0].islower()  # "early Athens"
        # A name is shortened once it is known, so a longer one that comes late is likely another thing's.
        is_full = len(own) > 1 and (k == first or len(own) == len(spelled))
        return names[k].is_shouted, (len(own) > _FULL_NAME) - support, points, described, not is_full, k

    return min(names, key=rank)
