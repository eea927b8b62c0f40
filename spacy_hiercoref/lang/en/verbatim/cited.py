"""Words that are cited and not used: quoted as words or as a title, or given to be translated or corrected."""

import re
from collections.abc import Iterator

from spacy.lang.en.stop_words import STOP_WORDS

from .judging import WORKS

LONGEST_EXERCISE = 4000  # characters after "Translate the following:"
LONGEST_CUE = 24
LONGEST_TITLE = 100

_LANGUAGES = """english french spanish german italian portuguese dutch swedish norwegian danish finnish polish czech
russian ukrainian greek latin turkish arabic hebrew persian farsi hindi urdu bengali tamil chinese mandarin cantonese
japanese korean vietnamese thai indonesian swahili hungarian romanian catalan welsh irish tagalog esperanto""".split()
_TASKS = (
    "translate proofread rewrite rephrase reword paraphrase correct fix edit transcribe conjugate punctuate".split()
)
_TERMS = "word words pronoun pronouns singular plural generic dummy possessive contraction form".split()
_NAMING = "called titled entitled slogan motto".split()
_CONTROLS = "button link tab checkbox".split()
CUES = frozenset([*_TASKS, *_TERMS, *_LANGUAGES, *_NAMING, *_CONTROLS, "say", "use", "uses", "forms", "hers"])

_LANGUAGE = f"(?:{'|'.join(_LANGUAGES)})"
_QUOTATION = re.compile(
    r"""["“«'‘](?<!\w.)(?!\s)(?:(?<!['‘])[^"“”«»\f]{1,1500}["”»]"""
    r"""|(?<=['‘])(?:[^'‘’\n]|\n(?!\n)|['’](?=\w)){1,500}['’](?!\w))"""
)
_CITES = re.compile(
    rf"""(?ix)\b(?:
    (?:(?-i:{WORKS})|word(?!s,)|phrase|sentence|expression|idiom|term|pronoun|clause|string|query|prompt
      |keyword|password|example|slogan|motto|proverb|hashtag|button|label|option|subject\ line|heading|caption)s?
      (?:\ (?:like|such\ as|is|was))?[:,]?
    |(?<!,\ )(?:titled|entitled|headlined|captioned|labell?ed|named|(?:is|was|are|one|{WORKS})s?\ called)
    |translat(?:e|es|ed|ing|ion)(?:\ \w+)?(?:\ (?:as|of|to|this))?[:,]?|(?:into|to|in)\ {_LANGUAGE}[:,]?
    |(?:{"|".join(_TASKS)}|spell|pronounce|parse|define|type|google|(?:click|press|tap|select)(?:p?ed)?(?:\ on)?
      |search(?:ed)?\ for|replaced?|changed?|negate)
      (?:\ this)?:?
    |(?:do\ (?:you|i|we)|to|would\ (?:you|i)|(?:can|should)\ (?:you|i))\ (?:say|write|use)
    |{_LANGUAGE}\ (?:for|of)|(?:literally|meaning(?:\ of)?|means|which\ meant)[:,]?|difference\ between
    )\s\Z"""
)
_IS_CITED = re.compile(
    rf"""(?ix)\ (?:(?:in|into|to)\ {_LANGUAGE}\b|means?\b|translates?\b
    |(?:is\ |was\ |sounds?\ )?(?:an?\ |the\ |not\ |more\ |grammatically\ )*
      (?:(?:un)?grammatical|(?:in)?correct|idiom|idiomatic|phrase|sentence|expression|{_LANGUAGE}\ for|passive)\b)"""
)
_BESIDE = re.compile(r",? (?:(?:and|or|not|vs\.?|versus|to|with|as|is|into|(?:rather )?than|instead of) )?")

