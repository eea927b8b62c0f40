"""The name-pair table: two names of a Doc that share a part, or that the text ties together."""

from collections import defaultdict
from itertools import chain

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, find, first_true, ranges
from ..columns.table import Table
from .names import Names
from .relations import PART_RELATIONS, TITLE_RELATIONS, WORD_RELATION, WORD_RELATIONS, relate, search_keys

MOST_NAMESAKES = 40  # compared with each name, so that the cost stays linear
PASSAGE = 3000  # tokens: about the longest of the training documents
DISTANCES = (30, 100, 300, 800)  # in tokens
STRANGER_RATIO = 10
MEETINGS = ("none", "one is defined as the other", "one restates the other", "side by side")
LEAST_SHARE = 0.05  # of a link that makes two unlike names worth comparing


class NamePairs(Table):
    """`shorter` comes after `fuller` in `order`, and the rows are sorted by its place there."""

    def __init__(self, names: Names) -> None:
        self.names = names
        counts = names["count"].tolist()
        self.order = sorted(range(len(names)), key=lambda name: (-names.parts[name].fullness, -counts[name]))
        if len(names) < 2:
            super().__init__(0, {}, names)
            return
        self.linked, self.neighbours, self.definitions = _linked(names), _neighbours(names), _definitions(names)
        tied = [self.linked[0][self.linked[1] > LEAST_SHARE], self.neighbours[0][self.neighbours[1]], self.definitions]
        pairs = _candidates(names, self.order, np.concatenate(tied).tolist())
        fuller, shorter = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
        super().__init__(len(pairs), {"fuller": fuller, "shorter": shorter}, names)

    def total(self, codes: Array, values: Array | None = None) -> Array:
        """For each pair, the sum of the values that have its code."""
        own = _code(self["fuller"], self["shorter"])
        order = np.argsort(own)
        return np.bincount(quick.append(order, len(self))[find(own[order], codes)], values, len(self) + 1)[:-1]


NamePairs.given("fuller", link=Names)
NamePairs.given("shorter", link=Names)


def _code(first: Array, second: Array) -> Array:
    """One number for two names, in either order."""
    return (np.minimum(first, second) << 32) + np.maximum(first, second)


def _linked(names: Names) -> tuple[Array, Array]:
    number, (left, right, share) = names.mentions["name_number"], names.shares
    left, right = number[left], number[right]
    differ = (left >= 0) & (right >= 0) & (left != right)
    return _code(left[differ], right[differ]), share[differ]


def _neighbours(names: Names) -> tuple[Array, Array]:
    """Names that follow each other in a sentence, and whether the second is given as another name for the first.

    The "Acme" of "Acme Tools Inc." is no second name.
    """
    mentions, tokens = names.mentions, names.mentions.tokens
    head = mentions["name_head"][names.uses]
    near = quick.flatnonzero((quick.diff(tokens["sentence"][head]) == 0) & (quick.diff(names.used) != 0))
    near = near[quick.diff(tokens["whole_name"][head, 0])[near] != 0]
    first, second = head[near], head[near + 1]
    restates = (tokens["apposed"][second] == first) | (tokens["equated"][second] == first)
    restates |= tokens["in_brackets"][second] & ~tokens["in_brackets"][first]
    restates |= tokens.has_kind("naming")[tokens["predicate"][second]]
    return _code(names.used[near], names.used[near + 1]), restates


def _definitions(names: Names) -> Array:
    terms = names.mentions["defined_as"][names.uses]
    if not terms.any():
        return np.zeros(0, dtype=np.intp)
    owners: dict[int, list[int]] = defaultdict(list)
    for term, name in zip(terms[terms > 0].tolist(), names.used[terms > 0].tolist(), strict=True):
        owners[term].append(name)
    pairs = [
        (owner, name)
        for name, term in enumerate(names["mention.head.term"].tolist())
        for owner in owners.get(term, [])[:MOST_NAMESAKES]
        if owner != name
    ]
    return _code(*np.array(pairs, dtype=np.intp).reshape(-1, 2).T)


def _candidates(names: Names, order: list[int], tied: list[int]) -> list[tuple[int, int]]:
    partners: dict[int, set[int]] = defaultdict(set)
    for first, second in (divmod(code, 2**32) for code in set(tied)):
        partners[first].add(second)
        partners[second].add(first)
    docs, senses = names["mention.doc"].tolist(), names["mention.head.proper_sense"].tolist()
    holders: dict[tuple[int, str | int], list[int]] = defaultdict(list)
    pairs: list[tuple[int, int]] = []
    seen: set[int] = set()
    for name in order:
        fuller: set[int] = set()
        keys = search_keys(names.language, names.parts[name]) | {senses[name]} - {0}
        for _, namesakes in sorted((len(found := holders[docs[name], key]), found) for key in keys):  # rarest first
            if len(fuller) < MOST_NAMESAKES:
                fuller.update(namesakes[len(fuller) - MOST_NAMESAKES :])
            namesakes.append(name)
        fuller |= partners[name] & seen
        pairs += [(other, name) for other in sorted(fuller)]
        seen.add(name)
    return pairs


