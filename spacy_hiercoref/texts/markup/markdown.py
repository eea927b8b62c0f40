"""The prose of Markdown, by markdown-it-py: CommonMark, with GitHub's tables and strikethrough."""

import html
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline, autolink
from markdown_it.token import Token

from ...errors import HierCorefError
from .escaping import escape_markdown
from .html import read_page
from .page import Locate, Page
from .prose import Prose

MAX_MARKDOWN_DEPTH = 100  # the parser recurses

# Common extensions, which CommonMark would take for prose.
_FRONT_MATTER = re.compile(
    r"\A\s*?^(---|\+\+\+|;;;)(?:ya?ml|toml|json)?[ \t]*\n(?P<data>.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_FIRST_KEY = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:[\"'{\[]|- |[^\s:=][^\n:=]{0,99}(?::\s|=)|[\w.-]+:|\Z)")
_ALERT = re.compile(r"(?:> *)+\[![A-Za-z]+\]")  # it only looks like a quotation
_WIKI_ANCHOR = re.compile(r"\[\[[^\[\]#|\n]*(#[^\[\]|\n]+)")
_OWN_ANCHOR = re.compile(r"\{:? *#([\w-]+)[^{}]*\}$")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_FOOTNOTE_OR_BOX = re.compile(r"\[\^[^\[\]\s]+\]:?|\A\[(?:[ xX]|![A-Z]+)\](?!\S)")
_FORMULA_OR_TEMPLATE = re.compile(r"\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<!\s)\$(?![0-9])|\{\{[^{}]*\}\}|\{%[^{}]*%\}")
_OWN_TARGET = re.compile(r"\]\(|\]\[[^\]]")  # without one, a link's words are also the name of its target
_ENDLESS = 1000
_ENDLESS_LIST = re.compile(rf"(?:[-*][ \t]+){{{_ENDLESS}}}")


def read_markdown(prose: Prose) -> None:
    # Neither mask moves a character. The parser would drop the backslash of an escaped bar in a table.
    text = prose.source.text.replace("\\|", "\\:").replace("\0", " ")
    if (front := _FRONT_MATTER.match(text)) and _FIRST_KEY.match(front["data"]):
        text = "\n" * front.end() + text[front.end() :]
    parser, references, page = _parser(), {}, Page(prose.source.text)  # type: ignore[var-annotated]
    rows, open_tags = text.split("\n"), list[str]()
    for block, lines in _located(parser.parse(text, references), text):
        locate = _locator(block.content, lines)
        if block.type == "html_block":
            page.add_tag("<hr>")
            page.add_html(block.content, 0, locate)
        elif block.type == "inline":
            tag, anchor = open_tags[-1] or "p", _OWN_ANCHOR.search(block.content[-200:])
            page.add_tag(f'<{tag} id="{anchor[1] if anchor else ""}">')
            tokens = parser.inline.parse(block.content, parser, references, [])
            _write_inline(tokens, block.content, locate, prose.source.text, page)
            page.add_tag(f"</{tag}>")
        elif block.nesting == 1:
            is_quotation = block.tag == "blockquote" and block.map and not _ALERT.search(rows[block.map[0]][:200])
            open_tags.append(block.tag if is_quotation or block.type == "heading_open" else "")
            page.add_tag("<blockquote>" if is_quotation else "")
        elif block.nesting == -1 and open_tags.pop() == "blockquote":
            page.add_tag("</blockquote>")
    for target in _WIKI_ANCHOR.findall(text):
        page.add_tag(_link(target) + "</a>")
    prose.link_labels = {label.casefold() for label in references.get("references", ())}
    read_page(page, prose)


def lines_of_plain_text(text: str) -> Iterator[tuple[int, int, bool]]:
    """Where each line's words start and end, without the marks of quotes and lists, and whether it is a heading."""
    is_heading = False
    for token, lines in _located(_plain_parser().parse(text.replace("\0", " ")), text):
        yield from ((start, end, is_heading) for start, end in lines if start < end)
        is_heading = token.type == "heading_open" and token.markup.startswith("#")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_MARKDOWN_DEPTH}).enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "depth", lambda state, line, *_: _check_depth(_depth(state, line)))
    parser.inline.ruler.before("text", "position", _note_position)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # an unsafe target is still no prose
    parser.core.ruler.disable("inline")  # run block by block, to spare memory
    return parser


