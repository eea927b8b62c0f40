"""The table of the people who might speak or hear each speech."""

from collections.abc import Callable

import numpy as np

from ..columns.arrays import Array, best_in_runs, find, first_true, last_marked, ranges, run_starts
from ..columns.table import Table
from ..lang import pronouns
from ..tokens.labels import FEMININE, MASCULINE, NAME, PRONOUN
from .speeches import Speeches
from .tags import is_person

PLACES = 7  # rows for each speech: someone unknown, then the tag's entity if it has one, then the most present
UNKNOWN, NOBODY = -1, -2  # in place of an entity; the second fills the places that are left over
MENTIONS_BEFORE, MENTIONS_AFTER = 50, 20  # of people, around a speech
KNOWN_AS = ("unknown", "pronouns", "described", "narrator", "named")
NARRATOR = KNOWN_AS.index("narrator")
FITS = ("no such mention", "its entity", "same gender", "other gender", "another entity")


class Candidates(Table):
    """A row's `mention` is its entity's nearest tag, or else its nearest mention."""

    def __init__(self, speeches: Speeches) -> None:
        self.speeches, self.mentions = speeches, (mentions := speeches.mentions)
        heads, entities, is_tag = mentions["head"], speeches.entities, speeches.is_tag
        in_quotation = speeches.text.quoted[heads]
        last_begun = np.searchsorted(speeches["first"], heads, "right") - 1
        self.speech_of_mention = np.where(in_quotation & (heads <= speeches["last"][last_begun]), last_begun, -1)
        self.is_vocative = mentions["head.is_vocative"] & (self.speech_of_mention >= 0)
        is_present = is_tag | (is_person(mentions) & (~in_quotation | (self.is_vocative & mentions["has_name"])))
        owners, seen, steps = _mentions_around(speeches, np.flatnonzero(is_present))
        keys, group = np.unique(owners * len(mentions) + entities[seen], return_inverse=True)
        speech, entity = np.divmod(keys, len(mentions))

        worth = np.select([is_tag, self.is_vocative, mentions["is_subject"]], [4, 2.5, 1.5], 0.7)
        worth *= np.where(mentions["gramtype"] == NAME, 1.5, 1)
        closeness = 1 / (steps + 4)
        presence = np.bincount(group, worth[seen] * closeness, len(keys))
        order = np.lexsort((-presence, entity != entities[speeches["tag"][speech]], speech))
        place = 1 + np.arange(len(order)) - last_marked(run_starts(speech[order]))
        kept, rows = order[place < PLACES], (speech[order] * PLACES + place)[place < PLACES]
        by_group = np.argsort(group, kind="stable")
        nearest = by_group[best_in_runs(group[by_group], (is_tag[seen] + closeness)[by_group])]

        def placed(values: Array, fill: int) -> Array:
            column = np.full(len(speeches) * PLACES, fill, dtype=values.dtype)
            column[rows] = values[kept]
            return column

        columns = {
            "speech": np.repeat(speeches.rows, PLACES),
            "rank": np.tile(np.arange(PLACES), len(speeches)),
            "entity": placed(entity, NOBODY),
            "mention": placed(seen[nearest], -1),
            "mentions_nearby": placed(presence, 0),
            "tags_nearby": placed(np.bincount(group, is_tag[seen] * closeness, len(keys)), 0),
        }
        columns["entity"][::PLACES] = UNKNOWN
        super().__init__(len(speeches) * PLACES, columns, speeches)

    def is_entity_of(self, mentions: Array) -> Array:
        """Given a mention for each speech."""
        return self.speeches.entities[mentions][self["speech"]] == self["entity"]

    def count(self, wanted: Array) -> Array:
        """How many of the wanted mentions each row's entity has."""
        totals = np.bincount(self.speeches.entities[:-1], wanted, len(self.mentions))
        return np.where(self["entity"] >= 0, totals[np.maximum(self["entity"], 0)], 0)


