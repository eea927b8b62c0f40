"""The pairs that scored well enough to become edges, and what their rivals and a first clustering say of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..columns.arrays import (
    Array,
    best_in_runs,
    dense_ids,
    first_true,
    follow,
    last_marked,
    logit,
    run_bounds,
    sigmoid,
    softmax_in_runs,
)
from ..columns.table import Feature, Table
from ..lexicon import pronouns
from ..mentions.table import Mentions
from ..mentions.types import ANIMAL, FEMALE_WORD, MALE_WORD
from ..pairs.table import Pairs
from ..tokens.labels import GRAMTYPES, NAME, NOMINAL, PERSON, PLURAL, PRONOUN, SINGULAR
from . import exclusions  # noqa: F401  (it adds a mention column)
from .linear import Linear

LEAST_MARGIN = -4.5
FURTHEST_BEHIND = 5.0  # of a link with a pronoun, from its anaphor's best
# What an entity's mentions can show about it.
MARKS: tuple[str, ...] = ("mention", "male", "female", "it", "they", "I", "we", "you", "name", "nominal", "singular")
MARKS += ("plural", "he", "she")
HANDICAPS = (5.0, 4.0, 2.0)  # for an impossible pair; for "she" after "he"; for "it" or "they" with either
STAND_INS = ("latest", "anchor")
MEASURES = ("margin", "share_log_odds", "entity_share_log_odds")
ABOUT_RIVALS = ("share", "entity_share_log_odds", "is_best", "entity_so_far")  # the columns that read other links
SURELY_A_THING = 0.3  # by the typer's chance of a person or an animal
LINKS_PER_BLOCK = 30_000


class Links(Table):
    def __init__(self, pairs: Pairs, margins: Array, *, is_first_draft: bool = False) -> None:
        super().__init__(len(pairs), {"margin": margins} | ({"standing": margins} if is_first_draft else {}), pairs)
        self.pairs, self.mentions = pairs, pairs.mentions
        self._stand_ins: dict[str, Pairs] = {}

    def __getitem__(self, name: str) -> Array:
        """Any column of the pair is a column of its link; "anchor.x" is x with the anchor in the left's place."""
        member, _, rest = name.partition(".")
        if rest and member in STAND_INS:
            if member not in self._stand_ins:
                self._stand_ins[member] = Pairs(self.mentions, self[member], self["right"])
            return self._stand_ins[member][rest]
        return super().__getitem__(name) if name in self.features else self.pairs[name]

    @classmethod
    def describe(cls, name: str) -> Feature:
        member, _, rest = name.partition(".")
        return cls.features.get(name) or Pairs.describe(rest if rest and member in STAND_INS else name)

    def blocks(self) -> Iterator["Links"]:
        """Parts that know what only the whole can tell, so that a book's other columns are never all in memory."""
        if len(self) <= LINKS_PER_BLOCK:
            yield self
            return
        for start in range(0, len(self), LINKS_PER_BLOCK):
            rows = np.arange(start, min(start + LINKS_PER_BLOCK, len(self)))
            block = Links(self.pairs.take(rows), self["margin"][rows])
            block.columns |= {name: self[name][rows] for name in ABOUT_RIVALS} | {"later_marks": self["later_marks"]}
            yield block

    def measures(self) -> Array:
        return np.stack([self[name] for name in MEASURES], axis=1).astype(np.float32)


Links.given("margin")


def select_links(mentions: Mentions, blocks: Iterable[tuple[Pairs, Array]]) -> Links:
    """From blocks of pairs with their margins."""
    kept = [(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32))]
    is_pronoun = mentions["gramtype"] == PRONOUN
    for pairs, margins in blocks:
        rows = np.flatnonzero(margins > LEAST_MARGIN)
        left, right, margins = pairs["left"][rows], pairs["right"][rows], margins[rows]
        best = np.repeat(margins[best_in_runs(right, margins)], np.diff(run_bounds(right)))
        close = (margins > best - FURTHEST_BEHIND) | ~(is_pronoun[left] | is_pronoun[right])
        kept.append((left[close], right[close], margins[close]))
    left, right, margins = (np.concatenate(column) for column in zip(*kept, strict=True))
    return Links(Pairs(mentions, left, right), margins)


@dataclass(frozen=True)
class Calibration:
    """Logistic regression from a link's margin and its setting to the chance that its two mentions corefer."""

    features: Linear
    slopes: Array  # [kind of link, measure]

    def log_odds(self, links: Links) -> Array:
        scores = self.features(links)
        if self.slopes[:, 1:].any():
            return scores + (links.measures() * self.slopes[links["link_kind"]]).sum(axis=1)
        return scores + links["margin"] * self.slopes[links["link_kind"], 0]

    def __call__(self, links: Links) -> Array:
        return sigmoid(np.concatenate([self.log_odds(block) for block in links.blocks()]).astype(np.float64))