@NamePairs.column
def relations(pairs: NamePairs) -> Array:
    parts, sides = pairs.names.parts, zip(pairs["fuller"].tolist(), pairs["shorter"].tolist(), strict=True)
    found = [relate(pairs.names.language, parts[fuller], parts[shorter]) for fuller, shorter in sides]
    return np.fromiter(chain.from_iterable(found), np.intp).reshape(-1, 3)


@NamePairs.feature(WORD_RELATIONS)
def words(pairs: NamePairs) -> Array:
    return pairs["relations"][:, 0]


@NamePairs.feature(TITLE_RELATIONS)
def titles(pairs: NamePairs) -> Array:
    return pairs["relations"][:, 1]


@NamePairs.feature(PART_RELATIONS)
def qualifiers(pairs: NamePairs) -> Array:
    return pairs["relations"][:, 2]


@NamePairs.feature()
def shares_words(pairs: NamePairs) -> Array:
    return pairs["words"] != WORD_RELATION["no word in common"]


@NamePairs.feature(("unknown", "agree", "disagree"))
def genders(pairs: NamePairs) -> Array:
    fuller, shorter = pairs["fuller.gender"], pairs["shorter.gender"]
    return (fuller * shorter > 0) * (1 + (fuller != shorter))


@NamePairs.feature(("neither is a person", "one is a person", "both are people"))
def people(pairs: NamePairs) -> Array:
    return (pairs["fuller.kind"] == 1).astype(np.intp) + (pairs["shorter.kind"] == 1)


@NamePairs.feature(("not both in WordNet", "one entry of WordNet", "two entries of WordNet"))
def wordnet(pairs: NamePairs) -> Array:
    fuller, shorter = pairs["fuller.mention.head.proper_sense"], pairs["shorter.mention.head.proper_sense"]
    return (fuller * shorter > 0) * (1 + (fuller != shorter))


@NamePairs.column
def rarer_count(pairs: NamePairs) -> Array:
    return np.minimum(pairs["fuller.count"], pairs["shorter.count"])


@NamePairs.histogram(0.01, 0.05, 0.15, 0.3, 0.5, 0.8)
def linking(pairs: NamePairs) -> Array:
    """How strongly the pair model links mentions of the one to mentions of the other."""
    return pairs.total(*pairs.linked) / np.sqrt(pairs["rarer_count"])


@NamePairs.feature(MEETINGS)
def meeting(pairs: NamePairs) -> Array:
    """A sentence that uses two names mostly speaks of two entities. In a long text, once is not enough to tell."""
    codes, restates = pairs.neighbours
    often = pairs["rarer_count"] / 8
    defined = pairs.total(pairs.definitions) > 0
    return first_true(defined, pairs.total(codes[restates]) > often, pairs.total(codes) > often)


@NamePairs.column
def are_two_in_one_sentence(pairs: NamePairs) -> Array:
    """Unlike names that a sentence sets side by side, with no sign that one restates the other, are never merged."""
    return ~pairs["shares_words"] & (pairs["meeting"] == MEETINGS.index("side by side"))


@NamePairs.feature()
def fuller_comes_first(pairs: NamePairs) -> Array:
    return pairs["fuller"] < pairs["shorter"]


@NamePairs.column
def is_judged_in_context(pairs: NamePairs) -> Array:
    """Over a whole book, the links between two names say little: a mention has its own name to link to."""
    start = np.minimum(pairs["fuller.mention.head"], pairs["shorter.mention.head"])
    end = np.maximum(pairs["fuller.last_token"], pairs["shorter.last_token"])
    return (end - start <= PASSAGE) | ~pairs["shares_words"]


@NamePairs.column
def are_strangers(pairs: NamePairs) -> Array:
    """A novel's Mary is not the Mary King who is named twice, far from her. No training document is long enough."""
    is_main = (pairs["shorter.count"] > STRANGER_RATIO * pairs["fuller.count"]) & (pairs["shorter.title"] == 0)
    return is_main & (pairs["shorter.length"] == 0) & (pairs["nearest"] == len(DISTANCES))


@NamePairs.histogram(*DISTANCES)
def nearest(pairs: NamePairs) -> Array:
    """The fewest tokens from a mention of the rarer name to one of the other."""
    names, is_rarer = pairs.names, pairs["fuller.count"] < pairs["shorter.count"]
    rarer, other = np.where(is_rarer, (pairs["fuller"], pairs["shorter"]), (pairs["shorter"], pairs["fuller"]))
    places = np.sort((names.used << 32) + names.mentions["head"][names.uses])
    first, count = quick.cumsum(names["count"]) - names["count"], np.minimum(pairs["rarer_count"], MOST_NAMESAKES)
    owners, rows = ranges(first[rarer], first[rarer] + count)
    wanted = places[rows] + ((other - rarer)[owners] << 32)
    after = quick.searchsorted(places, wanted)
    gaps = np.minimum(abs(places.take(after, mode="clip") - wanted), abs(places[after - 1] - wanted))
    return np.minimum.reduceat(gaps, quick.cumsum(count) - count)
