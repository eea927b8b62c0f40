"""The spoken quotations of a batch, and the people who might speak or hear each."""

import numpy as np

from ..columns.arrays import Array, best_in_runs, find, first_true, last_marked, next_marked, ranges, run_starts
from ..columns.quick import roll
from ..columns.table import Table
from ..lexicon import pronouns
from ..mentions.table import SUBTYPE
from ..tokens.labels import DEP, FEMININE, MASCULINE, NAME, PLURAL, PRONOUN
from ..tokens.table import Tokens
from .tags import AFTER, BEFORE, REPORTED, TAG_KINDS, Narration, find_tags, is_person, is_word

PLACES = 7  # candidates for each quotation; the first is someone unknown
UNKNOWN, NOBODY = -1, -2  # in place of an entity; the second fills the places that are left over
BEFORE_IT, AFTER_IT = 50, 20  # how many mentions of people around a quotation offer candidates
GAPS = ("far", "same paragraph", "next paragraph", "after a line", "after a paragraph", "after a page")
TAG_FORMS = ("none", "name", "I", "he or she", "definite", "other")
HE_OR_SHE, DEFINITE = TAG_FORMS.index("he or she"), TAG_FORMS.index("definite")
KNOWN_AS = ("unknown", "pronouns", "described", "narrator", "named")
NARRATOR = KNOWN_AS.index("narrator")


class Quotations(Table):
    """One row for each speech. Its quotations may be several, parted by a tag or by the ends of paragraphs."""

    def __init__(self, text: Narration, entities: Array, firsts: Array, lasts: Array) -> None:
        self.mentions, self.tokens, self.quoted, self.paragraph = (
            text.mentions,
            text.tokens,
            text.quoted,
            text.paragraph,
        )
        self.at_head, self.is_person = text.mention, text.is_person
        self.entities = np.append(entities, NOBODY - 1)  # so that mention -1 is no candidate's
        tags = find_tags(text, firsts, lasts)
        runs_on = self.tokens["is_quoted"][lasts] & (roll(firsts, -1) == lasts + 1)
        runs_on &= self.tokens["doc"][lasts] == self.tokens["doc"][lasts + 1]
        spoken = np.flatnonzero(tags.is_speech | runs_on | roll(runs_on, 1))
        tag = tags.mention[spoken]
        begins = ~roll(runs_on, 1)[spoken] & (run_starts(tag) | (tag < 0))
        self.row_of_quotation = np.full(len(firsts), -1)
        self.row_of_quotation[spoken] = np.cumsum(begins) - 1
        best = spoken[best_in_runs(self.row_of_quotation[spoken], (tag >= 0) - spoken / len(firsts))]
        given = {"first": firsts[spoken[begins]], "last": lasts[spoken[roll(begins, -1)]]}
        given |= {"tag": self._better_known(tags.mention[best]), "tag_kind": tags.kind[best], "verb": tags.verb[best]}
        super().__init__(len(best), given, self.mentions, self.tokens)
        self.rows = np.arange(len(self))

    def _better_known(self, tags: Array) -> Array:
        """Of the two mentions in "said the chair, Ana Ruiz", the one that has more links."""
        if not len(self.mentions):
            return tags
        sizes = np.append(np.bincount(self.entities[:-1])[self.entities[:-1]], 0)
        beside = self.mentions["head.appositive"][tags]
        names = np.where((tags >= 0) & self.tokens["is_proper"][beside], self.at_head[beside], -1)
        return np.where((sizes[names] > sizes[tags]) & ~self.mentions["head.is_proper"][tags], names, tags)

    def of_tag(self, column: str) -> Array:
        return np.where(self["tag"] >= 0, self.mentions[column][self["tag"]], 0)


Quotations.given("first", link=Tokens)
Quotations.given("last", link=Tokens)
Quotations.given("verb", link=Tokens)
Quotations.given("tag")  # a mention, or -1
Quotations.given("tag_kind", TAG_KINDS)


@Quotations.feature(TAG_FORMS)
def tag_form(quotations: Quotations) -> Array:
    subtype = quotations.of_tag("subtype")
    is_definite = np.isin(subtype, [SUBTYPE["definite"], SUBTYPE["possessed"]])
    is_definite &= (quotations.of_tag("personhood") >= 3) & (quotations.of_tag("number") != PLURAL)
    forms = (subtype == SUBTYPE["I"], subtype == SUBTYPE["he or she"], is_definite, quotations.rows >= 0)
    return first_true(quotations.of_tag("has_name") > 0, *forms) * (quotations["tag"] >= 0)


