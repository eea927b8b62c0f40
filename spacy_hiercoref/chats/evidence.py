"""What speaks for a candidate in a gap, and for one way to write it there."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from spacy.tokens import Token

from ..columns.arrays import Array
from ..lang.language import has_class, has_relation, language_for
from ..lang.questions import ACTION, FRAME, PREFACE, STEP, Slot
from .agreement import agrees, is_at, suits
from .candidates import Candidate, History, find_candidates
from .gaps import OMISSION, PRONOUN, Gap, find_gaps, word_features
from .parsing import Parsed
from .phrases import Phrase, Reading
from .words import Steps, meaning_of, row_of, stem, terms_of

_JOINT_CUES = ("g:cue=likeness", "g:cue=rival", "g:slot=choice", "g:compares")
_CONTEXT, _CONTEXT_SHARE = Steps("context", 1, 2, 3), Steps("context share", 0.3, 0.6, 1)
_TOPIC, _LIKENESS = Steps("topic", 0.1, 0.25, 0.4, 0.55), Steps("likeness", 0.2, 0.35, 0.5, 0.7)
_LINK, _DISTANCE = Steps("link", 0.05, 0.2, 0.5, 0.8), Steps("tokens back", 4, 8, 16, 32)


class Ballot(NamedTuple):
    """What the chooser made of one gap."""

    gap: Gap
    options: Sequence[Candidate]
    probabilities: Array  # of nothing, and then of each option

    @property
    def leaning(self) -> float:
        return 1 - float(self.probabilities[0])

    def chance_of(self, candidate: Candidate) -> float:
        return float(self.probabilities[1 + self.options.index(candidate)])


class Question:
    """The last message, with its gaps and all that could fill them."""

    def __init__(self, parsed: Parsed, reading: Reading, history: Sequence[Reading]) -> None:
        self.parsed, self.doc, self.code, self.terms = parsed, parsed.doc, parsed.doc.lang_, reading.terms.keys()
        self.language, self._reading = language_for(self.code), reading
        self.history = History(history, self.code)
        self.gaps = find_gaps(parsed, reading, self.history)
        self.candidates = find_candidates(self.code, reading, self.history)
        meaning = meaning_of(self.terms, self.code)
        for candidate in self.candidates:
            candidate.features += self._against_terms(candidate, meaning)

    def options(self, gap: Gap) -> list[Candidate]:
        found = [candidate for candidate in self.candidates if self._may_fill(gap, candidate)]
        if gap.family == PRONOUN and not found:  # George Eliot was a woman
            people = [one for one in self.candidates if self._may_fill(gap, one, by_name=False)]
            return people if len(people) == 1 else []
        return found

    def _may_fill(self, gap: Gap, candidate: Candidate, by_name: bool = True) -> bool:
        kind, is_said = candidate.phrase.kind, candidate.phrase.terms <= self.terms
        if gap.family == OMISSION:
            return not is_said and kind != STEP and (kind != FRAME or self._is_fragment) and bool(gap.slots)
        if not agrees(gap, candidate, by_name):
            return False
        if gap.is_plural and "g:cue=likeness" in gap.features and not candidate.in_number(True).is_plural:
            return False  # one thing does not "differ"
        if candidate.own is not None and not candidate.latest:  # it must come first
            return gap.family == PRONOUN and min(candidate.own.places)[1] <= gap.word
        return not self._is_said_of(gap, candidate) if gap.family == PRONOUN else not is_said

    def _is_said_of(self, gap: Gap, candidate: Candidate) -> bool:
        """The subject of "Is it like tofu?" can't be tofu."""
        pronoun, own = self.doc[gap.word], candidate.own
        if own is None or not has_relation(pronoun, "subject") or any(use.startswith("part of") for use in own.uses):
            return False
        start, _, head = min(own.places)
        return start > gap.word and pronoun.head.is_ancestor(self.doc[head])

    @cached_property
    def _is_fragment(self) -> bool:
        return any(slot.form == "frame" for slot in self.gaps[-1].slots)

    def _against_terms(self, candidate: Candidate, meaning: Array) -> list[str]:
        phrase, latest = candidate.phrase, candidate.latest
        shared = phrase.terms & self.terms
        said = "all" if shared == phrase.terms else "head" if phrase.head in shared else "some" if shared else "none"
        around = {term for one in latest for term in self.terms & one.context} - shared
        features = [f"said={said}", *_CONTEXT(len(around)), *_CONTEXT_SHARE(len(around) / (len(self.terms) or 1))]
        features += ["completed a word of the question"] * any(w in self.terms for one in latest for w, _ in one.links)
        return [*features, *_TOPIC(float(meaning @ phrase.meaning))]

    def pair_features(self, gap: Gap, options: Sequence[Candidate]) -> list[list[str]]:
        """Besides each candidate's own."""
        nouns = self._nouns if gap.family == OMISSION else [gap.pointer.noun] if gap.pointer else []
        described = [_Noun(self.doc[noun]) for noun in nouns if noun >= 0]
        found = []
        for candidate in options:
            features = list({feature for noun in described for feature in noun.against(candidate)})
            features += [f"group for {cue}" for cue in self._cues if candidate.is_group]
            if gap.family == OMISSION:
                features += self._in_place_of(candidate) if self._is_fragment else ()
            else:
                features += self._pointing(gap, candidate)
            found.append(features)
        return found

    @cached_property
    def _cues(self) -> list[str]:
        return [feature for feature in self.gaps[-1].features if feature.startswith(_JOINT_CUES)]

    @cached_property
    def _nouns(self) -> list[int]:
        return sorted({slot.anchor for slot in self.gaps[-1].slots if slot.kind == "replace"})[-3:]

    def _pointing(self, gap: Gap, candidate: Candidate) -> Iterator[str]:
        phrase, token = candidate.phrase, self.doc[gap.word]
        kind = gap.pointer.kind if gap.pointer else gap.mention and gap.mention.pronoun
        yield f"{kind} {gap.is_plural} for plural={phrase.is_plural} name={phrase.is_name}"
        if f"{'plural' if gap.is_plural else 'singular'} topic" in candidate.features:
            yield f"{gap.family} for the latest topic of its number"
        if f"carried by={kind}" in candidate.features:
            yield "carried by the same pronoun"
        if "answers who" in candidate.features:
            yield f"{kind} for the answer to who"
        if "only listed" in candidate.features:
            yield f"{kind} {gap.is_plural} for one of a list"
        yield f"plural={gap.is_plural} for {candidate.in_number(gap.is_plural).is_plural}"
        yield from (f"{kind} for {fact}" for fact in phrase.nature if fact.startswith(("type", "gender", "person")))
        if any(stem(token.head.lemma_) == word for one in candidate.latest for word, _ in one.links):
            yield "same governor"
        if gap.pointer and gap.pointer.position:
            yield from (f"{is_at(rank, gap.pointer.position)} in {rank.series}" for rank in candidate.ranks)
        elif gap.pointer:
            words = terms_of(self.doc[gap.slots[0].start : gap.slots[0].end].text, self.code)
            yield from {"described so" for one in candidate.latest if not one.context.isdisjoint(words)}
        for start, end, head in candidate.own.places if candidate.own else ():
            side = "before" if end <= token.i else "after" if start > token.i else "around"
            yield f"own {side}, same sentence={self.doc[head].sent == token.sent}"
            yield f"own {side}, same governor={self.doc[head].head == token.head}"
            yield from _DISTANCE(token.i - head)
            yield from _LINK(gap.mention.links.get(head, 0) if gap.mention else 0)

    def _in_place_of(self, candidate: Candidate) -> Iterator[str]:
        """A fragment such as "And in Spain?" replaces a like part of the last question, and keeps the rest."""
        first = self.doc[next(slot.anchor for slot in self.gaps[-1].slots if slot.form == "frame")]
        new = [phrase for phrase in self._reading.phrases if phrase.kind != FRAME]
        previous = [phrase for _, one in self.history.questions[:1] for phrase in one.phrases if phrase.kind == "noun"]
        joiner = first.lower_ if has_class(first, "adposition") else ""
        yield f"fragment opens with a joiner={bool(joiner)} {candidate.phrase.kind}"
        for old in previous:
            likeness = max((_likeness(old, phrase) for phrase in new), default=0.0)
            part = "holds" if old.terms <= candidate.phrase.terms else "lacks"
            if joiner and any(joiner == other for _, other in old.links):
                yield f"{part} the part with that joiner"
            yield from (f"{part} a part with {step}" for step in _LIKENESS(likeness))
        if candidate.phrase.kind == FRAME:
            last = candidate.phrase.words.rsplit(" ", 1)[-1]
            yield f"frame ends in a small word={not terms_of(last, self.code)} {bool(joiner)}"

    def slots(self, gap: Gap, candidate: Candidate) -> list[Slot]:
        """Those where the candidate fits, and where no word of the question would come twice."""
        phrase, found = candidate.phrase, []
        openings = [self.doc[slot.anchor].lower_ for slot in gap.slots if slot.form == "frame"]
        if phrase.kind != FRAME and any(f" {word} " in phrase.words for word in openings):
            return []  # "And in Malta?" has no use for "the tax in Italy"
        for slot in gap.slots:
            replaced = set(terms_of(self.doc[slot.start : slot.end].text, self.code))
            is_repeated = phrase.head in self.terms and phrase.head not in replaced and phrase.kind != FRAME
            kept = replaced - {stem(self.doc[slot.anchor].text)} if slot.kind == "replace" else replaced
            if gap.family == OMISSION and slot.kind != "frame" and not kept <= phrase.terms:  # it would lose a word
                continue
            if gap.family == OMISSION and slot.kind == "replace" and not self._may_replace(slot, candidate):
                continue
            if not self._reads_well(slot, gap, candidate):
                continue
            if not suits(slot, gap, candidate) or (is_repeated and gap.family == OMISSION and slot.kind != PREFACE):
                continue
            if phrase.kind != ACTION or slot.before.strip() in self.language.questions.before_action:
                found.append(slot)
        return found

    def _reads_well(self, slot: Slot, gap: Gap, candidate: Candidate) -> bool:
        """A noun keeps its number. It takes a modifier that it has had before, or a short one if it is bare."""
        noun, phrase = self.doc[slot.anchor], candidate.phrase
        if slot.kind == "noun":
            return has_class(noun, "plural") == phrase.is_plural
        if slot.kind != "modifier":
            return slot.kind != "replace" or not gap.is_plural or candidate.in_number(True).is_plural
        compound = f"{phrase.bare} {stem(noun.text)}".lower()
        is_bare = not any(child.i > noun.i or not child.is_stop for child in noun.children)
        is_short = len(phrase.terms) <= 2 and not phrase.is_plural and phrase.bare.count(" ") < 2
        return (is_bare and is_short) or any(compound in reading.text.lower() for reading in self.history.readings)

    def _may_replace(self, slot: Slot, candidate: Candidate) -> bool:
        """Only a longer phrase with the same noun, or a thing of its kind: "the company" by a firm's name."""
        noun, phrase = self.doc[slot.anchor], candidate.phrase
        if stem(noun.text) in phrase.terms:
            return True
        is_definite = self.doc[slot.start].lower_ in self.language.grammar.definite_articles
        is_definite &= has_class(noun, "plural") == phrase.is_plural
        return is_definite and (phrase.is_name or "noun is its kind" in _Noun(noun).against(candidate))

    def slot_features(self, gap: Gap, candidate: Candidate, slot: Slot) -> list[str]:
        phrase, doc = candidate.phrase, self.doc
        joiner = (slot.before + slot.after).strip()
        way = f"{slot.kind} {joiner}"
        anchor = doc[slot.anchor if slot.anchor >= 0 else gap.pointer.noun if gap.pointer else gap.word]
        following = doc[slot.end] if slot.end < len(doc) else None
        links = {link for _, one in (*candidate.asked, *candidate.answered) for link in one.links}
        of_place = [
            *word_features(anchor, "anchor"),
            f"then={following.lower_ if following and not following.is_punct else ''}",
            f"article={next((child.lower_ for child in anchor.lefts if child.is_stop), '')}",
            f"completed={any(has_relation(child, 'postmodifier') for child in anchor.rights)}",
            f"compound={any(has_relation(child, 'compound_part') for child in anchor.lefts)}",
            f"last sentence={anchor.sent.end == len(doc)} asks={'?' in anchor.sent.text}",
            f"verb={anchor.sent.root.lemma_}",
            *(_Noun(anchor).against(candidate) if has_class(anchor, "noun") else ()),
        ]
        of_phrase = [*_joining_facts(phrase), f"said={phrase.head in self.terms}", gap.features[1] * bool(gap.pointer)]
        features = [way, f"slot={slot.kind}", f"joiner={joiner}", *of_place, *of_phrase]
        features += [f"{slot.kind}: {feature}" for feature in (*of_place, *of_phrase)]
        features += joining_features(joiner, anchor, phrase) if joiner else ()
        features += ["joined so before"] * any(joiner == other for _, other in links if other)
        features += ["joined so to this word"] * ((stem(anchor.lemma_), joiner) in links)
        return features


