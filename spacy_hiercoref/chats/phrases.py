"""All that is kept of a message: the phrases that could be copied from it, each with its evidence."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..columns.arrays import Array
from ..lang.labels import CLASS, RELATION
from ..lang.language import has_class, has_relation, language_for
from ..lang.questions import FRAME, LIST, Extent
from ..lang.wordnet import SEMANTIC_CLASSES
from ..tokens.labels import ENTITY_TYPES
from .layout import Layout, layout_of
from .messages import USER
from .parsing import THIRD_PERSON, Mention, Parsed
from .words import Steps, meaning_of, row_of, stem, terms_of

Terms = frozenset[str]

LONGEST_WORDS = 100  # characters
NEAR = 4  # tokens on each side that may say what a phrase is
# Cuts that are offered only where the phrase stands out, as a long answer has too many.
_MINOR_CUTS = frozenset({"modifier", "head", "noun with complement"})

_PLAIN_CUTS = frozenset({"noun", "word", "run", "gerund"})
_NO_TOPIC = frozenset({"head cue=aspect", "amount", "no noun"})

_LENGTH, _COUNT = Steps("terms", 2, 3, 4, 6), Steps("count", 2, 3)
_NOUNS = Steps("nouns in message", 2, 3, 5)
_SENTENCE, _CLUSTER = Steps("sentence", 1, 2, 4), Steps("cluster", 2, 3)


class Rank(NamedTuple):
    """A phrase's place, from 1, in a series such as a list's items or the words in bold."""

    series: str
    position: int
    size: int


@dataclass(eq=False)
class Phrase:
    """The places in one message that have the same terms. It holds no Doc, so it is cheap to keep."""

    terms: Terms
    words: str
    bare: str
    head: str
    kind: str
    is_name: bool
    is_plural: bool
    label: str
    nature: tuple[str, ...]  # features of what it is
    meaning: Array
    places: list[tuple[int, int, int]] = field(default_factory=list)  # its tokens' start, end and head
    uses: set[str] = field(default_factory=set)  # features of where it stands
    ranks: set[Rank] = field(default_factory=set)
    near: set[str] = field(default_factory=set)  # the terms beside it, and those that it is equated with
    context: set[str] = field(default_factory=set)  # the terms of its sentences and list items
    links: set[tuple[str, str]] = field(default_factory=set)  # each word that it depends on, with the joining word
    is_prominent: bool = False
    is_modifier: bool = True  # of another noun, in each of its places


class Reading(NamedTuple):
    role: str
    text: str  # without markup
    phrases: list[Phrase]  # in text order
    series: list[tuple[str, list[Phrase]]]  # those that are listed or marked alike
    terms: Counter[str]
    pronouns: frozenset[int]  # the classes of those in the third person
    sentences: list[list[str]]  # the terms of each
    opening: str = ""  # the first word of the last sentence
    focus: Phrase | None = None  # what a user's message brings up, unless it leans on an earlier one


def read(parsed: Parsed) -> Reading:
    doc, role, text = parsed.doc, parsed.message.role, parsed.cleaned.text
    pronouns = frozenset(m.pronoun for m in parsed.mentions.values() if m.pronoun in THIRD_PERSON and not m.is_dummy)
    terms = Counter(terms_of(parsed.with_code(text), doc.lang_))
    if not terms:
        return Reading(role, text, [], [], terms, pronouns, [])
    reader = _Reader(parsed)
    series = list(reader.read_layout(layout_of(parsed)))
    heads = [head for head, mention in parsed.mentions.items() if not mention.pronoun]
    for extent in reader.questions.extents(doc, heads, reader.is_users):
        reader.add(extent)
    phrases, opening = reader.finish(), reader.sentences[-1][0].lower_
    nouns = _NOUNS(sum(phrase.kind == "noun" for phrase in phrases))
    for phrase in phrases if reader.is_users else ():
        phrase.uses.update(nouns, ["with a pronoun"] * bool(pronouns), [f"message opens={opening}"])
    focus = _focus(parsed, phrases) if reader.is_users else None
    return Reading(role, text, phrases, series, terms, pronouns, reader.contexts, opening, focus)


def _focus(parsed: Parsed, phrases: Sequence[Phrase]) -> Phrase | None:
    """A message with a pronoun has one only if it brings up what that means: "What is gout and is it rare?"."""
    topics = list(filter(is_topic, phrases))
    for mention in parsed.mentions.values():
        if mention.pronoun in THIRD_PERSON and not mention.is_dummy:
            before = parsed.doc[: mention.head + 1]
            clause = max((one.i for one in before if one.is_sent_start or has_class(one, "coordinator")), default=0)
            topics = [one for one in topics if min(one.places)[1] <= clause]
            if mention.head != clause + 1 or not has_class(parsed.doc[clause], "coordinator"):  # "gout and its causes"
                topics = [one for one in topics if f"called={mention.pronoun}" in one.uses]
    return max(topics, key=_fullness, default=None)


def is_topic(phrase: Phrase) -> bool:
    """Not "the symptoms" or "the author", which are sides of an earlier topic, nor "a day" or a misread verb."""
    is_leaning = "short description" in phrase.uses or not _NO_TOPIC.isdisjoint(phrase.nature)
    return phrase.kind != FRAME and (phrase.is_name or (phrase.kind in _PLAIN_CUTS and not is_leaning))


def _fullness(phrase: Phrase) -> tuple[bool, ...]:
    is_modifier = not phrase.uses.isdisjoint({"relation=compound_part", "relation=adjective_modifier"})
    is_noun = phrase.kind == "noun" or "doubtful noun" not in phrase.nature
    return not is_modifier, "last sentence" in phrase.uses, phrase.is_name, is_noun


class _Reader:
    def __init__(self, parsed: Parsed) -> None:
        self.parsed, self.doc, self.code = parsed, parsed.doc, parsed.doc.lang_
        self.language, self.is_users = language_for(self.code), parsed.message.role == USER
        self.questions = self.language.questions
        self.sentences = list(self.doc.sents)
        self.sentence_of = [number for number, sentence in enumerate(self.sentences) for _ in sentence]
        self.contexts = [terms_of(sentence.text, self.code) for sentence in self.sentences]
        self.lowers = [token.lower_ for token in self.doc]
        self.cues = [
            self.questions.cues.get(token.lemma_.lower()) or self.questions.cues.get(token.lower_) for token in self.doc
        ]
        self.item_of: dict[int, tuple[Rank, list[str], int]] = {}  # with the item's terms and its first token
        self.entities: dict[int, list[Mention]] = {}
        for mention in parsed.mentions.values():
            self.entities.setdefault(mention.entity, []).append(mention)
        self.phrases: dict[Terms, Phrase] = {}
        self.by_tokens: dict[tuple[int, int], Phrase | None] = {}

    def read_layout(self, layout: Layout) -> Iterator[tuple[str, list[Phrase]]]:
        for kind, items in layout.lists:
            for position, item in enumerate(items, 1):
                facts = Rank(kind, position, len(items)), terms_of(item.span.text, self.code), item.span.start
                self.item_of |= dict.fromkeys(range(item.span.start, item.span.end), facts)
        marks: dict[str, list[Phrase]] = {}
        openers: dict[int, Phrase] = {}
        for kind, span in layout.marked:
            if (extent := self.questions.marked(span, kind)) and (phrase := self.add(extent)):
                phrase.uses |= {"marked", f"marked={kind}"}
                openers[span.start] = phrase
                if span.start not in self.item_of:
                    marks.setdefault(kind, []).append(phrase)
        for kind, items in layout.lists:
            labels = [openers.get(item.span.start) or self._label(item.label) for item in items]
            yield "items", self._ranked(kind, labels)
        for phrases in marks.values():
            distinct = list(dict.fromkeys(phrases))
            distinct[-1].uses.add("only marked" if len(distinct) == 1 else "last marked")
            yield "marked", self._ranked("marked", distinct)

    def _label(self, span: Span) -> Phrase | None:
        """An item that is a whole sentence goes by its subject."""
        verb = next((token.i for token in span if has_class(token, "finite_verb modal")), span.end)
        extent = self.questions.marked(self.doc[span.start : verb] if verb > span.start else span, "label")
        return extent and self.add(extent)

    def _ranked(self, series: str, members: Sequence[Phrase | None]) -> list[Phrase]:
        for position, phrase in enumerate(members, 1):
            if phrase is not None and len(members) > 1:
                phrase.ranks.add(Rank(series, position, len(members)))
                phrase.uses.add(f"one of {series}")
        return [phrase for phrase in members if phrase is not None]

    def add(self, extent: Extent) -> Phrase | None:
        if (extent.start, extent.end) not in self.by_tokens:
            self.by_tokens[extent.start, extent.end] = self._placed(extent)
        phrase = self.by_tokens[extent.start, extent.end]
        if phrase is not None:
            phrase.uses.add(f"cut={extent.kind}")
        return phrase

    def _placed(self, extent: Extent) -> Phrase | None:
        words, bare = map(self.parsed.with_code, self.questions.spelled(self.doc, extent, self.is_users))
        mention = self.parsed.mentions.get(extent.head)
        if mention is not None and mention.entry and extent.kind not in (LIST, FRAME):
            words = bare = mention.entry
        terms = frozenset(terms_of(bare, self.code) or [stem(bare)] * (extent.kind != "noun" and not bare.islower()))
        terms |= {FRAME + bare} if extent.kind == FRAME else set()
        if not terms or "\n" in words or len(words) > LONGEST_WORDS or (words.count('"') % 2 and "`" not in words):
            return None
        if terms not in self.phrases:
            self.phrases[terms] = self._new(terms, words, bare, extent, mention)
        phrase = self.phrases[terms]
        if all(extent.head != head for _, _, head in phrase.places):
            phrase.places.append(extent[:3])
            self._note_use(phrase, extent, mention)
        return phrase

    def _new(self, terms: Terms, words: str, bare: str, extent: Extent, mention: Mention | None) -> Phrase:
        head, lexicon = self.doc[extent.head], self.language.lexicon
        row, is_code = row_of(head.text, self.code), "`" in bare
        has_capitals = not bare.islower() and extent.kind != FRAME
        is_name = is_code or (has_capitals and not head.is_lower)
        is_plural = extent.kind == LIST or (mention.is_plural if mention else has_class(head, "plural"))
        kind = self._class_of(head)
        is_noun = has_class(head, "noun present_participle" if extent.kind == "run" else "noun")
        is_doubtful = extent.kind in _PLAIN_CUTS and not is_noun and bool(lexicon.words.vector[row])
        is_clause = extent.kind == "run" and has_class(head, "infinitive present_verb")  # as in "do cats sleep"
        is_other_word = extent.kind == "word" and (
            kind == "none" or has_class(head, "past_participle") or has_relation(head, "adjective_modifier")
        )
        flags = {
            "doubtful noun": is_doubtful,
            "no noun": is_doubtful and (is_clause or is_other_word),
            "amount": kind in ("time", "quantity") and len(terms) == 1 and words != bare,
            "name": is_name,
            "capitals": has_capitals,
            "code": is_code,
            "plural": is_plural,
            "plural name": is_plural and is_name,
            "unknown word": not row,
            "rare word": not lexicon.words.vector[row],
            "digits": any(map(str.isdigit, bare)),
            "article": words != bare,
            "indefinite": words != bare and words.split()[0] in self.questions.indefinite_articles,
            "no mention": mention is None,
            "name to the component": mention is not None and mention.is_name,
        }
        nature = [flag for flag, holds in flags.items() if holds]
        nature += [f"entity={head.ent_type_}", f"class={kind}", f"pos={head.pos_}", *_LENGTH(len(terms))]
        nature += [f"head cue={self.cues[head.i]}", *(mention.nature if mention else ())]
        nature += [f"term={term}" for term in terms if extent.kind != FRAME]
        return Phrase(
            *(terms, words, bare, "" if is_code else stem(head.text), extent.kind, is_name, is_plural),
            label=mention.label if mention else ENTITY_TYPES[0],
            nature=tuple(map(sys.intern, nature)),
            meaning=meaning_of(terms, self.code),
        )

    def _class_of(self, noun: Token) -> str:
        lexicon = self.language.lexicon
        return SEMANTIC_CLASSES[lexicon.synsets.semantic_class[lexicon.words.senses[row_of(noun.text, self.code), 0]]]

    def _note_use(self, phrase: Phrase, extent: Extent, mention: Mention | None) -> None:
        start, end, head = extent.start, extent.end, self.doc[extent.head]
        number, tagset = self.sentence_of[head.i], self.language.tagset
        sentence = self.sentences[number]
        conjuncts = sorted([head, *head.conjuncts], key=lambda token: token.i)
        first = conjuncts[0].head if has_relation(conjuncts[0], "apposition") else conjuncts[0]
        joiner = first.head.lower_ if has_relation(first, "adposition_object") else ""
        governor = first.head.head if joiner else first.head
        uses = [
            f"relation={RELATION.names[tagset.relation(head)]}",
            f"role={RELATION.names[tagset.relation(first)]} of {RELATION.names[tagset.relation(governor)]}",
            f"joiner={joiner}",
            f"governor={governor.lemma_.lower()}",
            f"governor cue={self.cues[governor.i]}",
            f"opens with={self.lowers[start] if self.doc[start].is_stop else ''}",
            f"after={self.lowers[start - 1] if start > sentence.start else ''}",
            f"before={CLASS.names[tagset.word_class(self.doc[end])] if end < sentence.end else ''}",
            *(f"cue before={cue}" for cue in self.cues[max(sentence.start, start - NEAR) : start] if cue),
            *(f"cue after={cue}" for cue in self.cues[end : min(sentence.end, end + 2 * NEAR)] if cue),
            *(f"cue={cue}" for cue in self.cues[sentence.start : sentence.end] if cue),
            *_SENTENCE(number),
        ]
        flags = {
            "first sentence": number == 0,
            "last sentence": number == len(self.sentences) - 1,
            "last sentences": number >= len(self.sentences) - 2,
            "in a question": "?" in self.lowers[max(sentence.start, sentence.end - 2) : sentence.end],
            "opens message": start == 0,
            "most of message": 2 * (end - start) >= len(self.doc) - 1,
            "negated": any(has_relation(child, "negation") for child in governor.children),
            "has complement": any(child.i >= end and has_relation(child, "postmodifier") for child in head.rights),
            "short description": self.lowers[start] in self.language.grammar.definite_articles and end == start + 2,
            "made": governor.lemma_ in self.questions.making and has_relation(first, "direct_object passive_subject"),
            "asked who it is": self.lowers[sentence.start] == self.questions.who
            and start == sentence.start + 2
            and governor.pos_ == "AUX"
            and sentence.end - end < 2
            and not self.doc[start].is_stop,
            "conjunct": len(conjuncts) > 1,
            "in a list": head.i in self.item_of,
            "after a list": bool(self.item_of) and head.i not in self.item_of and head.i > next(iter(self.item_of)),
        }
        uses += [flag for flag, holds in flags.items() if holds]
        uses += [f"is a {self._class_of(noun)}" for noun in _equated(head) if noun != head and noun.pos_ == "NOUN"]
        if mention is not None:
            others = self.entities[mention.entity]
            uses += [*mention.standing, *_CLUSTER(len(others))]
            uses += [f"called={other.pronoun}" for other in others if other.pronoun]
        phrase.uses.update(map(sys.intern, uses))
        is_followed = end < sentence.end and has_class(self.doc[end], "noun genitive_marker") and head.head.i >= end
        phrase.is_modifier &= is_followed and has_relation(head, "compound_part noun_modifier possessor")
        phrase.links.add((stem(governor.lemma_), joiner))
        phrase.context.update(self.contexts[number])
        phrase.near.update(map(stem, self.lowers[max(sentence.start, start - NEAR) : min(sentence.end, end + NEAR)]))
        phrase.near.update(stem(token.text) for token in (*_equated(head), head.head, head.head.head))
        if len(conjuncts) > 1 and extent.kind != LIST:
            phrase.ranks.add(
                Rank("conjuncts" if len(conjuncts) > 2 else "pair", conjuncts.index(head) + 1, len(conjuncts))
            )
        if head.i in self.item_of:
            rank, context, item_start = self.item_of[head.i]
            phrase.ranks.add(rank._replace(series="item's opening" if start <= item_start + 1 else "inside item"))
            phrase.context.update(context)

    def finish(self) -> list[Phrase]:
        phrases = sorted(self.phrases.values(), key=lambda phrase: (min(phrase.places)[0], -len(phrase.terms)))
        covering: dict[int, list[Phrase]] = {}
        for phrase in phrases:
            for start, end, _ in phrase.places if phrase.kind != FRAME else ():
                for token in range(start, end):
                    covering.setdefault(token, []).append(phrase)
        for phrase in phrases:
            for _, _, head in phrase.places:
                for other in covering.get(head, ()):
                    if phrase.terms < other.terms and other.kind != LIST:
                        inside = "marked" if "marked" in other.uses else "name" if other.is_name else "noun"
                        phrase.uses.add(f"part of {inside}, {'same' if other.head == phrase.head else 'other'} head")
                    elif other.terms < phrase.terms and "marked" in other.uses:
                        phrase.uses.add("more than marked")
            phrase.uses.update(_COUNT(len(phrase.places)))
            phrase.is_prominent = phrase.is_name or "marked" in phrase.uses or "cut=label" in phrase.uses
        names = [phrase for phrase in phrases if is_whole_name(phrase)]
        for order, phrase in enumerate(names[:3]):
            phrase.uses.add(f"name number {order}")
        leading = {self.sentence_of[min(name.places)[2]]: name for name in reversed(names)}
        self._ranked("sentences", list(leading.values())[::-1])
        for label in {name.label for name in names}:
            self._ranked("its type", [name for name in names if name.label == label])
        return [phrase for phrase in phrases if self.is_users or _is_offered(phrase)]


def is_whole_name(phrase: Phrase) -> bool:
    is_part = any(use.startswith(("part of marked", "part of name", "more than")) for use in phrase.uses)
    is_single = phrase.kind not in (LIST, FRAME, "noun with complement")
    return is_single and ("marked" in phrase.uses or (phrase.is_name and not is_part))


def _is_offered(phrase: Phrase) -> bool:
    return phrase.kind not in _MINOR_CUTS or phrase.is_name or len(phrase.places) > 1 or "first sentence" in phrase.uses


def _equated(head: Token) -> list[Token]:
    """The "fund" of "Alpha is a fund" and of "Alpha, a fund"."""
    found = [child for child in head.rights if has_relation(child, "apposition")]
    if has_relation(head, "subject predicate_noun"):
        found += [child for child in head.head.children if has_relation(child, "subject predicate_noun")]
    return found
