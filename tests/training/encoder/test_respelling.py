import numpy as np
import pytest

from spacy_hiercoref.mentions.reading import read_tokens
from spacy_hiercoref.training.encoder.respelling import with_genders_swapped


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She thanked her brother, and he thanked her.", "He thanked his sister , and she thanked him ."),
        ("His wife said that the car was hers.", "Her husband said that the car was his ."),
        ("Mr. Okafor blamed himself.", "Mrs. Okafor blamed herself ."),
        ("Peter Lund met Susan Lund. Peter left.", "Susan Lund met Peter Lund . Susan left ."),
        ("The nurse left in May.", "The nurse left in May ."),
    ],
)
def test_men_and_women_change_places(host, text, expected):
    codes, words = with_genders_swapped(read_tokens([host(text)]), np.random.default_rng(0))
    assert " ".join(words[code] for code in codes).strip() == expected
