"""The verbatim words of a language that gives a title no capital after its first word."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from . import HONORIFIC, NAME_WORD, PRONOUN, QUOTED_WORD, Verbatim
from .common_words import COMMON_WORDS

LONGEST_EXERCISE = 4000  # characters after an order to translate
LONGEST_CUE = 40
SHORTEST_OWN = 3  # letters; languages share most of their shorter words
_QUOTATION = re.compile(
    r"""(?<!\w)(?:«[^«»\f]{1,1500}»|»(?!\s)[^«»\f]{1,1500}«|["“„](?!\s)[^"“”„\f]{1,1500}["“”]"""
    r"""|['‘‚](?![st]\s)(?:[^'‘’\n]|['’](?=\w)){1,500}['‘’](?!\w)|[*_][^*_\n]{1,100}[*_])"""
)
_ALONE = re.compile(r""" ?["“”'‘’«»](?!\w)""")
_OPENS = re.compile(r"""(?:["“„'‘‚«»]|« )\Z""")
_WITHIN_CLAUSE = re.compile(r"\w \Z")
_SMALL_WORD = re.compile(r"\b[a-zß-ÿ]{2}")


class SentenceCase(NamedTuple):
    """A list of words is one string in lower case, with spaces between."""

    stop_words: Set[str]
    also_own: str  # those of COMMON_WORDS that the language has, beside its stop words
    works: str  # a title follows these,
    terms: str  # and a cited word these
    means: str  # follow a cited phrase
    tasks: str  # orders to translate or correct what follows
    how_to_say: str  # a regular expression
    owners: str  # possessives of the third person,
    styles: str  # and the nouns with which they are honorifics
    also_names: str = ""  # pronouns that open a name when a capital follows them
    has_polite_capitals: bool = False  # whether a pronoun may have a capital within a clause

    def verbatim(self) -> Verbatim:
        rules, words = _Rules(self), frozenset([*self.stop_words, *self.also_own.split()])
        shared = frozenset(word for word in words if len(word) < SHORTEST_OWN)
        return Verbatim(
            own_words=words - shared,
            foreign_words=COMMON_WORDS - words,
            shared_words=shared,
            telling_before=frozenset(self.terms.split()),
            telling_after=frozenset(self.styles.split()),
            judge=rules.judge,
            cues=frozenset(f"{self.works} {self.tasks}".split()),
            cited=rules.cited,
        )


def _any_of(words: str) -> str:
    return rf"\b(?i:{'|'.join(words.split())})\b"


class _Rules:
    def __init__(self, words: SentenceCase) -> None:
        self.words, works, terms, tasks = words, _any_of(words.works), _any_of(words.terms), _any_of(words.tasks)
        self.honorific = re.compile(rf"\s(?:[A-Z]\w+\s){{0,2}}{_any_of(words.styles)}")
        self.term = re.compile(rf"{terms} \Z")
        self.cites = re.compile(rf"(?:{works},?|{terms}|{tasks}(?: \w+){{0,3}}|\b(?i:{words.how_to_say}))(?: ?:)? \Z")
        self.is_cited = re.compile(rf" {_any_of(words.means)}")
        self.title = re.compile(rf"{works} (?P<title>(?P<first>[A-ZÀ-Þ]\w*)(?:[ '’]\w+){{0,4}})")
        self.task = re.compile(rf"(?<=[\n.!?,] |.\n|\n\n){tasks}[^\n.:?!\"“„«»]{{0,60}}:(?P<gap>\s+)", re.DOTALL)

    def judge(self, before: str, word: str, after: str) -> int:
        words, small = self.words, word.lower()
        if small in words.owners.split() and self.honorific.match(after):
            return HONORIFIC
        if _OPENS.search(before[-2:]) and _ALONE.match(after):
            return QUOTED_WORD
        if self.term.search(before[-LONGEST_CUE:]) and re.match(r"[,.;:?!]", after):
            return QUOTED_WORD
        if word.islower() or len(word.rstrip("'’")) == 1:
            return PRONOUN
        if word.isupper():  # an acronym, unless the words around it are in capitals too
            near = before[-12:].rpartition("\n")[2], after[:12].partition("\n")[0]
            return NAME_WORD if all(_SMALL_WORD.search(side) or len(side) < 3 for side in near) else PRONOUN
        if small in words.also_names.split() and re.match(r" [A-ZÀ-Þ][a-zß-ÿ]+\b(?! [A-ZÀ-Þ]\w* [A-ZÀ-Þ])", after):
            return NAME_WORD
        line = before.rpartition("\n")[2]
        is_inner = _WITHIN_CLAUSE.search(line) and _SMALL_WORD.search(line[-LONGEST_CUE:].rpartition(". ")[2])
        return NAME_WORD if is_inner and not words.has_polite_capitals else PRONOUN

    def cited(self, text: str, cues: list[int]) -> Iterator[tuple[int, int]]:
        for match in _QUOTATION.finditer(text):
            start, end = match.span()
            if self.cites.search(text, max(start - LONGEST_CUE, 0), start) or self.is_cited.match(text, end):
                yield start, end
        for cue in cues:
            # With no marks around it, a title shows only if its first word would have no capital otherwise.
            if (title := self.title.match(text, cue)) and title["first"].lower() in self.words.stop_words:
                yield title.span("title")
            if task := self.task.match(text, cue):
                end = text.find("\f" if "\n" in task["gap"] else "\n\n", task.end(), cue + LONGEST_EXERCISE)
                yield task.end(), end if end >= 0 else cue + LONGEST_EXERCISE
