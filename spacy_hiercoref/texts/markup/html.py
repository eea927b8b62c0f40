"""The prose of HTML, from the tree that a browser would build."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from justhtml import JustHTML

from ...errors import HierCorefError
from .page import Page
from .prose import Prose, Standing

MAX_HTML_DEPTH = 500  # about where browsers stop nesting
_TOO_DEEP = f"the HTML is nested more deeply than the limit of {MAX_HTML_DEPTH} elements"


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_CODE = _tags("code kbd samp tt var math")
_VERBATIM = _tags("cite abbr acronym dfn")
_HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
_UNREAD = _tags(
    "script style pre xmp listing plaintext textarea template svg iframe noembed noframes select datalist button nav "
    "rt rp"
)
_BLOCKS = _HEADINGS | _tags(
    "address article aside blockquote body caption center colgroup dd details dialog div dl dt fieldset figcaption "
    "figure footer form head header hgroup hr html legend li listing main menu nav noscript ol "
    "optgroup option p pre section select summary table tbody td tfoot th thead title tr ul xmp"
)

# Each text of the page is labelled with its offsets before it is parsed. The parser's own offsets would not do: it
# has none for a text's end, joins texts, and departs from the standard on damaged tags when it is asked for them.
_TEXT = re.compile(r"(?:\A|(?<=>))([ \t\n\f]*)(?![ \t\n\f])(?:(?:[^<>]+|<(?![a-zA-Z/!?]))+>?|>)")
_SIGN = "\ufdd0"  # Unicode sets it aside for such use
_LABEL = re.compile(rf"{_SIGN}([0-9]+)-([0-9]+){_SIGN}")
_LABEL_OR_SPACE = re.compile(rf"{_LABEL.pattern}|[ \t\n\f](?={_SIGN}|\Z)")
_XHTML = re.compile(r"(?s)\s*<\?xml|.{0,2000}?<html[^>]{1,200}\bxmlns=")
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)(\w+)\b[^<>]*/>")
_PART_OF_TABLE = re.compile(r"(?i)\s*<t(?:[dhr]|head|body|foot)\b")
_FORMATTING = re.compile(r"(?i)</?(?:b|big|code|em|font|i|s|small|strike|strong|tt|u)\b[^<>]*>")
_Q_START = re.compile(r"""(?i)(<q\b[^<>]*>)(?P<marked>\s*(?:["“‘«„]|&(?:quot|ldquo|#8220);))?""")
_Q_END = re.compile(r"(?i)\s*(?:<[^<>]*>\s*){0,9}?(</q\s*>)")
_LANGUAGE = re.compile(r"(?!und|mul)[a-z]{2,3}(?![a-z])")


class _Context(NamedTuple):
    """What the elements around a text say of it."""

    depth: int = 0
    is_code: bool = False
    is_in_q: bool = False
    standing: Standing = Standing()


class _Run(NamedTuple):
    start: int
    end: int  # equal to `start` for a space or a line break between two tags
    paragraph: int
    context: _Context
    shown: str | None = None


def read_html(prose: Prose) -> None:
    page = Page(prose.source.text)
    page.add_html(prose.source.text, 0, lambda offset: offset)
    read_page(page, prose)


def read_page(page: Page, prose: Prose) -> None:
    paragraph = None
    # A browser moves stray text out of a table. We keep to the order of the source.
    for run in sorted(_Tree(str(page)).runs(), key=lambda run: run.start):
        if run.paragraph != paragraph:
            prose.add_break()
        paragraph = run.paragraph
        if run.start == run.end and run.context.is_code:
            prose.add_space_in_code()
        elif run.start == run.end:
            prose.add_break(run.shown or " ")
        for start, end, escape, shown in page.pieces(run.start, run.end):
            if run.context.is_code:
                prose.add_code(start, end, run.context.standing)
            else:
                prose.add_text(start, end, None if run.shown else escape, run.shown or shown, run.context.standing)


def _labelled(page: str) -> str:
    """A label stands before the first letter of a text, where it cannot change how the page is parsed."""

    def label(text: re.Match[str]) -> str:
        return f"{text[1]}{_SIGN}{text.end(1)}-{text.end()}{_SIGN}{page[text.end(1) : text.end()]}"

    labelled = _TEXT.sub(label, page)
    if _XHTML.match(page):  # where <script/> is empty, and does not hide the rest
        labelled = _EMPTY_ELEMENT.sub(r"\g<0></\1>", labelled)
    return f"<table>{labelled}" if _PART_OF_TABLE.match(page) else labelled


class _Tree:
    def __init__(self, page: str) -> None:
        self._page = page.replace(_SIGN, "_").replace("\0", " ")
        # Each of these that is left open is opened again in every later paragraph, which takes quadratic time.
        tags = [match[0] for match in _FORMATTING.finditer(self._page)]
        if len(set(tags)) - sum(tag.startswith("</") for tag in tags) > MAX_HTML_DEPTH + 1:
            raise HierCorefError(_TOO_DEEP)
        self._root = JustHTML(_labelled(self._page), sanitize=False, scripting_enabled=False).root
        self._targets = {_target(link) for link in self._root.query("a[href]")} - {""}

    def runs(self) -> Iterator[_Run]:
        paragraph, done, marked = 0, 0, None
        stack: list[tuple[Any, _Context, bool]] = [(self._root, _Context(), False)]
        while stack:
            node, around, is_end = stack.pop()
            paragraph += node.name in _BLOCKS
            if node.name == "#text":
                for match in _LABEL_OR_SPACE.finditer(node.data):
                    start, done = (int(match[1]), int(match[2])) if match[1] else (done, done)
                    yield _Run(start, done, paragraph, around)
            elif node.name == "br":
                yield _Run(done, done, paragraph, around, "\n")
            elif is_end and node is marked and (tag := _Q_END.match(self._page, done)):
                start, done = tag.span(1)
                yield _Run(start, done, paragraph, around, '"')
            elif not is_end and node.children and not _is_unread(node):
                inside = self._inside(node, around)
                stack += [(node, around, True), *((child, inside, False) for child in reversed(node.children))]
                is_outer_q = node.name == "q" and not around.is_in_q  # a browser shows marks for its tags
                if is_outer_q and (tag := _Q_START.search(self._page, done)) and not tag["marked"]:
                    marked, (start, done) = node, tag.span(1)
                    yield _Run(start, done, paragraph, around, '"')

    def _inside(self, element: Any, around: _Context) -> _Context:
        if around.depth > MAX_HTML_DEPTH + 2:  # the document, <html> and <body> are implied
            raise HierCorefError(_TOO_DEEP)
        name, standing = element.name, around.standing
        attributes = {key: (value or "").strip().lower() for key, value in (element.attrs or {}).items()}
        if (language := attributes.get("lang", attributes.get("xml:lang"))) is not None:
            standing = standing._replace(language=match[0] if (match := _LANGUAGE.match(language)) else "")
        if attributes.get("translate") == "no" or "notranslate" in attributes.get("class", "").split():
            standing = standing._replace(is_verbatim=True)
        elif attributes.get("translate") in ("yes", ""):
            standing = standing._replace(is_verbatim=False)
        if name in _VERBATIM or self._is_linked(element):
            standing = standing._replace(is_verbatim=True)
        if name in ("blockquote", "q"):
            standing = standing._replace(quotations=standing.quotations + 1)
        return _Context(around.depth + 1, around.is_code or name in _CODE, around.is_in_q or name == "q", standing)

    def _is_linked(self, element: Any) -> bool:
        """A heading that a link points to, or a link that repeats its heading, as in a table of contents."""
        if element.name == "a":
            return bool(target := _target(element)) and target == _key(element.to_text())
        if element.name not in _HEADINGS or not self._targets:
            return False
        anchors = [element, *element.query("[id], [name]")]
        names = [anchor.attrs.get(key) or "" for anchor in anchors for key in ("id", "name")]
        return not self._targets.isdisjoint(map(_key, [element.to_text(), *names]))


def _is_unread(element: Any) -> bool:
    if element.name == "title":  # one that never ends has swallowed the page
        return "</" in element.to_text()
    if element.name == "sup":  # a footnote's mark
        is_whole_link = element.parent.name == "a" and len(element.parent.children) == 1
        near = [inner for child in element.children for inner in (child, *(child.children or ()))]
        return any(node.name == "a" and "href" in node.attrs for node in [*near, *[element.parent] * is_whole_link])
    return element.name in _UNREAD


def _target(link: Any) -> str:
    return _key(unquote((link.attrs.get("href") or "").partition("#")[2]))


def _key(name: str) -> str:
    """Site generators make an anchor of a heading's letters, each in its own way, and number those that repeat."""
    letters = re.sub(r"[\W_]+", "", _LABEL.sub("", name).casefold())
    return letters.rstrip("0123456789") or letters
