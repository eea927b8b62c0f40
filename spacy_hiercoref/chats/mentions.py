"""The mentions of a conversation, with what the component believes about each."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from spacy.tokens import Span, Token

from ..lang.en.grammar import words
from ..lang.en.grammar.heads import guess_head
from ..lexicon import pronouns
from ..lexicon.keys import plain
from ..lexicon.tables import NAME_FREQUENCIES, load_lexicon
from ..lexicon.wordnet import SEMANTIC_CLASSES
from ..mentions.known_names import KnownName
from ..mentions.types import FINE_TYPES
from ..model.analysis import Analysis, link_probabilities
from ..tokens.labels import DEP, ENTITY_TYPES, NAME, PERSON, PLURAL, TAG
from .conversation import Conversation
from .questions import missed_nouns, typed_names

THIRD_PERSON = (pronouns.HE, pronouns.SHE, pronouns.IT, pronouns.THEY)
# How far each gender clue leans to "she", in the order of GENDER_CLUES.
_FEMININITY = np.array([0.5, 0.0, 0.02, 0.15, 0.5, 0.85, 0.98, 1.0])
_COMMON = NAME_FREQUENCIES.index("common")
_DEEDS = [SEMANTIC_CLASSES.index(f"verb:{kind}") for kind in ("cognition", "communication", "competition", "social")]
_NEVER_MEANT = frozenset("DATE TIME PERCENT MONEY QUANTITY ORDINAL CARDINAL".split())
_OPEN_WORDS = words.QUANTIFIERS | {"whose", "how"}
_CALENDAR = frozenset(
    """january february march april may june july august september october november december monday tuesday wednesday
    thursday friday saturday sunday""".split()
)


@dataclass(eq=False)
class Mention:
    span: Span
    head: Token
    turn: int
    pronoun: int = pronouns.NONE
    is_name: bool = False
    is_typed_name: bool = False  # by its capitals and its place, whatever the host made of it
    is_plural: bool = False
    is_coordination: bool = False
    types: dict[str, float] = field(default_factory=dict)  # the probability of each fine type
    femininity: float = 0.5
    entry: str | None = None  # its key in the `names` setting, if that has aliases
    is_agent: bool = False  # the subject of a verb such as "win", "say" or "make"
    entity: int | None = None  # the component's
    score: float = 1.0  # of its link into that entity
    links: dict["Mention", float] = field(default_factory=dict)  # the probability of each link back

    @property
    def label(self) -> str:
        best = max(self.types, key=self.types.__getitem__, default="")
        return best if best in ENTITY_TYPES else "UNK"

    @property
    def personhood(self) -> float:
        return self.types.get(ENTITY_TYPES[PERSON], 0.3)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Without an article, a possessive ending or anything after a comma or a bracket."""
        kept = []
        for token in self.span:
            if token.text in (",", "(") and token.i > self.head.i and not self.is_coordination:
                break
            if not (token.is_punct or token.tag_ == "POS" or token.lower_ in ("the", "a", "an", "'s")):
                kept.append(plain(token.text))
        return tuple(kept)

    def is_inside(self, other: "Mention") -> bool:
        return self is not other and other.span.start <= self.span.start and self.span.end <= other.span.end


def read_mentions(conversation: Conversation, analysis: Analysis, names: Sequence[KnownName]) -> list[Mention]:
    """Third-person pronouns, and the phrases that one could stand for, in text order."""
    found = _of_component(conversation, analysis, names)
    for mention in found:  # "Ulysses by James Joyce" is two names
        by = [token.i for token in mention.span if token.text == "by" and token.i > mention.head.i]
        if mention.is_name and by:
            mention.span = conversation.doc[mention.span.start : by[0]]
    for number, turn in enumerate(conversation.turns):
        for name in typed_names(turn):
            found = _with_name(found, name, number)
        heads = {mention.head.sent.start for mention in found if mention.turn == number and _is_kept(mention)}
        found += [
            Mention(noun, noun[-1], number, types={"abstract": 1.0, "PERSON": 0.0})
            for noun in missed_nouns(turn, heads)
        ]
    return sorted(filter(_is_kept, found), key=lambda mention: (mention.span.start, -mention.span.end))


