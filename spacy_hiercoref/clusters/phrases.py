"""Cut a mention down to the words that can stand in for a pronoun."""

import re
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from . import words
from .capitals import Word, mid_sentence, opens_sentence
from .heads import NOUNS, appositions, conjunctions, guess_head, head_of, name_at, tokens_at
from .storage import StoredMention

MAX_WORDS = 12  # a longer phrase reads worse than the pronoun
_COMFORTABLE = 7  # tokens; beyond this, modifiers go
_MAX_SCAN = 80  # tokens after the head that are looked at
_CLAUSES = ("relcl", "acl", "appos", "advcl", "parataxis", "ccomp")
_BREAKS = words.OPENING_BRACKETS | {",", ";", ":", "—", "–", "--", "...", "…", "!", "?", "."}
_POSSESSIVE_ENDING = re.compile(r"['’][sS]$|(?<=[sS])['’]$")


class Phrase(NamedTuple):
    """Spelled as in the middle of a sentence, and made definite: "A dog that barked" gives "the dog"."""

    words: tuple[Word, ...]
    short: int  # how many of the words come before a prepositional phrase that can't take 's
    start: int  # characters
    end: int
    head: str
    is_name: bool
    is_plural: bool
    ends_in_plural: bool  # "the United States" is singular, and still takes a bare apostrophe
    is_definite: bool = False  # as written
    is_coordination: bool = False
    is_vague: bool = False  # "some people": it stands for a known set only after its own sentence
    is_shouted: bool = False  # taken from text in capitals, so its spelling is a guess

    @property
    def content(self) -> set[str]:
        return {word.text.lower() for word in self.words} - words.DETERMINERS

    @property
    def is_deictic(self) -> bool:
        return any(word.text.lower() in words.DEICTIC and word.text != "US" for word in self.words)


def phrase_of(doc: Doc, mention: StoredMention, *, is_person: bool = False) -> Phrase | None:
    """None for a pronoun, a verb, a quantified phrase or one that stays too long."""
    span = _strip(tokens_at(doc, mention.start, mention.end))
    if not len(span):
        return None
    head = head_of(span, mention)
    brackets = [t for t in doc[span.start : head.i] if t.text in words.OPENING_BRACKETS | words.CLOSING_BRACKETS]
    if brackets and brackets[-1].text in words.OPENING_BRACKETS:  # the parser put the head inside an aside
        span = _strip(doc[span.start : brackets[-1].i])
        head = guess_head(span)
    span = doc[span.start : min(span.end, head.i + _MAX_SCAN)]
    joints = conjunctions(span, head)
    phrase = _coordination(span, joints, mention) if joints else _simple(span, head, mention, is_person)
    if phrase is None or sum(word.space for word in phrase.words) >= MAX_WORDS:
        return None
    return phrase


def _strip(span: Span) -> Span:
    doc, start, end = span.doc, span.start, span.end
    while start < end and (doc[start].is_space or _is_mark(doc[start]) or doc[start].pos_ == "CCONJ"):
        start += 1
    while start < end and (doc[end - 1].is_space or _is_mark(doc[end - 1])):
        end -= 1
    return doc[start:end] if start < end else doc[:0]


def _is_mark(token: Token) -> bool:
    return (token.is_punct and token.text not in ("%", "#", "@")) or token.text in words.QUOTES


