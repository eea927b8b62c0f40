"""German: a bare name fits every case and has a genitive. A description is given as a subject has it."""

import re
from types import MappingProxyType

from spacy.tokens import Token

from ..universal_grammar import grammar_for
from ..universal_grammar.rules import (
    Rules,
    beside,
    feature,
    follows_adposition,
    follows_subject,
    is_bare_name,
    is_subject,
    lower,
    neighbour,
    with_article,
    word_of,
    words,
)
from ..wording import Word, Wording


def _declined(stems: str) -> frozenset[str]:
    return frozenset(stem + ending for stem in stems.split() for ending in ("", "e", "em", "en", "er", "es"))


_ARTICLES = {"Masc": "der", "Fem": "die", "Neut": "das"}
_SUBJECT_ARTICLES = {"er": "der", "sie": "die", "es": "das"}
_SURE_ARTICLES = {"die": "die", "eine": "die", "diese": "die", "zur": "die", "das": "das", "einen": "der"}
_TAKE_DATIVE = words("aus bei mit nach seit von zu an auf hinter in neben über unter vor zwischen")
_FLOATING = _declined("all beid dies")  # "sie alle", "all seine Bücher"
_ADJECTIVAL = re.compile(r"(?:(?<=nete)|(?<=ende)|(?<=amte)|(?<=llte)|(?<=sche))r$")  # "ein Beamter", "der Beamte"
_ENDING = re.compile(r"(?<=[a-zäöüß]{2})e[mnrs]?$")


class German(Rules):
    singular = words("er ihn ihm sie es") | _declined("sein ihr")
    plural = words("sie ihnen") | _declined("ihr")
    articles = words("der die das den dem des")
    determiners = _declined("ein dies jen beid")
    contractions = words("am ans aufs beim im ins vom zum zur")
    titles = words("herr herrn frau fräulein dr prof onkel tante")
    dummy = "es"
    impersonal = re.compile(
        r"(?:ge)?(?:regne|schnei|hagel|donner|blitz|niesel|stürm|dämmer|klingel|klopf)(?:t|te|n|en)"
        r"|gibt|gab|gäbe|gebe|gegeben|geht|ging|handelt|handelte|heißt|hieß|scheint|schien|uhr|zeit|spät|nacht"
    )
    conjunction = "und"
    disjunctions = words("oder")
    plain_titles = MappingProxyType({"Herrn": "Herr"})
    polite = words("sie ihnen")
    capitalises_nouns = True

    def is_pronoun(self, token: Token) -> bool:
        """Not the "Sie" and "Ihr" that mean "you"."""
        before = token.doc[token.i - 1].text
        is_inside = token.i > 0 and not token.is_sent_start and (before.isalpha() or before == ",")
        is_polite = is_inside and token.text.istitle() and lower(token) in self.plural
        is_you = lower(token) == "ihr" and token.tag_ == "PPER" and is_subject(token)
        return not (is_polite or is_you) and token.tag_ in ("PPER", "PPOSAT") and token.dep_ not in ("ep", "ph")

    def definite(self, determiner: Token | None, front: list[Word], noun: Token) -> list[Word]:
        is_plural, case, text = feature(noun, "Number") == "Plur", feature(noun, "Case"), noun.text
        article = "die" if is_plural else _ARTICLES.get(feature(noun, "Gender"))
        article = _SURE_ARTICLES.get("" if determiner is None else lower(determiner), article)
        is_dative_plural = is_plural and case == "Dat" and text.endswith("n")
        if is_dative_plural and text.endswith(("ern", "eln")) and noun.lemma_.endswith(("er", "el", "nd", "nn", "ld")):
            text, is_dative_plural = text[:-1], False
        elif not is_plural and text.removeprefix(noun.lemma_) in ("s", "es", "n", "en", "r"):
            text = noun.lemma_
        text = text if is_plural or determiner is None or lower(determiner) != "ein" else _ADJECTIVAL.sub("", text)
        # The lemma "Hund" does not tell whether "Hunden" comes from "Hunde", as "Frauen" comes from "Frauen".
        if article is None or (is_dative_plural and feature(noun, "Gender") != "Fem" and not text.endswith("ten")):
            return [word_of(noun, noun.lemma_ if is_plural else text)]
        ending = "en" if is_plural else "e"
        # "Berliner" is never declined.
        adjectives = [
            word if re.fullmatch("[A-ZÄÖÜ].*er", word.text) else word._replace(text=_ENDING.sub(ending, word.text))
            for word in front
        ]
        return with_article(article, [*adjectives, word_of(noun, text)])

    def without_genitive(self, name: Token) -> str:
        if beside(name, 1) == "'" or not (feature(name, "Case") == "Gen" or name.dep_ == "ag"):
            return name.text
        return re.sub("['’]?s$|['’]$", "", name.text)

    def replacement(self, pronoun: Token, wording: Wording, apostrophe: str) -> str | None:
        phrase, first = wording.phrase, wording.phrase.words[0].text.lower()
        if beside(pronoun, 1) in _FLOATING or beside(pronoun, -1) in _FLOATING:
            return None
        if pronoun.tag_ == "PPOSAT":
            fits = is_bare_name(phrase) and not phrase.is_plural and first != "herr" and _keeps_endings(pronoun)
            return wording.text + (apostrophe if wording.text[-1] in "sßxz" else "s") if fits else None
        if is_subject(pronoun):
            return wording.text if is_bare_name(phrase) or _SUBJECT_ARTICLES.get(lower(pronoun)) == first else None
        # "die" and "das" are also accusatives.
        is_same = is_bare_name(phrase) or (lower(pronoun) != "er" and _SUBJECT_ARTICLES.get(lower(pronoun)) == first)
        is_clear = follows_adposition(pronoun) or (pronoun.dep_ in ("oa", "da") and follows_subject(pronoun))
        return wording.text if is_same and is_clear and first != "herr" else None


def _keeps_endings(possessive: Token) -> bool:
    """Whether the rest of its phrase is the same after a genitive: "seinem alten Boot" would be "Pauls altem Boot"."""
    word, following = lower(possessive), neighbour(possessive, 1)
    is_genitive = word.endswith("es") or (word.endswith("er") and beside(possessive, -1) not in _TAKE_DATIVE)
    if following is None or is_genitive:
        return False
    if following.pos_ == "NOUN":
        return not (following.text.endswith("en") and following.lemma_.endswith(("e", "er")) and word[-1] in "mre")
    is_strong = word in ("sein", "ihr", "seinen", "ihren") or (word[-1] == "e" and following.text[-1] == "e")
    return following.pos_ == "ADJ" and is_strong


GRAMMAR = grammar_for(German())
