"""The prose of Markdown, by markdown-it-py: CommonMark, with GitHub's tables and strikethrough."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline, autolink
from markdown_it.token import Token

from ...errors import HierCorefError
from .html import Elements
from .prose import Prose

MAX_MARKDOWN_DEPTH = 100  # the parser recurses

# Common extensions, which CommonMark would take for prose.
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[#\"']|[\w.-]+ *[:=]).*?\n(?:\1|\.\.\.) *$", re.DOTALL | re.MULTILINE)
_FOOTNOTE_OR_BOX = re.compile(r"\[\^[^\[\]\s]+\]:?|\A\[(?:[ xX]|![A-Z]+)\](?!\S)")
_FORMULA_OR_TEMPLATE = re.compile(r"\$\$[^$]+\$\$|\$(?!\s)[^$\n]+(?<!\s)\$(?![0-9])|\{\{[^{}]*\}\}|\{%[^{}]*%\}")
_OWN_TARGET = re.compile(r"\]\(|\]\[[^\]]")  # without one, a link's words are also the name of its target
_ENDLESS = 1000
_ENDLESS_LIST = re.compile(rf"(?:[-*][ \t]+){{{_ENDLESS}}}")
_SPECIAL = re.compile(r"[\\`*\[\]<>|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#+=-]")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=[.)](?: |$))")


def read_markdown(prose: Prose) -> None:
    # Neither mask moves a character. The parser would drop the backslash of an escaped bar in a table.
    text = prose.source.text.replace("\\|", "\\:").replace("\0", " ")
    text = _FRONT_MATTER.sub(lambda match: "\n" * len(match[0]), text, count=1)
    parser, references, elements = _parser(), {}, Elements(prose)  # type: ignore[var-annotated]
    for block, lines in _located(parser.parse(text, references), text):
        locate = _locator(block.content, lines)
        if block.type == "html_block":
            prose.add_break()
            elements.read(block.content, 0, locate)
        elif block.type == "inline":
            elements.start("p")
            tokens = parser.inline.parse(block.content, parser, references, [])
            _read_inline(tokens, block.content, locate, prose, elements)
            elements.end("p")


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


def _locator(content: str, lines: Sequence[tuple[int, int]]) -> Callable[[int], int]:
    """From an offset in a block's content to one in the source. They differ by the marks that begin each line."""
    starts, shifts, offset = [], [], 0
    for line, (start, _) in zip(content.split("\n"), lines, strict=False):
        starts.append(offset)
        shifts.append(start - offset - len(line) + len(line.lstrip(" \t")))
        offset += len(line) + 1
    return lambda at: at + shifts[bisect_right(starts, at) - 1]


def _read_inline(
    tokens: Sequence[Token], content: str, locate: Callable[[int], int], prose: Prose, elements: Elements
) -> None:
    following = iter([*(token.meta["start"] for token in tokens if token.type == "position"), len(content)][1:])
    at = end = depth = 0
    is_target = False
    for token in tokens:
        depth += token.nesting
        _check_depth(depth)
        if token.type == "position":
            at, limit = token.meta["start"], token.meta["limit"]  # inside a link, the limit is the end of its words
            end = min(next(following), limit)
            is_target = limit < len(content) and not _OWN_TARGET.match(content, limit)
        elif token.type == "code_inline":
            elements.add_code(locate(at), locate(end - 1) + 1)
        elif token.type == "html_inline":
            elements.read(token.content, at, locate)
        elif token.type in ("softbreak", "hardbreak"):
            prose.add_break("\n")
        elif token.type in ("text", "text_special") and token.content:
            start, written = locate(at), token.markup or token.content
            shown = None if token.type == "text" else _meaning(token, prose.source.text[start + 1 : start + 2])
            elements.add_text(start, start + len(written), None if is_target else _escape, shown)
            at += len(written)
        else:
            at += len(token.markup)


def _meaning(token: Token, escaped: str) -> str:
    return escaped if token.markup == "\\:" else token.content.replace("\n", " ")


def _escape(words: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _SPECIAL.sub(r"\\\g<0>", words))
