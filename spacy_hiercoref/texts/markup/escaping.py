"""Writes words so that markup shows them as they are."""

import html
import re

_SPECIAL = re.compile(r"[\\`*\[\]<>|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#+=-]")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=[.)](?: |$))")


def escape(words: str, markup: str | None) -> str:
    return escape_html(words) if markup == "html" else escape_markdown(words) if markup == "markdown" else words


def escape_markdown(words: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _SPECIAL.sub(r"\\\g<0>", words))


def escape_html(words: str) -> str:
    return html.escape(words, quote=False)


def escape_html_to_ascii(words: str) -> str:
    return escape_html(words).encode("ascii", "xmlcharrefreplace").decode()
