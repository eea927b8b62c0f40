"""Who wrote each stretch of a message's body, and to whom. A reply holds earlier messages, quoted or appended."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .message import Message, Person, plain_name

_LONGEST_LINE = 300  # of an attribution or a header, in characters
_LONGEST_HEAD = 12  # lines
_WORD = r"(?![AP]M\b)[^\W\d_a-z][\w.'’-]*"
_NAME = rf"{_WORD}(?: (?:[a-z]{{2,3}} ){{0,2}}{_WORD}){{0,4}}"
_ADDRESS = r"[^\s<>\[\]():,;\"]+@[^\s<>\[\]():,;\"]+"
# "On 4 May, at 10:12, Peter Holt <peter@example.com> wrote:"
_ATTRIBUTION = re.compile(
    rf"(?:^|(?<=[\d,)] )|(?<=[AP]M )|(?<=[ap]m ))(?:\"?(?P<name>{_NAME}(?:, {_NAME})?)\"? )?"
    rf"(?:[<(\[]? ?(?P<address>{_ADDRESS}) ?[>)\]]? )?[^\W\d_]+ ?:$"
)
_HEADER = re.compile(r"\*{0,2}([^\W\d_][\w-]{1,15}):\*{0,2}(?:\s+(.*)|$)")
_PERSON = re.compile(rf"\s*(?P<name>[^<\[;@]*?)\s*(?:[<\[](?:mailto:)?)?(?P<address>{_ADDRESS}|$)")


class Line(NamedTuple):
    start: int
    end: int
    depth: int  # of quotation
    words: str


class Stretch(NamedTuple):
    start: int
    end: int
    writer: str  # a name, an address, or else a label that `is_unknown`
    addressee: str  # "" for several, or someone unknown
    is_header: bool = False


def is_unknown(label: str) -> bool:
    return not label or label.startswith("#")


def is_attribution(words: str) -> bool:
    """Whether a line above a quotation has the form of "Peter Holt wrote:"."""
    return _attributed(words, ()) is not None


def find_stretches(message: Message, lines: Sequence[Line]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for stretch in _by_line(message, lines):
        if stretches and stretches[-1][2:] == stretch[2:]:
            stretch = stretch._replace(start=stretches.pop().start)
        stretches.append(stretch)
    return stretches


def _by_line(message: Message, lines: Sequence[Line]) -> Iterator[Stretch]:
    known = [*message.senders, *message.recipients]
    parties = {0: (_only(message.senders) or "#0", _only(message.recipients))}  # at each depth
    headers_end = 0
    for number, line in enumerate(lines):
        before = lines[max(number - 2, 0) : number]
        if before and line.depth > before[-1].depth:
            above = [other.words for other in before if other.depth == before[-1].depth]
            # The line may be wrapped.
            if writer := _attributed(" ".join(above), known) or _attributed(above[-1], known):
                outer_writer, outer_addressee = parties[before[-1].depth]
                parties[line.depth] = writer, outer_writer if writer == outer_addressee else ""
        if number >= headers_end and (headers := _headers(lines[number : number + _LONGEST_HEAD])):
            headers_end = number + len(headers)
            recipients = [text for name, text in headers if name in ("to", "cc") and text]
            is_single = len(recipients) == 1 and not _lists_several(recipients[0])
            writer = _label(headers[0][1], known) or f"#{number}"
            parties[line.depth] = writer, _label(recipients[0], known) if is_single else ""
        yield Stretch(*line[:2], *parties.setdefault(line.depth, (f"#{number}", "")), number < headers_end)


def _only(people: Sequence[Person]) -> str:
    return people[0].label if len(people) == 1 else ""


def _attributed(words: str, known: Sequence[Person]) -> str | None:
    match = _ATTRIBUTION.search(words[-_LONGEST_LINE:].replace("\u202f", " "))
    if match is None:
        return None
    name, address = plain_name(match["name"] or ""), match["address"] or ""
    if person := _known(name, address, known):
        return person.label
    # One capitalised word and no more may be "Please note:".
    return (name or address or None) if address or " " in name or match.start() else None


def _headers(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """The name and value on each line of the block that opens a forwarded or appended message."""
    headers: list[tuple[str, str]] = []
    for line in lines:
        match = _HEADER.match(line.words[:_LONGEST_LINE])
        if line.depth != lines[0].depth or not (headers or (match and match[1] == "From")):
            break
        if match:
            headers.append((match[1].lower(), match[2] or ""))
        elif headers[-1][0] in ("to", "cc") and "@" in line.words:
            headers.append((headers[-1][0], line.words))
        else:
            break
    return headers if any(name in ("subject", "sent", "date") for name, _ in headers) else []


def _lists_several(text: str) -> bool:
    addresses = set(re.findall(_ADDRESS, text))
    return ";" in text.rstrip("; ") or len(addresses) > 1 or (not addresses and "," in text and text.count(" ") > 2)


def _label(text: str, known: Sequence[Person]) -> str:
    match = _PERSON.match(text)
    name, address = (plain_name(match["name"]), match["address"]) if match else ("", "")
    return (_known(name, address, known) or Person(name, address)).label


def _known(name: str, address: str, known: Sequence[Person]) -> Person | None:
    if address:
        found = [person for person in known if person.address == address.lower() and (person.name or not name)]
    else:
        found = [person for person in known if name and name in (person.name, person.name.partition(" ")[0])]
    return found[0] if len(found) == 1 else None
