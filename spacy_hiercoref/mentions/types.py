"""Entity type, gender, number, animacy and genericity (Nicolae and Nicolae, section 3)."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, dense_ids, mix
from ..lang import pronouns
from ..lang.keys import is_among
from ..lang.labels import CLASS
from ..lang.lexicon import NAME_GENDERS
from ..lang.words import KIND, KINDS
from ..tokens.labels import (
    ANIMACIES,
    ANIMATE,
    ENTITY_TYPES,
    FEMININE,
    GENDERS,
    INANIMATE,
    MASCULINE,
    NAME,
    NEUTER,
    NOMINAL,
    NUMBERS,
    PERSON,
    PLURAL,
    PRONOUN,
    SINGULAR,
    UNK,
)
from ..tokens.table import Tokens
from .concord import number_of_pronoun, shows_sex_alone
from .table import SUBTYPE, Mentions

# The typer tells kinds of UNK apart, because "it" may be an animal but is seldom a time.
FINE_TYPES = ("abstract", *ENTITY_TYPES[1:], "animal", "object", "substance", "event", "time")
ANIMAL = FINE_TYPES.index("animal")
GENDER_CLUES: tuple[str, ...] = (
    "none",
    "male word",
    "male name",
    "mostly male name",
    "name of either",
    "mostly female name",
)
GENDER_CLUES += ("female name", "female word")
MALE_WORD, FEMALE_WORD = 1, len(GENDER_CLUES) - 1
_CERTAIN = np.eye(len(FINE_TYPES))
_CLUE_OF_NAME = np.array([0, *range(2, len(NAME_GENDERS) + 1)])
_CLUE_OF_KIND = np.zeros(len(KINDS), dtype=np.intp)
_CLUE_OF_KIND[[KIND["male noun"], KIND["male title"]]] = MALE_WORD
_CLUE_OF_KIND[[KIND["female noun"], KIND["female title"]]] = FEMALE_WORD
_CLUE_OF_PRONOUN = np.zeros(len(pronouns.PRONOUN_CLASSES), dtype=np.intp)
_CLUE_OF_PRONOUN[[pronouns.HE, pronouns.SHE]] = MALE_WORD, FEMALE_WORD
_CLUE_OF_GENDER = np.array([0, MALE_WORD, FEMALE_WORD, 0])
_DOUBTFUL_CLUE = np.array([0, *np.arange(1, len(GENDER_CLUES)).clip(MALE_WORD + 2, FEMALE_WORD - 2)])
_GENDER_OF_CLUE = np.array([0, MASCULINE, MASCULINE, MASCULINE, 0, FEMININE, FEMININE, FEMININE])
_NUMBER_OF_PRONOUN = np.array([0, SINGULAR, PLURAL, 0, SINGULAR, SINGULAR, SINGULAR, PLURAL, SINGULAR, PLURAL])

Mentions.given("type_probabilities")  # [mention, fine type]
Mentions.given("own_type_probabilities")  # the same, before a short name has taken a longer one's


def with_types(mentions: Mentions, probabilities: Array) -> Mentions:
    """A name has one type in a Doc, so its mentions pool the typer's probabilities, and a surname takes a person's."""
    probabilities = probabilities.copy()
    names = quick.flatnonzero(mentions["gramtype"] == NAME)
    if len(names) > 1:
        groups = dense_ids(mix(mentions["name"][names], mentions["doc"][names]))
        totals = np.zeros((len(names), len(FINE_TYPES)))
        np.add.at(totals, groups, probabilities[names])
        probabilities[names] = totals[groups] / np.bincount(groups)[groups, None]
    own = probabilities.copy()
    full = full_names(mentions, probabilities[:, PERSON] > 0.5)
    if len(short := quick.flatnonzero(full >= 0)):
        probabilities[short] = 0.3 * probabilities[short] + 0.7 * probabilities[full[short]]
    if len(stated := quick.flatnonzero(mentions["head.stated_type"])):
        own[stated] = probabilities[stated] = _CERTAIN[mentions["head.stated_type"][stated] - 1]
    return mentions.plus(type_probabilities=probabilities, own_type_probabilities=own)


def full_names(mentions: Mentions, wanted: Array) -> Array:
    """For each one-word name, the nearest earlier longer name among the wanted that ends or starts with it, or -1."""
    is_name, found = mentions["has_name"], quick.full(len(mentions), -1)
    if not np.count_nonzero(is_name):
        return found
    is_short = mentions["name_first"] == mentions["name_last"]
    has_title = mentions["name_first"] > mentions["core_start"]
    longer = quick.flatnonzero(is_name & wanted & (~is_short | has_title))
    short = quick.flatnonzero(is_name & is_short & ~has_title)
    if not (len(longer) and len(short)):
        return found
    rows = np.concatenate([longer, longer, short])
    words = [mentions["name_first.word"][longer], mentions["name_last.word"][longer], mentions["name"][short]]
    keys = mix(np.concatenate(words), mentions["doc"][rows])
    order = np.lexsort((rows, keys))
    is_longer = order < 2 * len(longer)
    source = np.maximum.accumulate(np.where(is_longer, np.arange(len(order)), -1))
    matched = ~is_longer & (source >= 0) & (keys[order[source]] == keys[order])
    found[rows[order[matched]]] = rows[order[source[matched]]]
    return found


@Mentions.link(Tokens)
def true_head(mentions: Mentions) -> Array:
    return mentions["head.true_head"]


@Mentions.feature(FINE_TYPES)
def fine_type(mentions: Mentions) -> Array:
    return mentions["type_probabilities"].argmax(axis=1)


def coarse_probabilities(mentions: Mentions, column: str = "type_probabilities") -> Array:
    """[mention, entity type]"""
    probabilities = mentions[column]
    coarse = probabilities[:, : len(ENTITY_TYPES)].copy()
    coarse[:, UNK] += probabilities[:, len(ENTITY_TYPES) :].sum(axis=1)
    return coarse


@Mentions.feature(ENTITY_TYPES)
def entity_type(mentions: Mentions) -> Array:
    return coarse_probabilities(mentions).argmax(axis=1)


@Mentions.histogram(0.03, 0.15, 0.5, 0.85)
def personhood(mentions: Mentions) -> Array:
    return mentions["type_probabilities"][:, PERSON]


@Mentions.column
def is_likely_person(mentions: Mentions) -> Array:
    """The typer gives a person an even chance or better."""
    return mentions["personhood"] >= 3


@Mentions.column
def own_gender_clue(mentions: Mentions) -> Array:
    """From the mention's own words."""
    noun = _CLUE_OF_KIND.take(mentions["head.kind"])
    if np.count_nonzero(mentions["head.apposed.is_proper"]):
        apposed = _CLUE_OF_NAME[mentions.tokens["name_gender"][mentions["head.apposed.name_start"]]]
        noun = np.where(noun > 0, noun, apposed * mentions["head.apposed.is_proper"])
    of_pronoun = _CLUE_OF_PRONOUN[mentions["pronoun"]]
    if mentions.tokens.language.tagset.has_morphology:
        of_pronoun = np.where(shows_sex_alone(mentions), of_pronoun, _as_name_clue(of_pronoun))
    clues = np.where(mentions["gramtype"] == PRONOUN, of_pronoun, noun)
    if np.count_nonzero(mentions["has_name"]):
        clues = np.where(mentions["has_name"], _clue_of_name(mentions), clues)
    stated = mentions["head.stated_gender"]
    return np.where(stated > 0, _CLUE_OF_GENDER[stated], clues)


