"""Pairs of mentions that cannot be one entity. The pair model avoids them, but a chain of other links may not."""

from functools import partial

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, last_marked, run_starts
from ..lang import pronouns
from ..lang.keys import is_among
from ..mentions.table import Mentions
from ..mentions.types import FEMALE_WORD, MALE_WORD
from ..pairs.features.lexical import NAME_RELATIONS
from ..pairs.table import Pairs
from ..speakers.parties import excluded_parties
from ..tokens.dialogue import FURTHEST_ATTRIBUTION
from ..tokens.labels import FEMININE, MASCULINE, NAME, NOMINAL, PLURAL, SINGULAR
from ..tokens.syntax import subject_through


def excluded_pairs(mentions: Mentions, with_names: bool = False) -> Array:
    """[pair, 2], the earlier mention first. Each rule gives every mention one other, or -1."""
    rules = RULES_WITH_NAMES if with_names else RULES
    found = [rule(mentions) for rule in rules]
    if np.count_nonzero(mentions.tokens["writer"]):
        found += excluded_parties(mentions)
    others, rows = np.concatenate(found), np.concatenate([mentions.rows] * len(found))
    return np.sort(quick.column_stack([rows, others])[(others >= 0) & (others != rows)], axis=1)


def miscounted(pairs: Pairs) -> Array:
    """[pair, 2]: those that make one into several. "They" is no brother, and "the two firms" no one name."""
    mentions = pairs.mentions
    rows = quick.flatnonzero((pairs["right.number"] == PLURAL) & (pairs["left.number"] == SINGULAR))
    if not len(rows) or mentions.tokens.language.tagset.has_morphology:
        return np.zeros((0, 2), dtype=np.intp)
    left, right = pairs["left"][rows], pairs["right"][rows]
    is_sexed = quick.isin(mentions["gender_clue"][left], [MALE_WORD, FEMALE_WORD])
    is_wrong = is_sexed & (mentions["gramtype"][left] == NOMINAL) & (mentions["pronoun"][right] == pronouns.THEY)
    is_counted = (mentions["head.numeral"] < mentions["head"]) & (mentions["gramtype"] == NOMINAL)
    is_wrong |= is_counted[right] & (mentions["gramtype"][left] == NAME)
    return quick.column_stack([left, right])[is_wrong]


def _headed_by(mentions: Mentions, tokens: Array) -> Array:
    rows, simple = quick.full(len(mentions.tokens), -1), quick.flatnonzero(~mentions["is_coordination"])
    rows[mentions["head"][simple]] = simple
    return rows[tokens]


def _previous(mentions: Mentions, rows: Array, wanted: Array) -> Array:
    """For each of the rows but the first, the one before it, if that is wanted and in the same Doc."""
    other = quick.full(len(mentions), -1)
    other[rows[1:]] = np.where(wanted & (quick.diff(mentions["doc"][rows]) == 0), rows[:-1], -1)
    return other


def _subject_of_object(mentions: Mentions) -> Array:
    """In "he thanked him" there are two men."""
    tokens, head, case = mentions.tokens, mentions["head"], mentions["head.case"]
    # The parser makes "them" the subject in "make them stronger".
    is_raised = (
        tokens.has_relation("active_subject")[head]
        & (case == pronouns.OBJECT)
        & tokens.has_relation("complement_clause")[mentions["head.governor"]]
    )
    is_object = is_raised | (tokens.has_relation("object")[head] & (case != pronouns.REFLEXIVE))
    # So it is in "waved at him", but not in "looked behind him" or "drew her to him".
    is_oblique = is_among(mentions["head.preposition.word"], tokens.language.speech.aiming) & (case == pronouns.OBJECT)
    is_oblique &= mentions["head.predicate.direct_object"] == tokens.blank
    is_object |= is_oblique
    verb = np.where(is_raised | is_oblique, mentions["head.governor.governor"], mentions["head.governor"])
    subject = subject_through(tokens, "conjunct")[verb]
    if tokens.language.tagset.drops_subjects:  # "quiere ampliarla"
        is_ending = mentions["head.is_verb_as_pronoun"] & (case == pronouns.OBJECT)
        subject = np.where(is_ending, subject_through(tokens, "conjunct open_clause")[head], subject)
        is_object |= is_ending & (mentions["head.governor.direct_object"] == tokens.blank)
    is_object &= (mentions["pronoun"] >= pronouns.HE) & (tokens["conjunct"][subject] == tokens.blank)
    return np.where(is_object, _headed_by(mentions, subject), -1)


