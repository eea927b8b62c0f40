"""The words besides personal pronouns by which a question points into the history."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from ...questions import LAST, MIDDLE, SEVERAL, Pointer, Slot
from .extents import core
from .misreading import misread_verb
from .slots import asks

_POSITIONS = {word: number for number, word in enumerate("first second third fourth fifth sixth seventh".split(), 1)}
_POSITIONS |= {word: number for number, word in enumerate("1st 2nd 3rd 4th 5th 6th 7th".split(), 1)}
_POSITIONS |= {"former": 1, "latter": LAST, "last": LAST, "final": LAST, "middle": MIDDLE}
_NUMBERS = {word: number for number, word in enumerate("one two three four five six seven eight nine".split(), 1)}
_NUMBERS |= {str(number): number for number in range(1, 13)}
_NUMBERED = frozenset("# no. number option step item point choice tip".split())
_DEMONSTRATIVES = frozenset("this that these those".split())
_GOING = frozenset("get go come travel fly drive walk move return".split())
_NOUN_TAGS = ("NN", "NNS")


def pointers(doc: Doc) -> Iterator[Pointer]:
    done = 0
    for token in doc:
        found = _pointer(token) if token.i >= done else None
        if found is not None and found.slots[0].start >= done and not _points_ahead(doc, found.slots[0].end):
            done = found.slots[0].end
            yield found


def _points_ahead(doc: Doc, end: int) -> bool:
    """As in "Fix this:" and "Summarise this text" above that text."""
    return any(token.text == ":" or "\n" in token.text for token in doc[end : end + 2])


def _pointer(token: Token) -> Pointer | None:
    word, i = token.lower_, token.i
    before, after = _word(token, -1), _word(token, 1)
    if word in _NUMBERED and after in _NUMBERS:
        return Pointer(i, "number", [Slot(i - (before == "the"), i + 2, "replace")], position=_NUMBERS[after])
    if word in _POSITIONS and before in ("the", "that", "your"):
        if after == "two":
            return _phrase(token.nbor(), "ordinal", i - 1)._replace(word=i, position=_POSITIONS[word], is_plural=True)
        if after not in ("and", "or", ","):  # "the first and third" are no one thing
            return _phrase(token, "ordinal", i - 1)._replace(position=_POSITIONS[word])
    if word in _DEMONSTRATIVES and token.tag_ == "DT":
        found = _phrase(token, "demonstrative", i)._replace(is_plural=word in ("these", "those"))
        if found.slots[0].end > i + 1:
            return found
        return found._replace(kind="that") if asks(token.sent) else None
    if word in ("two", "three") and before == "the":
        return _phrase(token, SEVERAL, i - 1)._replace(is_plural=True)
    if word in ("both", "either") and token.dep_ != "preconj" and after not in ("of", "other", "way"):
        found = _phrase(token, SEVERAL, i)._replace(is_plural=True)
        return found._replace(slots=[found.slots[0]._replace(form="either")]) if word == "either" else found
    if (
        word in ("one", "ones")
        and token.dep_ not in ("nummod", "compound")
        and after not in ("of", "that", "more")
        and before not in ("which", "no")
    ):
        start = core(token)[0]
        described = next((child for child in token.rights if child.lower_ in ("with", "from")), token)
        end = described.right_edge.i + 1 if described != token and before == "the" else i + 1
        whole, noun = Slot(start, end, "replace"), Slot(i, i + 1, "one", form="bare")
        is_one_thing = token.doc[start].lower_ in ("the", "that", "this") or start == i
        return Pointer(i, "one", [whole] * is_one_thing + [noun] * (start < i), is_plural=word == "ones")
    if word in ("there", "here") and token.dep_ != "expl" and before not in ("is", "are", "was", "were", "out"):
        is_weather = token.head.lemma_ == "get" and any(
            other.pos_ == "ADJ" for other in token.doc[token.sent.start : i]
        )
        is_goal = token.head.lemma_ in _GOING and not is_weather
        joiners = ("",) if before in ("from", "near", "around") else ("to ",) if is_goal else ("in ", "at ", "on ")
        return Pointer(i, "there", [Slot(i, i + 1, "replace", joiner) for joiner in joiners])
    return None


def _word(token: Token, step: int) -> str:
    return token.nbor(step).lower_ if 0 <= token.i + step < len(token.doc) else ""


def _phrase(token: Token, kind: str, start: int) -> Pointer:
    """With the noun that the word points by, if there is one. Without it, the phrase may only complete that noun."""
    doc, i = token.doc, token.i
    is_placed = kind == "ordinal" and _word(token, 1) == "one"  # the parser may count a misread verb with it
    if is_placed or (_word(token, 1) in ("one", "ones", "two", "three") and token.nbor().dep_ != "nummod"):
        return Pointer(i, kind if _word(token, 1)[0] == "o" else SEVERAL, [Slot(start, i + 2, "replace")])
    verb, end = misread_verb(token.sent), i + 1
    if token.dep_ in ("det", "amod", "nummod") and i < token.head.i <= i + 3 and token.head.tag_ in _NOUN_TAGS:
        end = token.head.i + 1
    elif i + 2 < len(doc) and doc[i + 1].tag_ in _NOUN_TAGS and doc[i + 2].pos_ in ("NOUN", "VERB"):
        end = i + 2
    end = verb.i if verb is not None and i < verb.i < end else end
    if end == i + 1:
        return Pointer(i, kind, [Slot(start, end, "replace")])
    slots = [Slot(start, end, "replace")]
    slots += [Slot(end, end, "complement", f" {joiner} ", anchor=end - 1) for joiner in ("of", "for", "in")]
    if doc[start].lower_ in _DEMONSTRATIVES:
        slots.append(Slot(start, i + 1, "modifier", "the ", form="bare", anchor=end - 1))
    return Pointer(i, kind, slots, noun=end - 1)
