"""The set forms of letters, memos and e-mails. A line break is not counted on, as a cleaned text has lost it."""

import re
from collections.abc import Iterator

from ...speech import BARE_SIGNATURE, HEADER, RECIPIENT, REPLY_TO, SALUTATION, SENDER, SIGNATURE, LetterPart

_GREETINGS = "dear|dearest|my dear(?:est)?|hi|hello|hey|hiya|greetings|good (?:morning|afternoon|evening)|morning"
_CLOSINGS = (
    "(?:(?:very |most )?(?:sincerely|truly|faithfully|respectfully|cordially|affectionately) )?yours"
    "(?: (?:very |most )?(?:sincerely|truly|faithfully|respectfully|ever|affectionately|in \\w+))?"
    "|sincerely|respectfully(?: submitted)?|cordially|warmly|fondly|affectionately|gratefully|cheers|take care"
    "|br|xo[xo]*|(?:with )?(?:(?:all )?(?:the |my |our )?"
    "(?:very )?(?:best|kind(?:est)?|warm(?:est)?|much|many|lots of) )?"
    "(?:regards|wishes|love|thanks|gratitude)(?: (?:again|in advance|so much|a lot|(?:and|&) (?:\\w+ )?regards))?"
    "|(?:all the |very )?best|all my love|thank you(?: (?:again|in advance|(?:so|very) much))?"
    "|(?:talk|speak|see you) soon|your (?:\\w+ ){0,3}"
    "(?:friend|son|daughter|father|mother|brother|sister|servant|neighbou?r|wife|husband)"
)
_FIELDS = "from|to|cc|bcc|subject|re|date|sent|reply-to|importance|attachments"
_OPENERS = """dear dearest my hi hello hey hiya greetings good morning very most sincerely truly faithfully respectfully
cordially affectionately yours warmly fondly gratefully cheers br xoxo take with all best kind kindest warm warmest
much many lots regards love thanks thank talk speak see your on from to
cc bcc subject re date sent importance attachments"""
_OFTEN_SMALL = "wrote writes dear hi hello hey thanks cheers regards best xoxo"
LETTER_CUES = frozenset([*_OPENERS.title().split(), *_OPENERS.upper().split(), *_OFTEN_SMALL.split()])

_JOB = (
    "(?:Head|Director|Manager|Chief|Senior|President|Vice|Chair(?:man|woman)?|Secretary|Assistant|Associate|Founder"
    "|Editor|Partner|Sales|Marketing|Customer|Account|Project|Product|Office|Department|CEO|CFO|CTO|VP|Tel|Phone|Sent"
    r"|Email|P\.?S|On|From|I)\b"
)
_TITLE = r"(?:(?:Mr|Mrs|Ms|Mx|Dr|Prof|Rev|MR|MRS|MS|DR)\.? |(?:Miss|Professor|Sir|Aunt|Uncle) )"
_WORD = r"(?:[A-ZÀ-ÞĀ-Ž](?:\.|[\w'’-]*))"
_NEXT_WORD = rf"(?: (?!{_JOB})(?:(?:van|von|de|der|den|da|di|la|bin|al) )*{_WORD})"
# Unless its line ends sooner, a name has two words and any initials: the rest is a job or an address.
_NO_NAMES = r"(?:I|Yes|Yeah|Yep|No|OK|Ok|Okay|Oh|Well|So|Right|Sure|Sorry|Bye|Goodbye|Please|Again|However|Also)\b"
_NAME = rf"{_TITLE}*(?!{_NO_NAMES}){_WORD}"
_NAME += rf"(?:{_NEXT_WORD}{{0,3}}(?=[,:!.;]|\n| ?[<\[(—–-])|(?: [A-Z]\.)*{_NEXT_WORD}?)"
_MANY = r"(?i:all|everyone|everybody|team|folks|guys|both|there|friends|colleagues|sirs|parents|members|\w+ team)\b"