def joining_features(joiner: str, anchor: Token, phrase: Phrase) -> list[str]:
    """Any text can teach these, and not only a rewrite."""
    return [f"{joiner}: {feature}" for feature in (*word_features(anchor, "anchor")[:4], *_joining_facts(phrase))]


def _joining_facts(phrase: Phrase) -> list[str]:
    facts = [fact for fact in phrase.nature if not fact.startswith(("person", "gender", "head", "term="))]
    return [*facts, f"kind={phrase.kind}"]


class _Noun:
    """A noun of the question, which may say what kind of thing is meant: "the hotel", "that drug"."""

    def __init__(self, token: Token) -> None:
        self._stem, self._code = stem(token.text), token.lang_
        self._lexicon = language_for(token.lang_).lexicon
        self._meaning = meaning_of([token.text], token.lang_)
        senses = self._lexicon.words.senses[row_of(token.text, token.lang_)]
        self._kinds = [(int(sense), int(self._lexicon.synsets.last_hyponym[sense])) for sense in senses if sense]

    def against(self, candidate: Candidate) -> Iterator[str]:
        phrase, latest = candidate.phrase, candidate.latest
        yield from _LIKENESS(float(self._meaning @ phrase.meaning))
        if self._stem in phrase.terms:
            yield "noun is its head" if self._stem == phrase.head else "noun is in it"
        elif any(self._stem in one.near for one in latest):
            yield f"noun is near it, name={phrase.is_name}"
        elif any(self._stem in one.context for one in latest):
            yield f"noun is in its context, name={phrase.is_name}"
        sense = int(self._lexicon.words.senses[row_of(phrase.head, self._code), 0])
        if any(first < sense <= last for first, last in self._kinds):
            yield "noun is its kind"


def _likeness(first: Phrase, second: Phrase) -> float:
    is_same_type = first.is_name and second.is_name and first.label == second.label
    return 1.0 if is_same_type else float(first.meaning @ second.meaning)
