"""Code, template tags and wiki links in a text that nothing marks up."""

import re
from collections.abc import Iterator

# Only a Doc's end closes a fence that nothing else does. The others end within their paragraph.
_FENCED = re.compile(r"(?m)(```|~~~)(?:(?<=^...)[\w+#. -]{0,20}\n[^\f]*?(?:\1|\f)|(?<=`)[^\f`]+```)")
_INSIDE = r"(?:(?!\n\n)[^{}]){{1,500}}?"
_ENCLOSED = re.compile(
    "|".join(
        [
            r"(?<!`)(`{1,2})(?!`)(?:(?!\n\n|''|[.,!?]')[^`]){1,500}\1(?!\w\w)",  # and not `this' or ``this''
            r"\{\{" + _INSIDE.format("{") + r"\}\}",
            r"\{[^{}]{1,300}\}",
            r"""\w\(["'][^\n]{0,300}?["'][,)]""",
            r"(?:\b[a-z_]+: \S+(?:\s|$)){2,}",
            r"\b(?:git|npm|pip|sudo|docker|kubectl) (?:install|add|run|checkout|clone|push|pull|get|rm) [\w.-]+",
            r"\b(?:rm|grep|chmod) -[a-zA-Z]+ [\w.-]+",
            r"<!--.{1,500}?-->",
            r"\[\[" + _INSIDE.format(r"\[") + r"\]\]",
            r"<[%?]" + _INSIDE.format("<") + r"[%?]>",
            r"<(code|pre|script|style|cite)\b[^\f<]{0,5000}</\2>",
            r"<[A-Za-z][\w:-]*(?: [^<>=\n]{1,50}=[^<>\n]{1,500})?/?>",
        ]
    )
)
# Prose seldom has these, and then only one in many words.
_SIGN = re.compile(
    r"""[=!<>+*/|&:-]=|=>|->|::|\+\+|&&|\|\||[{}]|(?<=[\w\])]) ?= ?(?=[\w\[({"'*&-])|\w\((?!e?s\))|\w\[(?!\d+\])"""
    r"|[a-z]_[a-z]|\b[a-z]+\.[a-z]{2}|\)[;:]|;$| --?[a-z]+\b| \| |\$[A-Za-z(]| [<>*+%] |<<",
    re.MULTILINE,
)
_STATEMENT = re.compile(
    r"""\bfor \(?(?:(?:const|let|var|auto) )?\w+(?:, ?\w+)* (?:in|of) [\w.]+(?:[(\[][^\n]{0,80}[)\]])?"""
    r"""(?::|\)? ?\{|; do)"""
    r"|\b(?:def|function|fn|func|fun) \w+\(|\blambda \w+(?:, ?\w+)*:|\b(?:var|let|const|auto|val|int) \w+ ?="
    r"|\bSELECT [^\n]{1,200}? FROM [a-z_]|\bUPDATE \w+ SET\b|\[[^\[\]\n]{1,80} for \w+ in [^\n]{1,80}\]"
    r"|(?m:^(?:>>> |\$ [a-z]|(?:sudo|git|grep|rm|cp|mv|ls|cd|mkdir|chmod|curl) |\w+ [\w.]+ \| \w|"
    r"(?:from [\w.]+ )?import [\w.]+(?: as \w+)?$|(?:return|del) \w+;?$))"
)
_VARIABLE = re.compile(r"\b[A-Za-z]+ ?(?:[=!<>+*/-]?=|\+\+|->) ?[\w\[({\"'*&;-]|(?:[=!<>]=|[\w\])] =) [a-z]+ ?[;)\n]")
_STRETCH = re.compile(r"""(?:[^\n.!?;]+|[.!?;](?!["')]? ["'(]?[A-Z](?:[a-z]+,?)? [A-Za-z]))+[.!?;]?""")
_COMMENT = re.compile(r"(?:^| )(?:#|//|/\*|--) ?\w")
_WORD = re.compile(r"[^\W\d_]{2,}")
WORDS_PER_SIGN = 3


def code_ranges(text: str, places: list[int]) -> Iterator[tuple[int, int]]:
    """Only the paragraphs that hold one of the places are read."""
    yield from (match.span() for match in _FENCED.finditer(text))
    end = 0
    for place in places:
        if place >= end:
            start, end = text.rfind("\n\n", 0, place) + 2, text.find("\n\n", place)
            yield from ((start + first, start + last) for first, last in _in_paragraph(text[start:end]))


def _in_paragraph(text: str) -> Iterator[tuple[int, int]]:
    enclosed = [match.span() for match in _ENCLOSED.finditer(text)]
    yield from enclosed
    if enclosed:  # what they hold says nothing about the sentence around them
        text = _ENCLOSED.sub(lambda match: "x" * len(match[0]), text)
    yield from (match.span() for match in _VARIABLE.finditer(text))
    if not (_SIGN.search(text) or _STATEMENT.search(text)):
        return
    stretches = list(_STRETCH.finditer(text))
    is_code = [_is_code(stretch[0]) for stretch in stretches]
    has_code, is_comment = any(is_code), False
    for stretch, found in zip(stretches, is_code, strict=True):
        words, start = stretch[0], stretch.start()
        begins_line = text[start - 1 : start] in ("", "\n")
        is_comment &= not begins_line
        # Beside code, a line is prose only if it is written as a sentence.
        is_prose = (words.lstrip()[:1].isupper() and len(words.split()) > 2) or not begins_line
        if found or is_comment or (has_code and not is_prose):
            is_comment |= _COMMENT.search(words) is not None
            yield start + _lead_in(words), stretch.end()


def _is_code(words: str) -> bool:
    if _STATEMENT.search(words):
        return True
    words = words[_lead_in(words) :]
    signs, is_sentence = len(_SIGN.findall(words)), words.lstrip()[:1].isupper() and words[-1] in ".!?"
    code = _COMMENT.split(words, maxsplit=1)[0]
    return signs > 0 and signs * WORDS_PER_SIGN >= len(_WORD.findall(code)) and not is_sentence


def _lead_in(words: str) -> int:
    """The length of the prose in "Marta ran her script: x = f(y)"."""
    match = re.match(r" ?[A-Z][\w', ]* \w+: ", words)
    return match.end() if match else 0