def _clue_of_name(mentions: Mentions) -> Array:
    """A title's, or else that of a noun beside the name, or else the first name's."""
    tokens, is_short = mentions.tokens, mentions["name_first"] == mentions["name_last"]
    before_name = np.maximum(mentions["name_first"] - 1, mentions["start"])
    has_title = before_name < mentions["name_first"]
    title = _CLUE_OF_KIND.take(tokens["kind"][before_name]) * has_title
    title = np.where(title > 0, title, _CLUE_OF_KIND.take(mentions["name_first.kind"]))
    # After a title, a lone name is a surname, and says nothing.
    first_name = _CLUE_OF_NAME[mentions["name_first.name_gender"]] * ~(is_short & has_title)
    # Alone, a rare first name is more often a surname.
    frequency = mentions["name_first.name_frequency"]
    surname_like = (frequency < 3) | (mentions["name_first.is_family_name"] > 0)
    first_name = np.where(is_short & surname_like, _DOUBTFUL_CLUE[first_name] * (frequency > 1), first_name)
    second = mentions["name_first.following"]
    has_second = (first_name == 0) & (second < mentions["name_last"])
    first_name = np.where(has_second, _CLUE_OF_NAME[tokens["name_gender"][second]], first_name)
    beside = np.where(mentions["head.is_proper"], mentions["description.kind"], mentions["head.kind"])
    beside = _CLUE_OF_KIND.take(beside)
    return quick.select([title > 0, beside > 0], [title, beside], first_name)


@Mentions.feature(GENDER_CLUES)
def gender_clue(mentions: Mentions) -> Array:
    clues = mentions["own_gender_clue"]
    full = full_names(mentions, mentions["is_likely_person"])
    if mentions.tokens.language.tagset.has_morphology:  # these hosts take "Ach Bertha" for a full name
        full[clues[full] == 0] = -1
    if np.count_nonzero(full >= 0):
        clues = np.where((full >= 0) & (mentions["head.stated_gender"] == 0), _as_name_clue(clues[full]), clues)
    return clues * ~mentions["is_coordination"]


