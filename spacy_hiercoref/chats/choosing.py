"""Which referent a pronoun means. Referents compete by attention, by fit, and by the component's links."""

from math import prod
from operator import itemgetter
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..lang.en.grammar import words
from ..lexicon.pronouns import HE, IT, SHE, THEY
from .attention import OTHER, Attention
from .mentions import Mention
from .questions import is_aspect
from .referents import Referent

SURE = 0.6
OPENING = 30  # tokens of a message, after which it is ordinary prose and the component alone is followed
LINK_WEIGHT = 2.0  # a certain link multiplies the odds by one more than this
NOTHING = {HE: 0.02, SHE: 0.02, IT: 0.2, THEY: 0.3}  # the odds that a pronoun means none of the referents
GOOD_FIT = 0.2  # a worse fit lowers the probability, even with no rival
FARTHER = 0.2  # the share of attention that is left to the rest when the message has a candidate of its own
LIFELESS_AGENT_FIT = 0.4  # of mere things to "Did they win?"
COUPLE_FIT = 0.6  # of two people to "they"

Meaning = tuple[Referent, ...]  # one referent, or two people who were named apart
_CLAUSES = ("ROOT", "advcl", "ccomp", "relcl", "acl", "csubj", "parataxis")


class Context(NamedTuple):
    referents: list[Referent]
    referent_of: dict[Mention, Referent]
    attention: Attention


def meanings(pronoun: Mention, sentence: list[Mention], turn: Span, context: Context) -> dict[Meaning, float]:
    """The probability of each. They need not add up to 1."""
    if pronoun.head.i - turn.start > OPENING:
        linked = _component_choice(pronoun, context, set())
        return {} if linked is None else {(linked[0],): linked[1]}
    barred = _barred(pronoun, sentence, context)
    linked = _component_choice(pronoun, context, barred)
    if linked is not None and linked[1] >= SURE and linked[0].phrases[-1].turn == pronoun.turn:
        return {(linked[0],): linked[1]}  # a sure link within the message needs no knowledge of conversations
    return _compete(pronoun, [referent for referent in context.referents if referent not in barred], context)


def _component_choice(pronoun: Mention, context: Context, barred: set[Referent]) -> tuple[Referent, float] | None:
    for earlier in sorted(pronoun.links, key=lambda earlier: -pronoun.links[earlier]):
        referent = context.referent_of.get(earlier)
        if earlier.entity == pronoun.entity and referent is not None and referent not in barred:
            return referent, pronoun.score * referent.pronouns.get(earlier, 1.0)
    return None


def _compete(pronoun: Mention, referents: list[Referent], context: Context) -> dict[Meaning, float]:
    kind = pronoun.pronoun
    fits = {one: one.fit(kind) for one in referents}
    if kind == THEY and pronoun.is_agent:
        fits = {one: fit * (1 if one.can_act else LIFELESS_AGENT_FIT) for one, fit in fits.items()}
    attention = {one: context.attention.on(one, kind) for one in referents}
    if nearby := [one for one in referents if fits[one] > 0.5 and _is_in_earlier_clause(one, pronoun)]:
        attention = {one: max(value, OTHER) if one in nearby else FARTHER * value for one, value in attention.items()}
    links = {
        context.referent_of.get(earlier): link for earlier, link in sorted(pronoun.links.items(), key=itemgetter(1))
    }
    odds: dict[Meaning, float] = {
        (one,): (attention[one] * fits[one]) ** 2 * (1 + LINK_WEIGHT * links.get(one, 0.0)) for one in referents
    }
    people = [one for one in referents if one.main.is_name and one.personhood > 0.7 and fits[one] < 0.3]
    if kind == THEY and len(people) > 1:
        couple = tuple(sorted(people, key=attention.__getitem__)[-2:])
        odds[couple] = prod(attention[person] * COUPLE_FIT for person in couple)
    total = sum(odds.values()) + NOTHING[kind]
    return {
        meaning: odd / total * (min(1, fits[meaning[0]] / GOOD_FIT) if len(meaning) == 1 else 1)
        for meaning, odd in odds.items()
        if odd
    }


def _barred(pronoun: Mention, sentence: list[Mention], context: Context) -> set[Referent]:
    """In "How does it compare to X?" and "Does X cure it?", "it" is not X."""
    token, barred = pronoun.head, set()
    is_possessive = token.lower_ in words.ALWAYS_POSSESSIVE or token.dep_ == "poss"
    clause = _clause(token)
    for other in sentence:
        is_later_phrase = not other.pronoun and other.span.end > token.i
        is_rival = _clause(other.head) == clause and (
            is_later_phrase or not (is_possessive or other.head.dep_ == "poss")
        )
        if other in context.referent_of and (is_rival or pronoun.is_inside(other)):
            barred.add(context.referent_of[other])
    return barred


def _is_in_earlier_clause(referent: Referent, pronoun: Mention) -> bool:
    """Of the pronoun's own message, as a phrase or as a pronoun."""
    latest = max([referent.phrases[-1], *referent.pronouns], key=lambda mention: mention.head.i)
    is_earlier = latest.turn == pronoun.turn and latest.span.end <= pronoun.head.i
    return is_earlier and _clause(latest.head) != _clause(pronoun.head) and not is_aspect(latest.head)


def _clause(token: Token) -> int:
    for above in (token, *token.ancestors):
        if above.dep_ in _CLAUSES or (above.dep_ in ("conj", "xcomp") and above.pos_ in ("VERB", "AUX")):
            return above.i
    return token.i
