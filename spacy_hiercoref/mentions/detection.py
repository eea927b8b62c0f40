"""Candidate mentions: one for each nominal head and each coordination, with learned boundaries."""

from collections.abc import Callable

import numpy as np

from ..columns import quick
from ..columns.arrays import (
    Array,
    best_in_runs,
    first_true,
    last_marked,
    next_marked,
    ranges,
    run_starts,
)
from ..columns.table import Table
from ..lang import pronouns
from ..lang.labels import RELATION
from ..lang.words import KIND
from ..tokens.labels import GPE, NER
from ..tokens.table import SHAPES, Tokens
from ..tokens.verbatim import may_be_mention
from .table import Mentions

LONGEST_LEFT, LONGEST_RIGHT = 20, 60
PAST_SUBTREE = 16  # how far a mention may reach beyond what the parser attached to its head
_NEVER_FIRST = "separator hyphen closing_bracket closing_quote genitive_marker coordinator modal finite_verb"
_NEVER_LAST = """comma pause opening_quote opening_bracket coordinator hyphen possessive_pronoun infinitive_marker modal
relative_determiner relative_pronoun"""
_MAY_CONTINUE = """adposition infinitive_marker relative_determiner relative_pronoun relative_adverb participle comma
opening_bracket genitive_marker singular_name numeral closing_quote hyphen"""
# "you two", "we all" and "those who wait" go on; other pronouns don't.
_MAY_GROW = np.isin(range(len(pronouns.PRONOUN_CLASSES)), [pronouns.WE, pronouns.YOU, pronouns.THEY, pronouns.THESE])
_NEEDS_MORE = "determiner compound_part adjective_modifier numeral auxiliary adposition subordinator"


class Boundaries(Table):
    """The tokens at which each candidate might start, or end: each row's `edge`. A candidate's rows are together."""

    def __init__(self, mentions: Mentions, owners: Array, boundaries: Array) -> None:
        super().__init__(len(boundaries), {"mention": owners, "edge": boundaries}, mentions, mentions.tokens)
        self.tokens = mentions.tokens


Boundaries.given("mention", link=Mentions)
Boundaries.given("edge", link=Tokens)


def _may_end_name(tokens: Tokens) -> Array:
    is_person = tokens["ner"] == NER["PERSON"]
    ends_entity = tokens["following.begins_entity"] & (tokens["ner"] > 0)
    is_place = (tokens["is_a"] == GPE) & ~is_person & (tokens["ner"] != NER["GPE"])
    # "Tulsa" in "the Tulsa Metro area", if Tulsa is named on its own too.
    ends_name = tokens["is_proper"] & ~tokens["following.is_proper"]
    ends_elsewhere = (np.bincount(tokens["word_in_doc"], ends_name) > 0)[tokens["word_in_doc"]]
    return ends_entity | is_place | (ends_elsewhere & ~is_person & (tokens["name_gender"] == 0) & (tokens["kind"] == 0))


def _is_mistagged_noun(tokens: Tokens) -> Array:
    """It has an article, ends an entity, or is a capitalised argument. Hosts outside English miss many nouns."""
    ends_entity = (tokens["ner"] > 0) & ~tokens["following.continues_entity"]
    is_argument = tokens.has_relation("subject object adposition_object")
    has_article = tokens.has_class("determiner possessive_pronoun", "determiner")
    return (has_article | tokens["is_capitalised"] & (ends_entity | is_argument)) & ~tokens.has_class("punctuation")


def find_heads(tokens: Tokens) -> Mentions:
    inside_name = tokens["is_proper"] & tokens["following.is_proper"] & tokens.has_relation("compound_part")
    if np.count_nonzero(inside_name):
        inside_name &= ~_may_end_name(tokens)
    argument = tokens.has_relation("subject object adposition_object possessor predicate_noun apposition")
    is_head = (tokens.has_class("noun") | tokens["is_proper"]) & ~inside_name
    is_head |= tokens["pronoun"] > 0
    is_head |= argument & tokens.has_class("determiner numeral adjective personal_pronoun present_participle")
    is_head |= tokens["shape"] == SHAPES.index("year")
    is_head |= tokens.has_class("numeral") & tokens.has_relation("conjunct adverbial_noun")
    if tokens.language.tagset.has_morphology:
        is_head |= _is_mistagged_noun(tokens)
    is_head[tokens.blank] = False
    coordinates = is_head & (tokens["conjunct"] != tokens.blank) & ~tokens.has_relation("conjunct")
    if tokens.language.tagset.drops_subjects:
        coordinates &= ~tokens["is_verb_as_pronoun"]
    heads = np.concatenate([quick.flatnonzero(is_head), quick.flatnonzero(coordinates)])
    return Mentions(tokens, head=heads, is_coordination=np.arange(len(heads)) >= is_head.sum())


