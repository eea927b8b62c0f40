"""The phrases that could complete a question, each once, with its evidence from the whole history."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from ..lang.language import Language, language_for
from ..lang.pronouns import THEY
from ..lang.questions import ACTION, FRAME, LIST, STEP
from ..names.matching import compare_names
from ..tokens.labels import ENTITY_TYPES, PERSON
from .messages import USER
from .phrases import Phrase, Rank, Reading, Terms, is_topic, is_whole_name
from .words import Steps, meaning_of

LARGEST_GROUP = 5
RECENT = 3  # turns; older ones offer only their plainest phrases

_ASKED_FOR = frozenset({"joiner=about", "relation=predicate_noun", "most of message"})
_MAIN_USES = _ASKED_FOR | {"relation=active_subject", "relation=passive_subject", "relation=predicate_adjective"}

_USER_AGE, _ANSWER_AGE = Steps("asked ago", 2, 3, 4, 6), Steps("answered ago", 2, 3, 4)
_ASKED, _ANSWERED = Steps("times asked", 2, 3), Steps("times answered", 2, 3)
_ALL_ASKED, _ANY_ASKED = Steps("all terms asked", 1, 2, 3), Steps("a term asked", 1, 2, 3)
_ALL_ANSWERED, _ANY_ANSWERED = Steps("all terms answered", 1, 2, 3), Steps("a term answered", 1, 2, 3, 5)
_ALL_LATEST, _ANY_LATEST = Steps("all terms in answer", 1, 2, 3), Steps("a term in answer", 1, 2, 4)
_SHARE = Steps("share of messages", 0.25, 0.5, 0.75)
_HEAD_AGE = Steps("head asked ago", 1, 2, 3, 5)
_NEW_TOPICS, _NEW_NAMES = Steps("topics since", 1, 2, 3), Steps("names since", 1, 2)
_CARRIED, _CARRIED_AGE = Steps("carried", 1, 2, 3), Steps("carried ago", 2, 3, 5)
_CENTRAL = Steps("central", 0.2, 0.35, 0.5, 0.65)
_RIVALS, _MEMBERS = Steps("new names in answer", 1, 2, 3, 5), Steps("members", 3, 4)


@dataclass(eq=False)
class Candidate:
    phrase: Phrase
    asked: list[tuple[int, Phrase]] = field(default_factory=list)  # newest first, with its age in turns
    answered: list[tuple[int, Phrase]] = field(default_factory=list)
    own: Phrase | None = None  # in the question itself
    members: Sequence[Phrase] = ()  # of a group that was put together
    ranks: set[Rank] = field(default_factory=set)
    features: list[str] = field(default_factory=list)

    @property
    def latest(self) -> list[Phrase]:
        return [found[0][1] for found in (self.answered, self.asked) if found]

    def in_number(self, is_plural: bool) -> Phrase:
        """Its singular or plural spelling, if the chat has that."""
        others = (one for _, one in (*self.asked, *self.answered) if one.terms == self.phrase.terms)
        return next((one for one in (self.phrase, *others) if one.is_plural == is_plural), self.phrase)

    @property
    def is_fragment(self) -> bool:
        """It only ever modifies another noun, as the "heat" of "heat pump" does."""
        return bool(self.latest) and all(one.is_modifier for _, one in (*self.asked, *self.answered))

    @property
    def is_group(self) -> bool:
        return self.phrase.kind == LIST


class History:
    """A message's age is 1 for the previous question and for the answer to it, 2 for the turn before, and so on."""

    def __init__(self, readings: Sequence[Reading], code: str) -> None:
        self.readings = readings  # newest first
        self.questions = list(enumerate((one for one in readings if one.role == USER), 1))
        self.answers, age = [], 1
        for reading in readings:
            if reading.role == USER:
                age += 1
            else:
                self.answers.append((age, reading))
        self.latest = [reading for age, reading in self.answers if age == 1]
        self.times_asked = Counter(term for _, one in self.questions for term in one.terms)
        self.times_answered = Counter(term for _, one in self.answers for term in one.terms)
        self.times_in_latest = sum((one.terms for one in self.latest), Counter[str]())
        self.last_asked = {term: age for age, one in reversed(self.questions) for term in one.terms}
        self.first_asked = {term: age for age, one in self.questions for term in one.terms}
        self.first_answered = {term: age for age, one in self.answers for term in one.terms}
        self.meaning = meaning_of([*self.times_asked.elements(), *self.times_in_latest], code)

    def knows(self, term: str) -> bool:
        return term in self.times_asked or term in self.times_answered

    def new_names(self) -> list[Phrase]:
        """Those of the latest answer that the user has not used."""
        names = [phrase for reading in self.latest for phrase in reading.phrases if is_whole_name(phrase)]
        return [name for name in names if not name.terms <= self.times_asked.keys()]


