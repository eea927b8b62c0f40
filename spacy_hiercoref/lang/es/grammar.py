"""Spanish: a name takes the place of "él" or "ella". A clitic, a possessive or a verb stays, with the name after it."""

import re

from spacy.tokens import Token

from ..universal_grammar import grammar_for
from ..universal_grammar.rules import (
    Rules,
    beside,
    feature,
    follows_adposition,
    is_subject,
    lower,
    with_article,
    word_of,
    words,
)
from ..wording import Word, Wording
from .tagset import enclitic

_ARTICLES = {
    given: article
    for article, forms in {
        "el": "el un este ese aquel del al",
        "la": "la una esta esa aquella",
        "los": "los unos estos esos aquellos",
        "las": "las unas estas esas aquellas",
    }.items()
    for given in forms.split()
}
_BY_MORPHOLOGY = {("Masc", "Sing"): "el", ("Fem", "Sing"): "la", ("Masc", "Plur"): "los", ("Fem", "Plur"): "las"}
_STRESSED = {"él": "el", "ella": "la", "ellos": "los", "ellas": "las"}
_STRESSED_A = words("agua águila ala alma área arma aula hambre")  # feminine, and still "el"
_IMPERSONAL = re.compile(
    r"(?:llueve|llov\w+|nieva|nev[aó]\w*|graniza|amanece|anochece|hay|hubo|habido"
    r"|(?:había|habrá) (?:que|un|una|much\w+)"
    r"|(?:hace|hacía|hizo|hará) (?:much\w+ )?(?:frío|calor|sol|viento|falta|tiempo)|parece que|trata de un\w*)\b"
)
_FLOATING = words("todos todas mismo misma mismos mismas dos tres")


class Spanish(Rules):
    singular = words("él ella lo la le su sus")
    plural = words("ellos ellas los las les su sus")
    personal = words("él")
    articles = words("el la los las")
    determiners = frozenset(_ARTICLES)
    contractions = words("del al")
    titles = words("señor señora señorita sr sra don doña dr dra tío tía")
    genitive_adpositions = words("de del")
    conjunction = "y"
    disjunctions = words("o u")
    drops_subjects = True

    def is_dummy(self, token: Token) -> bool:
        """Of the verbs, only one in the third person gets a name, and not the second of "llegó y dijo"."""
        if token.pos_ not in ("VERB", "AUX") or enclitic(token):
            return False
        clause = token.head if token.dep_ in ("aux", "cop") else token
        is_impersonal = _IMPERSONAL.match(token.doc[clause.i : clause.i + 3].text.lower()) is not None
        return is_impersonal or feature(token, "Person") != "3" or clause.dep_ == "conj"

    def is_pronoun(self, token: Token) -> bool:
        is_article = lower(token) in ("lo", "la", "los", "las") and beside(token, 1) in ("que", "cual", "de", "del")
        return not is_article and (token.pos_ == "PRON" or lower(token) in ("su", "sus"))

    def definite(self, determiner: Token | None, front: list[Word], noun: Token) -> list[Word]:
        given = "" if determiner is None else lower(determiner)
        article = _ARTICLES.get(given) or _BY_MORPHOLOGY.get((feature(noun, "Gender"), feature(noun, "Number")))
        if article == "la" and not front and lower(noun) in _STRESSED_A:
            article = "el"
        return with_article(article, [*front, word_of(noun)]) if article else [*front, word_of(noun)]

    def replacement(self, pronoun: Token, wording: Wording, apostrophe: str) -> str | None:
        first, before = wording.phrase.words[0].text, beside(pronoun, -1)
        if lower(pronoun) not in _STRESSED or not (is_subject(pronoun) or follows_adposition(pronoun)):
            return None
        would_fuse = before in ("a", "de") and first == "el"
        would_change = before == "y" and wording.text.lower().startswith(("i", "hi"))  # to "e"
        disagrees = first in self.articles and first != _STRESSED[lower(pronoun)]
        is_modified = before in _FLOATING or beside(pronoun, 1) in _FLOATING
        return None if would_fuse or would_change or disagrees or is_modified else wording.text


GRAMMAR = grammar_for(Spanish())