def _coordination(span: Span, joints: list[Token], mention: StoredMention) -> Phrase | None:
    """Each conjunct is cut down by itself."""
    doc = span.doc
    if any(joint.lower_ in ("or", "nor") for joint in joints):
        return None
    edges = {joint.i for joint in joints}
    for token in doc[span.start + 1 : joints[-1].i]:
        if token.dep_ == "conj" and token.pos_ in NOUNS and doc[token.left_edge.i - 1].text == ",":
            edges.add(token.left_edge.i - 1)
    edges = {edge for edge in edges if span.start < edge < span.end}
    parts: list[Word] = []
    phrases = []
    start = span.start + (span[0].lower_ == "both")
    beside_name = any(token.pos_ == "PROPN" for joint in joints for token in doc[joint.i + 1 : joint.i + 2])
    for edge in [*sorted(edges), span.end]:
        conjunct = _strip(doc[start:edge])
        if not len(conjunct):
            return None
        # In "Ravi and Meera", a word that the tagger does not know is a name as the other is.
        is_name = beside_name and len(conjunct) == 1 and conjunct[0].tag_ != "NNS"
        phrase = _simple(conjunct, guess_head(conjunct), mention, is_name, pronouns=True)
        if phrase is None:
            return None
        phrases.append(phrase)
        parts += phrase.words
        if edge < span.end:
            if "," in (doc[edge].text, doc[edge - 1].text) and len(edges) > 1:
                parts.append(Word(",", -1, False))
            if doc[edge].text != ",":
                parts.append(Word(doc[edge].lower_, -1, True))
        start = edge + 1
    last = phrases[-1]
    if last.words[0].start < 0 and not (
        phrases[0].is_name or parts[0].text.lower() in words.DETERMINERS | words.PRONOUNS
    ):
        # "men and women who serve" gives "the men and women"
        del parts[len(parts) - len(last.words)]
        parts.insert(0, last.words[0])
        last = last._replace(words=last.words[1:], short=last.short - 1)
    return Phrase(
        tuple(parts),
        short=len(parts) - len(last.words) + last.short,
        start=phrases[0].start,
        end=last.end,
        head=last.head,
        is_name=all(phrase.is_name for phrase in phrases),
        is_plural=True,
        ends_in_plural=last.ends_in_plural,
        is_coordination=True,
        is_vague=any(phrase.is_vague for phrase in phrases),
        is_shouted=phrases[0].is_shouted,
    )


def _simple(
    span: Span, head: Token, mention: StoredMention, is_person: bool, *, pronouns: bool = False
) -> Phrase | None:
    doc = span.doc
    head_words = _spell(doc[head.i : head.i + 1], mention)
    if not head_words:
        return None
    last = _POSSESSIVE_ENDING.sub("", head_words[-1].text)
    is_name = _is_name(span, head, head_words, is_person)
    if not is_name:
        for apposition in appositions(span, head)[:1]:
            if apposition.pos_ == "PROPN" and not _is_bracketed(apposition) and not apposition.conjuncts:
                name = _strip(doc[max(apposition.left_edge.i, head.i + 1) : span.end])
                if name.start <= apposition.i < name.end and (is_person or name_at(apposition) is not None):
                    return _simple(name, apposition, mention, is_person)
        lone_pronoun = pronouns and len(span) == 1 and last.lower() in words.DEICTIC | words.REPLACEABLE
        if not lone_pronoun and (last.lower() in words.EMPTY_HEADS or not _is_nominal(span, head)):
            return None

    start = _name_start(span, head, is_person) if is_name else _description_start(span, head)
    short, end = _ends(doc[start : span.end], head, is_name)
    if doc[end - 1].tag_ == "POS" and doc[end - 1].head.dep_ == "poss" and doc[end - 1].head.head.i >= end:
        end = short  # "the straps on adults'", where the mention stops short of "overalls"
    spelled = _without_ending(_spell(doc[start:end], mention), doc[end - 1], head, is_name)
    if not spelled:
        return None
    dropped = len(_spell(doc[short:end], mention))
    start_char, end_char = spelled[0].start, spelled[-1].start + len(spelled[-1].text)
    spelled, is_shouted = mid_sentence(spelled, doc[start:end], is_name)
    first = spelled[0].text.lower()
    is_vague = not is_name and (first in words.VAGUE_QUANTIFIERS or [w.text for w in spelled[:2]] == ["a", "few"])
    is_plural = head.tag_ in ("NNS", "NNPS", "VBZ") if head.tag else not is_name and bool(re.search("[^su']s$", last))
    is_plural = is_plural or last in words.UNMARKED_PLURALS
    if is_name:
        looks_plural = first == "the" and re.search("[^sui]s$", spelled[-1].text) is not None
        ends_in_plural = (looks_plural or doc[end - 1].tag_ == "NNPS") and not is_person
    else:
        ends_in_plural = is_plural
    if first in ("nearly", "almost", "not", "hardly") or (first in words.QUANTIFIERS and not is_name):
        return None
    if not is_name or head.ent_type_ == "NORP":
        spelled = _definite(spelled, doc[start], head, _is_restricted(span, end))
    return Phrase(
        tuple(spelled),
        short=len(spelled) - dropped,
        start=start_char,
        end=end_char,
        head=last.lower(),
        is_name=is_name,
        is_plural=is_plural and not (is_name and is_person),
        ends_in_plural=ends_in_plural,
        is_definite=first in words.DEFINITE | words.POSSESSIVE_DETERMINERS,
        is_vague=is_vague,
        is_shouted=is_shouted,
    )


