"""The link table: the pairs that scored well enough to become edges, seen beside their rivals and a draft."""

from collections.abc import Iterator

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true, logit
from ..columns.table import YES_NO, Feature, Table
from ..mentions.context import CLUES
from ..pairs.table import Pairs
from ..tokens.labels import GRAMTYPES
from .drafts import Draft
from .name_model import NamedEntities

STAND_INS = ("latest", "anchor")
MEASURES = ("margin", "share_log_odds", "entity_share_log_odds")
LINKS_PER_BLOCK = 30_000
STRONG_GENDER = 2.4  # of femininity: a title reaches it, as do a given name and a pronoun, or five pronouns


class Links(Table):
    """`excluded` holds the pairs of mentions that cannot be one entity, whether or not they are links."""

    def __init__(
        self, pairs: Pairs, draft: Draft, excluded: Array, named: NamedEntities | None, **given: Array
    ) -> None:
        super().__init__(len(pairs), dict(given), pairs)
        self.pairs, self.mentions, self.draft, self.excluded, self.known = pairs, pairs.mentions, draft, excluded, given
        self.named = named
        self._stand_ins: dict[str, Pairs] = {}

    def __getitem__(self, name: str) -> Array:
        """Any column of the pair is a column of its link; "anchor.x" is x with the anchor in the left's place."""
        if name in self.features:
            return super().__getitem__(name)
        member, _, rest = name.partition(".")
        if member not in STAND_INS:
            return self.pairs[name]
        if member not in self._stand_ins:
            self._stand_ins[member] = self.pairs.others(self[member], self["right"])
        return self._stand_ins[member][rest]

    @classmethod
    def describe(cls, name: str) -> Feature:
        member, _, rest = name.partition(".")
        return cls.features.get(name) or Pairs.describe(rest if rest and member in STAND_INS else name)

    def blocks(self) -> Iterator["Links"]:
        """Parts of the table, so that the columns of a whole book are never all in memory."""
        if len(self) <= LINKS_PER_BLOCK:
            yield self
            return
        for start in range(0, len(self), LINKS_PER_BLOCK):
            rows = np.arange(start, min(start + LINKS_PER_BLOCK, len(self)))
            given = {name: column[rows] for name, column in self.known.items()}
            yield Links(self.pairs.take(rows), self.draft, self.excluded, self.named, **given)

    def measures(self) -> Array:
        return np.stack([self[name] for name in MEASURES], axis=1).astype(np.float32)


Links.given("margin")
Links.given("penalised_margin")  # lower where the first draft has the left's entity unfit for the right
Links.given("share")  # the softmax probability among the anaphor's candidates and having no antecedent
Links.given("entity_share_log_odds")  # of the shares of all the anaphor's links into the left's entity
Links.given("is_best", YES_NO)


@Links.feature(tuple(f"{right} after {left}" for right in GRAMTYPES for left in GRAMTYPES))
def link_kind(links: Links) -> Array:
    return links["right.gramtype"] * 3 + links["left.gramtype"]


@Links.column
def entity_and_anaphor(links: Links) -> Array:
    return links.draft.entity_and_anaphor(links["left"], links["right"])


@Links.column
def share_log_odds(links: Links) -> Array:
    return logit(links["share"])


@Links.histogram(-3, -2, -1, 0, 1, 2, 3, 5)
def entity_share(links: Links) -> Array:
    return links["entity_share_log_odds"]


@Links.column
def members(links: Links) -> Array:
    """[link, 2]: where the draft keeps the mentions of the left's entity that come before the right."""
    return links.draft.members_before(links.pairs).T


@Links.column
def entity_so_far(links: Links) -> Array:
    """[link, clue]: how many mentions of the left's entity before the right have each clue."""
    return links.draft.count_clues(*links["members"].T)


@Links.column
def latest(links: Links) -> Array:
    """The last mention of the left's entity before the right."""
    return links.draft.latest(links["members"][:, 1])


@Links.column
def anchor(links: Links) -> Array:
    """The entity's last name before the right; failing that, its last nominal, or its first pronoun."""
    return links.draft.anchor(*links["members"].T)


def _count(links: Links, clue: str) -> Array:
    return links["entity_so_far"][:, CLUES.index(clue)]


@Links.histogram(2, 3, 5, 9, 20)
def entity_size(links: Links) -> Array:
    return _count(links, "mention")


@Links.histogram(1, 2, 3, 6, 12)
def entity_distance(links: Links) -> Array:
    return links["right.head.sentence"] - links.mentions["head.sentence"][links["latest"]]


def _entity_agreement(links: Links, first: str, second: str) -> Array:
    clues = links.mentions["clues"][links["right"]]
    is_first, is_second = clues[:, CLUES.index(first)], clues[:, CLUES.index(second)]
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
    counts = [_count(links, "male") + _count(links, "female"), *(_count(links, clue) for clue in CLUES[3:8])]
    return np.stack([np.zeros(len(links), dtype=np.intp), *counts]).argmax(axis=0)


@Links.feature(("pronouns only", "a name", "a nominal"))
def entity_anchor(links: Links) -> Array:
    return first_true(_count(links, "name") > 0, _count(links, "nominal") > 0)


@Links.histogram(2, 3, 6)
def followers(links: Links) -> Array:
    return links.draft.later_clues[links["right"], 0]


@Links.feature(_ENTITY_AGREEMENTS)
def followers_gender(links: Links) -> Array:
    """A surname that "she" follows should not join a "he"."""
    clues = links.draft.later_clues[links["right"]]
    male, female = clues[:, CLUES.index("male")], clues[:, CLUES.index("female")]
    return _compare(male > female, female > male, _count(links, "male"), _count(links, "female"))


@Links.feature(("not two names", "one named entity", "two named entities"))
def named_entities(links: Links) -> Array:
    """Of the right mention and of the name by which the left's entity goes."""
    if links.named is None:
        return np.zeros(len(links), dtype=np.intp)
    left, right = links.named.entity[links["anchor"]], links.named.entity[links["right"]]
    return (np.minimum(left, right) >= 0) * (1 + (left != right))


@Links.feature(("unknown", "surely agrees", "agrees", "disagrees", "surely disagrees", "a person and no 'he' or 'she'"))
def named_gender(links: Links) -> Array:
    """Of the right mention and of all that the text says about the left's named entity."""
    if links.named is None:
        return np.zeros(len(links), dtype=np.intp)
    clues, femininity = links["right.clues"], links.named.femininity[links["anchor"]]
    agreement = femininity * (clues[:, CLUES.index("she")].astype(np.intp) - clues[:, CLUES.index("he")])
    return first_true(
        agreement > STRONG_GENDER,
        agreement > 1,
        (agreement < -1) & (agreement >= -STRONG_GENDER),
        agreement < -1,
        abs(femininity) > 1,
    )


@Links.feature(("not one noun with two owners", "one entity owns both", "two entities own them"))
def owners(links: Links) -> Array:
    """As the draft has them: "his parents" may be "Moreno's parents"."""
    mentions = links.mentions
    if np.count_nonzero(mentions["head.possessor"] != mentions.tokens.blank) < 2:
        return np.zeros(len(links), dtype=np.intp)
    entities = quick.full(len(mentions.tokens), -1)
    entities[mentions["head"]] = links.draft.entities
    left, right = entities[links["left.head.possessor"]], entities[links["right.head.possessor"]]
    return ((np.minimum(left, right) >= 0) & links["head_match"]) * (1 + (left != right))
