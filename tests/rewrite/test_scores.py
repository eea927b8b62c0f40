from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.names.split_antecedents import LIKELY
from spacy_hiercoref.rewrite.edits import DEFAULT_MIN_PROBABILITY
from spacy_hiercoref.rewrite.scores import probability_of_link

ENGLISH = language_for("en").grammar


def test_a_surer_link_scores_higher_and_none_is_certain():
    scores = [probability_of_link(ENGLISH, link) for link in (0, 0.3, 0.6, 0.9, 1)]
    assert scores == sorted(set(scores)) and scores[0] > 0 and scores[-1] < 1


def test_a_likely_split_plural_is_replaced_by_default():
    assert probability_of_link(ENGLISH, LIKELY) >= DEFAULT_MIN_PROBABILITY
