"""Candidate mentions: one for each nominal head and each coordination, with learned boundaries."""

from collections.abc import Callable

import numpy as np

from ..columns.arrays import (
    Array,
    best_in_runs,
    first_true,
    follow,
    last_marked,
    next_marked,
    ranges,
    run_starts,
    softmax_in_runs,
)
from ..columns.table import Table
from ..lexicon import pronouns
from ..tokens.labels import DEP, GPE, NER, NOUNS, PUNCTUATION, TAG, VERBS
from ..tokens.table import SHAPES, Tokens
from .table import Mentions

LONGEST_LEFT, LONGEST_RIGHT = 20, 60
PAST_SUBTREE = 16  # how far a mention may reach beyond what the parser attached to its head


class Edges(Table):
    """The tokens at which each candidate might start, or end. A candidate's rows are together."""

    def __init__(self, mentions: Mentions, owners: Array, edges: Array) -> None:
        super().__init__(len(edges), {"mention": owners, "edge": edges}, mentions, mentions.tokens)
        self.tokens = mentions.tokens


Edges.given("mention", link=Mentions)
Edges.given("edge", link=Tokens)


def find_heads(tokens: Tokens) -> Mentions:
    inside_name = tokens["is_proper"] & tokens["following.is_proper"] & tokens.has_dep("compound")
    inside_name &= ~(tokens["following.begins_entity"] & (tokens["ner"] > 0))
    inside_name &= (tokens["is_a"] != GPE) | (tokens["ner"] == NER["PERSON"]) | (tokens["ner"] == NER["GPE"])
    # "Tulsa" in "the Tulsa Metro area", if Tulsa is named on its own too.
    ends_name = tokens["is_proper"] & ~tokens["following.is_proper"]
    inside_name &= (np.bincount(tokens["word_in_doc"], ends_name) == 0)[tokens["word_in_doc"]] | (
        (tokens["ner"] == NER["PERSON"]) | (tokens["name_gender"] > 0) | (tokens["kind"] > 0)
    )
    argument = tokens.has_dep("nsubj nsubjpass dobj pobj poss dative attr appos")
    is_head = (tokens.has_tag(NOUNS) | tokens["is_proper"]) & ~inside_name
    is_head |= tokens["pronoun"] > 0
    is_head |= argument & tokens.has_tag("DT CD JJ JJR JJS PRP VBG")
    is_head |= (tokens["shape"] == SHAPES.index("year")) | (tokens.has_tag("CD") & tokens.has_dep("conj npadvmod"))
    is_head[tokens.blank] = False
    coordinates = is_head & (tokens["conjunct"] != tokens.blank) & ~tokens.has_dep("conj")
    heads = np.concatenate([np.flatnonzero(is_head), np.flatnonzero(coordinates)])
    return Mentions(tokens, head=heads, is_coordination=np.arange(len(heads)) >= is_head.sum())


def _is_lone_pronoun(heads: Mentions) -> Array:
    return (heads["head.pronoun"] > 0) & ~heads["is_coordination"]


def possible_starts(heads: Mentions) -> Edges:
    tokens, head = heads.tokens, heads["head"]
    sentence_start = last_marked(run_starts(tokens["sentence"]))[head]
    first = np.minimum(heads["head.leftmost"], heads["head.name_start"]) - 2
    first = np.where(_is_lone_pronoun(heads), head, np.maximum(first, np.maximum(sentence_start, head - LONGEST_LEFT)))
    owners, edges = ranges(first, head + 1)
    possible = ~tokens.has_tag(", . : HYPH -RRB- '' POS CC MD VBZ VBD VBP")[edges] | (edges == head[owners])
    return Edges(heads, owners[possible], edges[possible])


def possible_ends(heads: Mentions) -> Edges:
    tokens, head = heads.tokens, heads["head"]
    first = np.where(heads["is_coordination"], heads["head.conjunct"], head).clip(head, head + LONGEST_RIGHT)
    sentence_end = next_marked(tokens["following"] == tokens.blank)[head]
    subtree_end = heads["head.rightmost"]
    may_go_on = TAG.among(tokens["following.tag"][subtree_end], "IN TO WDT WP WRB VBN VBG -LRB- , POS NNP CD '' HYPH")
    last = np.minimum(np.minimum(subtree_end + PAST_SUBTREE * may_go_on, sentence_end), head + LONGEST_RIGHT)
    # "you two", "we all" and "those who wait" go on; other pronouns don't.
    may_grow = np.isin(heads["head.pronoun"], [pronouns.WE, pronouns.YOU, pronouns.THEY, pronouns.THESE])
    may_grow &= heads["head.case"] <= pronouns.OBJECT
    last = np.where(_is_lone_pronoun(heads), np.where(may_grow, np.minimum(subtree_end, last), head), last)
    owners, edges = ranges(first, last + 1)
    can_end = ~tokens.has_tag(", : `` -LRB- CC HYPH PRP$ TO MD WDT WP") & ~(
        tokens.has_dep("det compound amod nummod aux prep mark")
        & (tokens["rightmost"][tokens["governor"]] > tokens.rows)
        & ((tokens["governor"] > tokens.rows) | (tokens["rightmost"] > tokens.rows))
    )
    possible = can_end[edges] | (edges == first[owners])
    return Edges(heads, owners[possible], edges[possible])


