"""Names typed in lower case, which the host mostly takes for common words."""

import numpy as np

from ..columns.arrays import next_marked
from ..lexicon import pronouns
from ..lexicon.tables import load_lexicon
from ..tokens.labels import NER, NOUNS, TAG, VERBS
from ..tokens.table import SHAPES, Tokens

FURTHEST_PRONOUN = 30  # tokens from "bill" to the "he" that shows it to be a name
SHORTEST_NAME = 3


def tag_lower_case_names(tokens: Tokens) -> None:
    """Changes tags and entity labels, so it runs before any column is computed from them."""
    words, entry, sentence, governor = load_lexicon().words, tokens["entry"], tokens["sentence"], tokens["governor"]
    is_lower = tokens["shape"] == SHAPES.index("lower")
    has_capital = tokens["is_capitalised"] & (tokens["previous"] != tokens.blank) & (tokens["listed_pronoun"] == 0)
    is_open = is_lower & (np.bincount(sentence, has_capital)[sentence] == 0)
    is_open &= (tokens["listed_kind"] == 0) & (tokens["listed_pronoun"] == 0)
    is_open &= (tokens["name_frequency"] > 0) | ((entry == 0) & tokens.has_tag(NOUNS))
    if not is_open.any():
        return
    is_bare = np.bincount(governor, tokens.has_dep("det poss nummod"), len(tokens)) == 0
    is_open &= is_bare & (tokens["end_char"] - tokens["start_char"] >= SHORTEST_NAME)
    is_argument = tokens.has_dep("nsubj nsubjpass dobj dative pobj poss conj")
    has_meaning = (words.senses[entry, 0] > 0) | (words.verb_class[entry] > 0) | (words.lemma[entry] > 0)
    is_given = (tokens["name_frequency"] > 1) & ~has_meaning & ~tokens.has_dep("amod acomp advmod intj aux")
    is_given |= (tokens["name_frequency"] > 0) & ~has_meaning & is_argument & ~tokens.has_tag("JJ RB")
    is_given &= tokens.has_tag(f"{NOUNS} {VERBS} JJ RB other")
    he_or_she = (tokens["listed_pronoun"] == pronouns.HE) | (tokens["listed_pronoun"] == pronouns.SHE)
    pronoun = next_marked(he_or_she).clip(max=tokens.blank)
    is_referred_to = (pronoun - tokens.rows <= FURTHEST_PRONOUN) & (tokens["doc"][pronoun] == tokens["doc"])
    # A word such as "mark" or "grace" is a name only in a text that has no capitalised one.
    is_casual = np.bincount(tokens["doc"], has_capital)[tokens["doc"]] == 0
    is_given |= (tokens["name_frequency"] > 2) & is_argument & tokens.has_tag("NN NNP") & is_referred_to & is_casual
    is_given &= is_open
    is_unknown = is_open & (entry == 0) & is_casual & tokens.has_tag("NN NNP") & is_argument
    is_surname = is_given[tokens["previous"]] & (governor[tokens["previous"]] == tokens.rows) & is_lower
    is_surname &= tokens.has_dep("compound")[tokens["previous"]] & (~has_meaning | (tokens["is_family_name"] > 0))
    tokens["tag"][is_given | is_unknown | is_surname] = TAG["NNP"]
    tokens["ner"][is_given | is_surname] = NER["PERSON"]
    tokens["begins_entity"][is_given | is_surname] = ~is_surname[is_given | is_surname]