def _is_lone_pronoun(heads: Mentions) -> Array:
    return (heads["head.pronoun"] > 0) & ~heads["is_coordination"]


def possible_starts(heads: Mentions) -> Boundaries:
    tokens, head = heads.tokens, heads["head"]
    sentence_start = last_marked(run_starts(tokens["sentence"]))[head]
    first = np.minimum(heads["head.leftmost"], heads["head.name_start"]) - 2
    first = np.where(_is_lone_pronoun(heads), head, np.maximum(first, np.maximum(sentence_start, head - LONGEST_LEFT)))
    if tokens.language.tagset.has_morphology:  # "la que"
        follows_article = heads["head.previous.kind"] == KIND["definite article"]
        first -= _is_lone_pronoun(heads) & follows_article & (heads["head.previous.pronoun"] == 0)
    owners, boundaries = ranges(first, head + 1)
    possible = ~tokens.has_class(_NEVER_FIRST)[boundaries] | (boundaries == head[owners])
    return Boundaries(heads, owners[possible], boundaries[possible])


def possible_ends(heads: Mentions) -> Boundaries:
    tokens, head = heads.tokens, heads["head"]
    first = quick.clip(np.where(heads["is_coordination"], heads["head.conjunct"], head), head, head + LONGEST_RIGHT)
    sentence_end = next_marked(tokens["following"] == tokens.blank)[head]
    subtree_end = heads["head.rightmost"]
    may_go_on = tokens.has_class(_MAY_CONTINUE, "following")[subtree_end]
    last = np.minimum(np.minimum(subtree_end + PAST_SUBTREE * may_go_on, sentence_end), head + LONGEST_RIGHT)
    may_grow = _MAY_GROW[heads["head.pronoun"]] & (heads["head.case"] <= pronouns.OBJECT)
    if has_morphology := tokens.language.tagset.has_morphology:
        # These hosts split more phrases: "lui - même", "Tante Rude", "sønnen din".
        goes_on = tokens.has_class("noun adjective possessive_pronoun hyphen determiner", "following")[subtree_end]
        last = np.maximum(last, np.minimum(np.minimum(subtree_end + 2 * goes_on, sentence_end), head + LONGEST_RIGHT))
        may_grow = (heads["head.case"] != pronouns.POSSESSIVE) & ~heads.has_class("verb relative_pronoun")
        subtree_end = np.maximum(subtree_end, head + 2 * tokens.has_class("hyphen", "following")[head])
    last = np.where(_is_lone_pronoun(heads), np.where(may_grow, np.minimum(subtree_end, last), head), last)
    owners, boundaries = ranges(first, last + 1)
    awaits_more = tokens.has_relation(_NEEDS_MORE) & (tokens["governor.rightmost"] > tokens.rows)
    awaits_more &= np.maximum(tokens["governor"], tokens["rightmost"]) > tokens.rows
    can_end = ~(tokens.has_class(_NEVER_LAST) | awaits_more)
    if has_morphology:  # "sønnen din"
        can_end |= tokens.has_class("possessive_pronoun") & tokens.has_class("common_noun", "previous")
    possible = can_end[boundaries] | (boundaries == first[owners])
    return Boundaries(heads, owners[possible], boundaries[possible])


def choose_boundaries(boundaries: Boundaries, scores: Array) -> tuple[Array, Array]:
    """Each candidate's best boundary, and its probability."""
    if not len(boundaries):
        return boundaries["edge"], np.zeros(0)
    owners = boundaries["mention"]  # every candidate has a row, at least that of its head
    firsts = quick.flatnonzero(run_starts(owners))
    shortfall = scores - np.maximum.reduceat(scores, firsts).astype(np.float64)[owners]
    best = np.maximum.reduceat((shortfall == 0) * np.arange(len(scores)), firsts)
    return boundaries["edge"][best], 1 / np.add.reduceat(np.exp(shortfall), firsts)


