"""French: a name takes the place of a subject or a stressed pronoun, unless a word before it would have to change."""

import re

from spacy.tokens import Token

from ..universal_grammar import grammar_for
from ..universal_grammar.rules import (
    Rules,
    beside,
    feature,
    follows_adposition,
    is_bare_name,
    is_subject,
    lower,
    neighbour,
    with_article,
    word_of,
    words,
)
from ..wording import Word, Wording, tokens_at

_MASCULINE, _FEMININE = words("le un ce du au"), words("la une cette ma ta sa")
_SUBJECTS = {"il": "Masc", "ils": "Masc", "elle": "Fem", "elles": "Fem"}
_STRESSED = words("lui eux elle elles")
_ELIDED = words("de que lorsque puisque quoique jusque")
_CLAUSE = "(?:que|qu'|de |d')"
_JUDGEMENT = (
    r"(?:\w+(?:ble|ile|aire)|vrai|faux|important|urgent|évident|clair|bon|interdit|permis|essentiel|normal|rare"
    r"|naturel|certain|dommage|étonnant|intéressant|dangereux|prévu)"
)
_IMPERSONAL = re.compile(
    r"(?:ne |n')?(?:(?:me|te|lui|nous|vous|leur|en) )?"
    r"(?:(?:fait|faisait|fera|a fait) (?:très |trop )?(?:beau|chaud|froid|nuit|jour|bon|mauvais|frais)"
    r"|(?:existe|existait|reste|restait|manque|manquait) (?:des?|une?|du|encore|plus|peu) "
    r"|(?:semblait|semblerait|se peut|se pourrait) qu|était une fois"
    r"|y |fau[td]|fall|a fallu|s'agi|pleu[tv]|suffi|(?:vau|val)\w+ mieux"
    rf"|(?:sembl|para[iî]|arriv)\w* qu[e']|(?:convien|import)\w* {_CLAUSE}"
    rf"|(?:est|était|sera|serait) (?:pas |très |donc )?(?:temps|tard|question|{_JUDGEMENT} {_CLAUSE}))"
)
_VOWEL = re.compile(r"(?i)[aeiouàâéèêîôœ]|h(?!éros|au|as|ai|al|am|an|ar[dei]|ib|ol|on[gt]|ou|u[rt]|ér[ai])")


class French(Rules):
    singular = words("il elle lui le la l' l’ son sa ses -il -elle -t-il -t-elle -lui")
    plural = words("ils elles eux les leur leurs -ils -elles")
    articles = words("le la les l'")
    determiners = words("un une des ce cet cette ces du de d' au aux")
    contractions = words("du des au aux")
    titles = words("m mme mlle monsieur madame mademoiselle dr me oncle tante")
    genitive_adpositions = words("de d' du des")
    dummy = "il"
    impersonal = re.compile(r"(?:pleu|neig|grêl|bruin|fall|faud)\w*|plu|faut|gèle|tonne|heures?|midi|minuit")
    conjunction = "et"
    disjunctions = words("ou")

    def is_pronoun(self, token: Token) -> bool:
        """The hosts take many a personal "il" for a dummy, so we go by the words that follow it."""
        if lower(token) == "il" and _IMPERSONAL.match(token.doc[token.i + 1 : token.i + 8].text.replace("’", "'")):
            return False
        return token.pos_ == "PRON" or bool(feature(token, "Poss")) or lower(token).rpartition("-")[2] in _SUBJECTS

    def definite(self, determiner: Token | None, front: list[Word], noun: Token) -> list[Word]:
        rest, given = [*front, word_of(noun)], "" if determiner is None else lower(determiner)
        gender = "Masc" if given in _MASCULINE else "Fem" if given in _FEMININE else feature(noun, "Gender")
        if lower(noun) in self.titles and not given:
            return rest
        if given in ("les", "des", "aux", "ces") or feature(noun, "Number") == "Plur":
            return with_article("les", rest)
        if given == "l'" or (given not in ("le", "la") and _VOWEL.match(rest[0].text)):
            return with_article("l'", rest)
        return with_article("le" if gender == "Masc" else "la", rest) if gender else rest

    def replacement(self, pronoun: Token, wording: Wording, apostrophe: str) -> str | None:
        word, before, phrase = lower(pronoun), beside(pronoun, -1), wording.phrase
        first, has_vowel = phrase.words[0].text, bool(_VOWEL.match(wording.text))
        is_before_verb = (after := neighbour(pronoun, 1)) is not None and feature(after, "VerbForm") == "Inf"
        is_stressed = word in _STRESSED and follows_adposition(pronoun) and not is_before_verb
        if not (is_stressed or word in ("il", "ils") or (word in _SUBJECTS and is_subject(pronoun))):
            return None
        if before in ("s'", "-") or (before.endswith("'") and not has_vowel) or (before in _ELIDED and has_vowel):
            return None
        if (before in ("à", "de") and first in ("le", "les")) or beside(pronoun, 1) in (",", "deux", "tous", "qui"):
            return None
        # A country needs its article back, which it lost in "en France".
        if is_bare_name(phrase) and not phrase.is_person and phrase.start >= 0:
            source = tokens_at(pronoun.doc, phrase.end - 1, phrase.end)[0]
            if (source.ent_type_ == "LOC" and not is_subject(source)) or " de " in wording.text:
                return None
        # What agrees with "il" would not agree with "la victime".
        return None if (first, _SUBJECTS.get(word)) in (("la", "Masc"), ("le", "Fem")) else wording.text


GRAMMAR = grammar_for(French())
