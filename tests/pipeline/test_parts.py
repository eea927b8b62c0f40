import pytest

from spacy_hiercoref import resolve

CASES = [
    ("Nadia phoned Pavel on Monday. They talked for an hour.", "They", ["Nadia", "Pavel"]),
    ("Clara Voss married Hugo Lind in 1998. Their first child was born in Oslo.", "Their", ["Clara Voss", "Hugo Lind"]),
    ("Priya joined Tom at the station, and they took the train.", "they", ["Priya", "Tom"]),
    ("Laura arrived at six. Peter came a little later. They ordered soup.", "They", ["Laura", "Peter"]),
    ("Laura visited her brother. They went for a walk.", "They", ["Laura", "her brother"]),
    ("Henry works with Alice. The two have never quarrelled.", "The two", ["Henry", "Alice"]),
    pytest.param(
        "Siemens sued Nokia in March. The two companies settled in May.",
        "The two companies",
        ["Siemens", "Nokia"],
        marks=pytest.mark.xfail(reason="The typer takes the two firms for a person and a place.", strict=True),
    ),
    ("France signed a treaty with Spain. Both countries ratified it.", "Both countries", ["France", "Spain"]),
    ("Laura and Peter met. They had soup.", "They", []),
    ("Laura gave Peter the keys. They were rusty.", "They", []),
    ("Laura introduced Peter to the neighbours. They were friendly.", "They", []),
    ("Laura phoned Peter. She had seen them.", "them", []),
    ("Laura introduced Peter to Martin. They talked.", "They", []),
    ("Laura phoned the police about Peter. They came at once.", "They", []),
    ("Laura flew to Spain. They lost her bag.", "They", []),
    ("Laura married Peter. They say it was a fine day.", "They", []),
    ("They say that Laura likes Peter.", "They", []),
]


def parts(doc, plural):
    start = doc.text.index(plural)
    return [part.text for part in doc.char_span(start, start + len(plural))._.coref_parts]


@pytest.mark.parametrize(("text", "plural", "expected"), CASES)
def test_the_parts_of_a_plural(nlp, text, plural, expected):
    assert parts(nlp(text), plural) == expected


def test_no_part_is_in_another_doc_of_the_batch(nlp):
    docs = list(nlp.pipe(["Nadia phoned Pavel.", "They talked.", CASES[0][0]]))
    assert [parts(doc, "They") for doc in docs[1:]] == [[], ["Nadia", "Pavel"]]


def test_parts_are_written_only_on_request(nlp):
    doc = nlp(CASES[0][0])
    assert resolve(doc) == doc.text
    assert resolve(doc, split_antecedents=True).endswith("Nadia and Pavel talked for an hour.")