_PRONOUN = r"(?:he|him|his|she|her|hers|it|its|they|them|their|theirs|we|us|you|i|me)\b"
_PRONOUNS = rf"{_PRONOUN}(?:(?:,[ ]|,?[ ](?:and|or)[ ]|/){_PRONOUN})*"
_AS_A_WORD = (
    r"(?=[,.;:?!)\n]| (?:is(?! \w+ing)|are|means?|refers?|has|comes|appears|occurs|can|in|as|for|to|instead)\b)"
)
# Each is tried where a cue begins.
_UNQUOTED = re.compile(
    rf"""(?ix)
    words?\ [*_]?(?P<word>{_PRONOUNS})[*_]?(?-x:{_AS_A_WORD})
    |pronouns?(?:\ (?:are|is|like|such\ as|were))?[:,]?\ [(*_]?(?P<pronoun>{_PRONOUNS})
      (?!\ (?:use[sd]?|prefer(?:s|red)?|cho(?:se|oses?)|wants?|wanted)\b)
    |(?:singular|plural|generic|dummy)\ (?P<kind>they|he|it|you|we)\b(?!\ (?:was|were|had)\b)
    |uses?\ [*_]?(?P<used>(?:he|she|they)[*_]?\ (?:for|to|as|instead|when)\b[^\n.]{{0,100}})
    |forms[^\n.:]{{0,30}}:\ (?P<forms>i\ \w+,\ you\ [^\n.]{{1,100}})
    |plural\ of\ (?P<singular>{_PRONOUN})(?=[?.,]|\ is\b)
    |(?:(?<=\n)|(?<=into\ )){_LANGUAGE}:\ (?P<version>[^\n]+)
    |(?:translate|say)\ (?P<clause>(?:he|she|they|we|i|you|it(?=\ is|\ was|'s)|\w+\ \w+(?=\ (?:is|was|are|were)\b))\b
      [^\n.?!]{{1,200}}?)\ (?:in|into|to)\ {_LANGUAGE}(?:,?\ please)?(?:[.?!]|\n)
    """
)
# With no marks around it, a title in sentence case shows only if its first word would have no capital otherwise.
_BARE_TITLE = re.compile(
    rf"(?:\b(?:{WORKS}|talk|lecture|piece|post|report) called|titled|slogan[,:]?|motto[,:]?) "
    r"(?P<title>(?P<first>[A-Z][a-z]*)(?:[ '’]\w+){1,8})"
)
_CONTROL = re.compile(r"\b[Tt]he ([A-Z][a-z]+(?: [a-z]+){1,3}) \Z")
_HIS_AND_HERS = re.compile(r"(?i)his (?:and|&) hers (?!\w+(?:ly|ed)\b)([a-z]+)")
_CREDITED = re.compile(r" (?:by [A-Z]|\((?:19|20)\d\d\))")
_TASK = re.compile(rf"(?i)(?:{'|'.join(_TASKS)})\b[^\n.:?!\"“]{{0,60}}(?:[:?]|\s[-–—])(?P<gap>\s+)")
_ORDERS = re.compile(r"(?i)(?:[\n.!?:)] ?|\b(?:please|you|to|now|and|me),? )\Z")
_IS_TEXT = re.compile(r"(?i)translate|proofread|\w+:|.*\b(?:this|these|following|below|sentences?|text|grammar)\b")
_CHOSEN = re.compile(rf"(?i)\b(?:uses?|used|using|prefers?|with|by) ({_PRONOUNS}) \Z")
_DEFINED = re.compile(r"(?i)\b(?:he|she|they|him|her|his|them|their|its)[*_]? is (?:an?|the) (?:[\w-]+ ){0,3}\Z")
_INFLECTED = re.compile(r"(?:its|their|it['’]s|they['’]re) is (?:an? )?\Z|\w+ is the (?:subject|object|plural) \Z")


def cited(text: str, cues: list[int]) -> Iterator[tuple[int, int]]:
    yield from _quoted(text)
    for cue in cues:
        before = text[max(cue - 40, 0) : cue]
        if match := _UNQUOTED.match(text, cue):
            is_speech = text[cue : cue + 3].lower() == "say" and not re.search(r"(?i)\b(?:how|to) ", before)
            if not is_speech:
                yield match.span(match.lastgroup or 0)
        if text.startswith("pronouns", cue) and (match := _CHOSEN.search(before)) and " " in match[1]:
            yield cue - len(before) + match.start(1), cue
        if text.startswith(("pronoun", "word"), cue) and (match := _DEFINED.search(before)):
            yield cue - len(before) + match.start(), cue
        if text.startswith(("possessive", "contraction", "form of"), cue) and (match := _INFLECTED.search(before)):
            yield cue - len(before) + match.start(), cue
        if text.startswith(tuple(_NAMING), cue):
            match = _BARE_TITLE.search(text, cue - min(len(before), LONGEST_CUE), cue + LONGEST_TITLE)
            if match and match.start() <= cue and match["first"].lower() in STOP_WORDS:
                yield match.span("title")
        if text.startswith(tuple(_CONTROLS), cue) and (match := _CONTROL.search(before)):
            yield cue - len(before) + match.start(1), cue
        match = _HIS_AND_HERS.search(text, cue - len("his and "), cue + LONGEST_CUE)
        if match and match[1] not in STOP_WORDS:
            yield match.span()
        if (match := _TASK.match(text, cue)) and _ORDERS.search(before) and _IS_TEXT.match(match[0]):
            is_below = "\n" in match["gap"]
            if is_below or not match[0].rstrip().endswith("?"):
                end = text.find("\f" if is_below else "\n\n", match.end(), cue + LONGEST_EXERCISE)
                yield match.end(), end if end >= 0 else cue + LONGEST_EXERCISE


def _quoted(text: str) -> Iterator[tuple[int, int]]:
    """In a list of quotations, what is said of one holds for all."""
    listed: list[tuple[int, int]] = []
    is_cited = False
    for match in _QUOTATION.finditer(text):
        start, end = match.span()
        if not (listed and text[listed[-1][1] - 2] not in ".!?" and _BESIDE.fullmatch(text, listed[-1][1], start)):
            yield from listed * is_cited
            listed, is_cited = [], False
        listed.append((start, end))
        if text[start - 2] not in ".!?\n":
            is_cited |= _CITES.search(text, max(start - LONGEST_CUE, 0), start) is not None
        is_cited |= _IS_CITED.match(text, end) is not None or text[start - 1] + text[end] == "()"
        is_cited |= text[start + 1].isupper() and text[end - 2] not in ",.!?" and _CREDITED.match(text, end) is not None
    yield from listed * is_cited
