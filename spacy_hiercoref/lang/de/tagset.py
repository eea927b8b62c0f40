"""The dependency labels of the TIGER treebank, which spaCy's German pipelines give."""

import numpy as np

from ...columns.arrays import Array
from ..labels import CLASS, RELATION
from ..universal import UniversalTagset
from ..universal_trees import is_labelled, lift
from .words import READINGS

TIGER_LABELS = {
    "active_subject": "sb",
    "direct_object": "oa oa2 og",
    "indirect_object": "da",
    "possessor": "ag",
    "predicate_noun": "pd",
    "apposition": "app",
    "conjunct": "cj",
    "compound_part": "pnc nmc",
    "noun_modifier": "nk",
    "adverbial_noun": "vo ams",
    "adposition": "mnr pg op cvc",
    "passive_agent": "sbp",
    "relative_clause": "rc",
    "complement_clause": "re",
    "open_clause": "oc",
    "adverb": "mo",
    "negation": "ng",
    "auxiliary": "pm",
    "subordinator": "cp cm",
    "coordinator": "cd ju",
    "expletive": "ep ph",
    "interjection": "dm",
    "loose_clause": "par rs",
    "unclear": "cc",
}
# TIGER has one label for several relations, which the word's class tells apart.
_BY_CLASS = (
    ("noun_modifier", "determiner relative_determiner", "determiner"),
    ("noun_modifier", "adjective", "adjective_modifier"),
    ("noun_modifier", "numeral", "numeral"),
    ("predicate_noun", "adjective adverb participle", "predicate_adjective"),
    ("adverb", "adposition", "adposition"),
    ("adverb", "verb", "adverbial_clause"),
    ("adverb", "noun", "adverbial_noun"),
    ("open_clause", "finite_verb", "complement_clause"),
    ("active_subject", "verb", "subject_clause"),
)


class TigerTagset(UniversalTagset):
    def turn_tree(self, classes: Array, relations: Array, heads: Array, dep: Array) -> None:
        """Adpositions and copulas govern already. A conjunct hangs on its coordinator, and a name on its title."""
        is_kernel = is_labelled(dep, "nk")
        relations[is_kernel & CLASS.among(classes[heads], "adposition")] = RELATION["adposition_object"]
        for given, names, meant in _BY_CLASS:
            relations[RELATION.among(relations, given) & CLASS.among(classes, names)] = RELATION[meant]
        is_name = RELATION.among(relations, "noun_modifier") & CLASS.among(classes, "name")
        is_name &= CLASS.among(classes[heads], "noun") & (heads < np.arange(len(heads)))
        lift(heads, relations, is_name, RELATION["compound_part"], np.ones(len(heads), dtype=bool))
        is_joined = RELATION.among(relations, "conjunct") & RELATION.among(relations[heads], "coordinator")
        heads[is_joined] = heads[heads[is_joined]]


TAGSET = TigerTagset(READINGS, TIGER_LABELS, genitive="s")
