"""How people word a request: what brings up a subject, and what only asks about one side of it."""

import re
from collections.abc import Container, Iterator

import numpy as np
from spacy.tokens import Span, Token

from ..lang.en.grammar import words
from ..lexicon.keys import word_key
from ..lexicon.tables import load_lexicon
from ..lexicon.wordnet import SEMANTIC_CLASSES
from .messages import ASSISTANT

_REACH = 4  # tokens
_LONGEST_NAME = 10  # tokens
_SHORT_WORD = 5  # letters; WordNet has a noun for "new", "good" and "wrong"
_BRINGS_UP = re.compile(
    r"(?:\b(?:about|regarding|describe|explain|define|summari[sz]e|compare|interested in|heard of|info(?:rmation)? on)"
    r"|\b(?:what|who) (?:exactly )?(?:is|are|was|were|'s|s|'re)|\b(?:whats|whos)|^and)$"
)
_REQUESTS = re.compile(r"\b(?:recommend|suggest|need|want|find|name|looking for|(?:is|are) there)(?: me)?$|^$")
_KINDS = re.compile(
    r"(?P<who>\bwho (?:is|was|'s|s)$)|(?P<what>\bwhat (?:is|are|was|'s|s)$|\bwho (?:wrote|directed|painted|composed|"
    r"sang|made|makes|built|designed|invented|discovered|developed|founded|started|owns|runs|leads)$)"
)
_JOINERS = words.NAME_PARTICLES | frozenset("and & - ' 's . a an in on at to for with from".split())
# "What are the symptoms?" and "Tell me about its history" stay on the subject that they are a side of.
ASPECTS = frozenset(
    """advantage advice age alternative amount application argument article aspect assistance background benefit
    capacity cause challenge characteristic color colour component con consequence contribution controversy cost
    criticism danger date deal definition detail difference disadvantage dosage dose downside drawback effect
    evidence example explanation fact feature finding function future goal height help history idea impact
    implication importance influence info information ingredient invention issue kind length level limit
    limitation list location lot meaning name number option origin outcome overview part point population price
    pro problem property purpose question reason relation relationship requirement result risk role rule sign
    significance similarity size sort source stage status step summary symptom term thank thing time tip trouble
    type use value version way weight""".split()
)
_LINKS_TO_SUBJECT = frozenset("of for between about on behind to in with around".split())


def is_brought_up(phrase: Span, turn: Span) -> bool:
    """As in "Tell me about X" and "What is X?"."""
    return _BRINGS_UP.search(_words_before(phrase, turn)) is not None


def is_requested(phrase: Span, turn: Span) -> bool:
    return _REQUESTS.search(_words_before(phrase, turn)) is not None


def is_kind(phrase: Span, turn: Span) -> bool:
    """The "music" of "What kind of music"."""
    return re.search(r"\b(?:what|which) (?:kind|type|sort)s? of$", _words_before(phrase, turn)) is not None


def kind_asked(phrase: Span, turn: Span) -> str:
    """What the question takes the phrase for: a "who" in "Who is X?", a "what" in "Who wrote X?", or else neither."""
    after = phrase.doc[phrase.end : min(phrase.end + 1, turn.end)]
    found = _KINDS.search(_words_before(phrase, turn))
    return (found.lastgroup or "") if found and phrase[-1].tag_ != "POS" and after.text in ("", "?", ".") else ""


def which_noun(turn: Span) -> Token | None:
    """The "planet" of "Which planet" or "What large planet"."""
    for token in turn[:-1]:
        if token.lower_ in ("what", "which"):
            after = turn.doc[token.i + 1 : min(token.i + 3, turn.end)]
            noun = after[-1] if after[0].pos_ == "ADJ" else after[0]
            return noun if noun.pos_ == "NOUN" else None
    return None


def is_kind_of_person(noun: Token) -> bool:
    lexicon = load_lexicon()
    sense = lexicon.words.senses[_entry(noun.lemma_ or noun.lower_), 0]
    return SEMANTIC_CLASSES[lexicon.synsets.semantic_class[sense]] == "person"


def _entry(word: str) -> int:
    return int(load_lexicon().rows(np.array([word_key(word)], dtype=np.uint64))[0])


def _words_before(phrase: Span, turn: Span) -> str:
    return " ".join(token.lower_ for token in phrase.doc[max(turn.start, phrase.start - _REACH) : phrase.start])


def is_aspect(head: Token) -> bool:
    return head.is_lower and not {head.lemma_, head.lower_, head.lower_.removesuffix("s")}.isdisjoint(ASPECTS)


def follows_aspect(phrase: Span, turn: Span) -> bool:
    """As X does in "the history of X" and "the history of making X"."""
    before = list(phrase.doc[max(turn.start, phrase.start - 3) : phrase.start])
    if before and before[-1].tag_ == "VBG":
        before.pop()
    return len(before) > 1 and before[-1].lower_ in _LINKS_TO_SUBJECT and is_aspect(before[-2])


def question_word(turn: Span) -> str:
    """The first of the turn, or an empty string."""
    asking = ("who", "whom", "what", "which", "where", "when", "why", "how")
    return next((token.lower_.replace("whom", "who") for token in turn if token.lower_ in asking), "")


def typed_names(turn: Span) -> Iterator[Span]:
    """A run of capitalised words that is brought up and ends its sentence, or that is a whole short answer."""
    doc = turn.doc
    for start in range(turn.start, turn.end):
        opens = start == turn.start and turn.label_ == ASSISTANT
        if not (opens or is_brought_up(doc[start : start + 1], turn)):
            continue
        start += doc[start].text == '"' and start + 1 < turn.end
        end = start
        while end < min(turn.end, start + _LONGEST_NAME) and _is_in_name(doc[end], is_first=end == start):
            end += 1
        while end > start and doc[end - 1].text in _JOINERS:
            end -= 1
        name, rest = doc[start:end], doc[end : turn.end]
        is_whole = all(token.is_punct for token in rest) if opens else not len(rest) or rest[0].text in '.?!("'
        if is_whole and _has_name_words(name, must_be_tagged=opens):
            yield name


def missed_nouns(turn: Span, sentences_with_mentions: Container[int]) -> Iterator[Span]:
    """The rare noun of "What is quinoa?" or "Does creatine work?", which taggers take for an adjective or a verb."""
    lexicon = load_lexicon()
    for token in turn[1:]:
        is_placed = token.nbor(-1).pos_ == "AUX" or is_brought_up(token.doc[token.i : token.i + 1], turn)
        if is_placed and token.is_alpha and not token.is_stop and token.sent.start not in sentences_with_mentions:
            row = _entry(token.lower_)
            is_noun = lexicon.words.senses[row, 0] and not lexicon.words.verb_class[row] and len(token) > _SHORT_WORD
            if is_noun or not lexicon.words.vector[row]:
                yield token.doc[token.i : token.i + 1]


def _is_in_name(token: Token, *, is_first: bool) -> bool:
    if token.text == ".":
        return len(token.nbor(-1)) == 1 and not is_first  # after an initial
    is_capital = not token.text.islower() and token.text[0].isalnum()
    return is_capital or token.text == "the" or (not is_first and token.text in _JOINERS)


def _has_name_words(name: Span, *, must_be_tagged: bool) -> bool:
    if must_be_tagged:  # any answer starts with a capital
        return any(token.pos_ == "PROPN" for token in name if token.ent_type_ != "DATE") and name[0].pos_ != "ADP"
    return any(token.text[0].isupper() and token.lower_ not in words.PRONOUNS for token in name)
