"""The letters and e-mails of a Doc: which stretch each has, who writes it, and to whom."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ...lang.speech import BARE_SIGNATURE, HEADER, RECIPIENT, REPLY_TO, SALUTATION, SENDER, SIGNATURE, LetterPart

LONGEST_LETTER = 30_000  # characters
LONGEST_HEADING = 400  # before the salutation of a letter that nobody signs: an address and a date
LONGEST_NOTE = 4000  # before the signature of one that greets nobody
LONGEST_SIGNATURE = 200  # after a name with no closing words: a job and an address
LONGEST_FOOTER = 1500  # after one with closing words: a legal notice too

_LINE = re.compile(r"\n((?:> ?)*)(?=[^\n> ])")


@dataclass(eq=False)
class Letter:
    """Offsets are into the text of a `Page`."""

    start: int
    end: int
    parts: list[LetterPart] = field(default_factory=list)
    answer: "Letter | None" = None  # the one that quotes it
    stretches: list[tuple[int, int]] = field(default_factory=list)  # an answer may be written between its lines
    writer: str = ""  # if the caller names them
    reader: str = ""

    def has(self, *kinds: int) -> bool:
        return any(part.kind in kinds for part in self.parts)


def find_letters(
    text: str, start: int, end: int, parts: Sequence[LetterPart], postscript: re.Pattern[str]
) -> list[Letter]:
    """Those of the Doc between two offsets. A line that opens with ">" belongs to a letter of its own."""
    letters: list[Letter] = []
    current: dict[int, Letter] = {}  # for each depth of quoting
    replied: LetterPart | None = None
    waiting = iter(parts)
    part = next(waiting, None)
    for depth, first, last in _stretches(text, start, end):
        if depth not in current or replied:
            letters.append(Letter(first, last, [replied] if replied else [], current.get(depth - 1)))
            current[depth], replied = letters[-1], None
        letter = current[depth]
        while part and part.start < last:
            if part.kind == REPLY_TO and not text[part.end : last].strip():
                letter.stretches.append((first, part.start))
                letter.end, first, replied = part.start, last, part
            else:
                if _opens_another(letter, part, text):
                    letter.stretches.append((first, part.start))
                    letter.end, first = part.start, part.start
                    letters.append(Letter(first, last, [], letter if part.kind == REPLY_TO else None))
                    letter = current[depth] = letters[-1]
                letter.parts.append(part)
            part = next(waiting, None)
        if first < last:
            letter.stretches.append((first, last))
            letter.end = last
    answers = {letter.answer for letter in letters if letter.has(REPLY_TO)}
    return [
        letter
        for letter in letters
        if _trim(letter, text, start, postscript, letter in answers or letter.has(REPLY_TO))
    ]


def _stretches(text: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """The depth, start and end of each run of lines that are quoted alike."""
    depth, first = 0, start
    if text.find("\n>", start - 1, end) >= 0:
        for line in _LINE.finditer(text, start - 1, end):
            if (found := line[1].count(">")) != depth:
                yield depth, first, line.start() + 1
                depth, first = found, line.start() + 1
    yield depth, first, end


def _opens_another(letter: Letter, part: LetterPart, text: str) -> bool:
    if part.kind in (SIGNATURE, BARE_SIGNATURE, HEADER):
        return False
    if part.kind == SALUTATION:
        return part.is_sure and letter.has(SALUTATION, SIGNATURE)
    follows_header = bool(letter.parts) and letter.parts[-1].kind in (SENDER, RECIPIENT, HEADER)
    follows_header = follows_header and not text[letter.parts[-1].end : part.start].strip("\n> ")
    return part.kind == REPLY_TO or not follows_header or letter.has(part.kind)


def _trim(letter: Letter, text: str, doc_start: int, postscript: re.Pattern[str], is_mail: bool) -> bool:
    """Cuts off the narration around a letter, and says whether there is enough to show that it is one."""
    is_mail |= letter.has(SENDER) and letter.has(RECIPIENT, HEADER)
    settle_parts(letter, is_mail)
    greeting, signature = (next((p for p in letter.parts if p.kind == kind), None) for kind in (SALUTATION, SIGNATURE))
    start, end = letter.start, min(letter.end, letter.start + LONGEST_LETTER)
    if not is_mail:
        start = greeting.start if greeting else start
        if signature and signature.start - start < (LONGEST_LETTER if greeting else LONGEST_NOTE):
            end = signature.end
            while more := postscript.search(text, end, min(end + LONGEST_NOTE, letter.end + 2)):
                if more.start() - end > LONGEST_SIGNATURE:
                    break
                end = more.end()
        elif greeting and greeting.name[1] and start - doc_start < LONGEST_HEADING:
            end = end if greeting.is_sure else text.find("\n", start)
        else:
            return False
    letter.stretches = [(max(first, start), min(last, end)) for first, last in letter.stretches]
    return True


def settle_parts(letter: Letter, is_mail: bool) -> None:
    """Keeps the first salutation and the last signature. A doubtful one needs something else to show a letter."""
    greetings = [part for part in letter.parts if part.kind == SALUTATION]
    greetings = [part for part in greetings if part.is_sure] or [
        part for part in greetings if part.start - letter.start < LONGEST_HEADING
    ]
    after = greetings[0].end if greetings else 0
    signatures = [part for part in letter.parts if part.kind == SIGNATURE and part.is_sure and part.start > after][:1]
    if not signatures and (is_mail or (greetings and (greetings[0].is_sure or letter.end - after < LONGEST_NOTE))):
        last = [part for part in letter.parts if part.start > after and letter.end - part.end < LONGEST_FOOTER]
        bare = [part for part in _of_kind(last, BARE_SIGNATURE) if letter.end - part.end < LONGEST_SIGNATURE]
        signatures = _of_kind(last, SIGNATURE)[-1:] or bare[:1]
    letter.parts = [
        *_of_kind(letter.parts, SENDER, RECIPIENT, REPLY_TO, HEADER),
        *greetings[:1],
        *(part._replace(kind=SIGNATURE) for part in signatures),
    ]


def _of_kind(parts: Iterable[LetterPart], *kinds: int) -> list[LetterPart]:
    return [part for part in parts if part.kind in kinds]
