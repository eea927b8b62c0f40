import pytest

from spacy_hiercoref.lang.language import language_for
from spacy_hiercoref.lang.words import TITLES
from spacy_hiercoref.names.parts import read_name
from spacy_hiercoref.names.relations import PART_RELATIONS, TITLE_RELATIONS, WORD_RELATIONS, relate, search_keys

ENGLISH = language_for("en")


def name(text):
    return read_name(ENGLISH, *(part.split() for part in text.split(" of ")))


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Dr. Ann Hale Jr.", ("a rank", "ann hale", "jr", "", "")),
        ("old mrs hale", ("Mrs", "hale", "", "", "")),
        ("Dearest Ann", ("no title", "ann", "", "", "")),
        ("Bank of Peru Ltd", ("no title", "bank", "", "peru", "ltd")),
        ("Hale & Voss , Inc.", ("no title", "hale voss", "", "", "inc")),
        ("King Olaf", ("a man's title", "olaf", "", "", "")),
        ("Ann King Hale", ("no title", "ann king hale", "", "", "")),
        ("Rev. Mr. Hale", ("Mr", "hale", "", "", "")),
        ("Captain", ("a rank", "", "", "", "")),
    ],
)
def test_parts(text, parts):
    title, words, generation, qualifier, suffix = name(text)
    assert (TITLES[title], " ".join(words), generation, " ".join(qualifier), suffix) == parts


@pytest.mark.parametrize(
    ("fuller", "shorter", "relation"),
    [
        ("Zoë Hale", "ZOE HALE", "the same words"),
        ("Ann Hale", "Mrs. Hale", "the other's last word"),
        ("Ann Hale", "Ann", "the other's first word"),
        ("Margaret Hale", "Peggie", "a nickname"),
        ("Lady Margaret", "Peggy", "a nickname without the other's title"),
        ("Margaret J. Hale", "Peggy Hale", "the same first and last names"),
        ("Margaret Hale", "M. Hale", "the same first and last names"),
        ("Ann B. Hale", "Ann C. Hale", "another first name"),
        ("Ann Hale", "Tom Hale", "another first name"),
        ("Ann Hale", "Ann Voss", "another last name"),
        ("World Trade Organization", "W.T.O.", "an acronym"),
        ("Department of Justice", "doj", "an acronym"),
        ("Bank of Peru", "Peru", "the name after the other's 'of'"),
        ("Canada", "Canadian", "another form of the word"),
    ],
)
def test_related_names_are_found_by_a_key(fuller, shorter, relation):
    assert WORD_RELATIONS[relate(ENGLISH, name(fuller), name(shorter)).words] == relation
    assert search_keys(ENGLISH, name(fuller)) & search_keys(ENGLISH, name(shorter))


def test_conflicting_parts():
    assert TITLE_RELATIONS[relate(ENGLISH, name("Mrs Hale"), name("Miss Hale")).titles] == "Mrs and Miss"
    assert TITLE_RELATIONS[relate(ENGLISH, name("Sir Tom Hale"), name("Lady Hale")).titles] == "a man's and a woman's"
    for pair in (("Bank of Peru", "Bank of Chile"), ("Tom Hale Jr.", "Tom Hale Sr.")):
        assert PART_RELATIONS[relate(ENGLISH, *map(name, pair)).qualifiers] == "they differ"
    assert WORD_RELATIONS[relate(ENGLISH, name("Ann Hale"), name("Tom Voss")).words] == "no word in common"