@cache
def _plain_parser() -> MarkdownIt:
    """In plain text nothing is code or HTML, and no word is lost however many marks come before it."""

    def flatten(state: StateBlock, line: int, *arguments: Any) -> bool:
        return _depth(state, line) > MAX_MARKDOWN_DEPTH and paragraph(state, line, *arguments)

    parser = MarkdownIt("zero", {"maxNesting": 2 * MAX_MARKDOWN_DEPTH}).enable(["blockquote", "hr", "list", "heading"])
    parser.block.ruler.before("table", "flatten", flatten)
    parser.core.ruler.disable("inline")
    return parser


def _depth(state: StateBlock, line: int) -> int:
    """Looks ahead, as the parser reads a line of dashes to its end at every level to see whether it is a rule."""
    is_endless = _ENDLESS_LIST.match(state.src, state.bMarks[line] + state.tShift[line])
    return state.level + (_ENDLESS if is_endless else 0)


def _check_depth(level: int) -> bool:
    if level > MAX_MARKDOWN_DEPTH:
        raise HierCorefError(f"the Markdown is nested more deeply than the limit of {MAX_MARKDOWN_DEPTH} levels")
    return False


def _note_position(state: StateInline, silent: bool) -> bool:
    """Inline tokens have no offsets. This rule is tried before each, and leaves a token that says where it is."""
    _check_depth(state.level)
    if silent:
        return False
    state.push("position", "", 0).meta.update(start=state.pos, limit=state.posMax)
    if autolink(state, True):
        state.push("code_inline", "", 0)
        return True
    for kind, pattern in (("mark", _FOOTNOTE_OR_BOX), ("code_inline", _FORMULA_OR_TEMPLATE)):
        match = pattern.match(state.src, state.pos, state.posMax)
        if match and not state.src.startswith("(", match.end()):
            state.push(kind, "", 0)
            state.pos = match.end()
            return True
    return False


def _located(tokens: Sequence[Token], text: str) -> Iterator[tuple[Token, list[tuple[int, int]]]]:
    """Each block token, with the place in the text of each line of its content, less the white space around it."""
    line_starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
    done = 0
    for token in tokens:
        lines = []
        if token.type in ("inline", "html_block") and token.map:
            for number, line in enumerate(token.content.removesuffix("\n").split("\n"), token.map[0]):
                words = line.strip(" \t")
                start = text.index(words, max(done, line_starts[number]))
                done = start + len(words)
                lines.append((start, done))
        yield token, lines


def _locator(content: str, lines: Sequence[tuple[int, int]]) -> Locate:
    """From an offset in a block's content to one in the source. They differ by the marks that begin each line."""
    starts, shifts, offset = [], [], 0
    for line, (start, _) in zip(content.split("\n"), lines, strict=False):
        starts.append(offset)
        shifts.append(start - offset - len(line) + len(line.lstrip(" \t")))
        offset += len(line) + 1
    return lambda at: at + shifts[bisect_right(starts, at) - 1]


def _write_inline(tokens: Sequence[Token], content: str, locate: Locate, source: str, page: Page) -> None:
    following = iter([*(token.meta["start"] for token in tokens if token.type == "position"), len(content)][1:])
    at = end = depth = 0
    is_target = False
    unclosed: Counter[str] = Counter()
    for token in tokens:
        depth += token.nesting
        _check_depth(depth)
        if token.type == "position":
            at, limit = token.meta["start"], token.meta["limit"]  # inside a link, the limit is the end of its words
            end = min(next(following), limit)
            is_target = limit < len(content) and not _OWN_TARGET.match(content, limit)
        elif token.type == "code_inline":
            page.add_tag("<code>")
            page.add_text(content[at:end], at, locate, None)
            page.add_tag("</code>")
        elif token.type == "html_inline":
            page.add_html(token.content, at, locate)
            if tag := _TAG.match(token.content):
                unclosed[tag[2].lower()] += -1 if tag[1] else 1
        elif token.type in ("softbreak", "hardbreak"):
            page.add_tag("<br>")
        elif token.type in ("text", "text_special") and token.content:
            start, written = locate(at), token.markup or token.content
            shown = None if token.type == "text" else _meaning(token, source[start + 1 : start + 2])
            page.add_text(written, at, locate, None if is_target else escape_markdown, shown)
            at += len(written)
        else:
            at += len(token.markup)
            if token.tag == "a":
                page.add_tag(_link(str(token.attrs["href"])) if token.nesting == 1 else "</a>")
    # A writer who names a tag, as in "a <script> is run", does not mean to hide the rest of the document.
    for name in reversed(list(unclosed.elements())):
        page.add_tag("" if name == "br" else f"</{name}>")


def _link(target: str) -> str:
    return f'<a href="{html.escape(target)}">'


def _meaning(token: Token, escaped: str) -> str:
    return escaped if token.markup == "\\:" else token.content.replace("\n", " ")
