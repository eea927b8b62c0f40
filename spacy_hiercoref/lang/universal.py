"""The reading of a host that gives Universal Dependencies: parts of speech with morphology, and function words low."""

from collections.abc import Mapping, Sequence, Set
from functools import cache, reduce

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Token

from ..columns import quick
from ..columns.arrays import Array, mix
from . import pronouns
from .concord import MANY, ONE, Readings, cells_of, ending_key
from .keys import plain, word_key
from .labels import CLASS, NER, RELATION
from .tagset import ENTITY_LABELS, UNIVERSAL_RELATIONS, Reading, Tagset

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
WORD_COLUMNS = ("tag", "listed_pronoun", "listed_case", "cells", "is_definite", "is_genitive", "person")
WORD_COLUMNS += ("word", "lemma", "ending")
_PRONOUN_OF_ENDING = np.array([[pronouns.I, pronouns.WE], [pronouns.YOU, pronouns.YOU], [pronouns.IT, pronouns.THEY]])
_INSIDE_ENTITY, _FURTHEST_CHILD = 1, 100  # spaCy's code for IOB's "I", and tokens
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
    ) -> None:
        super().__init__({}, {})
        self.relations = Reading(RELATION, UNIVERSAL_RELATIONS, _SUBTYPES, relations or {})
        self.entities = Reading(NER, ENTITY_LABELS, _MORE_ENTITIES)
        self._readings, self._genitive = readings, genitive
        self._genders = {f"Gender={name}": cells_of(cells) for name, cells in genders.items()}
        self._described: dict[int, tuple[int, ...]] = {}

    def word_class(self, token: Token) -> int:
        return self._describe(token)[0]

    def read(self, docs: Sequence[Doc], tag: Array, pos: Array, dep: Array, heads: Array) -> dict[str, Array]:
        columns = self._word_columns(docs, tag, pos, dep, heads)
        classes, relations, heads = columns["tag"], self.relations.read(dep), heads.copy()
        self.turn_tree(classes, relations, heads, dep)
        is_owner = CLASS.among(classes, "possessive_pronoun") | (columns["is_genitive"] > 0)
        relations[is_owner & RELATION.among(relations, "determiner premodifier")] = RELATION["possessor"]
        _join_names(docs, classes, relations, heads)
        _read_articles(columns, relations, heads)
        _number_by_verb(columns, relations, heads)
        person = columns.pop("person")
        if self.drops_subjects:
            _verbs_for_subjects(columns, person, relations, heads)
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
        is_before_verb = is_labelled(pos, "DET") & np.roll(is_verb, -1) & is_verb[heads]
        place = 8 * is_before_verb + 4 * is_labelled(dep, _OBJECTS) + 2 * is_before_noun + opens
        keys = reduce(mix, (orth, morph, lemma, tag, pos, place))
        distinct, rows, places = np.unique(keys, return_index=True, return_inverse=True)
        numbers = starts.searchsorted(rows, "right") - 1
        if len(self._described) > MOST_REMEMBERED:
            self._described = {}
        known, table = self._described, []
        for key, number, index in zip(
            distinct.tolist(), numbers.tolist(), (rows - starts[numbers]).tolist(), strict=True
        ):
            table.append(known.get(key) or known.setdefault(key, self._describe(docs[number][index])))
        values = np.array(table, dtype=np.uint64).reshape(-1, len(WORD_COLUMNS)).T
        columns = {
            name: column.astype(np.uint64 if name in ("word", "lemma", "ending") else np.intp)[places]
            for name, column in zip(WORD_COLUMNS, values, strict=True)
        }
        is_before_space = (is_spaced > 0) | np.roll(is_labelled(pos, "SPACE"), -1)
        is_before_space[(starts + lengths - 1)[lengths > 0]] = True
        _side_quotes(columns["tag"], is_before_space)
        return columns

    def _describe(self, token: Token) -> tuple[int, ...]:
        """Its value in each of WORD_COLUMNS."""
        text, lemma, has = token.text, token.lemma_, _features(token.pos_, token.tag_, str(token.morph))
        word_class = _class_by_morphology(has) or self.classes.by_id.get(token.pos, 0)
        is_genitive = "PROPN" in has and self._is_genitive(token, has)
        if "PUNCT" in has or text == "-":
            word_class, lemma = CLASS[next((name for name, marks in _MARKS.items() if text[0] in marks), "comma")], text
        elif is_genitive:
            text = lemma = text.removesuffix(self._genitive).rstrip("'’") or text
        pronoun, case, cells = self._as_pronoun(token, has)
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
            if clitic or token.dep_ in _OBJECTS.split():  # taggers take a clitic for an article
                has |= {"PRON", "Object"}
            elif "DET" in has and _is_before_verb(token):
                has |= {"PRON"}
            for reading in readings:
                if not any(map(has.isdisjoint, reading.conditions)):
                    return *reading.pronoun, reading.cells
        return 0, 0, self._cells(has)

    def _cells(self, has: Set[str]) -> int:
        genders = int(np.bitwise_or.reduce([0, *(cells for name, cells in self._genders.items() if name in has)]))
        numbers = ONE * ("Number=Sing" in has) | MANY * ("Number=Plur" in has)
        return (genders or ONE | MANY) & (numbers or ONE | MANY)


