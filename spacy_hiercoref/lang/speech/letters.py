"""The set forms of letters, memos and e-mails. A line break is not counted on, as a cleaned text has lost it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from . import BARE_SIGNATURE, HEADER, RECIPIENT, REPLY_TO, SALUTATION, SENDER, SIGNATURE, LetterPart

_WORD = r"(?:[A-ZÀ-ÞĀ-Ž](?:\.|[\w'’-]*))"
_PARTICLES = "van|von|de|der|den|da|di|la|bin|al"
_ADDRESS = r"(?: ?[<\[(][^\n<\[(]{1,80}[>\])])"
_EMAIL = r"[\w.+-]+@[\w.-]+"
_LINE_START = re.compile(r"(?:\n(?:> ?)*|[-_]{3} )\Z")
_SENTENCE_START = re.compile(r"[.!?)] \Z")
_NO_NAME = (0, 0)


class LetterWords(NamedTuple):
    """Each is the alternatives of a regular expression. Those in lower case match in any case."""

    dear: str  # greetings that only a letter has
    greetings: str
    nobody: str  # whom a salutation greets when it names no one person
    formal: str  # words of closings that only a letter has
    thanks: str  # closings that may as well be said to the person named
    closings: str
    sender: str  # the names of a header's fields
    recipient: str
    other_fields: str
    on: str  # opens the line above a quoted reply
    wrote: str
    conjunction: str
    titles: str
    no_names: str  # capitalised words that begin no name
    jobs: str  # and those that end one
    i_or_you: str
    whole_salutations: str = "(?!)"
    unpunctuated: str = "(?!)"  # the ends of other closings that need no mark before the name
    article: str = "(?!)"  # of "The Sales Team"

    def cues(self) -> frozenset[str]:
        patterns = (self.dear, self.greetings, self.thanks, self.closings, self.sender, self.recipient, self.on)
        words = re.findall(r"(?<![\w\\])[^\W\d_]+", " ".join([*patterns, self.other_fields]))
        return frozenset([*(word.title() for word in words), *(word.upper() for word in words)])


class LetterForms:
    def __init__(self, words: LetterWords) -> None:
        self.words = words
        greetings, closings = f"{words.dear}|{words.greetings}", f"{words.closings}|{words.thanks}"
        fields, both = f"{words.sender}|{words.recipient}|{words.other_fields}", f" (?:{words.conjunction}|&) "
        title, job, many = rf"(?:(?:{words.titles})\.? )", rf"(?:{words.jobs}|P\.?S)\b", rf"(?i:{words.nobody})\b"
        next_word = rf"(?: (?!{job})(?:(?:{_PARTICLES}) )*{_WORD})"
        # Unless its line ends sooner, a name has two words and any initials: the rest is a job or an address.
        name = rf"(?:{title}+(?:(?:{_PARTICLES}) )*)?(?!(?:{words.no_names})\b){_WORD}"
        name += rf"(?:{next_word}{{0,3}}(?=[,:!.;]|\n| ?[<\[(—–-])|(?: [A-Z]\.)*{next_word}?)"
        self.salutation = re.compile(
            rf"(?i:{greetings}),? (?:{many}|(?:{title}+|{name}(?:, {name}){{0,9}} )(?:{words.conjunction}|&) "
            rf"(?:{name}|[a-z]+)|(?P<name>{_WORD}(?: {_WORD}){{0,3}}(?=[,:]\s)|{name}|[a-z]+(?=,\n)))"
            r"(?:[,:!.;]| ?[—–-]+|(?=\n))"
            rf"|(?i:{words.whole_salutations}|{greetings})(?:[,:!]|(?=\n\n))(?=\n)"
        )
        self.bare_salutation = re.compile(
            rf"(?!{many})(?:(?={title})|(?![^\n]*:))(?P<name>{name})(?:[,:]| [-–—])(?=\n)"
        )
        self.signature = re.compile(
            rf"(?P<closing>(?i:{closings}))(?:[,!.]\s+|\n+|(?P<space> ))(?:> ?)*(?:[-—–~]+ ?)?"
            rf"(?:[(\[]\w+[)\]]\s+|/s/ )?(?P<name>(?:(?:{words.article}) )?{name}|[a-z]+(?=\n\n))"
            rf"(?P<others>{both}{name})?(?=\.?\n|,? (?:[A-Z(|+\d]|x+\n))"
        )
        self.bare_signature = re.compile(rf"(?:[-—–~]+\s?)?(?!(?i:{closings})\b)(?P<name>{name})(?=\n| \|)")
        self.any_signature = re.compile(rf"[A-Z][a-z]+(?: [a-z]+){{0,6}},\s+(?P<name>{name})(?=\n)")  # "Until soon, Jo"
        self.field = re.compile(
            rf"(?i:(?P<sender>{words.sender})|(?P<recipient>{words.recipient})|{words.other_fields}) ?: ?"
            rf"(?P<value>[^\n]*?)(?= (?i:{fields}) ?: |\n)"
        )
        self.wrote = re.compile(
            rf"(?:(?P<when>(?:{words.on}) [^\n]{{3,60}}?(?:,|\d|[AaPp][Mm])) (?P<verb>(?:{words.wrote}) )?)?"
            rf"\"?(?P<name>{name}|{_EMAIL})\"?(?P<address> ?\(<{_EMAIL}>\)|{_ADDRESS})?"
            rf"(?(verb)|\s(?:{words.wrote})) ?:(?=\n+(?P<quoted>>)?)"
        )
        self.mailbox = re.compile(
            rf"[\"']?(?!{many})(?P<name>{_WORD}, {_WORD}(?=[\"']| ?[<\[]|$)|{name}|<?{_EMAIL})[\"'>]?{_ADDRESS}?"
            rf"(?:, {job}[^,;@]*)?$"
        )
        self.i_or_you = re.compile(rf"[^\f]{{0,400}}?\b(?:{words.i_or_you})\b")

    def parts(self, text: str, cues: list[int]) -> Iterator[LetterPart]:
        done, last_kind = 0, SIGNATURE
        for cue in cues:
            before = text[max(cue - 20, 0) : cue]
            begins_line = _LINE_START.search(before) is not None
            if cue < done or not (begins_line or cue == done + 1 or _SENTENCE_START.search(before[-2:])):
                continue
            follows_header = last_kind in (SENDER, RECIPIENT, REPLY_TO, HEADER) and not text[done:cue].strip("\n> ")
            part = self._signature(text, cue, begins_line)
            if begins_line or follows_header:
                is_first = follows_header or before.endswith("\f\n\n")
                part = part or self._header(text, cue) or self._salutation(text, cue, is_first)
            if part:
                yield part
                done, last_kind = part.end, part.kind
            elif begins_line and (match := self.any_signature.match(text, cue)):
                yield LetterPart(SIGNATURE, cue, match.end(), match.span("name"), is_sure=False)
            elif begins_line and (match := self.bare_signature.match(text, cue)):
                yield LetterPart(BARE_SIGNATURE, cue, match.end(), match.span("name"))

    def _header(self, text: str, cue: int) -> LetterPart | None:
        if match := self.field.match(text, cue):
            kind = SENDER if match["sender"] else RECIPIENT if match["recipient"] else HEADER
            mailbox = self.mailbox.match(text, *match.span("value")) if kind != HEADER else None
            return LetterPart(kind, cue, match.end(), mailbox.span("name") if mailbox else _NO_NAME)
        match = self.wrote.match(text, cue)
        if match and (match["quoted"] or match["address"] or re.search(r"\d:\d\d", match["when"] or "")):
            return LetterPart(REPLY_TO, cue, match.end(), match.span("name"))
        return None

    def _salutation(self, text: str, cue: int, is_first: bool) -> LetterPart | None:
        match = self.salutation.match(text, cue)
        if match is None and is_first and self.i_or_you.match(text, cue):  # a name alone may be a heading
            match = self.bare_salutation.match(text, cue)
        if match is None:
            return None
        is_sure = text[match.end()] == "\n" or re.match(self.words.dear, match[0].lower()) is not None
        name = match.span("name") if match["name"] else _NO_NAME
        return LetterPart(SALUTATION, cue, match.end(), name, is_sure and not match[0].endswith("."))

    def _signature(self, text: str, cue: int, begins_line: bool) -> LetterPart | None:
        """The words "Thanks, Omar." thank Omar, unless they stand alone and without the full stop."""
        match = self.signature.match(text, cue)
        if match is None:
            return None
        closing, rest = match["closing"].lower(), text[match.end() : text.find("\n", match.end())]
        is_formal = re.search(self.words.formal, closing) is not None
        goes_on = re.search(rf"[.!?]$| (?:{self.words.i_or_you}|[a-z]+ [a-z]+)\b", rest) and "\n" not in match[0]
        if not is_formal and (goes_on or (match["space"] and not re.search(self.words.unpunctuated, closing))):
            return None
        stands_alone = begins_line and "\n" not in match[0] and not re.match(self.words.thanks, closing)
        is_sure = is_formal or stands_alone or ",\n" in match[0]
        return LetterPart(SIGNATURE, cue, match.end(), _NO_NAME if match["others"] else match.span("name"), is_sure)
