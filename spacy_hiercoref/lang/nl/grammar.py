"""Dutch: a noun phrase fits wherever a pronoun does, and a person's name has a genitive."""

import re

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

_FLOATING = words("al alle allen allemaal allebei beiden die")


class Dutch(Rules):
    singular = words("hij hem zij ze haar zijn het z'n z’n")
    plural = words("zij ze hen hun")
    articles = words("de het")
    determiners = words("een deze die dit dat 't 'n den der des beide")
    titles = words("meneer mijnheer mevrouw juffrouw dr mr oom tante")
    genitive_adpositions = words("van")
    dummy = presenter = "het"
    impersonal = re.compile(
        r"(?:ge)?(?:regen|sneeuw|hagel|onweer|waai|storm|dooi|mist)(?:t|d|de|en|te)|vriest|vroor|gevroren"
        r"|gaat|ging|lijkt|leek|blijkt|bleek|schijnt|spijt|uur|tijd|laat"
    )
    conjunction = "en"
    disjunctions = words("of")

    def definite(self, determiner: Token | None, front: list[Word], noun: Token) -> list[Word]:
        given = "" if determiner is None else lower(determiner)
        is_neuter = feature(noun, "Gender") == "Neut" and feature(noun, "Number") != "Plur"
        article = "het" if given in ("het", "dit", "dat") or (is_neuter and given not in ("de", "deze")) else "de"
        # "een groot huis" would have to be spelled "het grote huis".
        is_spelled = given not in ("een", "") or article == "de" or all(word.text.endswith("e") for word in front)
        return with_article(article, [*front * is_spelled, word_of(noun)])

    def without_genitive(self, name: Token) -> str:
        return re.sub("['’]?s$" if "|gen" in name.tag_ else "['’]s$", "", name.text)

    def replacement(self, pronoun: Token, wording: Wording, apostrophe: str) -> str | None:
        if beside(pronoun, 1) in _FLOATING or beside(pronoun, -1) == "al":
            return None
        if feature(pronoun, "Poss") or pronoun.dep_ == "nmod:poss" or lower(pronoun) in ("zijn", "z'n"):
            before = neighbour(pronoun, -1)
            # As in "Jan zijn boek".
            doubles_owner = before is not None and before.pos_ == "PROPN" and before.head == pronoun.head
            fits = is_bare_name(wording.phrase) and not wording.phrase.is_plural and not doubles_owner
            return _genitive(wording.text, apostrophe) if fits and beside(pronoun, 1) != "eigen" else None
        is_object = pronoun.dep_ in ("obj", "iobj") and follows_subject(pronoun) and lower(pronoun) != "het"
        return wording.text if is_subject(pronoun) or follows_adposition(pronoun) or is_object else None


def _genitive(name: str, apostrophe: str) -> str:
    if name.endswith(("s", "x", "z", "sh")):
        return name + apostrophe
    return name + (f"{apostrophe}s" if re.search("(?<![aeiou])[aiouy]$|ia$|[A-Z]$", name) else "s")


GRAMMAR = grammar_for(Dutch())