def find_candidates(code: str, question: Reading, history: History) -> list[Candidate]:
    language = language_for(code)
    found = _merged(language, question, history)
    names = history.new_names()
    for position, name in enumerate(names, 1):
        found[name.terms].ranks.add(Rank("names", position, len(names)))
        found[name.terms].features += [f"new name {min(position, 3)}", *["last new name"] * (position == len(names))]
    for name, (_, asking) in zip(names[:1], history.questions, strict=False):
        found[name.terms].features.append(f"first answer to {asking.opening}, {name.label}")
        found[name.terms].features += ["answers who"] * (asking.opening == language.questions.who)
    candidates = list(dict.fromkeys(found.values()))
    for candidate in candidates:
        candidate.features += [*_describe(candidate, history), *_RIVALS(len(names))]
        candidate.features += _CENTRAL(float(history.meaning @ candidate.phrase.meaning))
    _note_leaders(candidates)
    _note_topics(candidates, history)
    _note_threads(found, history)
    groups: dict[Terms, Candidate] = {}
    for group in _groups(language, history, names):
        if (first := groups.setdefault(group.phrase.terms, group)) is not group:
            first.features += group.features
            first.ranks |= group.ranks
    for terms, group in groups.items():
        if terms in found:
            found[terms].features += [feature for feature in group.features if feature.startswith("group")]
            found[terms].members = group.members
            found[terms].ranks |= group.ranks
    return candidates + [group for terms, group in groups.items() if terms not in found]


def _note_leaders(candidates: Sequence[Candidate]) -> None:
    """Counts mean little alone, as chats differ in length."""
    counts: dict[str, Sequence[float]] = {
        "messages": [len(one.asked) + len(one.answered) for one in candidates],
        "questions": [len(one.asked) for one in candidates],
        "recent": [sum(len(phrase.places) / age for age, phrase in (*one.asked, *one.answered)) for one in candidates],
    }
    for name, values in counts.items():
        for is_long in (False, True):
            rivals = [
                (value, one)
                for value, one in zip(values, candidates, strict=True)
                if (len(one.phrase.terms) > 1) == is_long
            ]
            best = max((value for value, _ in rivals), default=0)
            for value, candidate in rivals:
                candidate.features += [f"{name} near the most"] * (1 < value >= best / 2) + [f"most {name}"] * (
                    1 < value == best
                )


def _note_topics(candidates: Sequence[Candidate], history: History) -> None:
    """The things that the user brought up, latest first, and whether an answer or a pronoun went on with each."""
    topics = [(age, one.focus) for age, one in history.questions if one.focus is not None]
    for order, (age, focus) in enumerate(topics[:RECENT]):
        is_taken_up = any(one.pronouns for other, one in history.questions if other == age - 1)
        is_asked_for = not focus.uses.isdisjoint(_ASKED_FOR)
        name = f"topic {order}"
        for candidate in candidates:
            terms = candidate.phrase.terms
            if terms == focus.terms:
                candidate.features += [name, f"{name} asked for={is_asked_for}", f"{name} taken up={is_taken_up}"]
                candidate.features += [f"{name} in answer={terms <= history.times_in_latest.keys()}"]
            elif not terms.isdisjoint(focus.terms):
                candidate.features.append(f"{name} {'cut short' if terms < focus.terms else 'with more'}")


def _note_threads(found: dict[Terms, Candidate], history: History) -> None:
    """The topic that each earlier pronoun went on with, taken to be the latest of its number, and the main topics."""
    topics: list[Phrase] = []
    carried: dict[Terms, list[tuple[int, int]]] = {}
    for age, reading in reversed(history.questions):
        topics[:0] = [reading.focus] if reading.focus else []
        for pronoun in sorted(reading.pronouns) if topics else ():
            meant = next((one for one in topics if one.is_plural == (pronoun == THEY)), topics[0])
            carried.setdefault(meant.terms, []).insert(0, (age, pronoun))
    main = [one for one in topics if not one.uses.isdisjoint(_MAIN_USES)]
    leaders = {
        "opening topic": topics[-1:],
        "main topic": main[:1],
        "main topic before": main[1:2],
        "singular topic": [one for one in topics if not one.is_plural][:1],
        "plural topic": [one for one in topics if one.is_plural][:1],
        "carried topic": [one for one in topics if one.terms in carried][:1],
        "a topic": topics,
        "before the setting": [one for _, reading in history.questions[:2] for one in _before_setting(reading)][:1],
    }
    for name, phrases in leaders.items():
        for terms in found.keys() & {phrase.terms for phrase in phrases}:
            found[terms].features.append(name)
    for terms, uses in carried.items():
        if terms in found:
            found[terms].features += [*_CARRIED(len(uses)), *_CARRIED_AGE(uses[0][0]), f"carried by={uses[0][1]}"]