def detect(
    tokens: Tokens, score_starts: Callable[[Boundaries], Array], score_ends: Callable[[Boundaries], Array]
) -> Mentions:
    heads = find_heads(tokens)
    starts, ends = possible_starts(heads), possible_ends(heads)
    start, start_probability = choose_boundaries(starts, score_starts(starts))
    last, end_probability = choose_boundaries(ends, score_ends(ends))
    sureness = start_probability * end_probability
    # Where two heads claim one span, the higher one has it.
    order = np.lexsort((-sureness, heads["head.depth"], last, start))
    distinct = order[run_starts(start[order]) | run_starts(last[order])]
    distinct = distinct[may_be_mention(tokens, heads["head"], start == last)[distinct]]
    return in_reading_order(heads.plus(start=start, end=last + 1, boundary_probability=sureness).take(distinct))


def from_spans(tokens: Tokens, starts: Array, ends: Array) -> Mentions:
    """Mentions with given boundaries, in the order given. The head is the span's highest nominal token."""
    owners, rows = ranges(starts, ends)
    governors = tokens["governor"][rows]
    is_top = (governors < starts[owners]) | (governors >= ends[owners]) | (governors == rows)
    nominal = (tokens.has_class("noun numeral") | tokens["is_proper"] | (tokens["pronoun"] > 0))[rows]
    modifies = tokens.has_relation("premodifier determiner possessor numeral")[rows]
    rank = 8 * nominal + 4 * is_top - 2 * modifies - 8 * tokens.has_class("punctuation genitive_marker")[rows]
    rank = rank + 5 * (is_top & tokens.has_class("determiner adjective")[rows] & ~modifies)
    # On a tie, the shallowest wins; then the first phrase, and its last word.
    place = np.where(modifies, rows, -rows) - np.where(modifies, ends[owners], -starts[owners])
    head = rows[best_in_runs(owners, rank * 1e6 - tokens["depth"][rows].clip(max=999) * 1e3 + place.clip(-999))]
    conjunct = tokens["conjunct"][head]
    return Mentions(
        tokens,
        head=head,
        is_coordination=(conjunct > head) & (conjunct < ends),
        start=starts,
        end=ends,
        boundary_probability=np.ones(len(head)),
    )


def in_reading_order(mentions: Mentions) -> Mentions:
    """Outer mentions come first, and a speaker, a vocative or a subject comes before pronouns that await it."""
    tokens = mentions.tokens
    quoted = quick.flatnonzero(tokens["attributed_speaker"] != tokens.blank)
    early = quick.flatnonzero(tokens["later_subject"] != tokens.blank)
    drops_subjects = tokens.language.tagset.drops_subjects
    if not (len(quoted) or len(early) or drops_subjects or np.count_nonzero(tokens["is_vocative"])):
        return mentions.take(np.lexsort((-mentions["end"], mentions["start"])))
    place = tokens.rows.copy()
    np.minimum.at(place, tokens["attributed_speaker"][quoted], tokens["quotation_start"][quoted])
    np.minimum.at(place, tokens["later_subject"][early], early)
    if drops_subjects:  # in "le contó", who told is settled before who was told
        objects = quick.flatnonzero(
            (tokens["case"] == pronouns.OBJECT) & tokens["predicate.own_subject.is_verb_as_pronoun"]
        )
        np.minimum.at(place, tokens["predicate.own_subject"][objects], objects)
    opening = np.maximum(last_marked(run_starts(tokens["sentence"])), tokens["quotation_start"])
    place = np.where(tokens["is_vocative"], opening, place)[mentions["head"]]
    moves = place < mentions["start"]
    return mentions.take(np.lexsort((-mentions["end"], ~moves, np.where(moves, place, mentions["start"]))))


@Mentions.histogram(0.5, 0.7, 0.85, 0.95)
def boundary_sureness(mentions: Mentions) -> Array:
    return mentions["boundary_probability"]


def _count_inside(boundaries: Boundaries, counts: Array) -> Array:
    """The total over the tokens between the head and the edge, the edge included."""
    if not np.count_nonzero(counts):
        return np.zeros(len(boundaries), dtype=np.intp)
    totals = quick.append(0, quick.cumsum(counts))
    head, edge = boundaries["mention.head"], boundaries["edge"]
    return np.where(edge >= head, totals[edge + 1] - totals[head + 1], totals[head] - totals[edge])


