"""Follows a conversation turn by turn, and gives each of its mentions to a referent."""

from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Span

from ..lang.en.grammar import words
from . import questions, roles
from .attention import ANSWER_SUBJECT, ASKED_FOR, CONTINUED, IN_PASSING, OTHER, Attention
from .choosing import SURE, Context, Meaning, meanings
from .dummies import is_dummy
from .mentions import Mention
from .messages import USER
from .referents import Referent, named_again


class Couple(NamedTuple):
    """A "they" for two people who were named apart."""

    pronoun: Mention
    people: Meaning
    probability: float


class Follower:
    def __init__(self) -> None:
        self.referents: list[Referent] = []
        self.couples: list[Couple] = []
        self._referent_of: dict[Mention, Referent] = {}
        self._attention = Attention()
        self._unanswered: tuple[Span, list[Mention]] | None = None

    def read_turn(self, turn: Span, mentions: list[Mention]) -> None:
        for _, grouped in groupby(mentions, lambda mention: mention.head.sent.start):
            self._read_sentence(list(grouped), turn)
        if turn.label_ == USER:
            meant = [self._referent_of[one] for one in mentions if one.pronoun and one in self._referent_of]
            self._attention.end_question(goes_on=any(one.phrases[0].span.start < turn.start for one in meant))
        else:
            if self._unanswered is not None and turn[0].lower_ == "no":
                self._note_denial(*self._unanswered)
            self._attention.end_turn()
        self._unanswered = (turn, mentions) if turn.label_ == USER else None

    def _read_sentence(self, sentence: list[Mention], turn: Span) -> None:
        phrases = [mention for mention in sentence if not mention.pronoun]
        for phrase in phrases:
            self._place(phrase, turn)
            if phrase.personhood < 0.2:  # "Lodi is a town" shows that Lodi is no person
                for subject in roles.subjects_equated_with(phrase, phrases):
                    if subject.is_name and not phrase.is_name:
                        self._referent_of[subject].who_or_what = "what"
        new = [phrase for phrase in phrases if self._referent_of[phrase].phrases[0] is phrase]
        if new and self._unanswered is not None and turn.label_ != USER and turn[0].lower_ != "no":
            self._note_answer(new, sentence, turn, *self._unanswered)
            self._unanswered = None
        for mention in sentence:
            if not mention.pronoun:
                drawn = roles.prominence(mention, sentence, turn, is_new=mention in new)
                self._attention.draw(self._referent_of[mention], drawn)
            elif not is_dummy(mention.head, turn):
                self._resolve(mention, sentence, turn)

    def _place(self, phrase: Mention, turn: Span) -> None:
        known = sorted(self.referents, key=self._attention.on, reverse=True)
        referent = named_again(phrase, known, self._attention.topics)
        if referent is None:
            referent = Referent()
            self.referents.append(referent)
        referent.phrases.append(phrase)
        self._referent_of[phrase] = referent
        if turn.label_ == USER and (phrase.is_name or phrase.span[0].lower_ not in words.DETERMINERS):
            referent.who_or_what = referent.who_or_what or questions.kind_asked(phrase.span, turn)

    def _resolve(self, pronoun: Mention, sentence: list[Mention], turn: Span) -> None:
        chances = meanings(pronoun, sentence, turn, Context(self.referents, self._referent_of, self._attention))
        if not chances:
            return
        is_users, best = turn.label_ == USER, max(chances, key=chances.__getitem__)
        for meaning, chance in chances.items():
            for referent in meaning:
                self._attention.draw(referent, chance * (CONTINUED if is_users else ANSWER_SUBJECT))
        if len(best) > 1:
            self.couples.append(Couple(pronoun, best, chances[best]))
            return
        [referent] = best
        self._referent_of[pronoun], referent.pronouns[pronoun] = referent, chances[best]
        is_telling = is_users or referent in self._attention.topics or referent.fit(pronoun.pronoun) >= SURE
        if chances[best] >= SURE and is_telling:
            referent.called.add(pronoun.pronoun)
            if is_users:
                self._attention.meant[pronoun.pronoun] = referent

    def _note_answer(
        self, new: list[Mention], sentence: list[Mention], turn: Span, question: Span, asked: list[Mention]
    ) -> None:
        """The first new name in an answer is what was asked for."""
        wanted = [phrase for phrase in asked if roles.wants_name(phrase, question)]
        if not wanted and any(not one.pronoun and questions.is_brought_up(one.span, question) for one in asked):
            return  # "What is X?" asks for a description of X
        name = roles.answering_name(new, question)
        if name is None:
            if len(turn) <= len(new[0].span) + 2:  # "Green tea, mostly."
                self._attention.draw(self._referent_of[new[0]], OTHER)
            return
        referent, asks_who = self._referent_of[name], questions.question_word(question) == "who"
        noun = questions.which_noun(question)
        if asks_who and name.label in ("PERSON", "UNK"):
            referent.who_or_what = "who"
        elif wanted and not asks_who and self._referent_of[wanted[0]].personhood < 0.3:
            referent.who_or_what = "what"
        elif noun is not None and not questions.is_aspect(noun):
            referent.who_or_what = "who" if questions.is_kind_of_person(noun) else "what"
        is_sought = wanted or asks_who or noun is not None
        is_aside = not wanted and any(mention.pronoun for mention in asked)  # "Who taught him?" is still about him
        self._attention.draw(referent, IN_PASSING + ASKED_FOR * (0.1 if not is_sought else 0.4 if is_aside else 1.0))
        for phrase in [*wanted[:1], *roles.subjects_equated_with(name, sentence)]:
            described = referent if phrase.pronoun else self._referent_of[phrase]
            if described is not referent and not described.called:
                self._attention.pass_on(described, referent)

    def _note_denial(self, question: Span, asked: list[Mention]) -> None:
        """After "Is there a cure?" and "No", there is no cure to talk about."""
        for phrase in asked:
            if phrase.span[0].lower_ in ("a", "an") and roles.wants_name(phrase, question):
                self._attention.pass_on(self._referent_of[phrase], None)