_SALUTATION = re.compile(
    rf"(?i:{_GREETINGS}),? (?:{_MANY}|(?i:sir(?: or |/)madam)|(?:Mr\.|Dr\.|{_NAME})(?:, {_NAME}){{0,9}}"
    rf" (?:and|&) (?:{_NAME}|[a-z]+)"
    rf"|(?P<name>{_WORD}(?: {_WORD}){{0,3}}(?=[,:]\s)|{_NAME}|[a-z]+(?=,\n)))"
    r"(?:[,:!.;]| ?[—–-]+|(?=\n))"
    rf"|(?i:to whom it may concern|(?:{_GREETINGS}))(?:[,:!]|(?=\n\n))(?=\n)"
)
_BARE_SALUTATION = re.compile(rf"(?!{_MANY})(?:(?={_TITLE})|(?![^\n]*:))(?P<name>{_NAME})(?:[,:]| [-–—])(?=\n)")
_SIGNATURE = re.compile(
    rf"(?i:{_CLOSINGS})(?:[,!.]\s+|\n+|(?:(?<=ly)|(?<=egards)|(?<=wishes)) )(?:> ?)*(?:[-—–~]+ ?)?"
    r"(?:[(\[]\w+[)\]]\s+|/s/ )?"
    rf"(?P<name>(?:The )?{_NAME}|[a-z]+(?=\n\n))"
    rf"(?P<others> (?:and|&) {_NAME})?(?=\.?\n|,? (?:[A-Z(|+\d]|x+\n))"
)
_BARE_SIGNATURE = re.compile(rf"(?:[-—–~]+\s?)?(?!(?i:{_CLOSINGS})\b)(?P<name>{_NAME})(?=\n| \|)")
_ANY_SIGNATURE = re.compile(rf"[A-Z][a-z]+(?: [a-z]+){{0,6}},\s+(?P<name>{_NAME})(?=\n)")  # "Until soon, Ines"
_FIELD = re.compile(rf"(?P<field>(?i:{_FIELDS})): ?(?P<value>[^\n]*?)(?= (?i:{_FIELDS}): |\n)")
_ADDRESS = r"(?: ?[<\[(][^\n<\[(]{1,80}[>\])])"
_WROTE = re.compile(
    rf"(?:(?P<when>On [^\n]{{3,60}}?(?:,|\d|[AaPp][Mm])) )?\"?(?P<name>{_NAME}|[\w.+-]+@[\w.-]+)\"?"
    rf"(?P<address>{_ADDRESS})?\s(?:wrote|writes):(?=\n+(?P<quoted>>)?)"
)
_MAILBOX = re.compile(
    rf"[\"']?(?!{_MANY})(?P<name>{_WORD}, {_WORD}(?=[\"']| ?[<\[]|$)|{_NAME}|<?[\w.+-]+@[\w.-]+)[\"'>]?{_ADDRESS}?"
    rf"(?:, {_JOB}[^,;@]*)?$"
)
_I_OR_YOU = re.compile(r"[^\f]{0,400}?\b(?:I|me|my|[Yy]our?|[Pp]lease)\b")
_LINE_START = re.compile(r"(?:\n(?:> ?)*|[-_]{3} )\Z")
_SENTENCE_START = re.compile(r"[.!?)] \Z")
_NO_NAME = (0, 0)


def letter_parts(text: str, cues: list[int]) -> Iterator[LetterPart]:
    done, last_kind = 0, SIGNATURE
    for cue in cues:
        before = text[max(cue - 20, 0) : cue]
        begins_line = _LINE_START.search(before) is not None
        if cue < done or not (begins_line or cue == done + 1 or _SENTENCE_START.search(before[-2:])):
            continue
        follows_header = last_kind in (SENDER, RECIPIENT, REPLY_TO, HEADER) and not text[done:cue].strip("\n> ")
        part = _signature(text, cue, begins_line)
        if begins_line or follows_header:
            part = part or _header(text, cue) or _salutation(text, cue, follows_header or before.endswith("\f\n\n"))
        if part:
            yield part
            done, last_kind = part.end, part.kind
        elif begins_line and (match := _ANY_SIGNATURE.match(text, cue)):
            yield LetterPart(SIGNATURE, cue, match.end(), match.span("name"), is_sure=False)
        elif begins_line and (match := _BARE_SIGNATURE.match(text, cue)):
            yield LetterPart(BARE_SIGNATURE, cue, match.end(), match.span("name"))


def _name(match: re.Match[str]) -> tuple[int, int]:
    return match.span("name") if match["name"] else _NO_NAME


def _header(text: str, cue: int) -> LetterPart | None:
    if match := _FIELD.match(text, cue):
        kind = {"from": SENDER, "to": RECIPIENT}.get(match["field"].lower(), HEADER)
        mailbox = _MAILBOX.match(text, *match.span("value")) if kind != HEADER else None
        return LetterPart(kind, cue, match.end(), mailbox.span("name") if mailbox else _NO_NAME)
    match = _WROTE.match(text, cue)
    if match and (match["quoted"] or match["address"] or re.search(r"\d:\d\d", match["when"] or "")):
        return LetterPart(REPLY_TO, cue, match.end(), match.span("name"))
    return None


def _salutation(text: str, cue: int, is_first: bool) -> LetterPart | None:
    match = _SALUTATION.match(text, cue)
    if match is None and is_first and _I_OR_YOU.match(text, cue):  # a name alone may be a heading
        match = _BARE_SALUTATION.match(text, cue)
    if match is None:
        return None
    is_sure = text[match.end()] == "\n" or match[0].lower().startswith("dear")
    return LetterPart(SALUTATION, cue, match.end(), _name(match), is_sure and not match[0].endswith("."))


def _signature(text: str, cue: int, begins_line: bool) -> LetterPart | None:
    """The words "Thanks, Omar." thank Omar, unless they stand alone and without the full stop."""
    match = _SIGNATURE.match(text, cue)
    if match is None:
        return None
    rest = text[match.end() : text.find("\n", match.end())]
    is_formal = re.search(r"(?i)yours|sincerely|regards|respectfully|cordially", match[0]) is not None
    if re.search(r"[.!?]$| (?:I|you|[a-z]+ [a-z]+)\b", rest) and not (is_formal or "\n" in match[0]):
        return None
    stands_alone = begins_line and "\n" not in match[0] and not match[0].lower().startswith("thank")
    is_sure = is_formal or stands_alone or ",\n" in match[0]
    return LetterPart(SIGNATURE, cue, match.end(), _NO_NAME if match["others"] else match.span("name"), is_sure)
