"""The mention table, and the columns that follow from a mention's words alone."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true, mix, ranges
from ..columns.table import WORDS, YES_NO, Table
from ..lang import pronouns
from ..lang.keys import PhraseKeys
from ..lang.labels import CLASS, RELATION
from ..lang.words import KIND, KINDS
from ..tokens.labels import GRAMTYPES, NAME, NOMINAL, PRONOUN
from ..tokens.table import SHAPES, Tokens

NOMINAL_SUBTYPES: tuple[str, ...] = (
    "coordination",
    "name",
    "modifier",
    "number",
    "definite",
    "demonstrative",
    "possessed",
)
NOMINAL_SUBTYPES += ("indefinite", "quantified", "bare plural", "bare singular")
PRONOUN_SUBTYPES = ("I", "we", "you", "he or she", "it", "they", "demonstrative pronoun")
SUBTYPES = (*PRONOUN_SUBTYPES, *NOMINAL_SUBTYPES)
SUBTYPE = {name: number for number, name in enumerate(SUBTYPES)}
# He and she share their weights, so that the model cannot learn to prefer either.
_SUBTYPE_OF_PRONOUN = np.array([0, 0, 1, 2, 3, 3, 4, 5, 6, 6])
FORMS = (*(f"{name} as {case}" for name in PRONOUN_SUBTYPES for case in pronouns.CASES[1:]), *NOMINAL_SUBTYPES)
_QUANTIFIES = np.isin(KINDS, ["quantifier", "negative", "indefinite pronoun"])
WORDS_COMPARED = 24  # of a longer mention, only the first words count in its sets of words
# Columns that no other mention has a say in, so that a part of a table need not compute them again.
SELF_CONTAINED = frozenset(
    """
