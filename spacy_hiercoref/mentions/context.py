"""What the rest of the document says about a mention: repeats, pronouns nearby, and its place."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, earlier_equals, first_true, last_marked, mix, next_marked, run_starts
from ..lang import pronouns
from ..lang.words import KIND
from ..tokens.dialogue import NEARBY
from ..tokens.labels import FEMININE, MASCULINE, NAME, NER, NOMINAL, PLURAL, PRONOUN, SINGULAR
from ..tokens.syntax import ROLES
from .concord import slot_by_concord, suits_by_concord
from .table import SUBTYPE, Mentions
from .types import FEMALE_WORD, FINE_TYPES, MALE_WORD

SENTENCE_GAPS = (1, 2, 3, 6, 12, 40)  # the last interval also stands for "never"
NEVER = 1000
# The kinds of referent that pronouns ask for; `suits` has a column for each.
SLOTS = ("other", "he", "she", "it", "they", "he or she")
# What a mention shows about its referent; `clues` has a column for each.
CLUES = (
    *("mention", "male", "female", "it", "they", "I", "we", "you"),
    *("name", "nominal", "singular", "plural", "he", "she"),
)

Mentions.given("referential_probability")
Mentions.given("anaphoric_probability")


def _sentences_to(mentions: Mentions, rows: Array) -> Array:
    exists = (rows >= 0) & (rows < len(mentions))
    rows = rows * exists
    gap = np.abs(mentions["head.sentence"] - mentions["head.sentence"][rows])
    return np.where(exists & (mentions["doc"][rows] == mentions["doc"]), gap, NEVER)


def _repeats(mentions: Mentions, keys: Array) -> Array:
    """[mention, 3]: the nearest earlier and later mention with the key (or -1), and how many came earlier."""
    earlier, count = earlier_equals(mix(keys, mentions["doc"]))
    later = quick.full(len(mentions), -1)
    repeats = quick.flatnonzero(count)
    later[earlier[repeats]] = repeats
    return quick.column_stack([earlier, later, count])


@Mentions.column
def head_repeats(mentions: Mentions) -> Array:
    return _repeats(mentions, mentions["head_key"])


@Mentions.column
def string_repeats(mentions: Mentions) -> Array:
    return _repeats(mentions, mentions["up_to_head"])


@Mentions.column
def head_rank(mentions: Mentions) -> Array:
    return mentions["head_repeats"][:, 2]


@Mentions.histogram(1, 2, 3, 5, 9)
def head_frequency(mentions: Mentions) -> Array:
    return mentions["head_rank"]


@Mentions.histogram(1, 2, 3, 5, 9)
def string_frequency(mentions: Mentions) -> Array:
    return mentions["string_repeats"][:, 2]


@Mentions.histogram(*SENTENCE_GAPS, NEVER)
def head_before(mentions: Mentions) -> Array:
    return _sentences_to(mentions, mentions["head_repeats"][:, 0])


@Mentions.histogram(*SENTENCE_GAPS, NEVER)
def head_after(mentions: Mentions) -> Array:
    return _sentences_to(mentions, mentions["head_repeats"][:, 1])


@Mentions.histogram(3, 12, NEVER)
def string_before(mentions: Mentions) -> Array:
    return _sentences_to(mentions, mentions["string_repeats"][:, 0])


@Mentions.histogram(3, 12, NEVER)
def string_after(mentions: Mentions) -> Array:
    return _sentences_to(mentions, mentions["string_repeats"][:, 1])


@Mentions.feature(("none", *SUBTYPE))
def next_repeat(mentions: Mentions) -> Array:
    later = mentions["head_repeats"][:, 1]
    return (later >= 0) * (1 + mentions["subtype"][later])


@Mentions.histogram(1, 2, 4)
def name_frequency(mentions: Mentions) -> Array:
    """How often the first word of a name is used elsewhere in the Doc."""
    word = mentions.tokens["word_in_doc"]
    return (np.bincount(word)[word[mentions["name_first"]]] - 1) * (mentions["gramtype"] == NAME)


@Mentions.feature(SLOTS)
def slot(mentions: Mentions) -> Array:
    """The pronoun that the mention is, or that would most likely stand for it."""
    if mentions.tokens.language.tagset.has_morphology:
        return slot_by_concord(mentions)
    pronoun = mentions["pronoun"]
    by_pronoun = np.array([0, 0, 0, 0, 1, 2, 3, 4, 3, 4])[pronoun]
    person = quick.select([mentions["gender"] == MASCULINE, mentions["gender"] == FEMININE], [1, 2], 5)
    by_type = np.where(mentions["number"] == PLURAL, 4, np.where(mentions["is_likely_person"], person, 3))
    return np.where(pronoun > 0, by_pronoun, by_type)


@Mentions.column
def suits(mentions: Mentions) -> Array:
    """[mention, slot]: whether that pronoun could stand for the mention."""
    if mentions.tokens.language.tagset.has_morphology:
        return suits_by_concord(mentions)
    is_pronoun, number, gender = mentions["gramtype"] == PRONOUN, mentions["number"], mentions["gender"]
    person = (mentions["personhood"] >= 2) & (number == SINGULAR)
    thing = ~mentions["is_likely_person"] & (number != PLURAL) & (mentions["fine_type"] != FINE_TYPES.index("time"))
    columns = [is_pronoun, person & (gender != FEMININE), person & (gender != MASCULINE), thing, number == PLURAL]
    columns.append(person)
    exactly = mentions["slot"][:, None] == np.arange(len(SLOTS))
    exactly[:, -1] = exactly[:, 1] | exactly[:, 2]
    modifies = mentions["head.role"] == ROLES.index("modifier")
    return np.where(is_pronoun[:, None], exactly, quick.column_stack(columns) & ~modifies[:, None])


@Mentions.column
def suitable_so_far(mentions: Mentions) -> Array:
    return mentions["suits"].cumsum(axis=0)


@Mentions.column
def suitable_subjects_so_far(mentions: Mentions) -> Array:
    return (mentions["suits"] & mentions["is_subject"][:, None]).cumsum(axis=0)


@Mentions.feature()
def is_subject(mentions: Mentions) -> Array:
    return (mentions["head.role"] == ROLES.index("subject")) | (mentions["head.role"] == ROLES.index("passive subject"))


@Mentions.histogram(1, 2, 3, 4)
def pronoun_after(mentions: Mentions) -> Array:
    """Sentences to the next third-person pronoun that could stand for the mention."""
    slots, size = np.arange(1, len(SLOTS) - 1)[:, None], len(mentions)
    following = quick.full((len(slots), size), size)  # [slot, mention]
    following[:, :-1] = np.where((mentions["slot"] * (mentions["pronoun"] > 0) == slots), mentions.rows, size)[:, 1:]
    following = np.minimum.accumulate(following[:, ::-1], axis=1)[:, ::-1]
    return np.where(mentions["suits"].T[1:-1], _sentences_to(mentions, following), NEVER).min(axis=0)


@Mentions.histogram(1, 2, 3, 6)
def sentence_number(mentions: Mentions) -> Array:
    tokens = mentions.tokens
    return mentions["head.sentence"] - tokens["sentence"][last_marked(run_starts(tokens["doc"]))][mentions["head"]]


@Mentions.feature()
def opens_paragraph(mentions: Mentions) -> Array:
    tokens = mentions.tokens
    first = tokens["sentence"][last_marked(run_starts(tokens["paragraph"]))]
    return mentions["head.sentence"] == first[mentions["head"]]


@Mentions.histogram(1, 2, 3, 5)
def place_in_sentence(mentions: Mentions) -> Array:
    return mentions.rows - last_marked(run_starts(mentions["head.sentence"]))


@Mentions.feature()
def is_nested(mentions: Mentions) -> Array:
    order = np.lexsort((-mentions["end"], mentions["start"]))
    nested = np.zeros(len(mentions), dtype=bool)
    nested[order[1:]] = np.maximum.accumulate(mentions["end"][order])[:-1] >= mentions["end"][order[1:]]
    return nested


@Mentions.feature()
def is_conjunct(mentions: Mentions) -> Array:
    has_partner = mentions["head.conjunct"] != mentions.tokens.blank
    return ~mentions["is_coordination"] & (has_partner | mentions.has_relation("conjunct"))


@Mentions.feature()
def is_speaker(mentions: Mentions) -> Array:
    speaks = np.zeros(len(mentions.tokens), dtype=bool)
    speaks[mentions.tokens["quoted_speaker"]] = speaks[mentions.tokens["turn_label"]] = True
    return speaks[mentions["head"]]


@Mentions.feature()
def is_negated(mentions: Mentions) -> Array:
    tokens = mentions.tokens
    negated = tokens.child(tokens.has_relation("negation")) != tokens.blank
    return negated[mentions["head.clause"]] | (mentions["start.kind"] == KIND["negative"])


@Mentions.histogram(0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.9)
def referential(mentions: Mentions) -> Array:
    """The learned chance that some other mention has the same referent."""
    return mentions["referential_probability"]


@Mentions.histogram(0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
def anaphoricity(mentions: Mentions) -> Array:
    """The learned chance that an earlier mention has the same referent."""
    return mentions["anaphoric_probability"]


@Mentions.histogram(1, 4, 10, 25)
def he_or_she_after(mentions: Mentions) -> Array:
    """Tokens to the next such pronoun, if no other name comes first: a clue that a name is a person's."""
    tokens = mentions.tokens
    sexed = (tokens["pronoun"] == pronouns.HE) | (tokens["pronoun"] == pronouns.SHE)
    if not np.count_nonzero(sexed):
        return np.zeros(len(mentions), dtype=np.intp)
    person = tokens["is_proper"] & (tokens["ner"] == NER["PERSON"])
    stop = quick.append(next_marked(sexed | person | run_starts(tokens["doc"])), 0)[mentions["head"] + 1].clip(
        max=tokens.blank
    )
    return np.where(sexed[stop] & (tokens["doc"][stop] == mentions["doc"]), stop - mentions["head"], 0)


