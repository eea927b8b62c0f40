"""Each message by itself, with what the host and the component make of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..columns.arrays import as_tuples
from ..errors import HierCorefError
from ..lang.pronouns import HE, IT, REFLEXIVE, SHE, THEY
from ..mentions.types import FINE_TYPES, GENDER_CLUES
from ..model.analysis import Analysis, candidate_entities
from ..texts.cleaning import CleanText, clean
from ..texts.marks import mark
from ..texts.parsing import coref_name, parse
from ..texts.resolving import Markup
from ..tokens.labels import ENTITY_TYPES, NAME, PERSON, PLURAL
from .messages import ASSISTANT, Message
from .words import Steps

THIRD_PERSON = (HE, SHE, IT, THEY)

_PERSONHOOD = Steps("person", 0.05, 0.2, 0.5, 0.85)
_ANAPHORICITY = Steps("anaphoric", 0.1, 0.3, 0.6)
_REFERENTIAL = Steps("referential", 0.2, 0.5)


@dataclass(eq=False)
class Mention:
    head: int  # a token
    entity: int
    pronoun: int  # its class, unless it is a reflexive
    is_name: bool
    is_plural: bool
    is_dummy: bool
    label: str
    entry: str | None  # its key in the `names` setting, if that has aliases
    nature: tuple[str, ...]  # features of what it refers to
    standing: tuple[str, ...]  # and of its place in the message
    links: dict[int, float] = field(default_factory=dict)  # the probability of each link back, by the other's head


class Parsed(NamedTuple):
    message: Message
    cleaned: CleanText
    doc: Doc
    mentions: dict[int, Mention]  # by head
    verbatim: frozenset[int]  # tokens that are not ours to change

    def text(self, start: int, end: int) -> str:
        return self.with_code(self.doc[start:end].text)

    def with_code(self, words: str) -> str:
        """Words of the clean text, with the message's inline code in place of its stand-ins."""
        if self.cleaned.prose is None or not self.cleaned.prose.code:
            return words
        for start, end, code in reversed(list(self.cleaned.prose.code_changes(words))):
            words = words[:start] + (f"`` {code} ``" if "`" in code else f"`{code}`") + words[end:]
        return words


def markup_of(message: Message) -> Markup:
    """An assistant writes Markdown, and a user marks code as Markdown does."""
    return "markdown" if message.role == ASSISTANT or "`" in message.text else None


def parse_messages(nlp: Language, messages: Sequence[Message]) -> list[Parsed]:
    component: Any = nlp.get_pipe(coref_name(nlp))
    cleaned = [cleaned_text(message, nlp.lang or "") for message in messages]
    docs = parse(nlp, [one.text for one in cleaned], host_only=True)
    for doc, message, one in zip(docs, messages, cleaned, strict=True):
        mark(doc, message.text, one, None, None)
        component.check(doc)
    analysis = component.analyse(docs)
    mentions: list[dict[int, Mention]] = [{} for _ in docs]
    for number, mention in zip(analysis.candidates["doc"].tolist(), _mentions(analysis, component.names), strict=True):
        mentions[number].setdefault(mention.head, mention)
    tokens = analysis.candidates.tokens
    fixed = np.flatnonzero(tokens["verbatim"])
    verbatim = [frozenset(tokens["index"][fixed[tokens["doc"][fixed] == n]].tolist()) for n in range(len(docs))]
    return list(map(Parsed, messages, cleaned, docs, mentions, verbatim))


def cleaned_text(message: Message, code: str) -> CleanText:
    try:
        return clean(message.text, markup_of(message), code)
    except HierCorefError:  # nested too deeply for Markdown, which must not fail every later question
        return clean(message.text, None, code)


def _mentions(analysis: Analysis, names: Sequence[Any]) -> list[Mention]:
    table, graph = analysis.candidates, analysis.graph
    if not len(table):
        return []
    types, entries = table["type_probabilities"], [None, *(name.entry for name in names)]
    facts = as_tuples(
        table["head.index"],
        candidate_entities(analysis.is_linked, analysis.entities),
        table["pronoun"] * (table["head.listed_case"] != REFLEXIVE) * ~table["is_coordination"],
        table["gramtype"] == NAME,
        (table["number"] == PLURAL) & ~table["is_coordination"],
        table["is_dummy"],
    )
    natures = as_tuples(types.argmax(axis=1), types[:, PERSON], table["gender_clue"], table["stated_entry"])
    standings = as_tuples(table["anaphoric_probability"], table["referential_probability"])
    found = [
        Mention(
            *(head, entity, pronoun, is_name, is_plural, is_dummy),
            label=FINE_TYPES[kind] if FINE_TYPES[kind] in ENTITY_TYPES else ENTITY_TYPES[0],
            entry=entries[entry],
            nature=(f"type={FINE_TYPES[kind]}", f"gender={GENDER_CLUES[gender]}", *_PERSONHOOD(person)),
            standing=(*_ANAPHORICITY(anaphoric), *_REFERENTIAL(referential)),
        )
        for (head, entity, pronoun, is_name, is_plural, is_dummy), (kind, person, gender, entry), (
            anaphoric,
            referential,
        ) in zip(facts, natures, standings, strict=True)
    ]
    linked = [found[row] for row in np.flatnonzero(analysis.is_linked)]
    for left, right, probability in as_tuples(graph.left, graph.right, graph.probability):
        linked[right].links[linked[left].head] = probability
    return found
