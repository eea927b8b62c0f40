import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest

from spacy_hiercoref import HierCorefError, render
from spacy_hiercoref.explanations.render import Section, render_page


@pytest.fixture
def doc(host):
    doc = host("Ines sold her van <b>&amp;</b>.\n\nShe misses it.")
    doc.spans["coref_clusters_1"] = [doc[0:1], doc[2:3], doc[-4:-3]]
    doc.spans["coref_clusters_2"] = [doc[2:4], doc[-2:-1]]
    return doc


def shown_text(page):
    return [unescape(re.sub("<[^>]*>", "", text)) for text in re.findall(r'"hc-text[^>]*>(.*?)</div>', page, re.DOTALL)]


def test_the_page_shows_the_text_and_needs_nothing_else(doc):
    page = render(doc)
    assert isinstance(page, str) and page.startswith("<!DOCTYPE html>")
    assert shown_text(page) == [doc.text]
    assert not re.search(r"<script|<link|<b>|src=|href=|url\(|@import", page)
    assert page == render(doc)


def test_a_notebook_gets_a_fragment_with_scoped_styles(doc):
    fragment = render(doc)._repr_html_()
    assert "<html" not in fragment and "<body" not in fragment
    selectors = re.findall(r"([^{}]+)\{[^}]*\}", "".join(re.findall("<style>(.*?)</style>", fragment, re.DOTALL)))
    assert selectors and all(selector.strip().startswith((".hiercoref", "#hc")) for selector in selectors)


def test_several_docs(doc, host):
    page = render(iter([doc, doc, host("")]))
    assert shown_text(page) == [doc.text, doc.text, ""]
    assert len(set(re.findall(r'id="(\w+)"', page))) == 3


def test_titles_and_headings_are_escaped():
    nasty = '"><img src=x>'
    assert "<img" not in "".join(render_page([Section(nasty, [[(0, 13)]], [nasty], nasty)], title=nasty))


def test_pages_stream():
    sections = iter([Section("one", []), Section("two", [])])
    next(piece for piece in render_page(sections) if shown_text(piece) == ["one"])
    assert next(sections).text == "two"


def test_bad_input_is_named():
    with pytest.raises(HierCorefError, match="Expected a Doc"):
        render("Ines left.")
    with pytest.raises(HierCorefError, match="not inside"):
        list(render_page([Section("abc", [[(1, 9)]])]))
    with pytest.raises(HierCorefError, match="titles"):
        list(render_page([Section("abc", [[(0, 1)]], [])]))


PROBE = """<script>
const texts = n => [...document.querySelectorAll(`.hc-text .hc-${n}`)].map(e => e.textContent);
const lit = () => [...document.querySelectorAll(".hc-text .hc-m")]
  .filter(e => getComputedStyle(e).color == "rgb(255, 255, 255)").map(e => e.textContent);
const result = {texts: [1, 2, 3].map(texts), before: lit(), outside: getComputedStyle(document.body).lineHeight,
  colours: [1, 2, 3].map(n => getComputedStyle(document.querySelector(`.hc-${n}`)).backgroundColor)};
// A script can't move the mouse, and a headless window may lack the focus, so classes stand in for both.
for (const s of document.querySelectorAll("style"))
  s.textContent = s.textContent.replaceAll(":hover", ".on").replaceAll(":focus", ".focus");
document.querySelector(".hc-1").focus();
document.activeElement.classList.add("focus");
result.focused = lit();
document.activeElement.classList.remove("focus");
document.querySelector(".hc-key .hc-2").classList.add("on");
result.hovered = lit();
document.body.textContent = JSON.stringify(result);
</script>"""


def probed(section, probe, tmp_path):
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    path = tmp_path / "page.html"
    path.write_text("".join(render_page([section])).replace("</body>", probe + "</body>"), encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split()
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    dom = subprocess.run([chromium, *flags, "--dump-dom", path.as_uri()], capture_output=True, text=True, timeout=120)
    return json.loads(re.search("<body>(.*)</body>", dom.stdout, re.DOTALL)[1])


def test_in_a_browser(tmp_path):
    section = Section("Ines sold her van today. She misses it.", [[(0, 4), (10, 13)], [(10, 17), (36, 38)], [(14, 23)]])
    result = probed(section, PROBE, tmp_path)
    assert result["texts"] == [["Ines", "her"], ["her van", "it"], ["van", " today"]]
    assert len(set(result["colours"])) == 3
    assert (result["before"], result["focused"], result["hovered"]) == ([], ["Ines", "her"], ["her van", "it"])
    assert result["outside"] == "normal"


PICK = """<script>
const filled = () => [...document.querySelectorAll(".hc-text .hc-m")]
  .filter(e => getComputedStyle(e).backgroundColor != "rgba(0, 0, 0, 0)").map(e => e.textContent);
const labels = [...document.querySelectorAll(".hc-list label")];
const result = {list: labels.slice(1).map(e => e.textContent)};
labels[1].click();
result.picked = filled();
labels[0].click();
result.all = filled();
document.body.textContent = JSON.stringify(result);
</script>"""


def test_a_long_text_has_a_list_from_which_an_entity_is_picked(tmp_path):
    text = "The van is old. Ines sold it. She took her bike. " + "Rain fell. " * 200
    section = Section(text, [[(0, 7), (26, 28)], [(16, 20), (30, 33), (39, 42)]])
    assert shown_text("".join(render_page([section]))) == [text]
    result = probed(section, PICK, tmp_path)
    assert result["list"] == ["Ines3", "The van2"]
    assert (result["picked"], result["all"]) == (["Ines", "She", "her"], ["The van", "Ines", "it", "She", "her"])
