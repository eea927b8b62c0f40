"""The token table and its lexical columns. Links that lead nowhere point at its blank last row."""

from functools import cache, cached_property

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, dense_ids, last_marked, mix
from ..columns.table import WORDS, YES_NO, Table
from ..lang.labels import CLASS, RELATION
from ..lang.language import Language
from ..lexicon import pronouns
from ..lexicon.keys import PhraseKeys, word_key
from ..lexicon.tables import COARSE_WORD_CLUSTERS, NAME_FREQUENCIES, NAME_GENDERS, WORD_CLUSTERS, load_lexicon
from ..lexicon.word_lists import KIND, KIND_OF_WORD, WORD_KINDS
from ..lexicon.wordnet import SEMANTIC_CLASSES
from .labels import DEP, NER, NOUNS, PROPER_NOUNS, TAG, VERBS

SHAPES = ("symbol", "lower", "capitalised", "capitals", "digits", "year", "mixed")


class Tokens(Table):
    def __init__(self, columns: dict[str, Array], spellings: list[str], language: Language) -> None:
        super().__init__(len(columns["word"]), columns)
        self.spellings, self.language = spellings, language
        self.blank = len(self) - 1
        self.rows = np.arange(len(self))

    def has_class(self, names: str, link: str = "") -> Array:
        """Whether each token, or the one that its link leads to, is of any of these word classes."""
        return CLASS.mask(names)[self[f"{link}.tag"] if link else self.columns["tag"]]

    def has_relation(self, names: str, link: str = "") -> Array:
        return RELATION.mask(names)[self[f"{link}.dep"] if link else self.columns["dep"]]

    def has_tag(self, names: str) -> Array:
        return TAG.mask(names)[self.columns["tag"]]

    def has_dep(self, names: str) -> Array:
        return DEP.mask(names)[self.columns["dep"]]

    def has_kind(self, *names: str) -> Array:
        return _kind_mask(names)[self["kind"]]

    def child(self, wanted: Array) -> Array:
        """Each token's first child among the wanted tokens."""
        found = quick.full(self.blank + 1, self.blank)
        children = quick.flatnonzero(wanted & self["has_governor"])
        if len(children):
            np.minimum.at(found, self["governor"][children], children)
        return found

    @cached_property
    def phrases(self) -> PhraseKeys:
        return PhraseKeys(self["word"])

    def text(self, start: int, end: int) -> str:
        return " ".join(self.spellings[spelling] for spelling in self["spelling"][start:end])


Tokens.given("word")
Tokens.given("shape", SHAPES)
Tokens.given("tag", TAG.names)
Tokens.given("dep", DEP.names)
Tokens.given("ner", NER.names)
Tokens.given("begins_entity", YES_NO)
Tokens.given("ends_turn_label", YES_NO)
Tokens.given("governor", link=Tokens)


@cache
def _kind_mask(names: tuple[str, ...]) -> Array:
    wanted = np.zeros(len(KIND), dtype=bool)
    wanted[[KIND[name] for name in names]] = True
    return wanted


@Tokens.column
def has_governor(tokens: Tokens) -> Array:
    return tokens["governor"] != tokens.rows


@Tokens.link(Tokens)
def previous(tokens: Tokens) -> Array:
    return np.where(quick.roll(tokens["sentence"], 1) == tokens["sentence"], tokens.rows - 1, tokens.blank)


@Tokens.link(Tokens)
def following(tokens: Tokens) -> Array:
    inside = quick.roll(tokens["sentence"], -1) == tokens["sentence"]
    return np.where(inside, np.minimum(tokens.rows + 1, tokens.blank), tokens.blank)


@Tokens.feature(WORDS)
def lemma(tokens: Tokens) -> Array:
    """From the lexicon, so that the host needs no lemmatiser."""
    words = load_lexicon().words
    base = words.lemma[tokens["entry"]]
    return np.where((base > 0) & tokens.has_tag(f"NNS NNPS {VERBS}"), words.key[base], tokens["word"])


@Tokens.feature(tuple(WORD_KINDS))
def kind(tokens: Tokens) -> Array:
    keys, kinds = _listed_words()
    position = np.minimum(keys.searchsorted(tokens["lemma"]), len(keys) - 1)
    by_lemma = np.where(keys[position] == tokens["lemma"], kinds[position], 0)
    return np.where(tokens["listed_kind"] > 0, tokens["listed_kind"], by_lemma)