def _before_setting(question: Reading) -> list[Phrase]:
    """The "pivot table" of "a pivot table in Excel", where the name is the focus."""
    focus = question.focus
    if focus is None or "relation=adposition_object" not in focus.uses:
        return []
    return [one for one in question.phrases if one.kind == "noun" and is_topic(one) and one.places < focus.places][:1]


def _merged(language: Language, question: Reading, history: History) -> dict[Terms, Candidate]:
    found: dict[Terms, Candidate] = {}
    for age, reading in history.questions:
        for phrase in reading.phrases:
            is_plain = phrase is reading.focus or phrase.kind not in (FRAME, ACTION, "head", "word")
            if age <= RECENT or is_plain or phrase.terms in found:
                found.setdefault(phrase.terms, Candidate(phrase)).asked.append((age, phrase))
    for age, reading in history.answers:
        for phrase in reading.phrases:
            is_offered = age == 1 or (age <= RECENT and phrase.is_prominent) or _is_short_answer(phrase, reading)
            # The answer often has a cleaner cut of the user's words than the parse of the question has.
            is_offered |= phrase.kind == "noun" and len(phrase.terms) > 1 and phrase.terms <= history.times_asked.keys()
            if is_offered or phrase.terms in found:
                candidate = found.setdefault(phrase.terms, Candidate(phrase))
                candidate.answered.append((age, phrase))
                if phrase.is_name and not candidate.phrase.is_name and phrase.bare != phrase.bare.capitalize():
                    candidate.phrase = phrase  # the assistant's spelling of a name that was typed in lower case
    for phrase in question.phrases:
        if phrase.kind not in (FRAME, ACTION, "head"):
            found.setdefault(phrase.terms, Candidate(phrase)).own = phrase
    _join_short_names(language, found)
    for candidate in found.values():
        candidate.ranks = {rank for phrase in candidate.latest for rank in phrase.ranks}
    return found


def _is_short_answer(phrase: Phrase, reading: Reading) -> bool:
    return len(reading.sentences) == 1 and phrase.is_prominent


def _join_short_names(language: Language, found: dict[Terms, Candidate]) -> None:
    """A surname or a first name alone counts for the one person who has it."""
    people: dict[str, list[Candidate]] = {}
    for terms, candidate in found.items():
        phrase = candidate.phrase
        if len(terms) > 1 and phrase.label == ENTITY_TYPES[PERSON] and is_whole_name(phrase) and phrase.bare.istitle():
            for term in terms:
                people.setdefault(term, []).append(candidate)
    for term, owners in people.items():
        short, full = found.get(frozenset([term])), min(owners, key=lambda one: len(one.phrase.terms))
        is_one_person = all(full.phrase.terms <= other.phrase.terms for other in owners)
        if short and is_one_person and compare_names(language, full.phrase.bare, short.phrase.bare) == "short form":
            full.asked = sorted(full.asked + short.asked, key=lambda pair: pair[0])
            full.answered = sorted(full.answered + short.answered, key=lambda pair: pair[0])
            full.own = full.own or short.own
            found[short.phrase.terms] = full


def _describe(candidate: Candidate, history: History) -> list[str]:
    phrase, asked, answered = candidate.phrase, candidate.asked, candidate.answered
    features = [*phrase.nature, f"kind={phrase.kind}"]
    if asked:
        age, latest = asked[0]
        features += ["asked", *_USER_AGE(age), *_ASKED(len(asked)), *(f"u:{use}" for use in latest.uses)]
        features += ["no topic"] * (not any(is_topic(one) for _, one in asked))
        features += ["first question"] * (asked[-1][0] == len(history.questions))
        features += _since(phrase, history, age)
    if answered:
        age, latest = answered[0]
        features += ["answered", *_ANSWER_AGE(age), *_ANSWERED(len(answered))]
        features += [f"a:{use}" for use in latest.uses if age == 1 or "=" not in use]
        features += [] if asked else _since(phrase, history, age)
    if candidate.own is not None:
        features += ["own", *(f"q:{use}" for use in candidate.own.uses if use.startswith(("relation", "cut", "part")))]
    ages = [min(found[0][0], RECENT) if found else 0 for found in (asked, answered)]
    features += [f"asked and answered={ages}"]
    is_listed = any(use.startswith("one of") and "type" not in use for one in candidate.latest for use in one.uses)
    features += ["fragment"] * candidate.is_fragment
    features += ["only listed"] * (is_listed and not asked and len(answered[0][1].places) == 1)
    return features + _by_terms(phrase, history)