@Mentions.feature(("no", "as a person", "as something else"))
def named_elsewhere(mentions: Mentions) -> Array:
    """How the host labels the head word where it ends or starts a longer name."""
    tokens = mentions.tokens
    word, in_longer = (
        tokens["word_in_doc"],
        tokens["is_proper"] & (tokens["previous.is_proper"] | tokens["following.is_proper"]),
    )
    as_person = np.bincount(word, in_longer & (tokens["ner"] == NER["PERSON"])) > 0
    return first_true(as_person, np.bincount(word, in_longer) > 0)[word[mentions["head"]]] * (
        mentions["gramtype"] == NAME
    )


@Mentions.histogram(1, 2, 3, 5)
def prominence(mentions: Mentions) -> Array:
    """How often the head word, or the name's first word, is used in the sentences around."""
    tokens = mentions.tokens
    places = np.sort(tokens["word_in_doc"] * len(tokens) + tokens.rows)

    def uses(rows: Array) -> Array:
        start = tokens["word_in_doc"][rows] * len(tokens)
        low, high = np.maximum(rows - NEARBY, 0), np.minimum(rows + NEARBY, len(tokens))
        return quick.searchsorted(places, start + high) - quick.searchsorted(places, start + low) - 1

    return np.maximum(uses(mentions["name_last"]), uses(mentions["name_first"]))


