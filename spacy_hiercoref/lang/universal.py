"""The reading of a host that gives Universal Dependencies: parts of speech with morphology, and function words low."""

from collections.abc import Mapping, Sequence, Set
from functools import cache, reduce

import numpy as np
from spacy.tokens import Doc, Token

from ..columns.arrays import Array, mix
from . import pronouns
from .concord import MANY, ONE, Readings, cells_of, ending_key
from .keys import plain, word_key
from .labels import CLASS, NER, RELATION
from .tagset import ENTITY_LABELS, UNIVERSAL_RELATIONS, Reading, Tagset
from .universal_trees import (
    is_labelled,
    join_names,
    lift,
    mend_arguments,
    number_by_verb,
    read_articles,
    verbs_for_subjects,
)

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
_SUBTYPES = {
    "compound_part": "flat:name flat:foreign",
    "adposition_object": "obl:arg obl:mod obl:agent",
    "expletive": "expl:subj expl:comp expl:impers expl:pass expl:pv",
    "auxiliary": "aux:tense",
    "participle_clause": "acl:cleft",
}
_MORE_ENTITIES = {"GPE": "GPE_LOC GPE_ORG", "PRODUCT": "PROD MISC", "EVENT": "EVT", "NORP": "DRV"}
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
_OBJECTS, _VERBS = "obj iobj", "VERB AUX"
_FUSED_ARTICLE = ("Definite=Def", "PronType=Art", "APPRART")  # as in "du", "del" and "zum"
GENDERS = {"Masc": "mM", "Fem": "fF", "Neut": "nMF", "Com": "mfMF"}
_KEY_COLUMNS = ("word", "lemma", "ending")
WORD_COLUMNS = ("tag", "listed_pronoun", "listed_case", "cells", "is_definite", "is_genitive", "person", *_KEY_COLUMNS)
MOST_REMEMBERED = 100_000  # words with their tags


@cache
def _features(pos: str, tag: str, morphology: str) -> frozenset[str]:
    pairs = (feature.partition("=") for feature in morphology.split("|"))
    features = {f"{name}={value}" for name, _, values in pairs for value in values.split(",")}
    return frozenset({pos, tag, "VERB" if pos == "AUX" else pos, *features})


@cache
def _class_by_morphology(has: frozenset[str]) -> int:
    return next((CLASS[name] for wanted, name in _BY_MORPHOLOGY.items() if has.issuperset(wanted.split())), 0)


