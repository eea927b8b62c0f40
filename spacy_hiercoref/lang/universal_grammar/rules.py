"""What a language says about its noun phrases and pronouns. As it stands, this only ever adds a name in brackets."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from spacy.tokens import Token

from ..wording import Phrase, Word, Wording

SUBJECTS = ("nsubj", "nsubj:pass", "sb")  # the German hosts use TIGER's labels
_PREDICATES = ("xcomp", "oc", "pd")
_QUANTIFYING = {"Neg", "Tot", "Int", "Rel"}


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def lower(token: Token) -> str:
    """From its text, as a Doc that was opened with a bare Vocab has no `lower_` and no flags."""
    return token.text.lower().replace("’", "'")


def feature(token: Token, name: str) -> str:
    """Empty unless the host gives it one value."""
    values = token.morph.get(name, [])
    return values[0] if len(values) == 1 else ""


def neighbour(token: Token, step: int) -> Token | None:
    """The word before or after it, past any line break."""
    doc, at = token.doc, token.i + step
    at += step * (0 <= at < len(doc) and doc[at].text.isspace())
    return doc[at] if 0 <= at < len(doc) else None


def beside(token: Token, step: int) -> str:
    return lower(other) if (other := neighbour(token, step)) is not None else ""


def is_subject(token: Token) -> bool:
    return token.dep_ in SUBJECTS


def presents(token: Token) -> bool:
    """As the "it" of "it is a box" does, where the name would say that the box is a box."""
    return is_subject(token) and token.head.pos_ in ("NOUN", "PROPN", "PRON")


def follows_adposition(token: Token) -> bool:
    return (before := neighbour(token, -1)) is not None and before.pos_ == "ADP"


def follows_subject(token: Token) -> bool:
    """Where a name has no case, only this order shows that it is the object."""
    verb = token.head
    for _ in range(3):  # up through auxiliaries
        if subjects := [child for child in verb.children if is_subject(child)]:
            return subjects[0].i < token.i
        verb = verb.head
    return False


def is_bare_name(phrase: Phrase) -> bool:
    """It has no article, so it is the same in every case."""
    return phrase.is_name and (phrase.words[0].start >= 0 or phrase.start < 0)  # the second was given by the user


class Rules:
    """All words are in lower case."""

    singular: frozenset[str] = frozenset()  # the pronouns of the third person, by the number of what they stand for
    plural: frozenset[str] = frozenset()  # one that may be either is in both
    personal: frozenset[str] = frozenset()  # those that only a person is called by
    articles: frozenset[str] = frozenset()  # the definite ones
    determiners: frozenset[str] = frozenset()  # others that a definite article can stand for
    contractions: frozenset[str] = frozenset()  # of an adposition and a definite article
    titles: frozenset[str] = frozenset()  # which stay before a surname
    genitive_adpositions: frozenset[str] = frozenset()
    conjunction = "&"
    disjunctions: frozenset[str] = frozenset()
    plain_titles: Mapping[str, str] = MappingProxyType({})  # as a subject has them
    capitalises_nouns = False
    dummy = ""  # the pronoun that may stand for nothing
    presenter: str | None = None  # the one that may only present what follows
    impersonal = re.compile("(?!)")  # the verbs and predicates with which it does
    polite: frozenset[str] = frozenset()  # with a capital and a plural verb, these may mean "you"
    drops_subjects = False  # then a verb in a cluster stands for its subject

    def is_pronoun(self, token: Token) -> bool:
        """Whether it is one of the third person here, and may stand for something."""
        if token.dep_.startswith("expl") or token.dep_ in ("ep", "ph") or feature(token, "Reflex"):
            return False
        if lower(token) == self.presenter and presents(token):
            return False
        if self.singular:
            return token.pos_ == "PRON" or bool(feature(token, "Poss"))
        return token.pos_ in ("PRON", "DET") and (feature(token, "PronType"), feature(token, "Person")) == ("Prs", "3")

    def is_dummy(self, token: Token) -> bool:
        """By its predicate, or because a clause is the real subject. Parsers often miss it."""
        if lower(token).rpartition("-")[2] != self.dummy:
            return False
        clause = [token.head, *(child for child in token.head.children if child.dep_ in _PREDICATES)]
        near = [other for step in (-1, 1) if (other := neighbour(token, step)) is not None]
        has_clause = any(child.dep_ in ("csubj", "re") for word in (token, token.head) for child in word.children)
        return has_clause or any(self.impersonal.fullmatch(lower(word)) for word in clause + near)

    def is_quantifier(self, determiner: Token) -> bool:
        """As in "no child" or "every child", which is no child that a reader could be pointed to."""
        if self.articles:
            return lower(determiner) not in self.articles | self.determiners
        return feature(determiner, "PronType") in _QUANTIFYING

    def definite(self, determiner: Token | None, front: list[Word], noun: Token) -> list[Word]:
        """A noun and the words in front of it, made definite and as a subject has them. An article starts at -1."""
        kept = [] if determiner is None else [Word(lower(determiner), determiner.idx, True)]
        return [*kept, *front, word_of(noun)]

    def without_genitive(self, name: Token) -> str:
        return name.text

    def replacement(self, pronoun: Token, wording: Wording, apostrophe: str) -> str | None:
        """The words that can take its place with no other change to the sentence."""
        return None

    def stands_alone(self, phrase: Phrase) -> bool:
        """Whether it is a whole noun phrase that points to something known."""
        if phrase.is_coordination:
            return phrase.is_name
        return phrase.is_name or phrase.is_definite or phrase.words[0].text.lower() in self.articles


def word_of(token: Token, text: str | None = None) -> Word:
    before = token.doc[token.i - 1]
    return Word(text or token.text, token.idx, not token.i or bool(before.whitespace_) or before.text.isspace())


def with_article(article: str, rest: list[Word]) -> list[Word]:
    return [Word(article, -1, True), rest[0]._replace(space=not article.endswith("'")), *rest[1:]]