@Quotations.feature(("none", "action", "speech"))
def tag_strength(quotations: Quotations) -> Array:
    return (quotations["tag"] >= 0) * (1 + np.isin(quotations["tag_kind"], [AFTER, BEFORE, REPORTED]))


@Quotations.feature()
def is_statement(quotations: Quotations) -> Array:
    """A long one, in a Doc whose quotations seldom ask, exclaim or call to someone."""
    tokens, first, last = quotations.tokens, quotations["first"], quotations["last"]
    signs = np.cumsum(is_word(tokens, "? !") | tokens["is_vocative"] | (tokens["pronoun"] == pronouns.YOU))
    is_talk, docs = signs[last] > signs[first], quotations["first.doc"]
    return (last - first > 7) & (np.bincount(docs, is_talk)[docs] < 0.3 * np.bincount(docs)[docs])


@Quotations.feature(GAPS)
def gap(quotations: Quotations) -> Array:
    """What lies between the quotation before and this one."""
    tokens, first, before, tag = quotations.tokens, quotations["first"], roll(quotations["last"], 1), quotations["tag"]
    between = first - before - 1
    paragraphs = quotations.paragraph[first] - quotations.paragraph[before]
    last_tag = roll(tag[last_marked((tag >= 0) | (paragraphs != 0))], 1)
    heads = quotations.mentions["head.word"]
    new_tag = np.where(tag >= 0, tag, quotations["actors"][:, 0])
    is_retagged = (new_tag >= 0) & (last_tag >= 0) & (heads[new_tag] != heads[last_tag])
    is_retagged &= quotations.entities[new_tag] != quotations.entities[last_tag]
    is_retagged &= (tag >= 0) | quotations.mentions["has_name"][new_tag]
    # News gives a statement several paragraphs, and closes each.
    goes_on = (
        quotations["is_statement"] & roll(quotations["is_statement"], 1) & (tag < 0) & (between < 35) & (between > 0)
    )
    return (
        first_true(
            (between < 0) | (tokens["doc"][first] != tokens["doc"][before]) | (between > 600),
            ((paragraphs == 0) & (between > 0) & ~is_retagged & (between < 100)) | goes_on,
            (paragraphs <= 1) & (between < 100),
            between < 35,
            between < 130,
            between >= 0,
        )
        - 1
    )


@Quotations.feature()
def answers_question(quotations: Quotations) -> Array:
    return roll(is_word(quotations.tokens, "?")[quotations["last"] - 1], 1)


@Quotations.feature(("other", "answers", "goes on"))
def verb_kind(quotations: Quotations) -> Array:
    answers = is_word(quotations.tokens, "reply answer return rejoin retort respond interrupt agree echo", "lemma")
    goes_on = is_word(quotations.tokens, "add continue go resume pursue", "lemma")
    return first_true(answers, goes_on)[quotations["verb"]]


@Quotations.column
def actors(quotations: Quotations) -> Array:
    """[quotation, 4]: the person who acts in the narration just before and after it, in its paragraph and outside."""
    tokens, paragraph, blank = quotations.tokens, quotations.paragraph, quotations.tokens.blank
    acts = tokens.has_dep("nsubj nsubjpass") & (tokens["governor.dep"] == DEP["ROOT"])
    # "Her face fell."
    acts |= tokens.has_dep("poss") & acts[tokens["governor"]]
    acts &= quotations.is_person
    acts[quotations.mentions["head"][quotations["tag"][quotations["tag"] >= 0]]] = False
    first, last = quotations["first"], quotations["last"]
    before, after = last_marked(acts)[first], next_marked(acts).clip(max=blank)[last]
    fits_before = (
        (before > np.append(-1, last[:-1]))
        & (first - before < 100)
        & (tokens["doc"][before] == quotations["first.doc"])
    )
    fits_after = (
        (after < np.append(first[1:], blank)) & (after - last < 30) & (tokens["doc"][after] == quotations["first.doc"])
    )
    # A paragraph that has its own quotation is about that one.
    own_before, own_after = paragraph[before] == paragraph[first], paragraph[after] == paragraph[first]
    fits_before &= own_before | (paragraph[before] != roll(paragraph[last], 1))
    fits_after &= own_after | (paragraph[after] != roll(paragraph[first], -1))
    rows = np.column_stack([before, before, after, after])
    fits = np.column_stack(
        [fits_before & own_before, fits_before & ~own_before, fits_after & own_after, fits_after & ~own_after]
    )
    return np.where(fits, quotations.at_head[rows], -1)


