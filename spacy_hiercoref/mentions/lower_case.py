"""Names typed in lower case, which the host mostly takes for common words."""

import numpy as np

from ..columns.arrays import next_marked
from ..lang import pronouns
from ..lang.labels import CLASS
from ..tokens.labels import NER
from ..tokens.table import SHAPES, Tokens

FURTHEST_PRONOUN = 30  # tokens from "bill" to the "he" that shows it to be a name
SHORTEST_NAME = 3


def tag_lower_case_names(tokens: Tokens) -> None:
    """Changes tags and entity labels, so it runs before any column is computed from them."""
    words = tokens.language.lexicon.words
    entry, sentence, governor = tokens["entry"], tokens["sentence"], tokens["governor"]
    is_lower = tokens["shape"] == SHAPES.index("lower")
    is_open = (tokens["name_frequency"] > 0) | ((entry == 0) & tokens.has_class("noun"))
    is_open &= is_lower & (tokens["listed_kind"] == 0) & (tokens["listed_pronoun"] == 0)
    if not np.count_nonzero(is_open):
        return
    has_capital = tokens["is_capitalised"] & (tokens["previous"] != tokens.blank) & (tokens["listed_pronoun"] == 0)
    is_open &= np.bincount(sentence, has_capital)[sentence] == 0
    if not np.count_nonzero(is_open):
        return
    is_bare = np.bincount(governor, tokens.has_relation("determiner possessor numeral"), len(tokens)) == 0
    is_open &= is_bare & (tokens["end_char"] - tokens["start_char"] >= SHORTEST_NAME)
    is_argument = tokens.has_relation("subject object adposition_object possessor conjunct")
    has_meaning = (words.senses[entry, 0] > 0) | (words.verb_class[entry] > 0) | (words.lemma[entry] > 0)
    is_given = tokens["name_frequency"] > 1
    is_given &= ~tokens.has_relation("adjective_modifier predicate_adjective adverb interjection auxiliary")
    is_given |= (tokens["name_frequency"] > 0) & is_argument & ~tokens.has_class("plain_adjective adverb")
    is_given &= ~has_meaning & tokens.has_class("noun verb plain_adjective adverb other")
    he_or_she = (tokens["listed_pronoun"] == pronouns.HE) | (tokens["listed_pronoun"] == pronouns.SHE)
    pronoun = next_marked(he_or_she).clip(max=tokens.blank)
    is_referred_to = (pronoun - tokens.rows <= FURTHEST_PRONOUN) & (tokens["doc"][pronoun] == tokens["doc"])
    # A word such as "mark" or "grace" is a name only in a text that has no capitalised one.
    is_casual = np.bincount(tokens["doc"], has_capital)[tokens["doc"]] == 0
    is_given |= (tokens["name_frequency"] > 2) & is_argument & tokens.has_class("singular") & is_referred_to & is_casual
    is_given &= is_open
    is_unknown = is_open & (entry == 0) & is_casual & tokens.has_class("singular") & is_argument
    is_surname = is_given[tokens["previous"]] & (governor[tokens["previous"]] == tokens.rows) & is_lower
    is_surname &= tokens.has_relation("compound_part")[tokens["previous"]]
    is_surname &= ~has_meaning | (tokens["is_family_name"] > 0)
    tokens["tag"][is_given | is_unknown | is_surname] = CLASS["singular_name"]
    tokens["ner"][is_given | is_surname] = NER["PERSON"]
    tokens["begins_entity"][is_given | is_surname] = ~is_surname[is_given | is_surname]
