import numpy as np

from spacy_hiercoref.names.grouping import group_names, place_mentions
from spacy_hiercoref.names.name_pairs import MOST_NAMESAKES, NamePairs
from spacy_hiercoref.names.names import Names, Shares
from spacy_hiercoref.names.relations import TITLE_RELATIONS, WORD_RELATIONS

NO_SHARES = Shares(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))
FITTING = ("the same words", "the other's last word", "the other's first word", "a nickname")


def entities(mentions):
    """Numbered by first mention, under a model that knows only which parts fit."""
    pairs = NamePairs(Names(mentions, NO_SHARES))
    fits = np.isin(pairs["words"], [WORD_RELATIONS.index(relation) for relation in FITTING])
    fits &= pairs["titles"] < TITLE_RELATIONS.index("they differ")
    found, _ = place_mentions(pairs.names, group_names(pairs, np.where(fits, 2.0, -5.0)))
    return [list(dict.fromkeys(found)).index(entity) for entity in found]


def test_a_full_name_joins_names_with_nothing_in_common(marked):
    assert entities(marked("[Peggy] sang. [Miss Hale] bowed. We love [Margaret Hale] and [Tom Voss].")) == [0, 0, 0, 1]


def test_an_ambiguous_name_goes_by_its_context_and_bridges_nothing(marked):
    text = "[Ann Hale] sang. We cheered [Hale]. It grew late. We ate. [Tom Hale] danced. We cheered [Hale]."
    assert entities(marked(text)) == [0, 0, 1, 1]


def test_one_name_of_an_entity_keeps_out_a_name_that_fits_another(marked):
    assert entities(marked("[Miss Ann Hale] sang. [Ann Hale] bowed. [Mrs. Hale] wept.")) == [0, 0, 1]


def test_a_titled_name_in_steady_use_is_not_shared_out(marked):
    text = "[Ann Hale] sang. [Eva Hale] danced. " + "[Mrs. Hale] wept. " * 3
    assert entities(marked(text)) == [0, 1, 2, 2, 2]


def test_docs_share_no_entity(marked):
    assert entities(marked("[Ann Hale] sang.", "[Ann Hale] sang. [Ann] bowed.")) == [0, 1, 1]


def test_a_name_is_compared_with_a_bounded_number_of_namesakes(marked):
    given = [f"Z{first}{second}a" for first in "abcdefghij" for second in "klmnopqrst"]
    pairs = NamePairs(Names(marked(" ".join(f"We met [{name} Hale]." for name in given)), NO_SHARES))
    assert np.bincount(pairs["shorter"]).max() == MOST_NAMESAKES
