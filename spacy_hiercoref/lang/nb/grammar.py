"""Norwegian: a name or a definite noun fits wherever a pronoun does, and has a genitive that stands before its noun."""

import re

from spacy.tokens import Token

from ..universal_grammar import grammar_for
from ..universal_grammar.rules import (
    Rules,
    beside,
    feature,
    follows_adposition,
    follows_subject,
    is_subject,
    lower,
    neighbour,
    word_of,
    words,
)
from ..wording import Word, Wording

_POSSESSIVES = words("hans hennes dens dets deres")
_FLOATING = words("som alle begge to tre")


class Norwegian(Rules):
    singular = words("han ham hans hun henne hennes den dens det dets")
    plural = words("de dem deres")
    personal = words("han ham hans hun henne hennes")
    articles = words("den det de")
    determiners = words("en ei et denne dette disse")
    titles = words("herr fru frøken dr onkel tante")
    dummy = presenter = "det"
    impersonal = re.compile(
        r"(?:regn|snø|hagl|blås|tordn|lyn|storm)(?:er|et|e|te|t|r|dde|dd|a)|snø|finnes|fins|fantes|går|gikk"
        r"|gjelder|gjaldt|virker|synes|hender|hendte|kommer|kom|sent|kaldt|varmt|mørkt"
    )
    conjunction = "og"
    disjunctions = words("eller")

    def is_quantifier(self, determiner: Token) -> bool:
        return lower(determiner) in ("ingen", "intet", "hver", "hvert", "enhver", "hvilken", "hvilket", "hvilke")

    def definite(self, determiner: Token | None, front: list[Word], noun: Token) -> list[Word]:
        """The article is an ending, and too irregular to add. A noun without it is only given in brackets."""
        is_kept = determiner is not None and lower(determiner) in self.articles | self.determiners
        if determiner is not None and is_kept and (front or feature(noun, "Definite") != "Def"):
            return [Word(lower(determiner), -1, True), *front, word_of(noun, self.without_genitive(noun))]
        return [word_of(noun, self.without_genitive(noun))] if noun.pos_ == "NOUN" else [*front, word_of(noun)]

    def without_genitive(self, name: Token) -> str:
        return name.text.removesuffix("s") if feature(name, "Case") == "Gen" and name.lemma_ != name.text else name.text

    def replacement(self, pronoun: Token, wording: Wording, apostrophe: str) -> str | None:
        following = neighbour(pronoun, 1)
        if beside(pronoun, 1) in _FLOATING or beside(pronoun, -1) in _FLOATING - {"som"}:
            return None
        if lower(pronoun) in _POSSESSIVES:
            is_before_noun = pronoun.head.i > pronoun.i and pronoun.head.pos_ == "NOUN"  # unlike "båten hans"
            return wording.text + (apostrophe if wording.text[-1] in "sxz" else "s") if is_before_noun else None
        # Only a pronoun can stand before the adverb in "Jeg så ham ikke".
        is_shifted = following is not None and following.pos_ in ("ADV", "PART") and lower(following) != "å"
        is_object = pronoun.dep_ in ("obj", "iobj") and follows_subject(pronoun) and not is_shifted
        return wording.text if is_subject(pronoun) or follows_adposition(pronoun) or is_object else None


GRAMMAR = grammar_for(Norwegian())