def _without_joint(word: str) -> str:
    """As "-t-il" and "-tu" follow their verbs. The "là" of "ce jour-là" is no "la"."""
    return "" if word.lower().endswith("là") and len(word) < 4 else plain(word).removeprefix("-t-").removeprefix("-")


def _is_before_verb(token: Token) -> bool:
    words = [*token.doc[token.i + 1 : token.i + 2], token.head]
    return all(word.pos_ in _VERBS.split() for word in words)


def _side_quotes(classes: Array, is_before_space: Array) -> None:
    """A mark that touches a word on one side only opens or closes by that, as » opens in German and " anywhere."""
    is_quote, is_after_space = CLASS.among(classes, "opening_quote closing_quote"), np.roll(is_before_space, 1)
    classes[is_quote & is_before_space & ~is_after_space] = CLASS["closing_quote"]
    is_before_word = ~is_before_space & ~CLASS.among(np.roll(classes, -1), "separator")
    classes[is_quote & is_after_space & is_before_word] = CLASS["opening_quote"]


def _join_names(docs: Sequence[Doc], classes: Array, relations: Array, heads: Array) -> None:
    """A person's name is one phrase, which its last word governs, even across the "van" of "Betsy van Raat"."""
    label, place = np.concatenate([doc.to_array(["ENT_TYPE", "ENT_IOB"]).reshape(-1, 2) for doc in docs]).T
    continues, is_name = is_labelled(label, "PER PERSON") & (place == _INSIDE_ENTITY), CLASS.among(classes, "name")
    is_particle = continues & CLASS.among(classes, "adposition determiner")
    for first in np.flatnonzero(is_particle & np.roll(is_name, 1)) - 1:
        last = first + 1
        while is_particle[last] and last + 1 < len(heads) and continues[last + 1]:
            last += 1
        rows = np.arange(first, last + 1)
        tops = rows[(heads[rows] < first) | (heads[rows] > last) | (heads[rows] == rows)]
        if is_name[last] and len(tops) == 1:
            above, relation = heads[tops[0]], relations[tops[0]]
            near = heads[max(first - _FURTHEST_CHILD, 0) : last + _FURTHEST_CHILD]
            near[(near >= first) & (near <= last)] = last
            classes[rows], relations[rows], heads[rows] = CLASS["singular_name"], RELATION["compound_part"], last
            heads[last], relations[last] = last if above == tops[0] else above, relation


def _read_articles(columns: dict[str, Array], relations: Array, heads: Array) -> None:
    """A noun has its article's gender and number. Where the host contradicts itself, either may be right."""
    cells, classes = columns["cells"], columns["tag"]
    is_noun = CLASS.among(classes, "noun")
    articles = np.flatnonzero(RELATION.among(relations, "determiner") & is_noun[heads])
    fused = np.flatnonzero(RELATION.among(relations, "adposition_object") & is_noun & columns["is_definite"][heads])
    columns["is_definite"][fused] = 1
    nouns, articles = np.append(heads[articles], fused), np.append(articles, heads[fused])
    shared = cells[nouns] & cells[articles]
    cells[nouns] = np.where(shared > 0, shared, cells[nouns] | cells[articles])


def _number_by_verb(columns: dict[str, Array], relations: Array, heads: Array) -> None:
    """A subject that may be "she" or "they", as Dutch "ze" may, has the number of its verb."""
    cells, pronoun = columns["cells"], columns["listed_pronoun"]
    rows = np.flatnonzero((pronoun == pronouns.SHE) & (cells & MANY > 0) & RELATION.among(relations, "subject"))
    if not len(rows):
        return
    verbs = np.flatnonzero(CLASS.among(columns["tag"], "finite_verb"))
    of_clause = np.full(len(heads), ONE | MANY)
    of_clause[np.where(RELATION.among(relations[verbs], "auxiliary"), heads[verbs], verbs)] = cells[verbs]
    cells[rows] &= of_clause[heads[rows]]
    pronoun[rows[cells[rows] & ONE == 0]] = pronouns.THEY


def _verbs_for_subjects(columns: dict[str, Array], person: Array, relations: Array, heads: Array) -> None:
    """A finite verb whose clause has no subject is the pronoun that its ending shows."""
    has_subject = np.zeros(len(heads), dtype=bool)
    has_subject[heads[RELATION.among(relations, "subject subject_clause")]] = True
    has_subject |= has_subject[heads] & RELATION.among(relations, "auxiliary")
    is_finite = CLASS.among(columns["tag"], "finite_verb") & (person > 0) & (columns["listed_pronoun"] == 0)
    rows = np.flatnonzero(is_finite & ~has_subject)
    is_plural = columns["cells"][rows] & ONE == 0
    columns["listed_pronoun"][rows] = _PRONOUN_OF_ENDING[person[rows] - 1, is_plural.astype(np.intp)]
    columns["listed_case"][rows], columns["cells"][rows] = pronouns.SUBJECT, np.where(is_plural, MANY, cells_of("mf"))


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


def is_labelled(string_ids: Array, labels: str) -> Array:
    return quick.isin(string_ids, _ids(labels))


@cache
def _ids(labels: str) -> Array:
    return np.array([get_string_id(label) for label in labels.split()], dtype=np.uint64)


def lift(heads: Array, relations: Array, wanted: Array, lowered: Array | int, follows: Array) -> Array:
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
