"""The hosts leave a pronoun on its verb, as in "verlo", "diciéndole" and "cómpralas"."""

import re

from spacy.tokens import Token

from ..universal import UniversalTagset
from .words import READINGS

# After an infinitive, an imperative of one syllable, or any form whose accent shows that it has grown.
_ENCLITIC = re.compile(
    r"(?!charl|parl)(?:\w*[aeií]r|\w*[áéíóú]\w*[aeion]|haz|di|da|pon|ten)(?:se|me|te|nos)?(?P<pronoun>l[oae]s?)"
)


def enclitic(verb: Token) -> str:
    match = _ENCLITIC.fullmatch(verb.text.lower())
    return match["pronoun"] if match else ""


class SpanishTagset(UniversalTagset):
    drops_subjects = True

    def enclitic(self, verb: Token) -> str:
        return enclitic(verb)

    def stands_for_subject(self, token: Token) -> bool:
        return "VerbForm=Fin" in token.morph and not enclitic(token)


TAGSET = SpanishTagset(READINGS, before_clitics="me te se nos")
