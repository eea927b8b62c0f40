"""The token table and its lexical columns. Links that lead nowhere point at its blank last row."""

from functools import cache, cached_property

import numpy as np

from ..columns import quick, table
from ..columns.arrays import Array, dense_ids, last_marked, mix
from ..columns.packing import pack
from ..columns.table import WORDS, YES_NO, Table
from ..lang import pronouns
from ..lang.concord import CELL_SETS, MANY, NEUTER_ONE
from ..lang.keys import PhraseKeys, is_among
from ..lang.labels import CLASS, RELATION
from ..lang.language import Language
from ..lang.lexicon import COARSE_WORD_CLUSTERS, NAME_FREQUENCIES, NAME_GENDERS, WORD_CLUSTERS
from ..lang.wordnet import SEMANTIC_CLASSES
from ..lang.words import KIND, KINDS
from .labels import NER

SHAPES = ("symbol", "lower", "capitalised", "capitals", "digits", "year", "mixed")


class Tokens(Table):
    def __init__(self, columns: dict[str, Array], spellings: list[str], language: Language) -> None:
        super().__init__(len(columns["word"]), {})
        self.columns, self.spellings, self.language = columns, spellings, language
        self.blank = len(self) - 1
        self.rows = np.arange(len(self))

    def pack(self) -> None:
        """Once reading has done writing in place, as a very long table then hands out copies of its columns."""
        if len(self) > table.MANY_ROWS:
            self.columns = {name: pack(column) for name, column in self.columns.items()}

    def has_class(self, names: str, link: str = "") -> Array:
        """Whether each token, or the one that its link leads to, is of any of these word classes."""
        return CLASS.mask(names)[self[f"{link}.tag"] if link else self.columns["tag"]]

    def has_relation(self, names: str, link: str = "") -> Array:
        return RELATION.mask(names)[self[f"{link}.dep"] if link else self.columns["dep"]]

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
        return " ".join(self.spellings[spelling] for spelling in self.columns["spelling"][start:end].tolist())


Tokens.given("word")
Tokens.given("shape", SHAPES)
Tokens.given("tag", CLASS.in_words)
Tokens.given("dep", RELATION.in_words)
Tokens.given("ner", NER.names)
Tokens.given("begins_entity", YES_NO)
Tokens.given("ends_turn_label", YES_NO)
Tokens.given("governor", link=Tokens)


@cache
def _kind_mask(names: tuple[str, ...]) -> Array:
    wanted = np.zeros(len(KINDS), dtype=bool)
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
    words = tokens.language.lexicon.words
    base = words.lemma[tokens["entry"]]
    return np.where((base > 0) & tokens.has_class("plural verb"), words.key[base], tokens["word"])


@Tokens.feature(KINDS)
def kind(tokens: Tokens) -> Array:
    by_lemma = tokens.language.words.kind_of_key(tokens["lemma"])
    return np.where(tokens["listed_kind"] > 0, tokens["listed_kind"], by_lemma)


@Tokens.feature(pronouns.PRONOUN_CLASSES)
def pronoun(tokens: Tokens) -> Array:
    listed = tokens["listed_pronoun"]
    if tokens.language.tagset.has_morphology:
        return listed
    doubtful = tokens["needs_pronoun_tag"] & ~tokens.has_class("pronoun")
    is_argument = tokens.has_relation("active_subject direct_object adposition_object")
    stands_alone = tokens.has_class("determiner") | (tokens.has_class("adposition") & is_argument)
    determiner = (listed >= pronouns.THIS) & (~stands_alone | tokens.has_relation("determiner subordinator adverb"))
    is_we = is_among(tokens["word"], tokens.language.words.contracted_we) & tokens.has_class("personal_pronoun")
    return np.where(is_we, pronouns.WE, np.where(doubtful | determiner, pronouns.NONE, listed))


@Tokens.feature()
def is_verb_as_pronoun(tokens: Tokens) -> Array:
    """It stands for its unexpressed subject, or for the object that is written as its ending."""
    return (tokens["pronoun"] > 0) & tokens.has_class("verb") & tokens.language.tagset.drops_subjects


