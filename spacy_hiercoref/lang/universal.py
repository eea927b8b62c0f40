"""The reading of a host that gives Universal Dependencies: parts of speech with morphology, and function words low."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Token

from ..columns.arrays import Array
from .labels import CLASS, RELATION
from .tagset import UNIVERSAL_RELATIONS, Reading, Tagset

# The first that a word has, with all its features, is its class. Failing these, its tag or part of speech decides.
_BY_MORPHOLOGY = {
    "NOUN Number=Plur": "plural_noun",
    "PROPN Number=Plur": "plural_name",
    **dict.fromkeys(("PRON Poss=Yes", "DET Poss=Yes"), "possessive_pronoun"),
    **dict.fromkeys(("PRON PronType=Rel", "PRON PronType=Int"), "relative_pronoun"),
    **dict.fromkeys(("DET PronType=Rel", "DET PronType=Int"), "relative_determiner"),
    **dict.fromkeys(("ADV PronType=Rel", "ADV PronType=Int"), "relative_adverb"),
    "PRON PronType=Dem": "determiner",
    "ADJ Degree=Cmp": "comparative",
    "ADJ Degree=Sup": "superlative",
    "VERB VerbForm=Ger": "present_participle",
    "VERB VerbForm=Part Tense=Pres": "present_participle",
    "VERB VerbForm=Part": "past_participle",
    **dict.fromkeys(("VERB Tense=Past", "VERB Tense=Imp"), "past_verb"),
    "VERB VerbForm=Fin Person=3 Number=Sing": "third_person_verb",
    "VERB VerbForm=Fin": "present_verb",
}
_SUBTYPES = {"compound_part": "flat:name", "adposition_object": "obl:arg obl:mod obl:agent", "expletive": "expl:subj"}
_MARKS = {
    "full_stop": ".?!",
    "pause": ":;–—…",
    "hyphen": "-",
    "opening_bracket": "([{",
    "closing_bracket": ")]}",
    "opening_quote": "“„«‘",
    "closing_quote": "”»’\"'",
}
# What belongs to the clause, and not to its predicate.
_OF_CLAUSE = """subject subject_clause auxiliary subordinator adverbial_clause adverbial_noun complement_clause
expletive coordinator punctuation loose_clause"""


@cache
def _by_morphology(pos: str, morphology: str) -> int:
    has = {"VERB" if pos == "AUX" else pos}
    for name, _, values in (feature.partition("=") for feature in morphology.split("|")):
        has |= {f"{name}={value}" for value in values.split(",")}
    return next((CLASS[name] for wanted, name in _BY_MORPHOLOGY.items() if has.issuperset(wanted.split())), 0)


class UniversalTagset(Tagset):
    def __init__(self, classes: Mapping[str, str], relations: Mapping[str, str]) -> None:
        super().__init__(classes, relations)
        self.relations = Reading(RELATION, UNIVERSAL_RELATIONS, _SUBTYPES, relations)

    def word_class(self, token: Token) -> int:
        if token.pos_ == "PUNCT" and not self.classes.by_id.get(token.tag):
            return CLASS[next((name for name, marks in _MARKS.items() if token.text[0] in marks), "comma")]
        return _by_morphology(token.pos_, str(token.morph)) or super().word_class(token)

    def read(self, docs: Sequence[Doc], tag: Array, pos: Array, dep: Array, heads: Array) -> tuple[Array, Array, Array]:
        """Turns the tree so that a name's last word, a copula and an adposition govern their phrases."""
        classes = np.array([self.word_class(token) for doc in docs for token in doc], dtype=np.intp)
        relations, heads = self.relations.read(dep), heads.copy()
        is_flat = np.isin(dep, _ids("flat flat:name"))
        _lift(heads, relations, is_flat, RELATION["compound_part"], np.ones(len(heads), dtype=bool))
        predicates = np.where(
            CLASS.among(classes, "adjective"), RELATION["predicate_adjective"], RELATION["predicate_noun"]
        )
        _lift(heads, relations, np.isin(dep, _ids("cop")), predicates, RELATION.among(relations, _OF_CLAUSE))
        is_adposition = RELATION.among(relations, "case_marker") & CLASS.among(classes, "adposition")
        is_adposition &= RELATION.among(relations[heads], "adposition_object noun_modifier")
        relations[RELATION.among(relations, "adposition_object")] = RELATION["adverbial_noun"]
        lifted = _lift(heads, relations, is_adposition, RELATION["adposition_object"], np.zeros(len(heads), dtype=bool))
        relations[lifted] = RELATION["adposition"]
        return classes, relations, heads


def _ids(labels: str) -> Array:
    return np.array([get_string_id(label) for label in labels.split()], dtype=np.uint64)


def _lift(heads: Array, relations: Array, wanted: Array, lowered: Array | int, follows: Array) -> Array:
    """Puts each head's last wanted child in its place, above it and its children that follow. Gives their rows."""
    rows = np.arange(len(heads))
    successor = np.full(len(heads), -1)
    np.maximum.at(successor, heads[wanted], rows[wanted])
    old = np.flatnonzero((successor >= 0) & (successor != rows) & ~wanted)
    new, above = successor[old], heads[old]
    successor[:] = rows
    successor[old] = new
    heads[follows] = successor[heads[follows]]
    heads[new], relations[new] = np.where(above == old, new, heads[old]), relations[old]
    heads[old], relations[old] = new, np.broadcast_to(lowered, len(heads))[old]
    return new
