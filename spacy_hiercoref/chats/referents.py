"""What a conversation has spoken of, and which pronouns each such thing can take."""

from dataclasses import dataclass, field

from ..lang.en.grammar import words
from ..lexicon.pronouns import HE, IT, SHE, THEY
from .mentions import Mention

_GROUPS = frozenset("band business club company firm group organisation organization startup team".split())
SURE_LINK = 0.7  # from the component, between two phrases that share no word


@dataclass(eq=False)
class Referent:
    phrases: list[Mention] = field(default_factory=list)
    pronouns: dict[Mention, float] = field(default_factory=dict)  # each with its probability
    called: set[int] = field(default_factory=set)  # the pronouns that it surely took
    was_brought_up: bool = False
    who_or_what: str = ""  # "who" or "what", if the conversation has shown which of them it is

    @property
    def main(self) -> Mention:
        """The first of the phrases that name it best."""
        return max(self.phrases, key=_fullness)

    @property
    def entry(self) -> str | None:
        return next((phrase.entry for phrase in self.phrases if phrase.entry), None)

    @property
    def label(self) -> str:
        if self.personhood > 0.5 and THEY not in self.called:
            return "PERSON"
        return "UNK" if self.main.label == "PERSON" and not self.main.is_plural else self.main.label

    @property
    def personhood(self) -> float:
        if self.called & {HE, SHE}:
            return 1.0
        if IT in self.called:
            return 0.0
        typed = self._typed("PERSON")
        if self.main.is_name and len(self.main.words) == 1 and self.main.femininity == 0.5:
            typed = min(typed, 0.5)  # one unknown word could be anything
        if self.main.femininity in (0.0, 1.0):  # by a title or a noun
            typed = max(typed, 0.6)
        return max(typed, 0.8) if self.who_or_what == "who" else 0.1 * typed if self.who_or_what == "what" else typed

    def fit(self, pronoun: int) -> float:
        """From 0 to 1. Names get the benefit of the doubt, since the type of an unknown one is a guess."""
        if pronoun in self.called:
            return 1.0
        if self.called & {HE, SHE}:
            return 0.0
        if pronoun == THEY:
            return self._fit_to_they()
        main = self.main
        number = 1.0 if not main.is_plural else 0.4 if main.is_name and not main.is_coordination else 0.08
        if pronoun == IT:
            doubt = 0.25 if not main.is_name and main.femininity == 0.5 else 0.03  # a printer, a reader
            return number * max(1 - self.personhood, doubt) * (0.3 if THEY in self.called else 1)
        gender = min(1.0, 2 * (main.femininity if pronoun == SHE else 1 - main.femininity))
        may_be_anyone = main.is_name and not (self.called or self.who_or_what == "what" or main.span[0].lower_ == "the")
        kind = max(self.personhood, 0.6 * self._typed("animal"), 0.2 * may_be_anyone)
        return number * gender * kind * (1.0 if main.is_name else 0.5)

    def _fit_to_they(self) -> float:
        """A firm or a band is often "they"."""
        main, person = self.main, self.personhood
        if main.is_plural:
            return 1.0 if main.is_coordination or not main.is_name else 0.7
        group = min(0.6, 1.5 * self._typed("ORGANIZATION"))
        if not main.is_name:
            return max(group, 0.03)
        is_full_name = person > 0.7 and len(main.words) > 1 and abs(main.femininity - 0.5) > 0.25
        if is_full_name or self._typed("GPE") + self._typed("LOCATION") > 0.5:
            return max(group, 0.1)
        fit = max(group, 0.6 - 0.35 * person) if self.was_brought_up else max(0.7 * group, 0.25 - 0.15 * person)
        return fit * (0.5 if IT in self.called else 1)

    @property
    def can_act(self) -> bool:
        return self.main.is_name or sum(map(self._typed, ("PERSON", "ORGANIZATION", "animal"))) > 0.3

    def _typed(self, fine_type: str) -> float:
        return self.main.types.get(fine_type, 0.2)


def _fullness(phrase: Mention) -> tuple[bool, bool, bool]:
    is_name = phrase.is_name and not phrase.head.is_lower
    return is_name, phrase.is_name, phrase.is_name and len(phrase.words) > 1


def named_again(phrase: Mention, known: list[Referent], topics: list[Referent]) -> Referent | None:
    """The first known referent that a phrase names again, by its words or by a sure link."""
    known = [one for one in known if None in (phrase.entry, one.entry) or one.entry == phrase.entry]
    for matches in (_has_same_words, _is_part_of_name, _is_surely_linked, _is_short_description):
        for referent in known:
            if any(matches(phrase, earlier) for earlier in referent.phrases):
                return referent
    if len(phrase.words) == 1 and phrase.span[0].lower_ in words.DEFINITE and phrase.head.lower_ in _GROUPS:
        named = (topic for topic in reversed(topics) if topic.main.is_name and topic in known)
        return next((topic for topic in named if topic.fit(THEY) > 0.1), None)
    return None


def _has_same_words(phrase: Mention, earlier: Mention) -> bool:
    is_new = phrase.span[0].lower_ in ("a", "an") and earlier.span[0].lower_ not in ("a", "an") and not earlier.is_name
    is_owned = phrase.span[0].lower_ in words.REPLACEABLE  # "its price" is another price when the subject has changed
    is_alias = phrase.entry is not None and phrase.entry == earlier.entry
    return is_alias or (phrase.words == earlier.words and not is_new and not is_owned)


def _is_part_of_name(phrase: Mention, earlier: Mention) -> bool:
    """A person's first name or surname, or the full name with a middle name or a title."""
    short, long = sorted((phrase, earlier), key=lambda mention: len(mention.words))
    if not long.is_name or "and" in long.words or short.is_coordination or not set(short.words) <= set(long.words):
        return False
    if len(short.words) > 1:
        is_same_end = short.words[-1] == long.words[-1] or long.personhood > 0.5
        return is_same_end and "of" not in long.words[: long.words.index(short.words[0])]
    is_edge = short.words[0] in (long.words[0], long.words[-1]) and "of" not in long.words
    return is_edge and (long.personhood > 0.3 or (short is phrase and short.is_name))


def _is_surely_linked(phrase: Mention, earlier: Mention) -> bool:
    is_alike = phrase.is_coordination == earlier.is_coordination
    return is_alike and phrase.entity == earlier.entity and phrase.links.get(earlier, 0.0) >= SURE_LINK


def _is_short_description(phrase: Mention, earlier: Mention) -> bool:
    """As "the experiment" is after "the Milgram experiment"."""
    first, last = phrase.span[0].lower_, phrase.span[-1].lower_
    return len(phrase.span) == 2 and first in words.DEFINITE and last == earlier.head.lower_
