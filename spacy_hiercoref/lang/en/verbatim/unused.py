"""A pronoun's spelling where no pronoun could stand, with no mark or capital to show it: "Sam goes by they"."""

import re

LONGEST_LEAD = 40  # characters
BOUND_WORDS = frozenset("he she they his their its".split())
WRITING_VERBS = "type types typed spell spells spelled spelt misspelled every".split()

_PRONOUN = "(?:he|him|his|she|her|hers|it|its|they|them|their|theirs)"
_PREPOSITION = "(?:to|with|in|on|at|for|as|instead|throughout|rather)"
_SPANISH_PARTICIPLE = "(?:[a-zñ]{2,}[aií]do|[a-z]*(?:uelto|uesto|scrito|bierto))"  # as in "he comido"
UNLIKELY_NEXT = re.compile(rf"[,.;:?!)\]&]|and|or|he|said|{_PREPOSITION}|{_SPANISH_PARTICIPLE}")

_ENDS = rf"(?:[.;:?!)\]]| {_PREPOSITION}\b)"
_LINK = "(?:,? (?:and|or) |, )"
_TAKES_OBJECT = (
    r"\b(?:by|between|with|to|from|of|(?:offer|prefer|allow|accept|list)(?:s|r?ed)?|(?:us|replac|chang|includ)e[sd]?"
    r"|writes?|choose|chose|every)"
)
_LIST = rf"(?:{_LINK}{_PRONOUN}){{0,4}}"
_LAUGHTER = r"(?:,? he\b)*[.,!\n]"
# What the text must be from the word on, and what must come before it.
_UNUSED = [
    (re.compile(rest, re.IGNORECASE), re.compile(rf"(?:{before})\Z", re.IGNORECASE))
    for rest, before in (
        # A subject where an object belongs, and a possessive with nothing to own.
        (rf"(?:he|she|they){_LIST}{_ENDS}", rf"{_TAKES_OBJECT} (?:{_PRONOUN}{_LINK}){{0,4}}"),
        (r"(?:he|she|they) in (?:\w+(?:ish|ese)|french|german|dutch)\?", r"\bwhat(?: is|['’]s) "),
        (r"(?:he|she|they)(?:[.;?!]|, not )", r"\b(?:refer\w* to (?:\w+ ){1,3}as|call(?:s|ed)? \w+) "),
        (r"(?:their|its)(?:[.;:?!)\]](?!\.)| (?:instead|with|or it['’]s) )", ""),
        (rf"(?:his|its|their) (?:to|with) {_PRONOUN}[.,;]", rf"{_TAKES_OBJECT} "),
        (rf"{_PRONOUN} instead of [a-z]+[.,;]", rf"\b(?:{'|'.join(WRITING_VERBS)}) "),
        # Set phrases, helium, laughter and Spanish.
        (rf"he {_SPANISH_PARTICIPLE}\b", ""),
        (r"he said,? she said(?:[.,\n]| (?:case|situation|dispute|story|argument|thing))", ""),
        (r"she said(?:[.,\n]| (?:case|situation|dispute|story|argument|thing))", r"\bhe said,? "),
        (r"(?-i:He)\)", r"\w \("),
        ("them", r"\bus (?:versus|vs\.?) "),
        (r"it girls?\b", r"\b(?:an|the) \w+ "),
        (rf"he,? he\b{_LAUGHTER}", ""),
        (rf"he{_LAUGHTER}", r"\bhe,? "),
    )
]
_MEMBER = rf"\b(?:{_PRONOUN}(?:['’](?:s|re))?|there)\b(?!['’])"
_JOINT = "(?:,? (?:and|or|not) |, )"
_LISTED_BEFORE, _LISTED_AFTER = (
    re.compile(rf"(?:{_MEMBER}{_JOINT})*\Z"),
    re.compile(rf"{_MEMBER}(?:{_JOINT}{_MEMBER})*"),
)
_ENDS_LIST = re.compile(r"[.;:?!)]|(?P<pause>,)| (?:occur|appear)s? in the\b")


def is_unused(before: str, word: str, after: str) -> bool:
    before, text = before[-LONGEST_LEAD:], word + after
    return any(rest.match(text) and lead.search(before) for rest, lead in _UNUSED) or _is_listed(before, text)


def _is_listed(before: str, text: str) -> bool:
    """In a list of pronouns that ends a clause, though one of them needs a verb or a noun."""
    later = _LISTED_AFTER.match(text)
    if not (later and (end := _ENDS_LIST.match(text, later.end()))):
        return False
    members = set(re.findall(_MEMBER, _LISTED_BEFORE.search(before)[0] + later[0]))  # type: ignore[index]
    return len(members) > 1 + bool(end["pause"]) and not members.isdisjoint(BOUND_WORDS - {"his"})
