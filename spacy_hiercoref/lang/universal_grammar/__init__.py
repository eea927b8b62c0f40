"""The grammar of replacements for a host with universal parts of speech and morphology. `Rules` adapts it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from spacy.tokens import Doc, Token

from ..grammar import Grammar
from ..wording import Phrase, tokens_at
from . import phrases, places
from .rules import Rules, feature


@dataclass(frozen=True)
class UniversalGrammar(Grammar):
    rules: Rules

    def is_replaceable(self, doc: Doc, text: str, start: int, end: int) -> bool:
        if text[start:end].lower() in self.replaceable:
            return True
        if self.replaceable and not self.rules.drops_subjects:
            return False
        word, *others = tokens_at(doc, start, end)
        return not others and (places.is_verb(word) if self.replaceable else self.rules.is_pronoun(word))

    def agrees(self, pronoun: Token, word: str, phrase: Phrase) -> bool:
        if word in self.replaceable:
            return places.agrees(self.rules, pronoun, phrase)
        return feature(pronoun, "Number") != ("Sing" if phrase.is_plural else "Plur")

    def has_pronoun(self, phrase: Phrase) -> bool:
        """A possessive has become an article."""
        return False


def grammar_for(rules: Rules) -> Grammar:
    def list_of(parts: Sequence[str]) -> str:
        return f"{', '.join(parts[:-1])} {rules.conjunction} {parts[-1]}"

    return UniversalGrammar(
        rules=rules,
        replaceable=rules.singular | rules.plural,
        plurals=rules.plural,
        personal=rules.personal,
        pronouns=rules.singular | rules.plural,
        determiners=rules.articles | rules.determiners,
        definite_articles=rules.articles,
        possessive_determiners=frozenset(),
        is_deictic=lambda word: False,
        head_of=phrases.head_of,
        entities_of=phrases.entities_of,
        phrase_of=partial(phrases.phrase_of, rules),
        name_weights=None,
        around_name=lambda doc, phrase, spelled, start, end: spelled,
        fitted=partial(phrases.fitted, rules),
        cut_before=lambda phrase, inside: None,
        defined_term=lambda text, phrase: None,
        introduced_name=lambda *_: None,
        apostrophe_of=places.apostrophe_of,
        possessive_of=lambda wording, apostrophe: wording.text,  # `Rules.replacement` makes any genitive
        list_of=list_of,
        is_possessive=lambda token, word: False,
        pronoun_end=partial(places.pronoun_end, rules),
        for_pronoun=partial(places.for_pronoun, rules),
        description_end=partial(places.description_end, rules),
        with_capitals=places.with_capitals,
    )


UNIVERSAL_GRAMMAR = grammar_for(Rules())