@Links.feature(tuple(f"{right} after {left}" for right in GRAMTYPES for left in GRAMTYPES))
def link_kind(links: Links) -> Array:
    return links["right.gramtype"] * 3 + links["left.gramtype"]


@Links.column
def standing(links: Links) -> Array:
    """The margin, lowered where a first draft has the left's entity unfit, so that it takes no share from the fit."""
    draft = Links(links.pairs, links["margin"], is_first_draft=True)
    marks = links.mentions["marks"][links["right"]]
    kinds = [MARKS.index(mark) for mark in ("he", "she", "it", "they")]
    is_kind, counts = marks[:, kinds], draft["entity_so_far"][:, kinds]
    is_new = is_kind.any(axis=1) & ~(is_kind & (counts > 0)).any(axis=1)
    sexed, has_sexed = is_kind[:, :2].any(axis=1), counts[:, :2].any(axis=1)
    earlier, later = links.mentions["excluded_pairs"].T
    excluded = np.isin(draft["entity_and_anaphor"], draft["draft_entities"][earlier] * len(links.mentions) + later)
    handicaps = [
        excluded | _is_thing_for_person(draft),
        is_new & sexed & has_sexed,
        is_new & (sexed | has_sexed) & counts.any(axis=1),
    ]
    return links["margin"] - np.select(handicaps, HANDICAPS, 0).astype(np.float32)


def _is_thing_for_person(draft: Links) -> Array:
    """As "the company" is for a name that is called "she" anywhere in the text."""
    mentions, entities, right = draft.mentions, draft["draft_entities"], draft["right"]
    alive = mentions["type_probabilities"][:, [PERSON, ANIMAL]].sum(axis=1)
    is_thing = (mentions["gramtype"] == NOMINAL) & (alive < SURELY_A_THING)
    sexed = draft["later_marks"][:, [MARKS.index("he"), MARKS.index("she")]].sum(axis=1)
    entity = entities[draft["left"]]
    is_person = sexed[entity] > sexed[right] * (entities[right] == entity)
    return is_thing[right] & is_person & mentions["is_likely_person"][draft["left"]]


@Links.column
def share(links: Links) -> Array:
    """The softmax probability among the anaphor's candidates and having no antecedent."""
    return softmax_in_runs(links["right"], links["standing"], outside=True)


@Links.column
def share_log_odds(links: Links) -> Array:
    return logit(links["share"])


@Links.column
def draft_antecedents(links: Links) -> Array:
    """For each mention, its best antecedent if having one is likelier than not, or else itself."""
    best = best_in_runs(links["right"], links["standing"])
    wants = np.bincount(links["right"], links["share"], len(links.mentions))
    best = best[wants[links["right"][best]] > 0.5]
    antecedents = links.mentions.rows.copy()
    antecedents[links["right"][best]] = links["left"][best]
    return antecedents


@Links.column
def draft_entities(links: Links) -> Array:
    return follow(links["draft_antecedents"])


@Links.column
def entity_and_anaphor(links: Links) -> Array:
    return links["draft_entities"][links["left"]] * len(links.mentions) + links["right"]


@Links.column
def entity_share_log_odds(links: Links) -> Array:
    groups = dense_ids(links["entity_and_anaphor"])
    return logit(np.bincount(groups, links["share"])[groups]).clip(-8, 8)


@Links.histogram(-3, -2, -1, 0, 1, 2, 3, 5)
def entity_share(links: Links) -> Array:
    return links["entity_share_log_odds"]


@Links.feature()
def is_best(links: Links) -> Array:
    best = np.zeros(len(links), dtype=bool)
    best[best_in_runs(links["right"], links["standing"])] = True
    return best


@Mentions.column
def marks(mentions: Mentions) -> Array:
    """[mention, mark]"""
    clue, pronoun = mentions["gender_clue"], mentions["pronoun"]
    sexed = mentions["is_likely_person"]
    columns = [
        np.ones(len(mentions), dtype=bool),
        sexed & (clue >= MALE_WORD) & (clue <= MALE_WORD + 1),
        sexed & (clue >= FEMALE_WORD - 1),
        *(pronoun == kind for kind in (pronouns.IT, pronouns.THEY, pronouns.I, pronouns.WE, pronouns.YOU)),
        mentions["gramtype"] == NAME,
        mentions["gramtype"] == NOMINAL,
        mentions["number"] == SINGULAR,
        mentions["number"] == PLURAL,
        clue == MALE_WORD,
        clue == FEMALE_WORD,
    ]
    return np.stack(columns, axis=1)


