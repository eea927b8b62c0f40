"""What a pronoun's place in its sentence asks of a replacement. The parse is checked against the words around it."""

from collections.abc import Iterator
from itertools import islice

from spacy.tokens import Doc, Token

from ...grammar import Change, WordsFor
from ...wording import Phrase, Wording, tokens_at
from . import words
from .capitals import fit
from .heads import right_children

_CLITICS = {"s": "is", "d": "would", "ll": "will", "re": "are", "ve": "have"}
_NUMBERED_VERBS = frozenset("is are was were has have does do am ai".split())
_AUXILIARIES = _NUMBERED_VERBS | frozenset("did had can ca could will wo would shall should must might".split())
_GIVING = frozenset("give gives gave given giving".split())
# A "he" or "she" in a fixed construction has one of these beside it.
_CUES = _AUXILIARIES | {"or", "and", "/", "-", "who", "n't", "n’t"}
_REACH = 6  # tokens


def for_pronoun(doc: Doc, text: str, start: int, end: int, words_for: WordsFor) -> Change | None:
    old, span = text[start:end], tokens_at(doc, start, end)
    token, pronoun = span[0], old.lower()
    wording = None if _is_fixed(token) else words_for(is_possessive(token, pronoun))
    if wording is None or _breaks_agreement(token, pronoun, wording.phrase):
        return None
    new, clitic = wording.text, _contraction_after(token)
    if clitic is not None and not _can_attach(clitic, new, wording.phrase):
        new, end = f"{new} {_spell_out(clitic)}", clitic.idx + len(clitic)
    return start, end, fit(new, old, span)


def pronoun_end(token: Token, end: int) -> int | None:
    if _is_fixed(token):
        return None
    clitic = _contraction_after(token)
    return end if clitic is None else clitic.idx + len(clitic)


def _neighbours(token: Token, step: int) -> Iterator[Token]:
    doc = token.doc
    for i in range(token.i + step, token.i + step * (_REACH + 1), step):
        if 0 <= i < len(doc) and not (other := doc[i]).is_space:
            yield other


def _lowers(token: Token, step: int, count: int = 1) -> list[str]:
    """The nearest words on one side, padded with empty strings."""
    return [other.lower_ for other in islice(_neighbours(token, step), count)] + [""] * count


def _next_content(token: Token) -> Token | None:
    skipped = ("not", "n't", "n’t", "all", "both", "each", "never", "just", "also", "already", "always")
    return next((other for other in _neighbours(token, 1) if other.pos_ != "ADV" and other.lower_ not in skipped), None)


def _is_fixed(token: Token) -> bool:
    """In a construction that only a pronoun fits."""
    if token.lower_ in words.PERSONAL and 0 < token.i < len(token.doc) - 1:
        beside = token.nbor(-1).lower_, token.nbor().lower_
        if not any(word in _CUES or word.isspace() for word in beside):
            return False  # nearly all of a novel's pronouns
    before, after = _lowers(token, -1, 3), _lowers(token, 1, 2)
    for side in (before, after):  # "his or her", "he/she"
        if side[0] in ("or", "/") and {side[1], token.lower_} <= words.PERSONAL | words.PLURAL:
            return True
        if side[0] == "and" and {side[1], token.lower_} == {"his", "hers"}:
            return True
    if token.i and not token.nbor(-1).whitespace_ and before[0] in ("-", "/") and before[1].isalpha():
        return True
    if not token.whitespace_ and after[0] in ("-", "/") and token.i + 1 < len(token.doc):  # "she-wolf"
        return not token.nbor().whitespace_
    if token.text == "IT" and token.pos_ in ("NOUN", "PROPN"):
        return True
    if token.lower_ in ("them", "it") and after[0] in ("all", "both"):
        return token.nbor().dep_ not in ("det", "predet", "preconj") or token.nbor().head.i < token.i + 1
    if after[0] == "who" or (token.lower_ == "them" and token.dep_ == "det"):
        return True
    # A tag question: ", isn't it?"
    back = 1 if before[0] in ("n't", "n’t") else 0
    asks = after[after[0] == "not"] in ("?", ".", "!", "")
    return asks and before[back] in _AUXILIARIES and before[back + 1] == ","