@Quotations.column
def hearer(quotations: Quotations) -> Array:
    """The person in "she told Omar" or "she said, turning to Omar", or -1."""
    tokens, verb = quotations.tokens, quotations["verb"]
    is_object = tokens.has_dep("dobj dative") | is_word(tokens, "to at")[tokens["preposition"]]
    is_object &= quotations.is_person
    is_object &= tokens["case"] != pronouns.REFLEXIVE
    is_object[quotations.mentions["head"][quotations["tag"][quotations["tag"] >= 0]]] = False
    found = next_marked(is_object).clip(max=tokens.blank)[verb]
    fits = (found - verb < 12) & (next_marked(quotations.quoted | is_word(tokens, "."))[verb] > found)
    return np.where(fits, quotations.at_head[found], -1)


class Candidates(Table):
    """PLACES rows for each quotation. `mention` is the entity's nearest, and `notice` says how much it is about."""

    def __init__(self, quotations: Quotations) -> None:
        mentions, entities = quotations.mentions, quotations.entities
        self.quotations, self.mentions = quotations, mentions
        inside = np.searchsorted(quotations["first"], mentions["head"], "right") - 1
        is_inside = (mentions["head"] <= quotations["last"][inside]) & quotations.quoted[mentions["head"]]
        self.inside = np.where(is_inside, inside, -1)
        tags = quotations["tag"]
        is_tag = np.bincount(tags[tags >= 0], minlength=len(mentions)) > 0
        is_vocative = mentions["head.is_vocative"] & (self.inside >= 0)
        in_narration = ~quotations.quoted[mentions["head"]] & ~mentions["head.is_quoted"]
        about = np.flatnonzero(is_tag | (is_person(mentions) & (in_narration | (is_vocative & mentions["has_name"]))))
        about = about[np.argsort(mentions["head"][about], kind="stable")]
        docs = quotations["first.doc"]
        low, high = (np.searchsorted(mentions["doc"][about], docs, side) for side in ("left", "right"))
        middle = np.searchsorted(mentions["head"][about], quotations["first"])
        owners, places = ranges(np.maximum(middle - BEFORE_IT, low), np.minimum(middle + AFTER_IT, high))
        seen = about[places]
        steps = np.where(places < middle[owners], middle[owners] - places, 2 * (places - middle[owners]) + 2)
        worth = np.select([is_tag, is_vocative, mentions["head.role"] == 1], [4, 2.5, 1.5], 0.7)
        worth *= np.where(mentions["gramtype"] == NAME, 1.5, 1)
        keys, group = np.unique(owners * len(mentions) + entities[seen], return_inverse=True)
        owner, entity = np.divmod(keys, len(mentions))
        notice = np.bincount(group, worth[seen] / (steps + 4))
        order = np.lexsort((-notice, entity != entities[tags[owner]], owner))
        rank = np.arange(len(order)) - last_marked(run_starts(owner[order]))
        kept, rows = order[rank < PLACES - 1], (owner[order] * PLACES + rank + 1)[rank < PLACES - 1]
        by_group = np.argsort(group, kind="stable")
        nearest = by_group[best_in_runs(group[by_group], (1000 * is_tag[seen] - steps)[by_group])]

        def placed(values: Array, fill: float) -> Array:
            column = np.full(len(quotations) * PLACES, fill, dtype=values.dtype)
            column[rows] = values[kept]
            return column

        columns = {
            "quotation": np.repeat(quotations.rows, PLACES),
            "entity": placed(entity, NOBODY),
            "mention": placed(seen[nearest], -1),
            "notice": placed(notice, 0),
            "tags_nearby": placed(np.bincount(group, is_tag[seen] / (steps + 4)), 0),
            "rank": np.tile(np.arange(PLACES), len(quotations)),
        }
        columns["entity"][::PLACES] = UNKNOWN
        super().__init__(len(quotations) * PLACES, columns, quotations)

    def is_entity_of(self, mentions: Array) -> Array:
        """Given a mention for each quotation."""
        return self.quotations.entities[mentions][self["quotation"]] == self["entity"]

    def is_inside(self, wanted: Array) -> Array:
        """Whether the quotation holds one of the wanted mentions of the entity."""
        rows = np.flatnonzero(wanted & (self.inside >= 0))
        keys = np.sort((self.inside[rows] << 32) + self.quotations.entities[rows])
        return find(keys, (self["quotation"] << 32) + self["entity"]) >= 0

    def entity_total(self, counts: Array) -> Array:
        totals = np.bincount(self.quotations.entities[:-1], counts, len(self.mentions))
        return np.where(self["entity"] >= 0, totals[self["entity"].clip(0)], 0)