def _by_terms(phrase: Phrase, history: History) -> list[str]:
    terms = [term for term in phrase.terms if not term.startswith(FRAME) or len(phrase.terms) == 1]
    asked, answered, latest = (
        [times[term] for term in terms]
        for times in (history.times_asked, history.times_answered, history.times_in_latest)
    )
    share = (min(asked) + min(answered)) / (len(history.questions) + len(history.answers) + 1)
    first_asked = min(history.first_asked.get(term, 0) for term in terms)
    first_answered = min(history.first_answered.get(term, 0) for term in terms)
    return [
        *(*_ALL_ASKED(min(asked)), *_ANY_ASKED(max(asked)), *_SHARE(share)),
        *(*_ALL_ANSWERED(min(answered)), *_ANY_ANSWERED(max(answered))),
        *(*_ALL_LATEST(min(latest)), *_ANY_LATEST(max(latest))),
        *_HEAD_AGE(history.last_asked.get(phrase.head, 0)),
        f"brought up by {'user' if first_asked >= first_answered else 'assistant'}",
        f"brought up ago={min(max(first_asked, first_answered), RECENT)}",
    ]


def _since(phrase: Phrase, history: History, age: int) -> list[str]:
    """What the user has asked since: about new things, or with pronouns that may have meant this one."""
    later = [one for other, one in history.questions if other < age and phrase.terms.isdisjoint(one.terms)]
    topics = sum(one.focus is not None for one in later)
    names = sum(not one.pronouns and any(other.is_name for other in one.phrases) for one in later)
    called = {f"since called={pronoun}" for one in later for pronoun in one.pronouns}
    return [*_NEW_TOPICS(topics), *_NEW_NAMES(names), *called]


def _groups(language: Language, history: History, names: Sequence[Phrase]) -> Iterator[Candidate]:
    """Things that were named apart, and that "they" or "which" may mean together."""
    for age, reading in history.answers[:2]:
        for kind, members in reading.series:
            yield from _group(language, members, f"{kind} of answer {min(age, 2)}")
    yield from _group(language, names, "all new names")
    for members in [*(members for one in history.latest for _, members in one.series), list(names)]:
        for position, pair in ((1, members[:2]), (len(members), members[-2:])) if len(members) > 2 else ():
            for group in _group(language, pair, "two of a series"):
                yield replace(group, ranks={Rank("twos", position, len(members))})
    leads = {f"new name {order}": name for order, name in enumerate(names[:2])}
    for age, reading in history.questions[:RECENT]:
        topics = [one for one in reading.phrases if is_whole_name(one) or (is_topic(one) and not one.is_name)]
        topics.sort(key=lambda one: (not one.is_name, "rare word" not in one.nature))
        leads |= {f"topic {order} of question {age}": one for order, one in enumerate(topics[: 1 + (age == 1)])}
    for (second, later), (first, earlier) in combinations(leads.items(), 2):
        is_in_order = first[-1] == second[-1] or first.startswith("new")  # as both are in one message
        in_order = [later, earlier] if is_in_order and first[:3] == second[:3] else [earlier, later]
        yield from _group(language, in_order, f"{first}, {second}")


def _group(language: Language, members: Sequence[Phrase], source: str) -> Iterator[Candidate]:
    is_nested = any(one.terms <= other.terms or other.terms <= one.terms for one, other in combinations(members, 2))
    if not 1 < len(members) <= LARGEST_GROUP or is_nested or any(one.kind == STEP for one in members):
        return
    words = language.grammar.list_of([member.words for member in members])
    labels = {member.label for member in members}
    phrase = replace(
        members[-1],
        terms=frozenset().union(*(member.terms for member in members)),
        words=words,
        bare=language.grammar.list_of([member.bare for member in members]),
        head="",
        kind=LIST,
        is_plural=True,
        label=labels.pop() if len(labels) == 1 else ENTITY_TYPES[0],
    )
    natures, uses = ([set(getattr(member, part)) for member in members] for part in ("nature", "uses"))
    likeness = float(members[0].meaning @ members[1].meaning)
    features = ["group", f"group={source}", *_MEMBERS(len(members)), f"group likeness={round(3 * likeness)}"]
    features += [f"group all {feature}" for feature in set.intersection(*natures) | set.intersection(*uses)]
    features += [f"group some {feature}" for feature in set.union(*natures) - set.intersection(*natures)]
    features = [feature for feature in features if "term=" not in feature]
    yield Candidate(phrase, members=members, features=features)
