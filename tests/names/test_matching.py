import pytest

from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.names.matching import compare_names

LIKENESSES = {
    "same": "Bright Corp.|BRIGHT CORPORATION; the University of Oulu|Oulu University; Bjørn Håland|Bjorn Haland; "
    "Hale & Voss|Hale and Voss; St. Olaf Centre|Saint Olaf Center; U.S.|US; Dr. Ann Hale|Ann Hale; Prince|prince; ?|?",
    "short form": "Ann Hale|Ms. Hale; Margaret Hale|Peggy; Margaret J. Hale|M. Hale; World Trade Organization|WTO; "
    "Tom Hale Jr.|Tom Hale; Orm (lake)|Orm; Voyager 2|Voyager",
    "conflict": "Ann Hale|Tom Hale; Ann Hale|Ann Voss; Mr. Hale|Mrs. Hale; Bank of Peru|Bank of Chile; Gate 4|Gate 9; "
    "Block C|Block D; Orm (lake)|Orm (town); Tom Hale Jr.|Tom Hale Sr.; Louis XIV|Louis XV; 2019 Tour|2021 Tour",
    "unrelated": "Ann Hale|Tom Voss; Bank of Peru|Peru; C++|C#",
}


@pytest.mark.parametrize(
    ("likeness", "pair"), [(likeness, pair) for likeness, pairs in LIKENESSES.items() for pair in pairs.split("; ")]
)
def test_likeness_in_either_order(likeness, pair):
    names = pair.split("|")
    assert {compare_names(language_for("en"), *order) for order in (names, names[::-1])} == {likeness}
