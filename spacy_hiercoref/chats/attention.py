"""What a conversation is about: every mention draws attention to its referent, and attention fades with each question.

The numbers here and in the modules beside this one are fixed, and not learned.
"""

from ..lexicon.pronouns import IT
from .referents import Referent

# The attention that a mention draws, by its part in the conversation.
BROUGHT_UP, SUBJECT, OTHER = 4.0, 3.0, 1.5  # in the user's words
CONTINUED = 3.0  # by the user's pronoun
ASKED_FOR, ANSWER_SUBJECT, IN_PASSING = 5.0, 1.0, 0.5  # in the assistant's
BACKGROUND = 0.1  # by a modifier or a predicate

FADING, FADING_ON_NEW_TOPIC = 0.6, 0.25  # the share that is left after a question
# Attention never falls below these for the last name that the user brought up, the present topic, and the first one.
NAME_FLOOR, TOPIC_FLOOR, FIRST_TOPIC_FLOOR = 3.0, 2.0, 1.2


class Attention:
    def __init__(self) -> None:
        self.drawn: dict[Referent, float] = {}  # in this turn
        self.topics: list[Referent] = []
        self.meant: dict[int, Referent] = {}  # by the user's latest "he", "she", "it" and "they"
        self._held: dict[Referent, float] = {}  # from earlier turns
        self._replaced: set[Referent] = set()
        self._name: Referent | None = None

    def on(self, referent: Referent, pronoun: int | None = None) -> float:
        """A user who keeps saying "he" keeps meaning the same man. "It" moves more freely."""
        if referent in self._replaced:
            return BACKGROUND
        if referent is self._name:
            floor = NAME_FLOOR
        elif referent in self.topics[-1:] or (pronoun not in (None, IT) and referent is self.meant.get(pronoun)):
            floor = TOPIC_FLOOR
        else:
            floor = FIRST_TOPIC_FLOOR * (referent in self.topics[:1])
        return max(self._held.get(referent, 0.0), floor) + self.drawn.get(referent, 0.0)

    def draw(self, referent: Referent, attention: float) -> None:
        """Only the most prominent mention of a turn counts."""
        self.drawn[referent] = max(self.drawn.get(referent, 0.0), attention)

    def pass_on(self, description: Referent, heir: Referent | None) -> None:
        """A name takes the place of "the capital of Peru". With no heir, the thing turned out not to exist."""
        self._replaced.add(description)
        self.topics = [kept for topic in self.topics if (kept := heir if topic is description else topic)]
        self._name = heir if self._name is description else self._name

    def end_question(self, *, goes_on: bool) -> None:
        """Unless a pronoun goes on with an earlier topic, a question is about the thing that it dwells on most."""
        best = max(self.drawn, key=self.drawn.__getitem__, default=None)
        topic = best if best is not None and self.drawn[best] >= OTHER and not goes_on else None
        fading = FADING if topic is None or topic in self.topics[-1:] else FADING_ON_NEW_TOPIC
        self._held = {referent: held * fading for referent, held in self._held.items()}
        if topic is not None:
            if self.drawn[topic] >= BROUGHT_UP and topic.main.is_name:
                self._name, topic.was_brought_up = topic, True
            self._replaced.discard(topic)
            self.draw(topic, SUBJECT)
            self.topics.append(topic)
        self.end_turn()

    def end_turn(self) -> None:
        self._held |= {referent: self._held.get(referent, 0.0) + drawn for referent, drawn in self.drawn.items()}
        self.drawn = {}
