import numpy as np
import pytest

from spacy_hiercoref.lang import pronouns
from spacy_hiercoref.lang.keys import plain, word_key
from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.lang.words import CUE, KINDS, TITLES

WORDS = language_for("en").words


def test_listed_words_are_in_the_form_in_which_they_are_looked_up():
    assert [word for word in [*WORDS.kind_of_word, *WORDS.pronouns, *WORDS.titles] if plain(word) != word] == []


def test_no_word_is_both_male_and_female():
    male, female = (
        {*WORDS.kinds[f"{sex} title"].split(), *WORDS.kinds[f"{sex} noun"].split()} for sex in ("male", "female")
    )
    assert "uncle" in male and "aunt" in female and not male & female


def test_the_forms_of_a_pronoun_share_its_class():
    forms = [WORDS.pronouns[word] for word in ("they", "them", "their", "themselves")]
    assert [form.pronoun_class for form in forms] == [pronouns.THEY] * 4
    assert [pronouns.CASES[form.case] for form in forms] == ["subject", "object", "possessive", "reflexive"]


def test_ambiguous_pronouns_are_pronouns():
    assert WORDS.ambiguous_pronouns <= set(WORDS.pronouns)


def test_a_word_may_give_several_cues():
    keys = np.array([word_key("drink"), word_key("teapot")], dtype=np.uint64)
    assert WORDS.cues_of_key(keys).tolist() == [CUE["a person does"] | CUE["an animal does"], 0]


def test_some_titles_count_only_at_the_start_of_a_name():
    assert WORDS.titles["mme"] == (TITLES.index("Mrs"), False)
    assert WORDS.titles["king"] == (TITLES.index("a man's title"), True)


@pytest.mark.parametrize(("kind", "count"), [("male title", 9), ("female title", 15), ("title", 31)])
def test_a_new_title_does_not_change_the_kinds_that_released_weights_know(kind, count):
    assert list(WORDS.kind_of_word.values()).count(KINDS.index(kind)) == count
