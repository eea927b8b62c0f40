"""The host's tags, dependency labels and entity labels as small numbers that no model version changes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.strings import get_string_id

from ..columns.arrays import Array, find


class Labels:
    """Label 0 stands for every label that is not listed. Aliases map other schemes onto this one."""

    def __init__(self, names: str, aliases: str = "") -> None:
        self.names: Sequence[str] = ("other", *names.split())
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._numbers |= {alias: self._numbers[name] for alias, name in (pair.split("=") for pair in aliases.split())}
        ids = sorted((get_string_id(name), number) for name, number in self._numbers.items())
        self._string_ids = np.array([string_id for string_id, _ in ids], dtype=np.uint64)
        self._by_position = np.array([*(number for _, number in ids), 0])
        self.mask = cache(self._mask)

    def __getitem__(self, name: str) -> int:
        return self._numbers[name]

    def read(self, string_ids: Array) -> Array:
        return self._by_position[find(self._string_ids, string_ids)]

    def among(self, numbers: Array, names: str) -> Array:
        return self.mask(names)[numbers]

    def _mask(self, names: str) -> Array:
        return np.isin(np.arange(len(self.names)), [self[name] for name in names.split()])


TAG = Labels(
    "NN NNS NNP NNPS PRP PRP$ DT PDT CD JJ JJR JJS RB RP IN TO CC POS EX WDT WP WP$ WRB MD VB VBD VBG VBN VBP VBZ "
    "UH HYPH $ , . : `` '' -LRB- -RRB- SYM",
    "RBR=RB RBS=RB NFP=SYM LS=SYM AFX=JJ NOUN=NN PROPN=NNP PRON=PRP DET=DT NUM=CD ADJ=JJ ADV=RB ADP=IN SCONJ=IN "
    "CCONJ=CC VERB=VB AUX=VB INTJ=UH PUNCT=, PART=RP",
)
DEP = Labels(
    "ROOT nsubj nsubjpass dobj dative pobj poss attr oprd appos conj compound nmod amod nummod det npadvmod prep "
    "agent acl relcl advcl ccomp xcomp pcomp csubj acomp advmod aux neg mark cc case punct expl intj parataxis dep",
    "root=ROOT obj=dobj iobj=dative obl=pobj nmod:poss=poss nsubj:pass=nsubjpass acl:relcl=relcl flat=compound "
    "auxpass=aux aux:pass=aux csubjpass=csubj predet=det vocative=npadvmod",
)
NER = Labels(
    "PERSON ORG GPE LOC FAC NORP PRODUCT EVENT WORK_OF_ART LAW LANGUAGE DATE TIME QUANTITY CARDINAL ORDINAL",
    "PER=PERSON ORGANIZATION=ORG LOCATION=LOC FACILITY=FAC MONEY=QUANTITY PERCENT=QUANTITY",
)

NOUNS = "NN NNS NNP NNPS"
PROPER_NOUNS = "NNP NNPS"
VERBS = "MD VB VBD VBG VBN VBP VBZ"
PUNCTUATION = "HYPH , . : `` '' -LRB- -RRB- SYM"
SUBJECTS = "nsubj nsubjpass"

ENTITY_TYPES = ("UNK", "PERSON", "ORGANIZATION", "LOCATION", "FACILITY", "GPE")
UNK, PERSON, ORGANIZATION, LOCATION, FACILITY, GPE = range(len(ENTITY_TYPES))
GRAMTYPES = ("name", "nominal", "pronoun")
NAME, NOMINAL, PRONOUN = range(len(GRAMTYPES))
GENDERS = ("unknown", "masculine", "feminine", "neuter")
UNKNOWN, MASCULINE, FEMININE, NEUTER = range(len(GENDERS))
NUMBERS = ("unknown", "singular", "plural")
SINGULAR, PLURAL = 1, 2
ANIMACIES = ("unknown", "animate", "inanimate")
ANIMATE, INANIMATE = 1, 2