last doc gramtype pronoun subtype form length core_start core_end up_to_head head_key neutral_head name_head has_name
description name_first name_last name name_length postmodification premodification boundary_sureness true_head fine_type
personhood is_likely_person number animacy genericity is_subject sentence_number is_conjunct is_negated prominence
text_length dummy_shape own_gender_clue entity_type context_suggests dummy_frame is_word_for_firm former_or_latter
name_frequency is_speaker named_elsewhere he_or_she_after opens_paragraph defined_term is_dummy pronoun_word
is_in_story
""".split()
)


class Mentions(Table):
    """`start`, `end` and `head` are rows of the token table."""

    def __init__(self, tokens: Tokens, **given: Array) -> None:
        super().__init__(len(given["head"]), dict(given), tokens)
        self.tokens, self.known = tokens, given
        self.rows = np.arange(len(self))

    def plus(self, **given: Array) -> "Mentions":
        """The same mentions with more columns given. It takes over what this table has computed."""
        grown = Mentions(self.tokens, **self.known | given)
        grown.columns = self.columns | given
        return grown

    def take(self, rows: Array) -> "Mentions":
        if rows.dtype == bool and np.count_nonzero(rows) == len(self):
            return self
        taken = Mentions(self.tokens, **{name: column[rows] for name, column in self.known.items()})
        taken.inherit(self, rows, SELF_CONTAINED)
        return taken

    def has_class(self, names: str, link: str = "head") -> Array:
        """Whether the token that the link leads to is of any of these word classes."""
        return CLASS.mask(names)[self[f"{link}.tag"]]

    def has_relation(self, names: str, link: str = "head") -> Array:
        return RELATION.mask(names)[self[f"{link}.dep"]]

    def word_set(self, wanted: Array, starts: Array, ends: Array) -> Array:
        """The wanted tokens of each range as a 64-bit Bloom filter, so that sets compare with one operation."""
        owners, rows = ranges(starts, np.minimum(ends, starts + WORDS_COMPARED))
        chosen = wanted[rows]
        sets = np.zeros(len(self), dtype=np.uint64)
        np.bitwise_or.at(sets, owners[chosen], self.tokens["word_bits"][rows[chosen]])
        return sets


Mentions.given("head", link=Tokens)
Mentions.given("start", link=Tokens)
Mentions.given("end")
Mentions.given("is_coordination", YES_NO)


@Mentions.link(Tokens)
def last(mentions: Mentions) -> Array:
    return mentions["end"] - 1


@Mentions.column
def doc(mentions: Mentions) -> Array:
    return mentions["head.doc"]


@Mentions.feature(GRAMTYPES)
def gramtype(mentions: Mentions) -> Array:
    simple = np.where(mentions["head.pronoun"] > 0, PRONOUN, np.where(mentions["head.is_proper"], NAME, NOMINAL))
    return np.where(mentions["is_coordination"], NOMINAL, simple)


@Mentions.feature(pronouns.PRONOUN_CLASSES)
def pronoun(mentions: Mentions) -> Array:
    return mentions["head.pronoun"] * (mentions["gramtype"] == PRONOUN)


@Mentions.feature(SUBTYPES)
def subtype(mentions: Mentions) -> Array:
    determiner = np.where(mentions["start"] < mentions["head"], mentions["start.kind"], 0)
    determiner = np.where(mentions["head.determiner"] < mentions["head"], mentions["head.determiner.kind"], determiner)
    if mentions.tokens.language.tagset.has_morphology:  # the article may be an ending
        determiner[(determiner == 0) & (mentions["head.is_definite"] > 0)] = KIND["definite article"]
    counted = mentions["head.numeral"] < mentions["head"]
    nominal = first_true(
        mentions["is_coordination"],
        mentions["gramtype"] == NAME,
        mentions.has_relation("premodifier"),
        mentions["head.tag"] == CLASS["numeral"],
        determiner == KIND["definite article"],
        determiner == KIND["demonstrative"],
        mentions["head.possessor"] < mentions["head"],
        determiner == KIND["indefinite article"],
        counted | _QUANTIFIES[determiner] | _QUANTIFIES[mentions["head.kind"]],
        mentions["head.tag"] == CLASS["plural_noun"],
        quick.full(len(mentions), True),
    )
    is_pronoun = mentions["gramtype"] == PRONOUN
    of_pronoun = _SUBTYPE_OF_PRONOUN[mentions["pronoun"]]
    if mentions.tokens.language.tagset.has_morphology:
        of_pronoun[mentions["head.shows_no_sex"]] = SUBTYPE["he or she"]
    return np.where(is_pronoun, of_pronoun, nominal + len(PRONOUN_SUBTYPES) - 1)


@Mentions.feature(FORMS)
def form(mentions: Mentions) -> Array:
    cases = len(pronouns.CASES) - 1
    by_case = mentions["subtype"] * cases + np.maximum(mentions["head.case"] - 1, 0)
    return np.where(mentions["gramtype"] == PRONOUN, by_case, mentions["subtype"] + len(PRONOUN_SUBTYPES) * (cases - 1))


@Mentions.histogram(2, 3, 4, 6, 9, 14, 22)
def length(mentions: Mentions) -> Array:
    return mentions["end"] - mentions["start"]


@Mentions.column
def core_start(mentions: Mentions) -> Array:
    """Past the article or the demonstrative."""
    skips = (mentions["start.tag"] == CLASS["determiner"]) & (mentions["start"] < mentions["head"])
    return mentions["start"] + skips


@Mentions.column
def core_end(mentions: Mentions) -> Array:
    """Before the possessive ending."""
    return mentions["end"] - (mentions.has_class("genitive_marker", "last") & (mentions["last"] > mentions["head"]))


def phrase(mentions: Mentions, starts: Array, ends: Array) -> Array:
    return mentions.tokens.phrases.between(starts, ends)


@Mentions.feature(WORDS)
def string(mentions: Mentions) -> Array:
    return phrase(mentions, mentions["core_start"], mentions["core_end"])


@Mentions.feature(WORDS)
def up_to_head(mentions: Mentions) -> Array:
    return phrase(mentions, mentions["core_start"], mentions["head"] + 1)


@Mentions.feature(WORDS)
def head_key(mentions: Mentions) -> Array:
    """Equal for mentions with one head lemma, and for the forms of one pronoun."""
    key = np.where(mentions["gramtype"] == PRONOUN, mentions["pronoun"].astype(np.uint64), mentions["head.lemma"])
    return np.where(mentions["is_coordination"], mix(key, mentions["head.conjunct.lemma"]), key)


@Mentions.feature(WORDS)
def neutral_head(mentions: Mentions) -> Array:
    """The head lemma of a nominal, and the form of anything else: a word to learn from that hides gender and names."""
    gendered = quick.isin(mentions["head.kind"], [KIND["male noun"], KIND["female noun"]])
    plain = (mentions["gramtype"] == NOMINAL) & ~gendered
    return np.where(plain, mentions["head.lemma"], mentions["form"].astype(np.uint64))


@Mentions.column
def words(mentions: Mentions) -> Array:
    return mentions.word_set(mentions.tokens["is_content"], mentions["start"], mentions["end"])


@Mentions.column
def premodifiers(mentions: Mentions) -> Array:
    return mentions.word_set(mentions.tokens["is_content"], mentions["start"], mentions["head"])


@Mentions.column
def postmodifiers(mentions: Mentions) -> Array:
    return mentions.word_set(mentions.tokens["is_content"], mentions["head"] + 1, mentions["end"])


@Mentions.column
def numerals(mentions: Mentions) -> Array:
    return mentions.word_set(mentions.tokens.has_class("numeral"), mentions["start"], mentions["end"])


@Mentions.column
def proper_words(mentions: Mentions) -> Array:
    return mentions.word_set(mentions.tokens["is_proper"], mentions["start"], mentions["end"])


@Mentions.link(Tokens)
def name_head(mentions: Mentions) -> Array:
    """The head, or the name in apposition to it: "Flora" in "her sister, Flora"."""
    beside = mentions["head.appositive"]
    unnamed = ~mentions["head.is_proper"] | mentions.tokens.has_kind("title")[mentions["head"]]
    return np.where(
        unnamed & (beside < mentions["end"]) & mentions["head.appositive.is_proper"], beside, mentions["head"]
    )


@Mentions.feature()
def has_name(mentions: Mentions) -> Array:
    return mentions["name_head.is_proper"] & ~mentions["is_coordination"]


@Mentions.link(Tokens)
def description(mentions: Mentions) -> Array:
    """A noun that says what the referent is: in apposition, after a copula, or before a name."""
    blank = mentions.tokens.blank
    beside = np.where(mentions["head.appositive"] != blank, mentions["head.appositive"], mentions["head.equated"])
    before_name = mentions.tokens["previous"][mentions["head.name_start"]]
    titled = mentions["head.is_proper"] & mentions.tokens.has_class("singular_noun")[before_name]
    return np.where(titled, before_name, np.where(mentions.tokens.has_class("noun")[beside], beside, blank))


@Mentions.link(Tokens)
def name_first(mentions: Mentions) -> Array:
    """A name's first word, past its titles."""
    titles = mentions.tokens.has_kind("male title", "female title", "title")
    first = np.maximum(mentions["name_head.name_start"], mentions["start"])
    if not np.count_nonzero(titles):
        return first
    owners, rows = ranges(first, np.minimum(mentions["name_head"], first + WORDS_COMPARED))
    np.maximum.at(first, owners[titles[rows]], rows[titles[rows]] + 1)
    return first


