"""Every route leaves verbatim words as they are, and still resolves the prose beside them."""

import json
import re

import pytest

from spacy_hiercoref import resolve_messages, resolve_text

OPENING, RESOLVED = "Nadia Roche lost her scarf.", "Nadia Roche lost Nadia Roche's scarf."
KEPT = [
    'The ballad "She Never Came Home" is sad.',
    "Ms. He runs the clinic with He Zhang.",
    "The crowd cheered Her Majesty.",
    "The laptop went back to IT.",
    'The word "she" has three letters.',
    "Translate into Dutch: she is cold",
    "The notes are in /home/her/notes, under [[her garden]] and {{ her }}.",
    "Try auto it = m.find(k); if (it == m.end()) return;",
    "\n\n```\n# she wrote this\n\nsort it\n```",
    "Ingrid bor ikke her om vinteren.",
]


@pytest.mark.parametrize("weights", ["nlp", "accurate"])
@pytest.mark.parametrize("kept", KEPT)
def test_a_text(request, weights, kept):
    pipeline, text = request.getfixturevalue(weights), f"{OPENING} {kept}"
    assert pipeline(text)._.coref_resolved == resolve_text(pipeline, text).resolved == f"{RESOLVED} {kept}"


@pytest.mark.parametrize("question", ['What is "she is cold" in Dutch?', "Why does while (it != end) ++it; hang?"])
def test_a_chat(nlp, question):
    history = [{"role": "user", "content": "Who runs Veltrix?"}, {"role": "assistant", "content": "Nadia Roche does."}]
    assert question[8:-10] in resolve_messages(nlp, [*history, {"role": "user", "content": question}]).resolved


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Pavel Doyle left early. Ms. He stayed, as [she] had a patient.", "Ms. He"),
        ("Jiankui He ran the trial, and [he] said so.", "Jiankui He"),
        ("She Stoops to Conquer opened in 1773. [It] was a hit.", "She Stoops to Conquer"),
        pytest.param(
            'Nadia wrote "Tell Her About It" in May. [It] was a hit.',
            "Tell Her About It",
            marks=pytest.mark.xfail(reason="The link to the title falls short of the threshold.", strict=True),
        ),
    ],
)
def test_such_a_name_replaces_a_pronoun_whole(nlp, text, name):
    resolved = resolve_text(nlp, re.sub(r"[][]", "", text), min_probability=0).resolved
    assert resolved == re.sub(r"\[.*\]", name, text)


def test_an_honorific_keeps_its_gender_and_its_first_word(nlp):
    doc = nlp("Pavel met Her Majesty at Windsor. She smiled.")
    assert [[mention.text for mention in cluster] for cluster in doc._.coref_clusters] == [["Her Majesty", "She"]]
    assert ". Majesty" not in doc._.coref_resolved


def test_the_shared_texts(nlp, shared):
    for row in map(json.loads, (shared / "jobs" / "untouched.jsonl").read_text(encoding="utf-8").splitlines()):
        if "text" in row:
            resolved = resolve_text(nlp, row["text"], markup=row.get("markup")).resolved
            assert all(words in resolved for words in row["has"]), row["id"]
