"""The "it" that stands for nothing. `is_dummy` is the verdict; the weights take its signs in the parse as evidence."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, first_true
from ..lang import pronouns
from ..lang.dummies import REACH
from ..lang.keys import is_among
from ..lang.words import CUE, KIND
from .table import Mentions


def _is_it(mentions: Mentions) -> Array:
    is_it = mentions["pronoun"] == pronouns.IT
    return is_it & ~mentions["head.shows_no_sex"] if mentions.tokens.language.tagset.has_morphology else is_it


@Mentions.feature()
def is_dummy(mentions: Mentions) -> Array:
    """It holds the place of a clause, or is in one of the language's fixed wordings."""
    is_it = _is_it(mentions)
    if not np.count_nonzero(is_it):
        return is_it
    tokens, found = mentions.tokens, _awaits_clause(mentions)
    heads, paragraph, spelling = mentions["head"], tokens["paragraph"], tokens["spelling"]
    for row in quick.flatnonzero(is_it & ~found).tolist():
        head = heads[row]
        first, end = paragraph.searchsorted([paragraph[head], paragraph[head] + 1])
        first, end = max(first, head - REACH), min(end, head + REACH)
        words = [tokens.spellings[number] for number in spelling[first:end].tolist()]
        found[row] = tokens.language.dummies.is_dummy(words, head - first)
    return found


def _awaits_clause(mentions: Mentions) -> Array:
    """The clause must be whole: "it is hard to learn" is about something, and "it is hard to learn Greek" is not."""
    tokens = mentions.tokens
    is_whole = tokens.child(tokens.has_relation("direct_object complement_clause predicate")) != tokens.blank
    is_whole |= (tokens["own_subject"] != tokens.blank) & tokens.has_class("finite_verb participle")
    is_marked = tokens.has_relation("complement_clause") & (tokens["marker"] != tokens.blank)
    is_clause = is_whole & (is_marked | tokens.has_relation("open_clause")) & (tokens.rows > tokens["governor"])
    return (mentions["dummy_shape"] > 1) & (tokens.child(is_clause)[mentions["head.governor"]] != tokens.blank)


@Mentions.feature(("no", "weather or hour", "before a quality and a clause", "before a verb like seem and a clause"))
def dummy_shape(mentions: Mentions) -> Array:
    """Whether "it" stands where it often refers to nothing: "it is late", "it is hard to say", "it seems that"."""
    tokens, verb = mentions.tokens, mentions["head.governor"]
    is_it = _is_it(mentions)
    if has_morphology := tokens.language.tagset.has_morphology:  # French "il", and a Spanish verb
        is_verb = mentions["head.is_verb_as_pronoun"]
        is_it = is_it | is_among(mentions["head.word"], tokens.language.words.impersonal) | is_verb
        verb = np.where(is_verb, mentions["head.predicate"], verb)
    is_it = is_it & (mentions["is_subject"] | has_morphology & mentions.has_relation("expletive"))
    if not np.count_nonzero(is_it):
        return np.zeros(len(mentions), dtype=np.intp)
    complement = tokens["complement"][verb]
    has_clause = tokens.child(tokens.has_relation("complement_clause open_clause")) != tokens.blank
    weather = tokens.has_kind("weather or hour")
    if has_morphology:  # "il fait froid"
        complement = np.where(weather[tokens["direct_object"][verb]], tokens["direct_object"][verb], complement)
    return is_it * first_true(
        weather[verb] | weather[complement],
        (complement != tokens.blank) & (has_clause[verb] | has_clause[complement]),
        tokens.has_kind("raising verb")[verb] & has_clause[verb],
    )


@Mentions.feature(("no", "an object before a quality and a clause", "in a question", "in a question after 'who'"))
def dummy_frame(mentions: Mentions) -> Array:
    """More places where "it" refers to nothing: "makes it easy to read", "Who rang? Was it Ann?"."""
    is_it = _is_it(mentions)
    if not is_it.any():
        return is_it.astype(np.intp)
    tokens, head = mentions.tokens, mentions["head"]
    following, sentence = tokens["following"], mentions["head.sentence"]
    quality = np.where(tokens.has_class("adverb")[following[head]], following[following[head]], following[head])
    follows_copula = mentions["head.previous.kind"] == KIND["copula"]
    opens_clause = tokens.has_class("infinitive_marker adposition") & tokens.has_relation("auxiliary subordinator")
    is_extraposed = tokens.has_class("plain_adjective comparative")[quality] & opens_clause[following[quality]]
    identifies = follows_copula & (mentions["head.sentence_kind"] == 1)
    identifies &= tokens.has_class("determiner singular_name pronoun")[following[head]]
    asks_who = np.bincount(tokens["sentence"], tokens["cues"] & CUE["asks who"])[sentence - 1] > 0
    asks_who &= mentions["sentence_number"] > 0
    return is_it * first_true(is_extraposed & ~follows_copula, identifies & ~asks_who, identifies)