@Mentions.column
def first_nearby(mentions: Mentions) -> Array:
    """The first mention of the sentence before."""
    sentences = np.maximum.accumulate(mentions["head.sentence"]) if len(mentions) else mentions.rows
    return np.maximum(
        quick.searchsorted(sentences, mentions["head.sentence"] - 1), last_marked(run_starts(mentions["doc"]))
    )


@Mentions.histogram(1, 2, 3, 5)
def suitable_nearby(mentions: Mentions) -> Array:
    """How many mentions of this sentence and the last could be the antecedent of this one's pronoun."""
    before = mentions["suitable_so_far"] - mentions["suits"]
    return before[mentions.rows, mentions["slot"]] - before[mentions["first_nearby"], mentions["slot"]]


@Mentions.histogram(1, 2)
def people_nearby(mentions: Mentions) -> Array:
    """How many single people this sentence and the last have named or described: two of them may be "they"."""
    is_one = mentions["suits"][:, -1] & (mentions["gramtype"] != PRONOUN)
    before = quick.cumsum(is_one) - is_one
    return before - before[mentions["first_nearby"]]


@Mentions.histogram(40, 120)
def text_length(mentions: Mentions) -> Array:
    """In a text of a few sentences, a pronoun or a description has little else to refer to."""
    return np.bincount(mentions.tokens["doc"])[mentions["doc"]]


@Mentions.column
def clues(mentions: Mentions) -> Array:
    """[mention, clue]"""
    clue, pronoun = mentions["gender_clue"], mentions["pronoun"]
    sexed = mentions["is_likely_person"]
    columns = [
        quick.full(len(mentions), True),
        sexed & (clue >= MALE_WORD) & (clue <= MALE_WORD + 1),
        sexed & (clue >= FEMALE_WORD - 1),
        mentions["subtype"] == SUBTYPE["it"],
        *(pronoun == kind for kind in (pronouns.THEY, pronouns.I, pronouns.WE, pronouns.YOU)),
        mentions["gramtype"] == NAME,
        mentions["gramtype"] == NOMINAL,
        mentions["number"] == SINGULAR,
        mentions["number"] == PLURAL,
        clue == MALE_WORD,
        clue == FEMALE_WORD,
    ]
    return quick.column_stack(columns)
