import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Take a coat, as [it] is raining.",
        "[It] is vital that the valve stays shut.",
        "[It] is tedious to peel chestnuts.",
        "[It]’s hard to learn Greek.",
        "What time is [it]?",
    ],
)
def test_an_it_that_stands_for_nothing(marked, text):
    assert marked(text)["is_dummy"].tolist() == [True]


@pytest.mark.parametrize(
    "text",
    [
        "[It] is tedious to peel.",
        "Is [it] able to detect smoke?",
        "[It] is tedious for children to peel.",
        "[She] is likely to sell the boat.",
        "Ines sold [it]\n\nRain fell all night.",
    ],
)
def test_a_pronoun_that_stands_for_something(marked, text):
    assert marked(text)["is_dummy"].tolist() == [False]
