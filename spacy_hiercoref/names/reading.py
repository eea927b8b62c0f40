"""Which name each mention has. The words come from the tokens, so a wrong boundary does not change a name."""

from functools import cache

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, last_marked, mix, next_marked
from ..lang.labels import CLASS
from ..lang.language import Language
from ..lang.words import Lookup
from ..mentions.table import Mentions
from ..tokens.labels import NER, PRONOUN
from ..tokens.table import SHAPES, Tokens
from .parts import NameParts, read_name

NO_NAME = -1
LONGEST_NAME = 12  # tokens
LONGEST_DEFINITION = 12  # tokens from the bracket to the term, as in (hereinafter referred to as the "Seller")


@cache
def _joiners(language: Language) -> Lookup:
    return Lookup(dict.fromkeys((*language.names.particles, "-"), 1))


@cache
def _titles(language: Language) -> Lookup:
    return Lookup({word + stop: 1 for word in language.words.titles for stop in ("", ".")})


@Tokens.column
def joins_name(tokens: Tokens) -> Array:
    """Whether the token belongs to the same name as the one before it."""
    previous, following, is_proper = tokens["previous"], tokens["following"], tokens["is_proper"]
    is_title = (_titles(tokens.language)(tokens["word"]) > 0) & (tokens["is_capitalised"] | is_proper)
    # Taggers also take in a neighbour: the verb of "Lucy faced", or the first word of "Naughty Cecil!".
    is_capitalised, word, opens = tokens["is_capitalised"], tokens["word_in_doc"], tokens["opens_sentence"]
    in_lower_case, as_name = (np.bincount(word, uses)[word] > 0 for uses in (~is_capitalised, is_capitalised & ~opens))
    is_word = is_proper & ~(opens & is_capitalised & in_lower_case & ~as_name & (tokens["name_frequency"] < 2))
    is_word &= is_capitalised | ~((is_capitalised & is_proper)[previous] | (is_capitalised & is_proper)[following])
    is_word |= is_title
    is_joiner = (_joiners(tokens.language)(tokens["word"]) > 0) | (tokens.has_class("full_stop") & is_title[previous])
    is_joiner |= tokens.has_class("comma") & tokens.has_kind("name suffix", "company suffix")[following]
    is_word |= is_joiner & is_word[previous] & is_word[following]
    # "Microsoft founder Bill Gates", or "On Monday Smith", holds two names.
    ner, is_given_name = tokens["ner"], tokens["name_frequency"] > 0
    starts_anew = tokens["begins_entity"] & (ner == NER["PERSON"]) & (ner[previous] != NER["PERSON"])
    starts_anew &= ~(is_title | is_given_name | is_joiner)[previous]
    starts_anew |= (ner[previous] == NER["DATE"]) & (ner != NER["DATE"])
    return is_word & is_word[previous] & ~starts_anew


@Tokens.column
def whole_name(tokens: Tokens) -> Array:
    """[token, 2]: where the name that holds the token starts and ends, with its titles, particles and suffix."""
    starts = ~tokens["joins_name"]
    first, end = last_marked(starts), next_marked(quick.roll(starts, -1)) + 1
    return quick.column_stack([np.maximum(first, end - LONGEST_NAME), end])


@Tokens.column
def term(tokens: Tokens) -> Array:
    """A key for the term that ends at a capitalised token, such as "Effective Date"; else 0."""
    previous, is_capitalised = tokens["previous"], tokens["is_capitalised"]
    modifies = is_capitalised & tokens.has_class("noun plain_adjective participle")
    return mix((tokens["word"] * modifies)[previous] + tokens["doc"].astype(np.uint64), tokens["word"]) * is_capitalised


@Tokens.column
def term_defined(tokens: Tokens) -> Array:
    """At an opening bracket, the key of the quoted term or the acronym that it defines; else 0."""
    terms, opens = np.zeros(len(tokens), dtype=np.uint64), tokens["tag"] == CLASS["opening_bracket"]
    if opens.any():
        bracket, is_quote = last_marked(opens), tokens.has_kind("double quote", "single quote")
        closes, following = tokens["tag"] == CLASS["closing_bracket"], tokens["following"]
        is_term = is_quote[following] & (closes | tokens.has_class("comma coordinator"))[following[following]]
        is_term |= closes[following] & (tokens["shape"] == SHAPES.index("capitals")) & (bracket == tokens.rows - 1)
        is_term &= (bracket > last_marked(closes)) & (tokens.rows - bracket <= LONGEST_DEFINITION)
        terms[bracket[is_term]] = tokens["term"][is_term]
    return terms