def _is_restricted(span: Span, end: int) -> bool:
    """Whether the part cut off at `end` said which ones were meant."""
    after = next((token for token in span.doc[end : span.end] if not token.is_space), None)
    return after is not None and (after.lower_ in words.RELATIVE_WORDS or after.pos_ in ("VERB", "PRON", "ADP"))


def _is_bracketed(token: Token) -> bool:
    edge = token.left_edge
    return edge.text in words.OPENING_BRACKETS or (edge.i > 0 and edge.nbor(-1).text in words.OPENING_BRACKETS)


def _is_name(span: Span, head: Token, head_words: list[Word], is_person: bool) -> bool:
    text = head_words[-1].text
    if text.lower() in words.PRONOUNS and (len(span) == 1 or text.islower()):
        return text == "US" and head.pos_ == "PROPN"
    if span[0].lower_ in words.QUANTIFIERS | {"a", "an"} and span[0].tag_ != "NNP":
        return False
    if text.islower():
        # Taggers call many an unknown noun proper.
        return head.pos_ == "PROPN" and name_at(head) is not None and span[0].lower_ not in words.DETERMINERS
    if head.pos_ == "PROPN" or (name_at(head) is not None and text.lower() not in words.EMPTY_HEADS):
        return True
    if not text[0].isupper() or text.lower() in words.EMPTY_HEADS:
        return False
    # A bare singular that is called "she" is a name, whatever the tagger made of "Hope".
    bare = all(token.is_title for token in span.doc[span.start : head.i]) and span[0].lower_ not in words.DETERMINERS
    is_part = len(text) < len(head.text) and len(head_words) == 1
    return is_part or (bare and is_person) or (not head.tag and (bare or head.i > span.start) and text[-1] != "s")


def _is_nominal(span: Span, head: Token) -> bool:
    if head.pos_ in NOUNS or not head.pos or (head.tag_ == "VBZ" and span.start < head.i == span.end - 1):
        return True
    # "the accused", and nouns tagged as verbs
    return head.i > span.start and span[0].lower_ in words.DETERMINERS - {"that", "this"} and head.pos_ != "AUX"


