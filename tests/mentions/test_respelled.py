import pytest


def clusters(doc):
    return [[mention.text.rstrip(".") for mention in cluster] for cluster in doc._.coref_clusters]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Put the crates in bay C and the sacks in bay F. Bay C is dry.", ["bay C", "Bay C"]),
        (
            "The parcel was addressed to JENS HOJGAARD. Jens Højgaard had moved away.",
            ["JENS HOJGAARD", "Jens Højgaard"],
        ),
        ("The post was written by NightOwl. Night Owl has since apologised.", ["NightOwl", "Night Owl"]),
    ],
)
def test_one_name_in_two_spellings(nlp, text, expected):
    assert expected in clusters(nlp(text))


def test_initials_are_no_labels(nlp):
    doc = nlp("Martin J. Cole met Martin K. Reed. Cole left early.")
    assert clusters(doc) == [["Martin J. Cole", "Cole"]]


@pytest.mark.parametrize(
    "text",
    [
        "Nina Falk teaches music. The school employs another Nina Falk as a cook.",
        "Nina Falk teaches music. A cousin, also called Nina Falk, drives a tram.",
    ],
)
def test_a_namesake_is_someone_else(nlp, text):
    assert not any(cluster.count("Nina Falk") > 1 for cluster in clusters(nlp(text)))


def test_a_second_name_is_no_namesake(nlp):
    doc = nlp("Nina Falk sings tonight. Antonina Falkova, also called Nina Falk, was born in Riga.")
    assert any(cluster[0] == "Nina Falk" and len(cluster) > 1 for cluster in clusters(doc))
