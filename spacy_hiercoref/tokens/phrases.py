"""Token columns from which mentions' boundaries and their sets of words are made."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, follow, last_marked, next_marked
from ..lang import pronouns
from .table import Tokens


@Tokens.column
def word_bits(tokens: Tokens) -> Array:
    one, low, key = np.uint64(1), np.uint64(63), tokens["lemma"]
    return (one << (key & low)) | (one << ((key >> np.uint64(6)) & low))


@Tokens.column
def is_content(tokens: Tokens) -> Array:
    return tokens.has_class("noun adjective numeral participle")


@Tokens.link(Tokens)
def later_subject(tokens: Tokens) -> Array:
    """For a pronoun in a fronted phrase, as in "Before she left, Marta waved", the subject that follows."""
    fronted = tokens.has_relation("adverbial_clause adposition adverbial_noun adverb")
    fronted &= (tokens["governor.own_subject"] > tokens["rightmost"]) & (tokens["governor.own_subject"] != tokens.blank)
    if not np.count_nonzero(fronted):
        return quick.full(len(tokens), tokens.blank)
    phrase = follow(np.where(fronted, tokens.rows, tokens["governor"]))
    subject = tokens["governor.own_subject"][phrase]
    third_person = (tokens["pronoun"] >= pronouns.HE) & (tokens["pronoun"] <= pronouns.THEY)
    return np.where(fronted[phrase] & third_person & (tokens["pronoun"][subject] == 0), subject, tokens.blank)


@Tokens.link(Tokens)
def phrase_after(tokens: Tokens) -> Array:
    """The head of the largest phrase that starts after this token, and after any punctuation."""
    words = ~tokens.has_class("punctuation")
    next_word = np.minimum(next_marked(words), tokens.blank)
    heads = quick.flatnonzero(words)
    order = heads[np.lexsort((-tokens["depth"][heads], tokens["rightmost"][heads] - tokens["leftmost"][heads]))]
    largest = quick.full(len(tokens), tokens.blank)
    largest[next_word[tokens["leftmost"][order]]] = order
    found = largest[quick.roll(next_word, -1)]
    return np.where(tokens["sentence"][found] == tokens["sentence"], found, tokens.blank)


@Tokens.feature()
def continues_entity(tokens: Tokens) -> Array:
    return (tokens["ner"] > 0) & ~tokens["begins_entity"]


@Tokens.link(Tokens)
def noun_before(tokens: Tokens) -> Array:
    """The nearest noun or pronoun earlier in the sentence."""
    found = last_marked(tokens.has_class("noun") | (tokens["pronoun"] > 0))[tokens["previous"]]
    return np.where(tokens["sentence"][found] == tokens["sentence"], found % len(tokens), tokens.blank)
