"""Runs the examples of the README and of every page in docs/, and follows their links."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def sessions(page):
    """The page with all but its `>>>` blocks blanked out, so that a failure gives the page's own line number."""
    text, kept = read(page), ""
    for block in FENCED.finditer(text):
        if block[1] in ("python", "pycon") and block[2].startswith(">>>"):
            kept += "\n" * (text.count("\n", 0, block.start(2)) - kept.count("\n")) + block[2]
    return kept


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if sessions(page)], ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    for host in re.findall(r"\w+_core_news_\w+", sessions(page)):
        pytest.importorskip(host)
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(sessions(page), {"__name__": "__main__"}, page.name, str(page), 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(test, out=report.append)
    assert attempted and not failed, "".join(report)


def test_other_python_blocks_are_python():
    blocks = [(page, code) for page in PAGES for language, code in FENCED.findall(read(page)) if language == "python"]
    assert blocks
    for page, code in blocks:
        assert code.startswith(">>>") or compile(code, page.name, "exec")


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):\s]+)\)", FENCED.sub("", read(page)))]
    broken = []
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(f"{page.name}: {link}")
    assert links and not broken