@Mentions.link(Tokens)
def name_last(mentions: Mentions) -> Array:
    """A name's last word, before a suffix such as Jr. or Inc."""
    suffix = mentions.tokens.has_kind("name suffix", "company suffix")[mentions["name_head"]]
    return mentions["name_head"] - (suffix & (mentions["name_head"] > mentions["name_first"]))


@Mentions.column
def name(mentions: Mentions) -> Array:
    key = phrase(mentions, mentions["name_first"], mentions["name_last"] + 1)
    return np.where(mentions["has_name"], key, np.uint64(0))


@Mentions.histogram(2, 3, 4)
def name_length(mentions: Mentions) -> Array:
    return mentions["name_last"] - mentions["name_first"] + 1


@Mentions.column
def acronym(mentions: Mentions) -> Array:
    """A key for the letters of an acronym, or for the initials of a longer name; else 0."""
    tokens = mentions.tokens
    keys = np.zeros(len(mentions), dtype=np.uint64)
    named = quick.flatnonzero(mentions["gramtype"] != PRONOUN)
    starts, heads = mentions["core_start"][named], mentions["head"][named]
    # The name runs on through "of" and "and" to a bracket, a comma or a verb.
    is_stop = tokens.has_class("separator opening_bracket relative_determiner relative_pronoun verb")
    is_stop[tokens.blank] = True
    stops = quick.flatnonzero(is_stop)
    ends = np.minimum(np.minimum(mentions["core_end"][named], stops[quick.searchsorted(stops, heads)]), starts + 12)
    owners, rows = ranges(starts, ends)
    capitals = (tokens["is_capitalised"] & ~tokens.has_class("punctuation"))[rows]
    bounds = quick.searchsorted(owners[capitals], np.arange(len(named) + 1))
    initials = PhraseKeys(tokens["initial"][rows[capitals]]).between(bounds[:-1], bounds[1:])
    keys[named] = np.where(quick.diff(bounds) > 1, initials, np.uint64(0))
    short = quick.flatnonzero(mentions["is_acronym"])
    if not len(short):
        return keys
    spellings, inverse = np.unique(mentions["head.spelling"][short], return_inverse=True)
    letters = [[ord(c) for c in tokens.spellings[spelling].lower() if c.isalpha()] for spelling in spellings.tolist()]
    bounds = quick.cumsum([0, *map(len, letters)])
    spelled = PhraseKeys(np.array([code for word in letters for code in word], dtype=np.uint64))
    keys[short] = spelled.between(bounds[:-1], bounds[1:])[inverse]
    return keys


@Mentions.feature()
def is_acronym(mentions: Mentions) -> Array:
    capitals = mentions["head.shape"] == SHAPES.index("capitals")
    return capitals & (mentions["core_start"] == mentions["head"]) & (mentions["gramtype"] != PRONOUN)


@Mentions.feature(("none", "preposition", "relative clause", "participle", "apposition"))
def postmodification(mentions: Mentions) -> Array:
    inside, dep = mentions["head.postmodifier"] < mentions["end"], mentions["head.postmodifier.dep"]
    kinds = (inside & (dep == RELATION[name]) for name in ("adposition", "relative_clause", "participle_clause"))
    return first_true(*kinds, mentions["head.appositive"] < mentions["end"])


@Mentions.feature(("none", "adjective", "noun", "contrast"))
def premodification(mentions: Mentions) -> Array:
    blank = mentions.tokens.blank
    plain = first_true(mentions["head.adjective"] != blank, mentions["head.noun_modifier"] != blank)
    return np.where(mentions["head.adjective.kind"] == KIND["contrast"], 3, plain)