def _name_start(span: Span, head: Token, is_person: bool) -> int:
    """After any description in front of the name: "the veteran actor Ida Lupino"."""
    doc, start = span.doc, head.i
    name = name_at(head)
    if name is not None:
        start = max(name.start, span.start)
    while start > span.start:
        before = doc[start - 1]
        joined = not before.whitespace_ and (before.text == "-" or doc[start].text == "-")
        is_particle = before.lower_ in words.NAME_PARTICLES - {"of", "the"}
        is_capital = before.text[0].isupper() and before.pos_ in ("PROPN", "") and before.lower_ != "the"
        if not (joined or is_particle or is_capital or (before.is_space and before.text.count("\n") < 2)):
            break
        start -= 1
    while doc[start].is_space:
        start += 1
    if start < head.i and doc[start].lower_ in words.EPITHETS and opens_sentence(doc[start]):
        return start + 1
    if start > span.start and doc[start - 1].lower_ == "the":  # "the Claytons"
        return start - 1
    if start > span.start and doc[start - 1].text in words.EPITHETS and is_person:
        return start
    if name is not None and name.label_ == "PERSON" and (is_person or start > span.start):
        # One word in front may be "Mrs." or "Queen", which tell people apart. More is a job title.
        return start if name.start - start <= 1 or len(name) == 1 else name.start
    if is_person and start > span.start and doc[start - 1].pos_ == "NOUN":
        return start
    return _description_start(span, head, keep_from=start)


def _description_start(span: Span, head: Token, keep_from: int | None = None) -> int:
    """After words that belong to the sentence rather than the phrase: "even the cook", "all the cooks"."""
    start = span.start
    limit = head.i if keep_from is None else keep_from
    for token in span.doc[span.start : limit]:
        if token.lower_ in ("the", "a", "an") or token.tag_ == "PRP$":
            if all(word.pos_ in ("ADV", "ADP", "DET", "INTJ", "PUNCT") for word in span.doc[start : token.i]):
                return token.i
            break
    return start


def _ends(span: Span, head: Token, is_name: bool) -> tuple[int, int]:
    """Where the phrase ends without its prepositional phrases, and with those that it keeps."""
    doc = span.doc
    name = name_at(head) if is_name else None
    whole = min(name.end, span.end) if name is not None else head.i + 1
    end = head.i + 1
    while end < span.end and not _starts_aside(doc[end], head, in_name=end < whole):
        end += 1
    prepositions = [
        token
        for token in doc[min(whole, end) : end]
        if (token.pos_ == "ADP" or token.lower_ in words.PREPOSITIONS) and doc[token.i - 1].whitespace_
    ]
    end = _tidy_end(doc, head, end)
    broken = False
    for token in reversed(prepositions):
        tail = doc[token.i + 1 : end]
        in_name = is_name and token.lower_ in ("of", "for", "on") and not any(word.pos_ == "NOUN" for word in tail)
        # "the kind" or "the number" says nothing without its "of".
        room = MAX_WORDS if in_name or (token is prepositions[0] and token.lower_ == "of") else _COMFORTABLE
        has_pronoun = any(word.lower_ in words.PRONOUNS - words.POSSESSIVE_DETERMINERS for word in tail)
        if token.i < end and (end - span.start > room or has_pronoun or (is_name and not in_name)):
            end = _tidy_end(doc, head, token.i)
            broken = token.lower_ == "of"  # "at the end | of the street"
        elif token.i < end and broken and token.lower_ != "of" and not is_name:
            end, broken = _tidy_end(doc, head, token.i), False
    loose = [token.i for token in prepositions if token.i < end and not is_name and token.lower_ != "of"]
    return (_tidy_end(doc, head, loose[0]) if loose else end), end


def _starts_aside(token: Token, head: Token, *, in_name: bool) -> bool:
    if token.text in words.OPENING_BRACKETS or token.text.count("\n") > 1:
        return True
    if in_name:
        return token.text == "," and token.ent_type_ != "ORG" and token.ent_type_ != "WORK_OF_ART"
    if token.text in _BREAKS or token.lower_ in words.RELATIVE_WORDS or token.pos_ in ("AUX", "SCONJ"):
        return True
    before = token.nbor(-1)
    if token.text == "-":
        return bool(before.whitespace_)
    if before.text == "-":
        return False
    if token.pos_ == "VERB" and token.dep_ != "amod":
        return True
    if before.i == head.i and head.pos_ == "PROPN" and (token.pos_ == "PROPN" or token.like_num):
        return False  # "Henry VIII", "Apollo 11"
    if before.i == head.i and token.pos_ == "ADJ" and token.i + 1 < len(token.doc):
        return token.nbor().pos_ in ("ADP", "PART")  # "a lady | mindful of her manners"
    # The first word of a clause: "the book | she wrote".
    above = token
    while above.left_edge.i == token.i and above.head.i != above.i:
        if above.dep_ in _CLAUSES:
            return True
        above = above.head
    return False


