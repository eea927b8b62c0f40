import pytest


def are_joined(doc, first, second):
    return any({first, second} <= {mention.text for mention in cluster} for cluster in doc._.coref_clusters)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("We moved to Elm Park in May. The brochure calls ElmPark a haven.", "Elm Park", "ElmPark"),
        ("Bjørn Lund signed the deed. The bank wrote to Bjorn Lund in June.", "Bjørn Lund", "Bjorn Lund"),
        ("Corvane was renamed Lumera in 2009. Lumera sells pumps, as Corvane did.", "Corvane", "Lumera"),
        ("Ann Hale (née Voss) spoke first. Voss had been a nurse. We thanked Ann Hale.", "Ann Hale", "Voss"),
        ("Tom Hale, better known as Rusty, drove. We paid Rusty. We thanked Tom Hale.", "Tom Hale", "Rusty"),
    ],
)
def test_another_spelling_or_a_stated_other_name_is_the_same_entity(nlp, text, first, second):
    assert are_joined(nlp(text), first, second)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Tom Hale, formerly Ashford manager, retired. Ashford thanked Tom Hale.", "Tom Hale", "Ashford"),
        ("Tom Hale, formerly of Leeds, retired. Leeds missed Tom Hale.", "Tom Hale", "Leeds"),
        ("A street in Leeds was renamed Hale Road. Hale Road is the longest in Leeds.", "Leeds", "Hale Road"),
    ],
)
def test_a_name_nearby_is_not(nlp, text, first, second):
    assert not are_joined(nlp(text), first, second)