class UniversalTagset(Tagset):
    """Without `readings`, pronouns are known by their morphology alone. `genders` gives the cells of each gender."""

    has_morphology = True

    def __init__(
        self,
        readings: Readings | None = None,
        relations: Mapping[str, str] | None = None,
        genders: Mapping[str, str] = GENDERS,
        genitive: str = "",  # the ending of a name that owns something
        before_clitics: str = "",  # words that are never followed by an article within their clause
    ) -> None:
        super().__init__({}, {})
        self.relations = Reading(RELATION, UNIVERSAL_RELATIONS, _SUBTYPES, relations or {})
        self.entities = Reading(NER, ENTITY_LABELS, _MORE_ENTITIES)
        self._readings, self._genitive = readings, genitive
        self._genders = {f"Gender={name}": cells_of(cells) for name, cells in genders.items()}
        self._before_clitics = f"{before_clitics} {before_clitics.title()}"
        self._cells = cache(self._cells_of)
        self._described: dict[int, tuple[int, ...]] = {}

    def word_class(self, token: Token) -> int:
        return self._describe(token)[0]

    def read(self, docs: Sequence[Doc], tag: Array, pos: Array, dep: Array, heads: Array) -> dict[str, Array]:
        columns = self._word_columns(docs, tag, pos, dep, heads)
        classes, relations, heads = columns["tag"], self.relations.read(dep), heads.copy()
        self.turn_tree(classes, relations, heads, dep)
        is_owner = CLASS.among(classes, "possessive_pronoun") | (columns["is_genitive"] > 0)
        relations[is_owner & RELATION.among(relations, "determiner premodifier")] = RELATION["possessor"]
        join_names(docs, classes, relations, heads)
        mend_arguments(columns, relations, heads)
        read_articles(columns, relations, heads)
        number_by_verb(columns, relations, heads)
        person = columns.pop("person")
        if self.drops_subjects:
            verbs_for_subjects(columns, person, relations, heads)
        return columns | {"dep": relations, "governor": heads}

    def turn_tree(self, classes: Array, relations: Array, heads: Array, dep: Array) -> None:
        """So that a name's last word, a copula and an adposition govern their phrases."""
        everything = np.ones(len(heads), dtype=bool)
        is_flat = is_labelled(dep, "flat flat:name")
        lift(heads, relations, is_flat, RELATION["compound_part"], everything)
        is_adjective = CLASS.among(classes, "adjective")
        predicates = np.where(is_adjective, RELATION["predicate_adjective"], RELATION["predicate_noun"])
        lift(heads, relations, is_labelled(dep, "cop"), predicates, RELATION.among(relations, _OF_CLAUSE))
        is_adposition = RELATION.among(relations, "case_marker") & CLASS.among(classes, "adposition")
        is_adposition &= RELATION.among(relations[heads], "adposition_object noun_modifier")
        relations[RELATION.among(relations, "adposition_object")] = RELATION["adverbial_noun"]
        lifted = lift(heads, relations, is_adposition, RELATION["adposition_object"], ~everything)
        relations[lifted] = RELATION["adposition"]
        is_apposed = RELATION.among(relations, "noun_modifier") & CLASS.among(classes, "name")  # "le groupe Norvia"
        is_apposed &= CLASS.among(classes[heads], "common_noun") & (heads < np.arange(len(heads)))
        relations[is_apposed] = RELATION["apposition"]

    def _word_columns(self, docs: Sequence[Doc], tag: Array, pos: Array, dep: Array, heads: Array) -> dict[str, Array]:
        """Each distinct word, with its tags, is described once."""
        arrays = [doc.to_array(["ORTH", "MORPH", "LEMMA", "SPACY"]).reshape(-1, 4) for doc in docs]
        orth, morph, lemma, is_spaced = np.concatenate(arrays).T
        lengths = np.array([len(doc) for doc in docs])
        starts = lengths.cumsum() - lengths
        opens = np.roll(is_labelled(pos, "PUNCT SPACE"), 1)
        opens[starts[lengths > 0]] = True
        is_before_noun = is_labelled(pos[heads], "NOUN") & (heads == np.arange(len(heads)) + 1)
        is_verb = is_labelled(pos, _VERBS)
        is_clitic = np.roll(is_verb, -1) & is_verb[heads]
        if self._before_clitics.strip():
            awaits_verb = is_labelled(orth, self._before_clitics) & (heads > np.arange(len(heads)))
            is_clitic = np.roll(is_verb, -1) | np.roll(awaits_verb, 1)
        is_clitic &= is_labelled(pos, "DET")
        place = 8 * is_clitic + 4 * is_labelled(dep, _OBJECTS) + 2 * is_before_noun + opens
        keys = reduce(mix, (orth, morph, lemma, tag, pos, place))
        distinct, rows, places = np.unique(keys, return_index=True, return_inverse=True)
        numbers = starts.searchsorted(rows, "right") - 1
        if len(self._described) > MOST_REMEMBERED:
            self._described = {}
        known, table = self._described, []
        firsts = (distinct, numbers, rows - starts[numbers], is_clitic[rows])
        for key, number, index, clitic in zip(*(column.tolist() for column in firsts), strict=True):
            table.append(known.get(key) or known.setdefault(key, self._describe(docs[number][index], clitic)))
        values = np.array(table, dtype=np.uint64).reshape(-1, len(WORD_COLUMNS)).T
        columns = {
            name: column.astype(np.uint64 if name in _KEY_COLUMNS else np.intp)[places]
            for name, column in zip(WORD_COLUMNS, values, strict=True)
        }
        is_before_space = (is_spaced > 0) | np.roll(is_labelled(pos, "SPACE"), -1)
        is_before_space[(starts + lengths - 1)[lengths > 0]] = True
        _side_quotes(columns["tag"], is_before_space)
        return columns

    def _describe(self, token: Token, is_clitic: bool = False) -> tuple[int, ...]:
        """Its value in each of WORD_COLUMNS. Taggers take a clitic for an article."""
        text, lemma, has = token.text, token.lemma_, _features(token.pos_, token.tag_, str(token.morph))
        word_class = _class_by_morphology(has) or self.classes.by_id.get(token.pos, 0)
        is_genitive = "PROPN" in has and self._is_genitive(token, has)
        if "PUNCT" in has or text == "-":
            word_class, lemma = CLASS[next((name for name, marks in _MARKS.items() if text[0] in marks), "comma")], text
        elif is_genitive:
            text = lemma = text.removesuffix(self._genitive).rstrip("'’") or text
        pronoun, case, cells = self._as_pronoun(token, has | {"PRON"} if is_clitic else has)
        if pronoun and "VERB" in has and (clitic := self.enclitic(token)):
            text, lemma = clitic, lemma.partition(" ")[0]
        elif pronoun >= pronouns.THIS:
            word_class = CLASS["relative_pronoun" if case == pronouns.REFLEXIVE else "determiner"]
        elif pronoun:
            word_class = CLASS["possessive_pronoun" if case == pronouns.POSSESSIVE else "personal_pronoun"]
        lemma = text if not lemma or (pronoun and not CLASS.mask("verb")[word_class]) else lemma
        keys = word_key(text), word_key(lemma), ending_key(lemma) if "NOUN" in has else 0
        is_definite = {"NOUN", "Definite=Def"} <= has or ("ADP" in has and not has.isdisjoint(_FUSED_ARTICLE))
        person = next((number for number in (1, 2, 3) if f"Person={number}" in has), 0)
        return word_class, pronoun, case, cells, is_definite, is_genitive, person, *keys

    def enclitic(self, verb: Token) -> str:
        """The pronoun that is written as the verb's ending, if any. The whole word is then its mention."""
        return ""

    def _is_genitive(self, name: Token, has: Set[str]) -> bool:
        """Hosts miss the case of many names, but a name seldom modifies the next noun in any other way."""
        stem = name.text.removesuffix(self._genitive)
        if stem == name.text or len(stem) < 2:
            return False
        is_before_noun = name.head.i == name.i + 1 and name.head.pos_ == "NOUN"
        return "Case=Gen" in has or stem == name.lemma_ or stem[-1] in "'’" or is_before_noun

    def _as_pronoun(self, token: Token, has: frozenset[str]) -> tuple[int, int, int]:
        """Its class and its case, or zeros, and the cells of what it stands for."""
        if self._readings is None:
            return _pronoun_by_morphology(has, self._cells(has))
        clitic = self.enclitic(token) if "VERB" in has else ""
        if readings := self._readings.get(clitic or _without_joint(token.text)):
            if token.text.istitle() and token.i and token.nbor(-1).pos_ not in ("PUNCT", "SPACE"):
                has |= {"Capital"}
            if clitic or token.dep_ in _OBJECTS.split():
                has |= {"PRON", "Object"}
            for reading in readings:
                if not any(map(has.isdisjoint, reading.conditions)):
                    return *reading.pronoun, reading.cells
        return 0, 0, self._cells(has)

    def _cells_of(self, has: frozenset[str]) -> int:
        genders = int(np.bitwise_or.reduce([0, *(cells for name, cells in self._genders.items() if name in has)]))
        numbers = ONE * ("Number=Sing" in has) | MANY * ("Number=Plur" in has)
        return (genders or ONE | MANY) & (numbers or ONE | MANY)