def choose_edges(edges: Edges, scores: Array) -> tuple[Array, Array]:
    """Each candidate's best edge, and its probability."""
    best = best_in_runs(edges["mention"], scores)
    return edges["edge"][best], softmax_in_runs(edges["mention"], scores)[best]


def detect(tokens: Tokens, score_starts: Callable[[Edges], Array], score_ends: Callable[[Edges], Array]) -> Mentions:
    heads = find_heads(tokens)
    starts, ends = possible_starts(heads), possible_ends(heads)
    start, start_probability = choose_edges(starts, score_starts(starts))
    last, end_probability = choose_edges(ends, score_ends(ends))
    sureness = start_probability * end_probability
    # Where two heads claim one span, the higher one has it.
    order = np.lexsort((-sureness, heads["head.depth"], last, start))
    distinct = order[run_starts(start[order]) | run_starts(last[order])]
    return in_reading_order(heads.plus(start=start, end=last + 1, boundary_probability=sureness).take(distinct))


def from_spans(tokens: Tokens, starts: Array, ends: Array) -> Mentions:
    """Mentions with given boundaries, in the order given. The head is the span's highest nominal token."""
    owners, rows = ranges(starts, ends)
    governors = tokens["governor"][rows]
    is_top = (governors < starts[owners]) | (governors >= ends[owners]) | (governors == rows)
    nominal = (tokens.has_tag(f"{NOUNS} CD") | tokens["is_proper"] | (tokens["pronoun"] > 0))[rows]
    modifies = tokens.has_dep("compound nmod amod det poss nummod")[rows]
    rank = 8 * nominal + 4 * is_top - 2 * modifies - 8 * tokens.has_tag(f"{PUNCTUATION} POS")[rows]
    rank = rank + 5 * (is_top & tokens.has_tag("DT JJ JJS JJR")[rows] & ~modifies)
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


@Tokens.link(Tokens)
def later_subject(tokens: Tokens) -> Array:
    """For a pronoun in a fronted phrase, as in "Before she left, Marta waved", the subject that follows."""
    fronted = tokens.has_dep("advcl prep npadvmod advmod") & (tokens["governor.own_subject"] > tokens["rightmost"])
    fronted &= tokens["governor.own_subject"] != tokens.blank
    phrase = follow(np.where(fronted, tokens.rows, tokens["governor"]))
    subject = tokens["governor.own_subject"][phrase]
    third_person = (tokens["pronoun"] >= pronouns.HE) & (tokens["pronoun"] <= pronouns.THEY)
    return np.where(fronted[phrase] & third_person & (tokens["pronoun"][subject] == 0), subject, tokens.blank)


def in_reading_order(mentions: Mentions) -> Mentions:
    """Outer mentions come first, and a speaker, a vocative or a subject comes before pronouns that await it."""
    tokens = mentions.tokens
    place = tokens.rows.copy()
    quoted = np.flatnonzero(tokens["attributed_speaker"] != tokens.blank)
    np.minimum.at(place, tokens["attributed_speaker"][quoted], tokens["quotation_start"][quoted])
    early = np.flatnonzero(tokens["later_subject"] != tokens.blank)
    np.minimum.at(place, tokens["later_subject"][early], early)
    opening = np.maximum(last_marked(run_starts(tokens["sentence"])), tokens["quotation_start"])
    place = np.where(tokens["is_vocative"], opening, place)[mentions["head"]]
    moves = place < mentions["start"]
    return mentions.take(np.lexsort((-mentions["end"], ~moves, np.where(moves, place, mentions["start"]))))


@Mentions.histogram(0.5, 0.7, 0.85, 0.95)
def boundary_sureness(mentions: Mentions) -> Array:
    return mentions["boundary_probability"]


