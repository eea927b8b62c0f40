import csv
import html
import io
import json
import os
import re
import shutil
import subprocess

import networkx
import pytest

from spacy_hiercoref.collection.collection import Collection
from spacy_hiercoref.collection.export.graphml import graphml_lines
from spacy_hiercoref.collection.export.page import page_lines
from spacy_hiercoref.collection.export.rows import json_lines, table_lines
from spacy_hiercoref.collection.reading import unpack

ODD_ID = "</script><img src=x>"
TEXTS = {
    "a": "Renée Dahl flew to Lisbon. She liked Lisbon, and she stayed.",
    ODD_ID: "Renée Dahl wrote </script><b>bold</b> in a note. Peter Lund read the note.",
}


def join(collection, name):
    """Whatever the model makes of so little."""
    first, *others = collection.find(name)
    for other in others:
        collection.merge(first, other)


@pytest.fixture
def collection(nlp):
    collection = Collection()
    collection.add(nlp, TEXTS)
    collection.add(nlp, {"page": "<p>Peter <b>Lund</b> sailed to Oslo.</p>"}, markup="html")
    join(collection, "Renée Dahl")
    join(collection, "Peter Lund")
    return collection


def renamed(nlp, name):
    """A collection in which Peter Lund has a name that no host would find."""
    reading = unpack(Collection.pack(nlp("Peter Lund sailed to Oslo.")))
    cluster = reading.clusters[0]
    reading.clusters[0] = cluster._replace(profile=cluster.profile | {"names": {name: 1}}, aliases=[(name, 1)])
    collection = Collection()
    collection.add(None, {"a": reading.pack()})
    return collection


def test_json_lines_locate_every_mention(collection):
    entities = [json.loads(line) for line in json_lines(collection)]
    assert len(entities) == len(collection.entities)
    assert (entities[0]["name"], entities[0]["documents"]) == ("Renée Dahl", ["a", ODD_ID])
    texts = [TEXTS[one["document"]][one["start_char"] : one["end_char"]] for one in entities[0]["mentions"]]
    assert texts == ["Renée Dahl", "She", "she", "Renée Dahl"]


def test_a_name_is_no_formula(nlp):
    rows = list(csv.DictReader(io.StringIO("".join(table_lines(renamed(nlp, "=SUM(A1)"), ",")))))
    assert (rows[0]["name"], rows[0]["aliases"]) == ("'=SUM(A1)", "'=SUM(A1)")


def graph_of(collection):
    return networkx.read_graphml(io.BytesIO("".join(graphml_lines(collection)).encode()))


def test_an_edge_counts_shared_sentences(collection):
    graph = graph_of(collection)
    names = dict(graph.nodes(data="name"))
    edges = {frozenset((names[a], names[b])): weight for a, b, weight in graph.edges(data="weight")}
    assert edges == {frozenset(("Renée Dahl", "Lisbon")): 2, frozenset(("Peter Lund", "Oslo")): 1}
    node = graph.nodes[str(collection.find("Renée Dahl")[0].id)]
    assert (node["type"], node["mentions"], node["documents"], graph.is_directed()) == ("PERSON", 4, 2, False)


def test_any_name_gives_valid_graphml(nlp):
    assert "A&B <Ltd> \ufffd" in dict(graph_of(renamed(nlp, "A&B <Ltd> \x01")).nodes(data="aliases")).values()
    assert len(graph_of(Collection())) == 0


# The page allows no script but its own, so a second page acts on it as a user would.
USER = """<!DOCTYPE html><meta charset="utf-8"><iframe src="page.html"></iframe><script>
onerror = message => document.body.textContent = JSON.stringify({error: message});
onload = () => {
  const page = frames[0].document, texts = selector => [...page.querySelectorAll(selector)].map(e => e.textContent);
  const set = (id, value, event) => {
    page.getElementById(id).value = value;
    page.getElementById(id).dispatchEvent(new Event(event));
    return texts("#list b");
  };
  const seen = {all: texts("#list b"), title: texts("h1"), renee: set("search", "dahl RENEE", "input")};
  Object.assign(seen, {sources: texts("h3"), sentences: texts("main p"), marks: texts("mark")});
  Object.assign(seen, {strays: texts("img, main b"), none: set("search", "zzz", "input"), told: texts("main p")});
  set("search", "", "input");
  seen.people = set("type", "PERSON", "change");
  page.querySelectorAll("#list a")[1].click();
  Object.assign(seen, {clicked: texts("h2, main p")});
  set("type", "", "change");
  set("search", "Bergen", "input");
  seen.paged = [texts("main p").length];
  page.querySelector("main button").click();
  seen.paged.push(texts("main p").length);
  document.body.textContent = JSON.stringify(seen);
};
</script>"""


@pytest.mark.skipif(shutil.which("chromium") is None, reason="needs chromium on PATH")
def test_the_page_in_a_browser(collection, nlp, tmp_path):
    bergen = Collection.pack(nlp("It rained in Bergen."))
    collection.add(None, dict.fromkeys(range(210), bergen))
    join(collection, "Bergen")
    (tmp_path / "page.html").write_text("".join(page_lines(collection, "<i>news")), encoding="utf-8")
    (tmp_path / "user.html").write_text(USER, encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split()
    flags += ["--disable-component-update", "--disable-sync", "--allow-file-access-from-files"]
    flags += [f"--user-data-dir={tmp_path / 'profile'}", *["--no-sandbox"] * (os.name == "posix" and os.geteuid() == 0)]
    command = ["chromium", *flags, "--dump-dom", (tmp_path / "user.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert "error" not in seen
    assert seen["all"][:2] == ["Bergen", "Renée Dahl"] and seen["title"] == ["<i>news"]
    assert (seen["renee"], seen["sources"], seen["strays"]) == (["Renée Dahl"], ["a", ODD_ID], [])
    assert seen["sentences"][1:] == ["She liked Lisbon, and she stayed.", TEXTS[ODD_ID].partition(" Peter")[0]]
    assert seen["marks"] == ["Renée Dahl", "She", "she", "Renée Dahl"]
    assert (seen["none"], seen["told"]) == ([], ["No name matches."])
    assert seen["people"] == ["Renée Dahl", "Peter Lund"]
    assert seen["clicked"] == ["Peter Lund", "Peter Lund read the note.", "Peter Lund sailed to Oslo."]
    assert seen["paged"] == [200, 210]