def _mentions_around(speeches: Speeches, rows: Array) -> tuple[Array, Array, Array]:
    """Pairs of a speech and one of these mentions, and how many steps apart they are. Steps forward count double."""
    heads, docs = speeches.mentions["head"], speeches.mentions["doc"]
    rows = rows[np.argsort(heads[rows], kind="stable")]
    low, high = (np.searchsorted(docs[rows], speeches["first.doc"], side) for side in ("left", "right"))
    middle = np.searchsorted(heads[rows], speeches["first"])
    owners, places = ranges(np.maximum(middle - MENTIONS_BEFORE, low), np.minimum(middle + MENTIONS_AFTER, high))
    ahead = places - middle[owners]
    return owners, rows[places], np.where(ahead < 0, -ahead, 2 * ahead + 2)


Candidates.given("speech", link=Speeches)
Candidates.given("rank", PLACES)


@Candidates.histogram(0.001, 0.15, 0.4, 0.8, 1.5, 3)
def presence(candidates: Candidates) -> Array:
    return candidates["mentions_nearby"]


@Candidates.histogram(0.001, 0.06, 0.15, 0.35)
def speaks_nearby(candidates: Candidates) -> Array:
    return candidates["tags_nearby"]


@Candidates.feature(KNOWN_AS)
def known_as(candidates: Candidates) -> Array:
    mentions = candidates.mentions
    narrates = (mentions["pronoun"] == pronouns.I) & ~candidates.speeches.text.quoted[mentions["head"]]
    found = (candidates["entity"] >= 0).astype(np.intp)
    for value, way in enumerate((mentions["gramtype"] != PRONOUN, narrates, mentions["has_name"]), 2):
        found[candidates.count(way) > 0] = value
    return found


@Candidates.column
def gender(candidates: Candidates) -> Array:
    male, female = (candidates.count(candidates.mentions["gender"] == gender) for gender in (MASCULINE, FEMININE))
    return first_true(male > 2 * female, female > 2 * male)


@Candidates.feature()
def is_spoken_of(candidates: Candidates) -> Array:
    speech = candidates.speech_of_mention
    names = np.flatnonzero(candidates.mentions["has_name"] & ~candidates.is_vocative & (speech >= 0))
    keys = np.sort((speech[names] << 32) + candidates.speeches.entities[names])
    return find(keys, (candidates["speech"] << 32) + candidates["entity"]) >= 0


def _vocatives(candidates: Candidates) -> Array:
    """Each speech's last vocative, a name if it has one, or -1."""
    rows = np.flatnonzero(candidates.is_vocative)
    rows = rows[np.argsort(candidates.mentions["has_name"][rows], kind="stable")]
    found = np.full(len(candidates.speeches), -1)
    found[candidates.speech_of_mention[rows]] = rows
    return found


def _comparison(name: str, mention_of_speech: Callable[[Candidates], Array]) -> None:
    """Adds a feature that compares each row's entity with one mention around its speech."""

    def compare(candidates: Candidates) -> Array:
        mentions = mention_of_speech(candidates)
        gender = candidates.mentions["gender"][mentions][candidates["speech"]]
        is_known = ((gender == MASCULINE) | (gender == FEMININE)) & (candidates["gender"] > 0)
        exists = (mentions >= 0)[candidates["speech"]]
        fits = (candidates.is_entity_of(mentions), is_known & (candidates["gender"] == gender), is_known, exists)
        return first_true(*fits) * exists

    compare.__name__ = name
    Candidates.feature(FITS)(compare)


_comparison("fits_tag", lambda candidates: candidates.speeches["tag"])
_comparison("fits_hearer", lambda candidates: candidates.speeches["hearer"])
_comparison("fits_vocative", _vocatives)
_comparison("acts_before", lambda candidates: candidates.speeches["actors"][:, 0])
_comparison("acts_in_paragraph_before", lambda candidates: candidates.speeches["actors"][:, 1])
_comparison("acts_after", lambda candidates: candidates.speeches["actors"][:, 2])
_comparison("acts_in_paragraph_after", lambda candidates: candidates.speeches["actors"][:, 3])