@Tokens.feature()
def shows_no_sex(tokens: Tokens) -> Array:
    """A pronoun of the class "it" that suits a person as well as a thing, as French "son" and German "sich" do."""
    found = tokens["cells"]
    suits_person = (found & MANY > 0) | (found > 0) & (found != NEUTER_ONE) & tokens.language.words.things_are_he_or_she
    return (tokens["pronoun"] == pronouns.IT) & suits_person


@Tokens.feature(CELL_SETS)
def cells(tokens: Tokens) -> Array:
    """A tagset with morphology gives this column."""
    return np.zeros(len(tokens), dtype=np.intp)


@Tokens.column
def ending(tokens: Tokens) -> Array:
    """A noun's `concord.ending_key`. A tagset with morphology gives this column."""
    return np.zeros(len(tokens), dtype=np.uint64)


@Tokens.feature()
def is_definite(tokens: Tokens) -> Array:
    """Whether a noun's article is its ending, or its adposition's. A tagset with morphology gives this column."""
    return np.zeros(len(tokens), dtype=bool)


@Tokens.feature()
def is_genitive(tokens: Tokens) -> Array:
    """Whether a name ends in a genitive's "s". A tagset with morphology gives this column."""
    return np.zeros(len(tokens), dtype=bool)


@Tokens.feature(pronouns.CASES)
def case(tokens: Tokens) -> Array:
    possessive = tokens.has_class("possessive_pronoun") & (tokens["listed_case"] != pronouns.REFLEXIVE)
    return np.where(possessive, pronouns.POSSESSIVE, tokens["listed_case"]) * (tokens["pronoun"] > 0)


@Tokens.feature()
def is_capitalised(tokens: Tokens) -> Array:
    return (tokens["shape"] == SHAPES.index("capitalised")) | (tokens["shape"] == SHAPES.index("capitals"))


@Tokens.feature()
def opens_sentence(tokens: Tokens) -> Array:
    return (tokens["previous"] == tokens.blank) | tokens.has_class("opening_quote pause", "previous")


@Tokens.column
def word_in_doc(tokens: Tokens) -> Array:
    return dense_ids(mix(tokens["word"], tokens["doc"]))


@Tokens.feature()
def is_proper(tokens: Tokens) -> Array:
    """A name by its tag or, as taggers miss many, by a capital that its place does not explain."""
    capitalised, word = tokens["is_capitalised"], tokens["word_in_doc"]
    tagged = tokens.has_class("name")
    named_elsewhere = np.bincount(word, tagged & capitalised & ~tokens["opens_sentence"])[word] > 0
    bare_subject = tokens.has_relation("subject possessor adverbial_noun") & (tokens["leftmost"] == tokens.rows)
    first_name = (tokens["name_frequency"] > 1) & bare_subject & (tokens["kind"] == 0)
    untagged = tokens.has_class("noun plain_adjective adverb interjection") & (
        first_name | named_elsewhere | NER.among(tokens["ner"], "PERSON GPE")
    )
    untagged |= tokens.has_class("other interjection") & ~tokens["opens_sentence"] & (tokens["entry"] == 0)
    return (tokens["pronoun"] == 0) & (tagged | (capitalised & untagged))


@Tokens.column
def name_start(tokens: Tokens) -> Array:
    """Where the run of proper nouns that holds this token begins."""
    continues = tokens["previous.is_proper"] | (
        (tokens["previous.tag"] == CLASS["hyphen"]) & tokens["previous.previous.is_proper"]
    )
    inner_hyphen = tokens.has_class("hyphen") & tokens["previous.is_proper"]
    return last_marked(~((tokens["is_proper"] & continues) | inner_hyphen))


def _from_lexicon(name: str, values: tuple[str, ...] | int) -> None:
    def look_up(tokens: Tokens) -> Array:
        return getattr(tokens.language.lexicon.words, name)[tokens["entry"]].astype(np.intp)

    look_up.__name__ = name
    Tokens.feature(values)(look_up)


_from_lexicon("cluster", WORD_CLUSTERS)
_from_lexicon("coarse_cluster", COARSE_WORD_CLUSTERS)
_from_lexicon("verb_class", SEMANTIC_CLASSES)
_from_lexicon("name_gender", NAME_GENDERS)
_from_lexicon("name_frequency", NAME_FREQUENCIES)
_from_lexicon("is_family_name", YES_NO)
_from_lexicon("vector", WORDS)
