"""Every way to a resolved text, in each language, with its real host and its shipped weights."""

import json
import pickle
from functools import cache

import pytest
import spacy

from spacy_hiercoref import Collection, explain, render, resolve_messages, resolve_text
from spacy_hiercoref.cli.app import run

# A text, the pronoun that opens its second sentence, and the rest of that sentence.
TEXTS = {
    "de": ("Marta Lind wohnt in Bonn.", "Sie", "ist traurig."),
    "es": ("Marta Ruiz vive en Toledo.", "Ella", "está triste."),
    "fr": ("Marta Dubois habite à Lyon.", "Elle", "est triste."),
    "nb": ("Marta Berg bor i Bergen.", "Hun", "er trist."),
    "nl": ("Marta Visser woont in Utrecht.", "Zij", "is verdrietig."),
}
pytestmark = pytest.mark.parametrize("code", TEXTS)


@cache
def pipeline(code):
    nlp = pytest.importorskip(f"{code}_core_news_md").load()
    nlp.add_pipe("hier_coref")
    return nlp


def parts(code):
    """The first sentence, the second, and the second resolved."""
    first, pronoun, rest = TEXTS[code]
    return first, f"{pronoun} {rest}", f"{' '.join(first.split()[:2])} {rest}"


def test_a_doc_and_its_saved_forms(code, round_trip):
    first, second, resolved = parts(code)
    assert round_trip(pipeline(code)(f"{first} {second}"))._.coref_resolved == f"{first} {resolved}"


@pytest.mark.parametrize(
    ("markup", "page"),
    [
        ("html", "<html lang={code}><p><b>{}</b> {}</p><p lang=en>She is here.</p>"),
        ("markdown", "*{}*\n{}\n\n```\nit\n```"),
        (None, "{}  {}\r\n"),
    ],
)
def test_markup(code, markup, page):
    first, second, resolved = parts(code)
    result = resolve_text(pipeline(code), page.format(first, second, code=code), markup=markup)
    assert result.resolved == page.format(first, resolved, code=code)
    assert result.doc._.coref_clusters[0].name == result.entities[0]["name"] == " ".join(first.split()[:2])


def test_explain_and_render(code):
    first, second, _ = parts(code)
    doc = pipeline(code)(f"{first} {second}")
    why = explain(doc[6])
    assert (why.linked, why.antecedent.text, why.notes) == (True, doc[:2].text, [])
    assert doc[1].text in str(render(doc))


def test_a_chat_and_a_collection(code):
    first, second, resolved = parts(code)
    messages = [{"role": "assistant", "content": first}, {"role": "user", "content": second}]
    assert resolve_messages(pipeline(code), messages).resolved == resolved
    collection = Collection()
    collection.add(pipeline(code), {"a": f"{first} {second}", "b": first})
    [person] = collection.find(" ".join(first.split()[:2]))
    assert (list(person.documents), collection.resolve("a")) == (["a", "b"], f"{first} {resolved}")


def test_a_saved_component_and_the_command(code, tmp_path, capsys):
    first, second, resolved = parts(code)
    nlp, text = pipeline(code), f"{first} {second}"
    blank = spacy.blank(code)
    blank.add_pipe("hier_coref")
    blank.to_disk(tmp_path / "saved")
    for copy in (spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(blank))):
        assert copy(nlp(text, disable=["hier_coref"]))._.coref_resolved == f"{first} {resolved}"
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": text}))
    assert run(["resolve", str(tmp_path / "a.jsonl"), "--model", f"{code}_core_news_md"]) == 0
    assert json.loads(capsys.readouterr().out)["resolved"] == f"{first} {resolved}"