def _as_name_clue(clues: Array) -> Array:
    """What is passed on to a surname is evidence only: it may belong to a husband or a wife."""
    return np.where(clues > 0, quick.clip(clues, MALE_WORD + 1, FEMALE_WORD - 1), 0)


@Mentions.feature(GENDERS)
def gender(mentions: Mentions) -> Array:
    clue = mentions["gender_clue"]
    by_word = (clue == MALE_WORD) | (clue == FEMALE_WORD)
    sexed = _GENDER_OF_CLUE[clue] * (by_word | (mentions["personhood"] >= 2))
    neuter = mentions["animacy"] == INANIMATE
    if not mentions.tokens.language.tagset.has_morphology:  # there, this is the class of all that show no sex
        neuter |= mentions["pronoun"] == pronouns.IT
    return np.where(mentions["head.stated_gender"] == NEUTER, NEUTER, np.where(sexed > 0, sexed, neuter * NEUTER))


@Mentions.feature(NUMBERS)
def number(mentions: Mentions) -> Array:
    word, words = mentions["head.word"], mentions.tokens.language.words
    is_indefinite = mentions["head.determiner.kind"] == KIND["indefinite article"]
    keeps_own = is_among(word, words.singular_partitives) | (is_among(word, words.counting_nouns) & ~is_indefinite)
    tag = np.where(keeps_own, mentions["head.tag"], mentions["true_head.tag"])
    counted = (mentions["head.tag"] == CLASS["numeral"]) & ~keeps_own & (mentions["head.shape"] == 1)
    plural = CLASS.among(tag, "plural") | counted | (mentions["true_head.pronoun"] == pronouns.THEY) & ~keeps_own
    # Taggers take "Ines" for a plural.
    is_first_name = (mentions["head.name_gender"] > 0) & (mentions["start"] == mentions["head"])
    plural &= ~(is_first_name & (mentions["gramtype"] == NAME) & mentions["is_likely_person"])
    singular = CLASS.among(tag, "singular numeral") | (mentions["gramtype"] == NAME)
    by_tag = np.where(plural, PLURAL, singular * SINGULAR)
    has_cells = mentions.tokens.language.tagset.has_morphology
    of_pronoun = number_of_pronoun(mentions) if has_cells else _NUMBER_OF_PRONOUN[mentions["pronoun"]]
    numbers = np.where(mentions["gramtype"] == PRONOUN, of_pronoun, by_tag)
    numbers = np.where(mentions["head.stated_number"] > 0, mentions["head.stated_number"], numbers)
    return np.where(mentions["is_coordination"], PLURAL, numbers)


@Mentions.feature(ANIMACIES)
def animacy(mentions: Mentions) -> Array:
    probabilities = mentions["type_probabilities"]
    alive = probabilities[:, PERSON] + probabilities[:, ANIMAL]
    last = pronouns.YOU if mentions.tokens.language.words.things_are_he_or_she else pronouns.SHE
    personal = (mentions["pronoun"] > 0) & (mentions["pronoun"] <= last)
    return np.where(personal | (alive > 0.6), ANIMATE, (alive < 0.3) * INANIMATE)


@Mentions.feature(("SPECIFIC", "GENERIC"))
def genericity(mentions: Mentions) -> Array:
    """By rule, as no corpus here labels it: a bare noun or a quantified one, or "a" outside the past tense."""
    subtype = mentions["subtype"]
    bare = quick.isin(subtype, [SUBTYPE["bare plural"], SUBTYPE["bare singular"], SUBTYPE["modifier"]])
    quantified = (subtype == SUBTYPE["quantified"]) & (mentions["head.numeral"] == mentions.tokens.blank)
    timeless = ~mentions.has_class("past_verb past_participle", "head.clause")
    typical = (subtype == SUBTYPE["indefinite"]) & mentions.has_relation("subject predicate_noun")
    return (mentions["gramtype"] == NOMINAL) & (bare | quantified | typical) & timeless


@Mentions.feature()
def is_modifier(mentions: Mentions) -> Array:
    return mentions.has_relation("premodifier possessor")


@Mentions.feature(("not a modifier", *ENTITY_TYPES))
def modifier_to(mentions: Mentions) -> Array:
    return mentions["is_modifier"] * (1 + mentions["head.governor.is_a"])


@Mentions.feature(("no apposition", *ENTITY_TYPES))
def in_apposition_with(mentions: Mentions) -> Array:
    return (mentions["head.apposed"] != mentions.tokens.blank) * (1 + mentions["head.apposed.is_a"])
