"""The places where a question may lean on the history, each with its evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Token

from ..lang.labels import CLASS, RELATION
from ..lang.language import has_class, has_relation, language_for
from ..lang.pronouns import HE, SHE, THEY
from ..lang.questions import Pointer, Slot
from ..lang.wordnet import SEMANTIC_CLASSES
from .candidates import History
from .parsing import THIRD_PERSON, Mention, Parsed
from .phrases import Reading
from .words import Steps, row_of, stem

PRONOUN, POINTER, OMISSION = FAMILIES = ("pronoun", "pointer", "omission")
MOST_GAPS = 12  # of one message; the last ones count, as a question comes last
OPENING = 4  # words of the last sentence that are features

_FENCE = "```"
_NEVER_CODE = (f"pronoun={HE}", f"pronoun={SHE}", "pointer=ordinal", "pointer=number")

_TERMS, _NEW_TERMS = Steps("terms", 1, 2, 3, 4, 6, 10), Steps("new terms", 1, 2, 3, 5)
_KNOWN_TERMS, _ASKED_TERMS = Steps("known terms", 1, 2, 3), Steps("asked terms", 1, 2, 3)
_TURNS, _SENTENCES = Steps("turns", 1, 2, 3, 6), Steps("sentences", 2, 3)
_ANSWER, _OWN_LINK = Steps("answer terms", 1, 4, 15, 40), Steps("own link", 0.1, 0.3, 0.6, 0.85)
_BEFORE = Steps("phrases before", 1, 2, 4)


@dataclass(eq=False)
class Gap:
    family: str
    features: list[str]
    word: int = -1  # the token that points, in a pronoun or a pointer
    slots: Sequence[Slot] = ()  # a pronoun has none, as the grammar fits the words in
    mention: Mention | None = None
    pointer: Pointer | None = None

    @property
    def is_plural(self) -> bool:
        return self.pointer.is_plural if self.pointer else self.mention is not None and self.mention.pronoun == THEY


def find_gaps(parsed: Parsed, question: Reading, history: History) -> list[Gap]:
    """Pronouns and pointers in text order, and then one for whatever else the question leaves out."""
    doc = parsed.doc
    language = language_for(doc.lang_)
    gaps = [
        Gap(PRONOUN, [f"pronoun={mention.pronoun}"], head, mention=mention)
        for head, mention in parsed.mentions.items()
        if mention.pronoun in THIRD_PERSON and not mention.is_dummy and doc[head].lower_ in language.grammar.replaceable
    ]
    for pointer in language.questions.pointers(doc):
        if _is_ours(parsed, pointer.slots[0]):
            noun = word_features(doc[pointer.noun], "noun") if pointer.noun >= 0 else ["no noun"]
            features = [f"pointer={pointer.kind}", f"plural={pointer.is_plural}", *noun]
            mention = parsed.mentions.get(pointer.slots[0].end - 1)
            gaps.append(Gap(POINTER, features, pointer.word, pointer.slots, mention, pointer))
    has_code = _FENCE in parsed.message.text  # which is not read, and may be what "this" or "it" means
    gaps = [gap for gap in gaps if not has_code or gap.features[0] in _NEVER_CODE]
    gaps = sorted(gaps, key=lambda gap: gap.word)[-MOST_GAPS:]
    slots = [slot for slot in language.questions.slots(doc) if not has_code and _is_ours(parsed, slot)]
    shared = _of_question(parsed, question, history)
    kinds = {f"has {gap.features[0]}" for gap in gaps}
    for number, gap in enumerate(gaps):
        gap.features += [*_of_word(parsed, question, gap), *(f"earlier {other.features[0]}" for other in gaps[:number])]
    gaps.append(Gap(OMISSION, [*kinds, *_of_wording(parsed, history, slots)], slots=slots))
    for gap in gaps:
        gap.features = [f"g:{feature}" for feature in (gap.family, *gap.features, *shared)]
    return gaps


def _is_ours(parsed: Parsed, slot: Slot) -> bool:
    """Nothing goes inside a title, code or the like, and no code is replaced."""
    if slot.start == slot.end:
        return not {slot.start - 1, slot.start} <= parsed.verbatim and slot.anchor not in parsed.verbatim
    return parsed.verbatim.isdisjoint(range(slot.start, slot.end)) and "`" not in parsed.text(slot.start, slot.end)


def word_features(token: Token, name: str) -> list[str]:
    language = language_for(token.lang_)
    lexicon, row, lemma = language.lexicon, row_of(token.text, token.lang_), token.lemma_.lower()
    kind = (
        lexicon.words.verb_class[row]
        if token.pos_ == "VERB"
        else lexicon.synsets.semantic_class[lexicon.words.senses[row, 0]]
    )
    return [
        f"{name}={lemma}",
        f"{name} is {CLASS.names[language.tagset.word_class(token)]}",
        f"{name} class={SEMANTIC_CLASSES[kind]}",
        f"{name} cue={language.questions.cues.get(lemma)}",
        f"{name} relation={RELATION.names[language.tagset.relation(token)]}",
    ]


def _of_word(parsed: Parsed, question: Reading, gap: Gap) -> list[str]:
    doc, token = parsed.doc, parsed.doc[gap.word]
    start, end = gap.slots[0][:2] if gap.slots else (token.i, token.i + 1)
    sentence, head = token.sent, doc[start:end].root
    after = [other.lower_ for other in doc[end : min(end + 4, sentence.end)]]
    classes = [other.pos_ for other in doc[end : min(end + 4, sentence.end)]]
    before = [phrase for phrase in question.phrases if phrase.kind == "noun" and min(phrase.places)[1] <= start]
    features = [f"word={token.lower_}", *word_features(head.head, "governor"), *word_features(head, "head")[1:]]
    features += [f"previous={doc[start - 1].lower_ if start > sentence.start else ''}", f"next={' '.join(after[:1])}"]
    features += [f"then={' '.join(classes[:size])}" for size in (1, 2, 4)]
    features += [f"later={word}" for word in {other.lower_ for other in doc[end : sentence.end] if other.is_stop}]
    features += [f"soon={word}" for word in after[1:]] + list(_BEFORE(len(before)))
    features += [f"asks={'?' in sentence.text}", f"last sentence={sentence.end == len(doc)}"]
    # "Is it safe to eat shrimp?" is whole, and "Is it safe to eat?" is not.
    for verb in [other for other in doc[end : sentence.end] if has_class(other, "infinitive")][:1]:
        rights = [child for child in verb.rights if not child.is_punct]
        is_whole = any(has_relation(child, "direct_object predicate_noun") or child.n_rights for child in rights)
        marker = has_class(verb.nbor(-1), "infinitive_marker")
        features.append(f"infinitive marked={marker} whole={is_whole} after={' '.join(classes[:1])}")
    if gap.mention is not None:
        features += [*gap.mention.standing, *_OWN_LINK(max(gap.mention.links.values(), default=0))]
    return features


def _of_question(parsed: Parsed, question: Reading, history: History) -> list[str]:
    terms = question.terms.keys()
    known = sum(map(history.knows, terms))
    names = [phrase for phrase in question.phrases if phrase.is_name]
    features = [*_TERMS(len(terms)), *_KNOWN_TERMS(known), *_NEW_TERMS(len(terms) - known)]
    features += [*_ASKED_TERMS(len(terms & history.times_asked.keys())), *_TURNS(len(history.questions))]
    features += [*_SENTENCES(len(question.sentences)), *_ANSWER(history.times_in_latest.total())]
    features += {f"{'known' if all(map(history.knows, name.terms)) else 'new'} name" for name in names}
    features += {f"answer has {kind}" for one in history.latest for kind, members in one.series if len(members) > 1}
    features += ["previous had a pronoun"] * any(one.pronouns for _, one in history.questions[:1])
    cues = language_for(parsed.doc.lang_).questions.cues
    features += {f"cue={cue}" for token in parsed.doc if (cue := cues.get(token.lemma_.lower()))}
    features += ["has a topic"] * (question.focus is not None)
    return features


def _of_wording(parsed: Parsed, history: History, slots: Sequence[Slot]) -> Iterator[str]:
    doc = parsed.doc
    words = [token for token in doc if not token.is_space]
    if not words:
        return
    last = [token for token in words[-1].sent if not token.is_space and not token.is_punct] or words
    yield from {f"slot={slot.kind}" for slot in slots}
    yield from {f"has={token.lemma_.lower()}" for token in last}
    yield from {f"opens={first.lower_} {second.lower_}" for first, second in pairwise(last[:OPENING])}
    yield from word_features(last[-1], "last")
    yield f"asks={'?' in doc.text}"
    yield f"has verb={any(has_class(token, 'verb') for token in last)}"
    yield from {"compares" for token in last if has_class(token, "comparative superlative")}
    yield from {feature for token in words if has_class(token, "noun") for feature in _of_noun(token, history)}


def _of_noun(noun: Token, history: History) -> Iterator[str]:
    """A definite noun with nothing to complete it, as in "the price", often leans on the topic."""
    if has_relation(noun, "compound_part"):
        return
    cue = language_for(noun.lang_).questions.cues.get(noun.lemma_.lower())
    article = next((child.lower_ for child in noun.lefts if child.is_stop), "")
    is_completed = any(has_relation(child, "postmodifier compound_part") for child in noun.children)
    state = f"{noun.pos_} completed={is_completed}"
    yield from (f"{state} {article}", f"{state} {cue}", f"{state} known={history.knows(stem(noun.text))}")
    yield f"{state} {word_features(noun, '')[2]}"
    yield f"{state} rare={not language_for(noun.lang_).lexicon.words.vector[row_of(noun.text, noun.lang_)]}"