@Mentions.column
def defined_as(mentions: Mentions) -> Array:
    """The key of the term that a bracket after the mention defines; else 0."""
    tokens, head = mentions.tokens, mentions["head"]
    if not tokens["term_defined"].any():
        return np.zeros(len(mentions), dtype=np.uint64)
    bracket = next_marked(tokens["term_defined"] > 0)[head].clip(max=tokens.blank)
    # In 'Acme, a firm in Ohio ("Seller")', the term is Acme's, and not Ohio's.
    reaches = bracket <= np.maximum(
        tokens["whole_name"][head, 1], np.maximum(mentions["end"], mentions["head.rightmost"] + 1)
    )
    reaches &= (mentions["head.conjunct"] < bracket) == mentions["is_coordination"]
    reaches &= (tokens["sentence"][bracket] == mentions["head.sentence"]) & (mentions["gramtype"] != PRONOUN)
    rows = quick.flatnonzero(reaches)
    is_named = np.bincount(bracket[rows], mentions["has_name"][rows], len(tokens))[bracket] > 0
    rows = rows[np.lexsort((head[rows], (mentions["has_name"] != is_named)[rows], bracket[rows]))]
    owners = rows[np.unique(bracket[rows], return_index=True)[1]]
    terms = np.zeros(len(mentions), dtype=np.uint64)
    terms[owners] = tokens["term_defined"][bracket[owners]]
    return terms


@Mentions.feature(("no", "where it is defined", "in use"))
def defined_term(mentions: Mentions) -> Array:
    defined = mentions.tokens["term_defined"]
    if not defined.any():
        return np.zeros(len(mentions), dtype=np.intp)
    is_term = np.isin(mentions["head.term"], defined[defined > 0]) & ~mentions["is_coordination"]
    return is_term * (2 - mentions["head.in_brackets"])


@Mentions.column
def name_parts(mentions: Mentions) -> Array:
    """Each mention's NameParts, or None. "The Bank", "the Admiral" and "Mother" are descriptions, unless defined."""
    tokens, found = mentions.tokens, np.full(len(mentions), None, dtype=object)
    is_term = mentions["defined_term"] > 0
    rows = quick.flatnonzero(mentions["has_name"] | is_term)
    if not len(rows):
        return found
    head, whole_name = mentions["name_head"][rows], tokens["whole_name"]
    start, end = whole_name[head].T
    start, end = (
        np.minimum(start, head),
        np.where(tokens.has_relation("compound_part noun_modifier")[head], head + 1, end),
    )
    is_common = (end - start == 1) & (tokens["common_sense"][head] > 0)
    owner, after_of = tokens["possessor"][head], tokens["of_object"][head]
    qualifier = np.where(is_common & (after_of == tokens.blank) & (tokens["name_frequency"][head] < 2), owner, after_of)
    is_qualified = tokens["is_proper"][qualifier]
    has_article = tokens.has_kind("definite article", "demonstrative", "indefinite article")[tokens["determiner"][head]]
    is_description = is_common & ~is_qualified & has_article
    is_description |= (end - start == 1) & tokens.has_kind("male noun", "female noun")[head] & ~is_qualified
    is_name = ~is_description | is_term[rows] | tokens["is_known_name"][head]
    bounds = quick.column_stack([rows, start, end, *whole_name[qualifier].T * is_qualified])[is_name]
    spelling, spellings, is_genitive = tokens["spelling"], tokens.spellings, tokens["is_genitive"]
    read: dict[tuple[bytes, bytes, bool], NameParts | None] = {}
    for row, first, last, qualifier_first, qualifier_last in bounds.tolist():
        pieces = spelling[first:last], spelling[qualifier_first:qualifier_last]
        key = pieces[0].tobytes(), pieces[1].tobytes(), bool(is_genitive[last - 1])
        if key not in read:
            name, after = ([spellings[word] for word in piece.tolist()] for piece in pieces)
            parts = read_name(tokens.language, [*name[:-1], name[-1][:-1]] if key[2] else name, after)
            read[key] = parts if parts.words else None
        found[row] = read[key]
    return found


@Mentions.column
def name_number(mentions: Mentions) -> Array:
    """Equal for the mentions of a Doc whose names have the same parts, counting from 0; else NO_NAME."""
    numbers: dict[tuple[NameParts, int, int], int] = {}
    names = zip(*(mentions[column].tolist() for column in ("name_parts", "doc", "stated_entry")), strict=True)
    return np.array([NO_NAME if name[0] is None else numbers.setdefault(name, len(numbers)) for name in names], np.intp)