@Boundaries.histogram(1, 2, 3, 4, 6, 9, 14, 22)
def reach(boundaries: Boundaries) -> Array:
    return np.abs(boundaries["edge"] - boundaries["mention.head"])


@Boundaries.feature(("inside the subtree", "head and subtree's edge", "head", "subtree's edge", "beyond the subtree"))
def start_place(boundaries: Boundaries) -> Array:
    first_word = next_marked(~boundaries.tokens.has_class("punctuation"))[boundaries["mention.head.leftmost"]]
    return _place(boundaries, first_word, boundaries["edge"] < boundaries["mention.head.leftmost"])


@Boundaries.feature(Boundaries.features["start_place"].values)
def end_place(boundaries: Boundaries) -> Array:
    is_word = ~boundaries.tokens.has_class("separator hyphen opening_quote opening_bracket")
    last_word = last_marked(is_word)[boundaries["mention.head.rightmost"]]
    return _place(boundaries, last_word, boundaries["edge"] > boundaries["mention.head.rightmost"])


def _place(boundaries: Boundaries, subtree_edge: Array, beyond: Array) -> Array:
    at_head, at_edge = boundaries["edge"] == boundaries["mention.head"], boundaries["edge"] == subtree_edge
    return first_true(at_head & at_edge, at_head, at_edge, beyond)


@Boundaries.feature(("nothing", "the head", "a word inside", "a word before", "a word after"))
def next_attaches_to(boundaries: Boundaries) -> Array:
    governor, head = boundaries["edge.phrase_after.governor"], boundaries["mention.head"]
    exists = boundaries["edge.phrase_after"] != boundaries.tokens.blank
    return exists * first_true(
        governor == head, (governor > head) & (governor <= boundaries["edge"]), governor < head, exists
    )


@Boundaries.link(Tokens)
def first_added(boundaries: Boundaries) -> Array:
    """The first phrase past the head's subtree that this end would take in."""
    subtree_end = boundaries["mention.head.rightmost"]
    return np.where(
        boundaries["edge"] > subtree_end, boundaries.tokens["phrase_after"][subtree_end], boundaries.tokens.blank
    )


@Boundaries.feature()
def completes_added(boundaries: Boundaries) -> Array:
    return boundaries["edge"] == boundaries["first_added.rightmost"]


@Boundaries.feature(("absent", "left out", "taken"))
def takes_conjunct(boundaries: Boundaries) -> Array:
    return _takes(boundaries, "conjunct")


@Boundaries.feature(("absent", "left out", "taken"))
def takes_appositive(boundaries: Boundaries) -> Array:
    return _takes(boundaries, "appositive")


@Boundaries.feature(("absent", "left out", "taken"))
def takes_postmodifier(boundaries: Boundaries) -> Array:
    return _takes(boundaries, "postmodifier")


def _takes(boundaries: Boundaries, link: str) -> Array:
    child = boundaries[f"mention.head.{link}"]
    return (child != boundaries.tokens.blank) * (1 + (child <= boundaries["edge"]))


@Boundaries.feature()
def unbalanced(boundaries: Boundaries) -> Array:
    tokens = boundaries.tokens
    is_quote = tokens.has_kind("double quote")
    if not np.count_nonzero(is_quote | tokens.has_class("bracket")):
        return np.zeros(len(boundaries), dtype=bool)
    brackets = tokens.has_class("opening_bracket").astype(np.intp) - tokens.has_class("closing_bracket")
    return (_count_inside(boundaries, brackets) != 0) | (_count_inside(boundaries, is_quote) % 2 == 1)


@Boundaries.histogram(1, 2, 3)
def commas(boundaries: Boundaries) -> Array:
    return _count_inside(boundaries, boundaries.tokens.has_class("comma pause"))


@Boundaries.feature()
def takes_main_verb(boundaries: Boundaries) -> Array:
    tokens = boundaries.tokens
    return _count_inside(boundaries, tokens.has_class("verb") & (tokens["dep"] == RELATION["root"])) > 0


@Boundaries.feature()
def takes_governor(boundaries: Boundaries) -> Array:
    governor, head, edge = boundaries["mention.head.governor"], boundaries["mention.head"], boundaries["edge"]
    return (governor != head) & (governor >= np.minimum(head, edge)) & (governor <= np.maximum(head, edge))
