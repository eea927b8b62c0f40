"""The prose of HTML, by Python's own parser."""

import html
import re
from collections import Counter
from collections.abc import Callable
from html.parser import HTMLParser

from ...errors import HierCorefError
from .prose import Escape, Prose

MAX_HTML_DEPTH = 500  # about where browsers stop nesting


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_CODE = _tags("code kbd samp tt var math")
_UNREAD = _tags("script style pre xmp listing plaintext textarea template svg iframe select datalist button nav rt rp")
_VOID = _tags("area base br col embed frame hr img input link meta param source track wbr")
_BLOCKS = _tags(
    "address article aside blockquote body caption center colgroup dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li listing main menu nav noscript ol "
    "optgroup option p pre section select summary table tbody td tfoot th thead title tr ul xmp"
)
# End tags that HTML lets an author leave out: what each start tag closes, besides a paragraph.
_CLOSES = {
    "li": _tags("li"),
    **dict.fromkeys(("dt", "dd"), _tags("dt dd")),
    **dict.fromkeys(("option", "optgroup"), _tags("option optgroup")),
    **dict.fromkeys(("td", "th"), _tags("td th")),
    **dict.fromkeys(("tr", "thead", "tbody", "tfoot"), _tags("td th tr caption colgroup thead tbody tfoot")),
}
_REFERENCE_OR_LINE_END = re.compile(r"&(?:#[0-9]{1,10}|#[xX][0-9a-fA-F]{1,10}|[a-zA-Z][a-zA-Z0-9]{0,31});?|\n")


def read_html(prose: Prose) -> None:
    Elements(prose).read(prose.source.text, 0, lambda offset: offset)


class Elements:
    """The elements that are open. Markdown shares them among all its pieces of HTML."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._open: list[str] = []
        self._counts: Counter[str] = Counter()
        # A page in ASCII may declare any encoding, so it stays in ASCII.
        self._escape = _escape_to_ascii if prose.source.text.isascii() else _escape

    def read(self, fragment: str, origin: int, locate: Callable[[int], int]) -> None:
        """The fragment begins at `origin` in a block, and `locate` leads from the block's offsets to the source's."""

        def on_text(start: int, end: int) -> None:
            for match in _REFERENCE_OR_LINE_END.finditer(fragment, start, end):
                shown = " " if match[0] == "\n" else html.unescape(match[0]).replace("\n", " ")
                if shown != match[0]:
                    add(start, match.start())
                    add(*match.span(), shown)
                    start = match.end()
            add(start, end)

        def add(start: int, end: int, shown: str | None = None) -> None:
            if start < end:
                self.add_text(locate(origin + start), locate(origin + end - 1) + 1, self._escape, shown)

        # With one line and no references, the parser's column and the length of its text are offsets. Browsers take
        # "<![" for a comment. Like them, we drop a tag that never ends, which `close()` takes quadratic time to read.
        _Parser(self, on_text).feed(fragment.replace("\n", " ").replace("&", "_").replace("<![", "<! "))

    def add_text(self, start: int, end: int, escape: Escape | None, shown: str | None = None) -> None:
        if not self._is_unread():
            if _CODE.isdisjoint(self._counts):
                self._prose.add_text(start, end, escape, shown)
            else:
                self._prose.add_code(start, end)

    def add_code(self, start: int, end: int) -> None:
        if not self._is_unread():
            self._prose.add_code(start, end)

    def start(self, tag: str) -> None:
        if tag in _BLOCKS:
            while (block := self._innermost_block()) == "p" or block in _CLOSES.get(tag, ()):
                self.end(block)
            self._prose.add_break()
        elif tag == "br" and not self._is_unread():
            self._prose.add_break("\n")
        if tag not in _VOID:
            self._open.append(tag)
            self._counts[tag] += 1
        if len(self._open) > MAX_HTML_DEPTH:
            raise HierCorefError(f"the HTML is nested more deeply than the limit of {MAX_HTML_DEPTH} elements")

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._prose.add_break()
        still_open = self._counts[tag] - 1
        while self._counts[tag] > max(still_open, 0):
            closed = self._open.pop()
            self._counts[closed] -= 1
            if not self._counts[closed]:
                del self._counts[closed]

    def _innermost_block(self) -> str:
        return next((tag for tag in reversed(self._open) if tag in _BLOCKS), "")

    def _is_unread(self) -> bool:
        is_footnote_mark = "sup" in self._counts and "a" in self._counts
        return is_footnote_mark or not _UNREAD.isdisjoint(self._counts)


class _Parser(HTMLParser):
    def __init__(self, elements: Elements, on_text: Callable[[int, int], None]) -> None:
        super().__init__()
        self._elements, self._on_text = elements, on_text

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._elements.start(tag)

    def handle_endtag(self, tag: str) -> None:
        self._elements.end(tag)

    def handle_data(self, data: str) -> None:
        if data == "<" or not data.startswith("<"):  # a damaged tag arrives as data
            _, start = self.getpos()
            self._on_text(start, start + len(data))


def _escape(words: str) -> str:
    return html.escape(words, quote=False)


def _escape_to_ascii(words: str) -> str:
    return _escape(words).encode("ascii", "xmlcharrefreplace").decode()
