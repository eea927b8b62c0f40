"""Choose the mention that stands for a cluster, and its name and aliases."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ..lang.grammar import Grammar, Phrases
from ..lang.language import Language, language_of
from ..lang.wording import Mention, Phrase, Word, join
from .clean import cleaned, without_headline_words
from .matching import is_short_form, parse_name

_FULL_NAME = 4  # words
_VOTERS = 20  # the most used names, so that a cluster of a great many takes linear time


class Naming(NamedTuple):
    phrases: tuple[Phrase | None, ...]  # one for each mention
    usable: Phrases  # those that don't refer to the cluster itself
    main: int | None  # None if only pronouns and the like refer to it
    best: Phrase | None  # the main mention's, unless the user or the text around a mention gives a name
    neutral: Phrase | None  # the best that has no "my", "his" or the like in it, and so suits any place


def name_cluster(doc: Doc, text: str, mentions: Sequence[Mention], given_name: str | None = None) -> Naming:
    language = language_of(doc)
    grammar = language.grammar
    lowered = [text[mention.start : mention.end].lower() for mention in mentions]
    is_person = not grammar.personal.isdisjoint(lowered)
    phrases = without_headline_words(doc, text, _phrases(grammar, doc, text, mentions, is_person))
    phrases = grammar.fitted(phrases, set(lowered))
    own = {mention.start for word, mention in zip(lowered, mentions, strict=True) if word in grammar.pronouns}
    usable = {k: kept for k, phrase in enumerate(phrases) if phrase and (kept := _without_self(grammar, phrase, own))}
    for k, phrase in usable.items():
        phrases[k] = phrase
    names = _without_defined_terms(grammar, text, {k: phrase for k, phrase in usable.items() if phrase.is_name})
    main = _best_name(language, names) if names else _best_description(grammar, usable)
    best = None if main is None else usable[main]
    if given_name is not None:
        best = _given_phrase(given_name, best)
    elif introduced := grammar.introduced_name(doc, text, mentions, usable, is_person):
        main, best = introduced[0], grammar.fitted([cleaned(doc, text, introduced[1])], set(lowered))[0]
    neutral = best
    if best is not None and grammar.has_pronoun(best):
        other = _best_description(
            grammar, {k: phrase for k, phrase in usable.items() if not grammar.has_pronoun(phrase)}
        )
        neutral = None if other is None else usable[other]
    return Naming(tuple(phrases), usable, main, best, neutral)


def aliases_of(grammar: Grammar, naming: Naming) -> list[str]:
    """The distinct names, the most used first."""
    names, best = [phrase for phrase in naming.phrases if phrase and phrase.is_name], naming.best
    if best and best.is_name and best.start >= 0 and best not in names:
        names.insert(0, best)
    uses: dict[str, list[Phrase]] = {}
    for name in names:
        has_article = name.words[0].text.lower() in grammar.definite_articles
        uses.setdefault(join(name.words[has_article:]).casefold(), []).append(name)
    by_use = sorted(uses.values(), key=len, reverse=True)
    return [join(min(same, key=lambda name: (name != best, name.is_shouted)).words) for same in by_use]


def _phrases(
    grammar: Grammar, doc: Doc, text: str, mentions: Sequence[Mention], is_person: bool
) -> list[Phrase | None]:
    """Words that come again are cut down once. A capital that may be only the sentence's is looked at again."""
    phrases: list[Phrase | None] = []
    seen: dict[str, tuple[int, Phrase]] = {}
    for mention in mentions:
        written = text[mention.start : mention.end]
        if written in seen:
            start, known = seen[written]
            phrases.append(known.shifted(mention.start - start))
        elif written.lower() in grammar.replaceable or grammar.is_deictic(written):
            phrases.append(None)
        else:
            phrase = grammar.phrase_of(doc, mention, is_person)
            phrases.append(phrase := phrase and cleaned(doc, text, phrase))
            if phrase and phrase.end <= mention.end and (phrase.is_name or written[0].islower()):
                seen[written] = (mention.start, phrase)
    return phrases