@Tokens.link(Tokens)
def phrase_after(tokens: Tokens) -> Array:
    """The head of the largest phrase that starts after this token, and after any punctuation."""
    words = ~tokens.has_tag(PUNCTUATION)
    next_word = next_marked(words).clip(max=tokens.blank)
    heads = np.flatnonzero(words)
    order = heads[np.lexsort((-tokens["depth"][heads], tokens["rightmost"][heads] - tokens["leftmost"][heads]))]
    largest = np.full(len(tokens), tokens.blank)
    largest[next_word[tokens["leftmost"][order]]] = order
    found = largest[np.roll(next_word, -1)]
    return np.where(tokens["sentence"][found] == tokens["sentence"], found, tokens.blank)


def _count_inside(edges: Edges, counts: Array) -> Array:
    """The total over the tokens between the head and the edge, the edge included."""
    totals = np.append(0, np.cumsum(counts))
    head, edge = edges["mention.head"], edges["edge"]
    return np.where(edge >= head, totals[edge + 1] - totals[head + 1], totals[head] - totals[edge])


@Edges.histogram(1, 2, 3, 4, 6, 9, 14, 22)
def reach(edges: Edges) -> Array:
    return np.abs(edges["edge"] - edges["mention.head"])


@Edges.feature(("inside the subtree", "head and subtree's edge", "head", "subtree's edge", "beyond the subtree"))
def start_place(edges: Edges) -> Array:
    first_word = next_marked(~edges.tokens.has_tag(PUNCTUATION))[edges["mention.head.leftmost"]]
    return _place(edges, first_word, edges["edge"] < edges["mention.head.leftmost"])


@Edges.feature(Edges.features["start_place"].values)
def end_place(edges: Edges) -> Array:
    last_word = last_marked(~edges.tokens.has_tag(", . : HYPH `` -LRB-"))[edges["mention.head.rightmost"]]
    return _place(edges, last_word, edges["edge"] > edges["mention.head.rightmost"])


def _place(edges: Edges, subtree_edge: Array, beyond: Array) -> Array:
    at_head, at_edge = edges["edge"] == edges["mention.head"], edges["edge"] == subtree_edge
    return first_true(at_head & at_edge, at_head, at_edge, beyond)


@Edges.feature(("nothing", "the head", "a word inside", "a word before", "a word after"))
def next_attaches_to(edges: Edges) -> Array:
    governor, head = edges["edge.phrase_after.governor"], edges["mention.head"]
    exists = edges["edge.phrase_after"] != edges.tokens.blank
    return exists * first_true(
        governor == head, (governor > head) & (governor <= edges["edge"]), governor < head, exists
    )


@Edges.link(Tokens)
def first_added(edges: Edges) -> Array:
    """The first phrase past the head's subtree that this end would take in."""
    subtree_end = edges["mention.head.rightmost"]
    return np.where(edges["edge"] > subtree_end, edges.tokens["phrase_after"][subtree_end], edges.tokens.blank)


@Edges.feature()
def completes_added(edges: Edges) -> Array:
    return edges["edge"] == edges["first_added.rightmost"]


@Edges.feature(("absent", "left out", "taken"))
def takes_conjunct(edges: Edges) -> Array:
    return _takes(edges, "conjunct")


@Edges.feature(("absent", "left out", "taken"))
def takes_appositive(edges: Edges) -> Array:
    return _takes(edges, "appositive")


@Edges.feature(("absent", "left out", "taken"))
def takes_postmodifier(edges: Edges) -> Array:
    return _takes(edges, "postmodifier")


def _takes(edges: Edges, link: str) -> Array:
    child = edges[f"mention.head.{link}"]
    return (child != edges.tokens.blank) * (1 + (child <= edges["edge"]))


@Edges.feature()
def unbalanced(edges: Edges) -> Array:
    tokens = edges.tokens
    brackets = _count_inside(edges, tokens.has_tag("-LRB-").astype(np.intp) - tokens.has_tag("-RRB-"))
    return (brackets != 0) | (_count_inside(edges, tokens.has_kind("double quote")) % 2 == 1)


@Edges.histogram(1, 2, 3)
def commas(edges: Edges) -> Array:
    return _count_inside(edges, edges.tokens.has_tag(", :"))


@Edges.feature()
def takes_main_verb(edges: Edges) -> Array:
    tokens = edges.tokens
    return _count_inside(edges, tokens.has_tag(VERBS) & (tokens["dep"] == DEP["ROOT"])) > 0


@Edges.feature()
def takes_governor(edges: Edges) -> Array:
    governor, head, edge = edges["mention.head.governor"], edges["mention.head"], edges["edge"]
    return (governor != head) & (governor >= np.minimum(head, edge)) & (governor <= np.maximum(head, edge))


@Tokens.feature()
def continues_entity(tokens: Tokens) -> Array:
    return (tokens["ner"] > 0) & ~tokens["begins_entity"]
