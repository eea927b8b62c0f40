"""How a host's own tags and dependency labels are read as the word classes and relations of `labels.py`."""

from collections.abc import Mapping, Sequence

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Token

from ..columns.arrays import Array, find
from .labels import CLASS, NER, RELATION, Labels


class Reading:
    """From spaCy's string IDs to labels. `spellings` has, for each label, the host's names for it."""

    def __init__(self, labels: Labels, *spellings: Mapping[str, str]) -> None:
        self.by_id = {
            get_string_id(spelling): labels[label]
            for table in spellings
            for label, names in table.items()
            for spelling in names.split()
        }
        self._ids = np.array(sorted(self.by_id), dtype=np.uint64)
        self._numbers = np.array([*(self.by_id[key] for key in sorted(self.by_id)), 0])

    def read(self, string_ids: Array) -> Array:
        return self._numbers[find(self._ids, string_ids)]


# Universal Dependencies. Every tagset falls back on these.
UNIVERSAL_CLASSES = {
    "singular_noun": "NOUN",
    "singular_name": "PROPN",
    "personal_pronoun": "PRON",
    "determiner": "DET",
    "numeral": "NUM",
    "plain_adjective": "ADJ",
    "adverb": "ADV",
    "particle": "PART",
    "adposition": "ADP SCONJ",
    "coordinator": "CCONJ",
    "infinitive": "VERB AUX",
    "interjection": "INTJ",
    "comma": "PUNCT",
    "symbol": "SYM",
}
UNIVERSAL_RELATIONS = {
    "root": "ROOT root",
    "active_subject": "nsubj",
    "passive_subject": "nsubj:pass",
    "direct_object": "obj",
    "indirect_object": "iobj",
    "adposition_object": "obl",
    "possessor": "nmod:poss",
    "apposition": "appos",
    "conjunct": "conj",
    "compound_part": "compound flat",
    "noun_modifier": "nmod",
    "adjective_modifier": "amod",
    "numeral": "nummod",
    "determiner": "det",
    "adverbial_noun": "vocative",
    "participle_clause": "acl",
    "relative_clause": "acl:relcl",
    "adverbial_clause": "advcl",
    "complement_clause": "ccomp",
    "open_clause": "xcomp",
    "subject_clause": "csubj",
    "adverb": "advmod",
    "auxiliary": "aux aux:pass",
    "subordinator": "mark",
    "coordinator": "cc",
    "case_marker": "case",
    "punctuation": "punct",
    "expletive": "expl",
    "loose_clause": "parataxis",
    "unclear": "dep",
}
ENTITY_LABELS = {name: name for name in NER.names} | {
    "PERSON": "PERSON PER",
    "ORG": "ORG ORGANIZATION",
    "LOC": "LOC LOCATION",
    "FAC": "FAC FACILITY",
    "QUANTITY": "QUANTITY MONEY PERCENT",
}


class Tagset:
    """A word's class comes from its fine tag or, failing that, from its universal part of speech."""

    has_morphology = False  # whether `read` also finds the pronouns, and gives the column `cells`
    drops_subjects = False  # whether a finite verb may stand for a subject that is left out

    def __init__(self, classes: Mapping[str, str], relations: Mapping[str, str]) -> None:
        self.classes = Reading(CLASS, UNIVERSAL_CLASSES, classes)
        self.relations = Reading(RELATION, UNIVERSAL_RELATIONS, relations)
        self.entities = Reading(NER, ENTITY_LABELS)

    def read(self, docs: Sequence[Doc], tag: Array, pos: Array, dep: Array, heads: Array) -> dict[str, Array]:
        """The columns `tag`, `dep` and `governor` of a batch, and any others, from the host's string IDs and heads."""
        classes = self.classes.read(tag)
        if np.count_nonzero(classes) < len(classes):
            classes = np.where(classes > 0, classes, self.classes.read(pos))
        return {"tag": classes, "dep": self.relations.read(dep), "governor": heads}

    def word_class(self, token: Token) -> int:
        return self.classes.by_id.get(token.tag) or self.classes.by_id.get(token.pos, 0)

    def stands_for_subject(self, token: Token) -> bool:
        """Whether a mention of this one word is a verb, and its referent the verb's unexpressed subject."""
        return False

    def relation(self, token: Token) -> int:
        return self.relations.by_id.get(token.dep, 0)