def is_possessive(token: Token, pronoun: str) -> bool:
    if pronoun != "her":
        return pronoun in words.ALWAYS_POSSESSIVE or pronoun in words.POSSESSIVE_DETERMINERS
    if token.lower_ != "her":  # part of a merged token
        return not token.lower_.endswith(" her")
    following = list(islice(_neighbours(token, 1), 3))
    if following and following[0].text in words.QUOTES and not following[0].whitespace_ and token.whitespace_:
        following = following[1:]
    if not following or following[0].is_punct:
        return False
    after = following[0]
    is_hyphenated = not after.whitespace_ and len(following) > 1 and following[1].text == "-"
    if after.lower_ == "own" or is_hyphenated:
        return True
    if after.lower_ in words.NEVER_POSSESSED:
        return False
    verb = _lowers(token, -1)[0]
    if verb in words.CAUSING and after.lower_ in words.BARE_VERBS:
        return False
    if verb in _GIVING and after.tag_ == "NNS" and token.head.i == after.i:
        # With nobody else to give them to, "gave her flowers" has two objects.
        return any(child.dep_ in ("dative", "prep", "prt", "advmod") for child in token.nbor(-1).rights)
    if not token.tag or token.dep_ == "poss":
        return True
    if (token.dep_ == "dative" and verb in words.TWO_OBJECTS) or (token.dep_ == "nsubj" and not token.is_sent_start):
        return False  # "told her stories", "named her captain"
    is_time = after.lower_ in ("yesterday", "today", "tomorrow", "tonight") or after.dep_ == "npadvmod"
    return after.pos_ in ("NOUN", "PROPN") and not is_time and (token.tag_ == "PRP$" or token.dep_ != "dobj")


def possessive_of(wording: Wording, apostrophe: str) -> str:
    text, phrase = wording
    if text[-2:].lower() in ("'s", "’s"):
        return text
    last = text.rsplit(" ", 1)[-1]
    is_plural = last.islower() and last.endswith("s") and not last.endswith(("ss", "us", "is"))
    is_plural = is_plural or (phrase.is_plural and last.endswith(("ans", "ers", "ists")))  # "millions of Americans"
    if phrase.is_name or last.lower() == phrase.head:
        is_plural = phrase.ends_in_plural
    return text + (apostrophe if is_plural and last[-1] in "sS" else apostrophe + "s")


def _contraction_after(token: Token) -> Token | None:
    """The 's of "she's", also written "she 's" or "shes"."""
    if token.i + 1 == len(token.doc) or token.lower_ not in ("he", "she", "it", "they"):
        return None
    after = token.nbor()
    bare = after.lower_.lstrip(words.APOSTROPHES)
    return after if bare in _CLITICS and (bare != after.lower_ or not token.whitespace_) else None


def _can_attach(clitic: Token, text: str, phrase: Phrase) -> bool:
    """Only 's can, where it is easy to say and won't be read as a possessive."""
    if clitic.lower_ not in ("'s", "’s") or phrase.is_coordination:
        return False
    if not text[-1].isalpha() or text.lower().endswith(("s", "x", "z", "ch", "sh")):
        return False
    if any(word in words.PREPOSITIONS or word.endswith(("'s", "’s")) for word in text.lower().split()):
        return False
    after = _next_content(clitic)
    return after is not None and after.pos_ not in ("NOUN", "PROPN", "NUM") and after.dep_ not in ("amod", "compound")


def _spell_out(clitic: Token) -> str:
    bare = clitic.lower_.lstrip(words.APOSTROPHES)
    verb = _next_content(clitic)
    if verb is None or bare not in ("s", "d"):
        return _CLITICS[bare]
    is_participle = verb.tag_ in ("VBN", "VBD") or (verb.lower_.endswith("ed") and not verb.lower_.endswith("eed"))
    if bare == "d":
        return "had" if is_participle or verb.lower_ == "been" or _lowers(clitic, 1)[0] == "better" else "would"
    if verb.lower_ in words.PERFECT_ONLY:
        return "has"
    takes_object = any(child.dep_ in ("dobj", "ccomp", "dative") for child in right_children(verb))
    is_active = takes_object or (clitic.dep_ == "aux" and clitic.head.i == verb.i)
    return "has" if is_participle and is_active and verb.lower_ not in ("called", "named", "supposed") else "is"


def _breaks_agreement(token: Token, pronoun: str, phrase: Phrase) -> bool:
    """As "the team are" or "Sam have" would. "They left" and "their" fit either number."""
    if (pronoun in words.PLURAL) == phrase.is_plural:
        return False
    if pronoun in words.PERSONAL:  # never a plural, so the link is wrong
        return True
    if pronoun not in ("it", "they"):
        return False
    verbs = []
    if token.dep_ in ("nsubj", "nsubjpass"):
        clauses = [token.head]
        for clause in clauses:  # grows: verbs joined by "and" share the subject
            helpers = [child for child in clause.lefts if child.dep_ in ("aux", "auxpass")]
            verbs.append(helpers[0] if helpers else clause)
            clauses += [
                child
                for child in clause.rights
                if child.dep_ == "conj" and not any(other.dep_.startswith("nsubj") for other in child.lefts)
            ]
    elif pronoun == "it" and token.dep:
        return False
    after = _next_content(token)
    if after is not None:
        verbs.append(after)
    verbs += [other for other in islice(_neighbours(token, -1), 1) if other.lower_ in _NUMBERED_VERBS]
    return any(not verb.tag or _shows_number(verb) for verb in verbs)


def _shows_number(verb: Token) -> bool:
    bare = verb.lower_.lstrip(words.APOSTROPHES)
    return verb.tag_ in ("VBZ", "VBP") or bare in _NUMBERED_VERBS or bare in ("s", "re", "ve")