def _without_self(grammar: Grammar, phrase: Phrase, own_pronouns: set[int]) -> Phrase | None:
    """Cut "a king in his castle" to "the king": the phrase must not refer to its own cluster."""
    inside = next((k for k, word in enumerate(phrase.words) if word.start in own_pronouns), None)
    return phrase if inside is None else grammar.cut_before(phrase, inside)


def _without_defined_terms(grammar: Grammar, text: str, names: dict[int, Phrase]) -> dict[int, Phrase]:
    """After `Jonas Feld ("Employee")`, the term may be used most and is still not the name."""
    terms = [term for name in names.values() if len(names) > 1 and (term := grammar.defined_term(text, name))]
    return {k: name for k, name in names.items() if not terms or grammar.content(name) not in terms} or names


def _given_phrase(name: str, own: Phrase | None) -> Phrase:
    """The user's name for a cluster, in the number of its `own` words."""
    spelled = tuple(Word(word, -1, True) for word in name.split())
    is_plural = own is not None and own.is_plural
    ends_in_plural = own is not None and own.ends_in_plural
    return Phrase(spelled, len(spelled), -1, -1, spelled[-1].text.lower(), True, is_plural, ends_in_plural)


def _best_description(grammar: Grammar, phrases: Phrases) -> int | None:
    """The first says the most: "the grey mare" before "the animal"."""
    definite = {
        phrase.head
        for phrase in phrases.values()
        if phrase.is_definite and not any(grammar.is_deictic(word.text) for word in phrase.words)
    }

    def rank(k: int) -> tuple[bool, bool, bool, bool, int]:
        is_bare = len(phrases[k].words) == 1 and phrases[k].head in definite  # "leaves" says less than "the leaves"
        return not phrases[k].is_name, phrases[k].is_shouted, phrases[k].is_vague, is_bare, k

    return min(phrases, key=rank, default=None)


def stands_for(language: Language, short: Phrase, full: Phrase) -> bool:
    """As "Selma" does for "Selma Vogt", but not "Vogt" for "the Vogt Bridge"."""
    if short.head == full.head:
        return True
    if not (short.is_name and full.is_name) or full.words[0].text.lower() in language.grammar.determiners:
        return False
    return is_short_form(language, parse_name(language, join(full.words)), parse_name(language, join(short.words)))


def _best_name(language: Language, names: dict[int, Phrase]) -> int:
    """The full form of the name used most, so that one wrong link doesn't rename a whole cluster."""
    grammar, spellings = language.grammar, {k: (join(name.words), name.is_shouted) for k, name in names.items()}
    distinct = {spellings[k]: k for k in reversed(names)}
    if len(distinct) == 1:
        return min(names)
    votes = Counter(map(distinct.__getitem__, spellings.values())).most_common(_VOTERS)
    first = min(names)
    single = {names[first].head} if len(names[first].words) == 1 else set()

    def rank(k: int) -> tuple[bool, int, bool, bool, bool, int]:
        spelled = [word.text for word in names[k].words if word.space]
        own = [word for word in spelled if word.lower() not in grammar.determiners]
        support = sum(count for other, count in votes if stands_for(language, names[other], names[k]))
        points = spelled[0].lower() in grammar.determiners - grammar.definite_articles  # "this House", "my Honda"
        described = bool(own) and own[0].islower()  # "early Athens"
        # A name is shortened once it is known, so a longer one that comes late is likely another thing's.
        # Only a person's name grows at the front: "Old Athens" is not the full form of "Athens".
        grows = len(own) == len(spelled) and (names[k].is_person or names[k].head not in single)
        is_full = len(own) > 1 and (k == first or grows)
        return names[k].is_shouted, (len(own) > _FULL_NAME) - support, points, described, not is_full, k

    return min(distinct.values(), key=rank)