@Links.column
def entity_so_far(links: Links) -> Array:
    """[link, mark + 2]: how many mentions of the left's entity before the right have each mark; then STAND_INS."""
    entities, size = links["draft_entities"], len(links.mentions)
    places = np.sort(entities * size + links.mentions.rows)
    members = places % max(size, 1)
    totals = np.zeros((size + 1, len(MARKS)), dtype=np.int32)
    np.cumsum(links.mentions["marks"][members], axis=0, out=totals[1:])
    first, end = (
        np.searchsorted(places, entities[links["left"]] * size),
        np.searchsorted(places, links["entity_and_anaphor"]),
    )
    named, described = (
        last_marked(wanted[members])[end - 1]
        for wanted in (links.mentions["has_name"], links.mentions["gramtype"] != PRONOUN)
    )
    anchor = np.select([named >= first, described >= first], [named, described], first)
    counts = totals.take(end, axis=0) - totals.take(first, axis=0)
    return np.concatenate([counts, members[end - 1, None], members[anchor, None]], axis=1, dtype=np.int32)


@Links.column
def latest(links: Links) -> Array:
    """The last mention of the left's entity before the right."""
    return links["entity_so_far"][:, -2].astype(np.intp)


@Links.column
def anchor(links: Links) -> Array:
    """The entity's last name before the right; failing that, its last nominal, or its first pronoun."""
    return links["entity_so_far"][:, -1].astype(np.intp)


def _count(links: Links, mark: str) -> Array:
    return links["entity_so_far"][:, MARKS.index(mark)]


@Links.histogram(2, 3, 5, 9, 20)
def entity_size(links: Links) -> Array:
    return _count(links, "mention")


@Links.histogram(1, 2, 3, 6, 12)
def entity_distance(links: Links) -> Array:
    return links["right.head.sentence"] - links.mentions["head.sentence"][links["latest"]]


def _entity_agreement(links: Links, first: str, second: str) -> Array:
    marks = links.mentions["marks"][links["right"]]
    is_first, is_second = marks[:, MARKS.index(first)], marks[:, MARKS.index(second)]
    return _compare(is_first, is_second, _count(links, first), _count(links, second))


def _compare(is_first: Array, is_second: Array, firsts: Array, seconds: Array) -> Array:
    same, other = np.where(is_first, firsts, seconds), np.where(is_first, seconds, firsts)
    return (is_first | is_second) * first_true((same > 0) & (other == 0), same > other, other > 0, other == 0)


_ENTITY_AGREEMENTS = ("anaphor has none", "agrees", "mostly agrees", "disagrees", "entity has none")


@Links.feature(_ENTITY_AGREEMENTS)
def entity_gender(links: Links) -> Array:
    return _entity_agreement(links, "male", "female")


@Links.feature(_ENTITY_AGREEMENTS)
def entity_number(links: Links) -> Array:
    return _entity_agreement(links, "singular", "plural")


@Links.feature(("no pronoun", "he or she", "it", "they", "I", "we", "you"))
def entity_pronoun(links: Links) -> Array:
    """The commonest way in which the entity has been referred to."""
    counts = [_count(links, "male") + _count(links, "female"), *(_count(links, mark) for mark in MARKS[3:8])]
    return np.stack([np.zeros(len(links), dtype=np.intp), *counts]).argmax(axis=0)


@Links.feature(("pronouns only", "a name", "a nominal"))
def entity_anchor(links: Links) -> Array:
    return first_true(_count(links, "name") > 0, _count(links, "nominal") > 0)


@Links.column
def later_marks(links: Links) -> Array:
    """[mention, mark]: how many of the mentions whose chain of draft links leads to each mention have each mark."""
    antecedents, totals = links["draft_antecedents"], links.mentions["marks"].astype(np.int32)
    above = np.where(antecedents == links.mentions.rows, -1, antecedents)
    while (rows := np.flatnonzero(above >= 0)).size:
        np.add.at(totals, above[rows], totals[rows])
        above[rows] = above[above[rows]]
    return totals


@Links.histogram(2, 3, 6)
def followers(links: Links) -> Array:
    return links["later_marks"][links["right"], 0]


@Links.feature(_ENTITY_AGREEMENTS)
def followers_gender(links: Links) -> Array:
    """A surname that "she" follows should not join a "he"."""
    marks = links["later_marks"][links["right"]]
    male, female = marks[:, MARKS.index("male")], marks[:, MARKS.index("female")]
    return _compare(male > female, female > male, _count(links, "male"), _count(links, "female"))