def _without_joint(word: str) -> str:
    """As "-t-il" and "-tu" follow their verbs. The "là" of "ce jour-là" is no "la"."""
    return "" if word.lower().endswith("là") and len(word) < 4 else plain(word).removeprefix("-t-").removeprefix("-")


def _side_quotes(classes: Array, is_before_space: Array) -> None:
    """A mark that touches a word on one side only opens or closes by that, as » opens in German and " anywhere."""
    is_quote, is_after_space = CLASS.among(classes, "opening_quote closing_quote"), np.roll(is_before_space, 1)
    classes[is_quote & is_before_space & ~is_after_space] = CLASS["closing_quote"]
    is_before_word = ~is_before_space & ~CLASS.among(np.roll(classes, -1), "separator")
    classes[is_quote & is_after_space & is_before_word] = CLASS["opening_quote"]


def _pronoun_by_morphology(has: Set[str], cells: int) -> tuple[int, int, int]:
    is_possessive, is_plural = "Poss=Yes" in has or {"DET", "PronType=Prs"} <= has, "Number=Plur" in has
    if "PRON" not in has and not is_possessive:
        return 0, 0, cells
    if "PronType=Rel" in has:
        return pronouns.THIS, pronouns.REFLEXIVE, cells
    if "PronType=Dem" in has:
        return pronouns.THESE if is_plural else pronouns.THIS, pronouns.SUBJECT, cells
    if not is_possessive and has.isdisjoint(("PronType=Prs", "Person=1", "Person=2", "Person=3")):
        return 0, 0, cells
    case = pronouns.SUBJECT if has.isdisjoint(("Case=Acc", "Case=Dat")) else pronouns.OBJECT
    case = pronouns.POSSESSIVE if is_possessive else pronouns.REFLEXIVE if "Reflex=Yes" in has else case
    if "Person=1" in has or "Person=2" in has:
        return pronouns.YOU if "Person=2" in has else pronouns.WE if is_plural else pronouns.I, case, cells
    if is_possessive:  # it may agree with what it owns
        return pronouns.IT, case, ONE | MANY
    by_gender = {cells_of("m"): pronouns.HE, cells_of("f"): pronouns.SHE}
    return pronouns.THEY if is_plural else by_gender.get(cells, pronouns.IT), case, cells