def _owner(mentions: Mentions) -> Array:
    return _headed_by(mentions, mentions["head.possessor"])


def _own_coordination(mentions: Mentions) -> Array:
    return np.where(mentions["is_coordination"], _headed_by(mentions, mentions["head"]), -1)


def _previous_name(mentions: Mentions) -> Array:
    """Two unlike names in a sentence are two things, unless one is given as another name for the other."""
    rows = quick.flatnonzero(mentions["gramtype"] == NAME)
    if not np.count_nonzero(quick.diff(mentions["head.sentence"][rows]) == 0):
        return quick.full(len(mentions), -1)
    pairs = Pairs(mentions, rows[:-1], rows[1:])
    differ = pairs["same_sentence"] & (pairs["name_relation"] == NAME_RELATIONS.index("unrelated"))
    differ &= ~(pairs["apposition"] | pairs["copula"] | pairs["right.head.in_brackets"] | pairs["right.is_acronym"])
    differ &= ~mentions.tokens.has_kind("naming")[pairs["right.head.predicate"]]
    return _previous(mentions, rows, differ)


def _previous_dummy(mentions: Mentions) -> Array:
    """Nothing is both what rains and what is hard to say."""
    rows = quick.flatnonzero(mentions["dummy_shape"])
    return _previous(mentions, rows, quick.diff(mentions["head.sentence"][rows]) <= 2)


def _speaker_of_you(mentions: Mentions) -> Array:
    speaker = mentions["head.attributed_speaker"]
    is_sure = np.abs(speaker - mentions["head"]) <= FURTHEST_ATTRIBUTION
    return np.where(is_sure & (mentions["pronoun"] == pronouns.YOU), _headed_by(mentions, speaker), -1)


def _previous_speaker(mentions: Mentions) -> Array:
    """A turn's label or its "I" is not that of another speaker's turn."""
    if not np.count_nonzero(mentions.tokens["turn_speaker"]):
        return quick.full(len(mentions), -1)
    is_label = mentions["head.following.turn_label"] == mentions["head"]
    speaker = np.where(is_label, mentions["head.following.turn_speaker"], mentions["head.turn_speaker"])
    is_self = (mentions["pronoun"] == pronouns.I) | is_label
    rows = quick.flatnonzero(is_self & (speaker > 0) & ~mentions["head.is_quoted"])
    return _previous(mentions, rows, speaker[rows[1:]] != speaker[rows[:-1]])


def _other_party(mentions: Mentions) -> Array:
    """In one voice and one paragraph, "I" is not "you"."""
    pronoun = mentions["pronoun"]
    rows = quick.flatnonzero((pronoun == pronouns.I) | (pronoun == pronouns.YOU))
    differ = (quick.diff(pronoun[rows]) != 0) & (quick.diff(mentions["head.quotation_start"][rows]) == 0)
    return _previous(mentions, rows, differ & (quick.diff(mentions["head.paragraph"][rows]) == 0))


def _one_of_two_people(mentions: Mentions, which: int) -> Array:
    """After "Ines met Omar", "they" is neither alone. `which` is 0 for the later name, and 1 for the earlier."""
    found, they = quick.full(len(mentions), -1), quick.flatnonzero(mentions["pronoun"] == pronouns.THEY)
    if not len(they):
        return found
    is_sexed = (mentions["gender"] == MASCULINE) | (mentions["gender"] == FEMININE)
    people = quick.flatnonzero(mentions["has_name"] & mentions["is_likely_person"] & is_sexed)
    count = np.searchsorted(people, they)
    they, count = they[count > 0], count[count > 0]
    other = last_marked(run_starts(mentions["name"][people]))[count - 1] - 1  # the last person with another name
    both = people[count - 1], people[other]
    is_near = mentions["head.sentence"][they] - mentions["head.sentence"][both[1]] <= 2
    found[they] = np.where(
        (other >= 0) & is_near & (mentions["doc"][they] == mentions["doc"][both[1]]), both[which], -1
    )
    return found


RULES = (
    _subject_of_object,
    _owner,
    _own_coordination,
    _previous_name,
    _previous_dummy,
    _speaker_of_you,
    _previous_speaker,
)
# Weights without the entity stage keep the rules that they were released with.
RULES_WITH_NAMES = (*RULES, _other_party, partial(_one_of_two_people, which=0), partial(_one_of_two_people, which=1))
