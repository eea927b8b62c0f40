import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_hiercoref.lang.keys import PhraseKeys, phrase_key, word_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Porto", "PORTO"),
        ("Zoë", "zoe"),
        ("Jos\u00e9", "Jose\u0301"),
        ("O’Neil", "O'Neil"),
        ("“", '"'),
        ("ﬁrm", "firm"),
    ],
)
def test_keys_ignore_case_accents_and_the_style_of_marks(one, other):
    assert word_key(one) == word_key(other)


def test_a_phrase_key_depends_on_its_words_and_their_order():
    phrases = [["new"], ["york"], ["new", "york"], ["york", "new"], ["newyork"], ["new", "york", "new"]]
    assert len({phrase_key(phrase) for phrase in phrases}) == len(phrases)
    assert phrase_key(["York"]) == word_key("york")


@given(st.lists(st.text(max_size=4), max_size=12))
def test_the_rolling_hash_gives_every_runs_key(words):
    starts, ends = np.triu_indices(len(words) + 1)
    keys = PhraseKeys(np.array([word_key(word) for word in words], dtype=np.uint64)).between(starts, ends)
    assert keys.tolist() == [phrase_key(words[start:end]) for start, end in zip(starts, ends, strict=True)]