@cache
def _listed_words() -> tuple[Array, Array]:
    keys, kinds = zip(*sorted((word_key(word), number) for word, number in KIND_OF_WORD.items()), strict=True)
    return np.array(keys, dtype=np.uint64), np.array(kinds)


@Tokens.feature(pronouns.PRONOUN_CLASSES)
def pronoun(tokens: Tokens) -> Array:
    listed = tokens["listed_pronoun"]
    doubtful = tokens["needs_pronoun_tag"] & ~tokens.has_tag("PRP PRP$")
    stands_alone = tokens.has_tag("DT") | (tokens.has_tag("IN") & tokens.has_dep("nsubj dobj pobj"))
    determiner = (listed >= pronouns.THIS) & (~stands_alone | tokens.has_dep("det mark advmod"))
    let_us = (tokens["word"] == np.uint64(word_key("'s"))) & tokens.has_tag("PRP")
    return np.where(let_us, pronouns.WE, np.where(doubtful | determiner, pronouns.NONE, listed))


@Tokens.feature(pronouns.CASES)
def case(tokens: Tokens) -> Array:
    possessive = tokens.has_tag("PRP$") & (tokens["listed_case"] != pronouns.REFLEXIVE)
    return np.where(possessive, pronouns.POSSESSIVE, tokens["listed_case"]) * (tokens["pronoun"] > 0)


@Tokens.feature()
def is_capitalised(tokens: Tokens) -> Array:
    return (tokens["shape"] == SHAPES.index("capitalised")) | (tokens["shape"] == SHAPES.index("capitals"))


@Tokens.feature()
def opens_sentence(tokens: Tokens) -> Array:
    return (tokens["previous"] == tokens.blank) | TAG.among(tokens["previous.tag"], "`` :")


@Tokens.column
def word_in_doc(tokens: Tokens) -> Array:
    return dense_ids(mix(tokens["word"], tokens["doc"]))


@Tokens.feature()
def is_proper(tokens: Tokens) -> Array:
    """A name by its tag or, as taggers miss many, by a capital that its place does not explain."""
    capitalised, word = tokens["is_capitalised"], tokens["word_in_doc"]
    tagged = tokens.has_tag(PROPER_NOUNS)
    named_elsewhere = np.bincount(word, tagged & capitalised & ~tokens["opens_sentence"])[word] > 0
    bare_subject = tokens.has_dep("nsubj nsubjpass poss npadvmod") & (tokens["leftmost"] == tokens.rows)
    first_name = (tokens["name_frequency"] > 1) & bare_subject & (tokens["kind"] == 0)
    untagged = tokens.has_tag(f"{NOUNS} JJ RB UH") & (
        first_name | named_elsewhere | NER.among(tokens["ner"], "PERSON GPE")
    )
    untagged |= tokens.has_tag("other UH") & ~tokens["opens_sentence"] & (tokens["entry"] == 0)
    return (tokens["pronoun"] == 0) & (tagged | (capitalised & untagged))


@Tokens.column
def name_start(tokens: Tokens) -> Array:
    """Where the run of proper nouns that holds this token begins."""
    continues = tokens["previous.is_proper"] | (
        (tokens["previous.tag"] == TAG["HYPH"]) & tokens["previous.previous.is_proper"]
    )
    inner_hyphen = tokens.has_tag("HYPH") & tokens["previous.is_proper"]
    return last_marked(~((tokens["is_proper"] & continues) | inner_hyphen))


def _from_lexicon(name: str, values: tuple[str, ...] | int) -> None:
    def look_up(tokens: Tokens) -> Array:
        return getattr(load_lexicon().words, name)[tokens["entry"]].astype(np.intp)

    look_up.__name__ = name
    Tokens.feature(values)(look_up)


_from_lexicon("cluster", WORD_CLUSTERS)
_from_lexicon("coarse_cluster", COARSE_WORD_CLUSTERS)
_from_lexicon("verb_class", SEMANTIC_CLASSES)
_from_lexicon("name_gender", NAME_GENDERS)
_from_lexicon("name_frequency", NAME_FREQUENCIES)
_from_lexicon("is_family_name", YES_NO)
_from_lexicon("vector", WORDS)