Candidates.given("quotation", link=Quotations)
Candidates.given("rank", PLACES)


@Candidates.histogram(0.001, 0.15, 0.4, 0.8, 1.5, 3)
def presence(candidates: Candidates) -> Array:
    return candidates["notice"]


@Candidates.histogram(0.001, 0.06, 0.15, 0.35)
def speaks_nearby(candidates: Candidates) -> Array:
    return candidates["tags_nearby"]


@Candidates.feature(KNOWN_AS)
def known_as(candidates: Candidates) -> Array:
    mentions = candidates.mentions
    narrates = (mentions["pronoun"] == pronouns.I) & ~candidates.quotations.quoted[mentions["head"]]
    ways = (mentions["gramtype"] != PRONOUN, narrates, mentions["has_name"])
    return np.maximum.reduce(
        [candidates["entity"] >= 0, *((candidates.entity_total(way) > 0) * rank for rank, way in enumerate(ways, 2))]
    )


@Candidates.column
def gender(candidates: Candidates) -> Array:
    genders = candidates.mentions["gender"]
    male, female = (candidates.entity_total(genders == gender) for gender in (MASCULINE, FEMININE))
    return first_true(male > 2 * female, female > 2 * male)


def _fit(candidates: Candidates, mentions: Array) -> Array:
    """How the entity compares with a mention for each quotation, or -1."""
    gender = np.append(candidates.mentions["gender"], 0)[mentions][candidates["quotation"]]
    is_known = (gender == MASCULINE) | (gender == FEMININE)
    return (mentions >= 0)[candidates["quotation"]] * first_true(
        candidates.is_entity_of(mentions),
        is_known & (candidates["gender"] == gender),
        is_known & (candidates["gender"] > 0),
        candidates["rank"] >= 0,
    )


FITS = ("no such mention", "its entity", "same gender", "other gender", "another entity")


@Candidates.feature(FITS)
def fits_tag(candidates: Candidates) -> Array:
    return _fit(candidates, candidates.quotations["tag"])


@Candidates.feature(FITS)
def fits_hearer(candidates: Candidates) -> Array:
    return _fit(candidates, candidates.quotations["hearer"])


@Candidates.feature(FITS)
def fits_vocative(candidates: Candidates) -> Array:
    rows = np.flatnonzero(candidates.mentions["head.is_vocative"] & (candidates.inside >= 0))
    rows = rows[np.argsort(candidates.mentions["has_name"][rows], kind="stable")]
    vocatives = np.full(len(candidates.quotations), -1)
    vocatives[candidates.inside[rows]] = rows
    return _fit(candidates, vocatives)


@Candidates.feature(FITS)
def acts_before(candidates: Candidates) -> Array:
    return _fit(candidates, candidates.quotations["actors"][:, 0])


@Candidates.feature(FITS)
def acts_in_paragraph_before(candidates: Candidates) -> Array:
    return _fit(candidates, candidates.quotations["actors"][:, 1])


@Candidates.feature(FITS)
def acts_after(candidates: Candidates) -> Array:
    return _fit(candidates, candidates.quotations["actors"][:, 2])


@Candidates.feature(FITS)
def acts_in_paragraph_after(candidates: Candidates) -> Array:
    return _fit(candidates, candidates.quotations["actors"][:, 3])


@Candidates.feature()
def is_spoken_of(candidates: Candidates) -> Array:
    return candidates.is_inside(candidates.mentions["has_name"] & ~candidates.mentions["head.is_vocative"])


@Candidates.feature()
def is_i(candidates: Candidates) -> Array:
    return candidates.is_inside(candidates.mentions["pronoun"] == pronouns.I)


@Candidates.feature()
def is_you(candidates: Candidates) -> Array:
    return candidates.is_inside(candidates.mentions["pronoun"] == pronouns.YOU)