def _tidy_end(doc: Doc, head: Token, end: int) -> int:
    """Back over what a cut left dangling: "the house in | which"."""
    while end - 1 > head.i:
        last = doc[end - 1]
        dangles = last.pos_ in ("ADP", "DET", "CCONJ", "ADV", "PRON") or last.lower_ in words.PREPOSITIONS
        dangles = dangles or (last.i - 1 > head.i and (last.pos_ == "ADJ" or last.lower_ in words.EMPTY_HEADS))
        if not (last.is_space or _is_mark(last) or (dangles and (last.is_lower or last.lower_ in words.PRONOUNS))):
            break
        end -= 1
    return end


def _spell(span: Span, mention: StoredMention) -> list[Word]:
    """The span's words inside the mention, with brackets, fillers, unpaired quotes and odd whitespace gone."""
    spelled: list[Word] = []
    quotes = [token.i for token in span if token.text in words.QUOTES and not _is_apostrophe(token, span)]
    dropped = set(quotes) if len(quotes) % 2 else set()
    dropped |= {token.i for token in span if token.text in words.FILLERS and len(span) > 1}
    depth, space = 0, False
    for token in span:
        depth += token.text in words.OPENING_BRACKETS
        if token.is_space:
            space = not (spelled and spelled[-1].text.endswith("-"))  # a word broken at the end of a line
            continue
        if not depth and token.i not in dropped:
            # A merged token holds several words, and the mention may be only some of them.
            low = max(mention.start - token.idx, 0)
            for match in re.finditer(r"\S+", token.text[low : max(mention.end - token.idx, 0)]):
                spelled.append(Word(match[0], token.idx + low + match.start(), space or not spelled))
                space = True
            space = False
        depth -= bool(depth) and token.text in words.CLOSING_BRACKETS
        space = space or bool(token.whitespace_)
    return spelled


def _is_apostrophe(token: Token, span: Span) -> bool:
    if token.text not in words.APOSTROPHES or token.i == span.start:
        return False
    return token.tag_ == "POS" or token.nbor(-1).text_with_ws.lower().endswith("s")


def _without_ending(spelled: list[Word], last: Token, head: Token, is_name: bool) -> list[Word]:
    if not spelled or (is_name and last.ent_type_ == "ORG" and head.dep_ not in ("poss", "")):  # "McDonald's opened"
        return spelled
    text = "" if spelled[-1].text in ("'", "’") else _POSSESSIVE_ENDING.sub("", spelled[-1].text)
    return [*spelled[:-1], spelled[-1]._replace(text=text)] if text else spelled[:-1]


def _definite(spelled: list[Word], opener: Token, head: Token, restricted: bool) -> list[Word]:
    """A second "a dog" would be another dog, and "students" is more than "students who fail"."""
    the = Word("the", -1, True)
    first = spelled[0].text.lower()
    if len(spelled) > 1 and spelled[1].space:
        if first in ("a", "an", "one") or first in words.VAGUE_QUANTIFIERS:
            return [the, *spelled[1:]]
        if first == "another":
            return [the, Word("other", -1, True), *spelled[1:]]
        if first == "both" or (opener.dep_ == "nummod" and opener.head.i == head.i):
            return [the, *spelled[first == "both" :]]
    has_determiner = first in words.DETERMINERS | {"all"} or any(token.dep_ in ("det", "poss") for token in head.lefts)
    return [the, *spelled] if restricted and not has_determiner else spelled
