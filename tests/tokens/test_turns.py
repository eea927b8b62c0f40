import pytest

from spacy_hiercoref.tokens.turns import label_of


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("Helen Berg: I won.", "Helen Berg"),
        ("  SPEAKER 2 : Did you?", "SPEAKER 2"),
        ("Dr. Ångström:Yes.", "Dr. Ångström"),
        ("Mary-Jane:", "Mary-Jane"),
        ("The score was: nil", None),
        ("Monday 10:30 is free", None),
        ("HTTP://EXAMPLE.ORG", None),
        ("March 2019: the sale", None),
        ("One Two Three Four Five: go", None),
        (": Yes", None),
        ("Helen Berg", None),
    ],
)
def test_the_label_of_a_line(line, label):
    assert label_of(line) == label