def _of_component(conversation: Conversation, analysis: Analysis, names: Sequence[KnownName]) -> list[Mention]:
    doc, table, graph = conversation.doc, analysis.candidates, analysis.graph
    turn_starts, heads = [turn.start for turn in conversation.turns], table["head.index"].tolist()
    femininity = _FEMININITY[table["gender_clue"]]
    is_rare_name = (table["name_first.name_frequency"] < _COMMON) & (femininity > 0) & (femininity < 1)
    femininity = np.where(is_rare_name, femininity.clip(0.2, 0.8), femininity)
    is_name, types = table["gramtype"] == NAME, table["type_probabilities"]
    # Taggers see a plural in "Hawkins", "Apollo 11" and "diabetes".
    is_singular = (is_name & (abs(femininity - 0.5) > 0.4)) | (table["head.tag"] == TAG["CD"])
    ends_in_s = np.array([doc[head].lower_.endswith("s") for head in heads], dtype=bool)
    is_singular |= ~is_name & ends_in_s & (load_lexicon().words.lemma[table["head.entry"]] == 0)
    is_plural = (table["number"] == PLURAL) & (table["is_coordination"] | ~is_singular)
    is_agent = (table["head.dep"] == DEP["nsubj"]) & np.isin(table["head.governor.verb_class"], _DEEDS)
    entries = [None, *(name.entry for name in names)]
    found = [
        Mention(
            doc[int(table["start.index"][row]) : int(table["last.index"][row]) + 1],
            doc[head],
            turn=bisect_right(turn_starts, head) - 1,
            pronoun=int(table["pronoun"][row]),
            is_name=bool(is_name[row]),
            is_plural=bool(is_plural[row]),
            is_coordination=bool(table["is_coordination"][row]),
            types=dict(zip(FINE_TYPES, types[row].tolist(), strict=True)),
            femininity=float(femininity[row]),
            entry=entries[table["stated_entry"][row]],
            is_agent=bool(is_agent[row]),
        )
        for row, head in enumerate(heads)
    ]
    linked = [found[row] for row in np.flatnonzero(analysis.is_linked)]
    scores = link_probabilities(graph, analysis.entities).tolist()
    for mention, entity, score in zip(linked, analysis.entities.tolist(), scores, strict=True):
        mention.entity, mention.score = entity, score
    for left, right, probability in zip(graph.left, graph.right, graph.probability.tolist(), strict=True):
        linked[right].links[linked[left]] = probability
    return found


def _with_name(found: list[Mention], name: Span, turn: int) -> list[Mention]:
    """One mention in place of the pieces that the parser made of a title such as "Of Mice and Men"."""
    pieces = [mention for mention in found if name.start <= mention.head.i < name.end]
    same = [mention for mention in pieces if (mention.span.start, mention.span.end) == (name.start, name.end)]
    whole = same[0] if same and not same[0].pronoun else Mention(name, guess_head(name), turn)
    if not same and pieces:
        closest = max(pieces, key=lambda piece: len(piece.span))
        whole.types, whole.femininity, whole.is_plural = closest.types, closest.femininity, closest.is_plural
        whole.entry = closest.entry
    whole.is_plural |= any(token.lower_ == "and" for token in name) and any(p.is_coordination for p in pieces)
    whole.is_name = whole.is_typed_name = True
    return [*(mention for mention in found if mention not in pieces), whole]


def _is_kept(mention: Mention) -> bool:
    head, first = mention.head, mention.span[0]
    if mention.pronoun or not mention.words:
        return mention.pronoun in THIRD_PERSON
    if mention.is_typed_name:
        return True
    if mention.is_name:
        return head.lower_ not in _CALENDAR
    is_amount = head.ent_type_ in _NEVER_MEANT or head.tag_ == "CD" or mention.types.get("time", 0) > 0.6
    before = first.nbor(-1).lower_ if first.i else ""
    is_verb = before.startswith(("keep", "kept", "stop", "start")) and first.lower_.endswith("ing")
    return not (
        is_amount or is_verb or first.lower_ in _OPEN_WORDS or before == "how" or head.lower_ in words.EMPTY_HEADS
    )
