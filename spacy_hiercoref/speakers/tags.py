"""Speech tags, such as "said Marta": the mention that the words around a quotation give as its speaker."""

from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array, last_marked, next_marked, ranges, run_starts
from ..columns.quick import roll, select
from ..lang import pronouns
from ..lang.keys import is_among
from ..mentions.table import Mentions
from ..tokens.labels import PLURAL, PRONOUN
from ..tokens.table import Tokens

NO_TAG, ACTION, SPEECH = range(3)  # as in "Marta shrugged" and "Marta said"
FURTHEST_TAG = 25  # tokens after the quotation


class Tags(NamedTuple):
    """For each quotation."""

    strength: Array
    mention: Array  # or -1
    verb: Array  # or the blank token
    is_speech: Array  # not a title, a term or scare quotes


def is_person(mentions: Mentions) -> Array:
    is_one = (mentions["number"] != PLURAL) & ~mentions["is_coordination"]
    is_personal = np.isin(mentions["pronoun"], [pronouns.I, pronouns.HE, pronouns.SHE])
    return is_one & np.where(mentions["gramtype"] == PRONOUN, is_personal, mentions["personhood"] >= 2)


class Narration:
    """The words outside the quotations, cut into stretches: a sentence each, or its part between two quotations."""

    def __init__(self, mentions: Mentions, firsts: Array, lasts: Array) -> None:
        self.mentions, self.tokens = mentions, (tokens := mentions.tokens)
        speech = tokens.language.speech
        self.quoted = np.zeros(len(tokens), dtype=bool)
        self.quoted[ranges(firsts, lasts + 1)[1]] = True
        self.is_stop = is_among(tokens["word"], ". ! ?")
        self.is_pause = tokens.has_class("comma pause hyphen bracket symbol") | is_among(tokens["word"], ", : ; - --")
        self.paragraph = self._paragraphs()
        self.stretch = np.cumsum(run_starts(self.paragraph) | run_starts(self.quoted) | roll(self.is_stop, 1))
        says = (tokens.has_kind("speech verb") | is_among(tokens["lemma"], speech.verbs)) & tokens.has_class("verb")
        says |= is_among(tokens["word"], f"{speech.sure_verbs} {speech.tag_verbs}") | (
            is_among(tokens["word"], speech.going_on[0]) & is_among(tokens["following.word"], speech.going_on[1])
        )
        self.is_speech_verb = says & ~self.quoted
        # Of a coordination and its first part, which share a head, the coordination.
        self.mention = np.full(len(tokens), -1)
        order = np.argsort(mentions["is_coordination"], kind="stable")
        self.mention[mentions["head"][order]] = order
        self.mention[self.quoted] = -1
        self.is_person = np.append(is_person(mentions), False)[self.mention]

    def _paragraphs(self) -> Array:
        """In a Doc whose lines are not wrapped, each line is one."""
        tokens = self.tokens
        breaks = tokens["begins_line"] & ~run_starts(tokens["paragraph"])
        wraps = breaks & ~roll(self.is_stop | tokens.has_kind("double quote", "single quote", "colon"), 1)
        is_unwrapped = np.bincount(tokens["doc"], breaks - 2.0 * wraps)[tokens["doc"]] > 0
        return tokens["paragraph"] + np.cumsum(breaks & is_unwrapped & ~wraps)

    def first(self, wanted: Array, rows: Array) -> Array:
        """The first wanted token at or after each row, or the blank one."""
        return np.minimum(next_marked(wanted), self.tokens.blank)[np.minimum(rows, self.tokens.blank)]


class Side(NamedTuple):
    """The tag that each quotation may have on one side."""

    is_there: Array  # narration in the same sentence, with or without a tag
    speaks: Array
    acts: Array
    subject: Array
    verb: Array


def find_tags(text: Narration, firsts: Array, lasts: Array) -> Tags:
    tokens = text.tokens
    is_mark = tokens.has_kind("double quote", "single quote")  # and not a word with a mark inside its token
    is_closed = is_mark[lasts]
    last_word = lasts - is_closed
    docs = tokens["doc"]
    prior, next_one = (np.where(docs[rows] == docs[firsts], rows, tokens.blank) for rows in (firsts - 1, lasts + 1))
    is_ended = text.is_stop[last_word] | text.is_pause[last_word] | ~is_closed | text.is_pause[next_one]
    is_ended |= text.is_stop[next_one] | (tokens["start_char"][lasts] > tokens["end_char"][last_word])
    before, after = _tag_before(text, firsts), _tag_after(text, lasts, last_word)
    opens_sentence = tokens["is_capitalised"][firsts + 1] | ~is_mark[firsts]
    follows_pause = text.is_pause[prior] | ~is_mark[firsts]
    is_introduced = before.is_there & opens_sentence & follows_pause
    is_named = is_among(tokens["lemma"], tokens.language.speech.naming_words)[prior]
    stands_apart = ~before.is_there | follows_pause | (before.speaks & (before.verb == prior) & ~is_named)
    is_title = is_named | _has_title_case(tokens, firsts, lasts)
    is_tagged_before = is_introduced & (before.speaks | (before.acts & tokens["is_capitalised"][next_one]))
    # `"No," said Marta, "never."`
    is_resumed = before.is_there & follows_pause & roll((after.speaks | after.acts) & ~is_tagged_before, 1)
    is_resumed &= text.stretch[last_marked(~text.is_pause)[firsts - 1]] == text.stretch[roll(after.subject, 1)]
    is_resumed &= ~(is_tagged_before & (before.subject > roll(np.maximum(after.verb, after.subject), 1)))
    options = [
        (is_resumed, SPEECH, Side(*(roll(column, 1) for column in after))),
        (after.speaks & (is_ended | ~before.is_there) & ~is_tagged_before & (stands_apart | ~is_title), SPEECH, after),
        (before.speaks & stands_apart & (is_ended | ~is_title), SPEECH, before),
        (before.acts & is_introduced & is_ended & ~(is_title & ~text.is_stop[last_word]), ACTION, before),
        (after.acts & is_ended & stands_apart, ACTION, after),
        (before.speaks & ~is_title, SPEECH, before),  # She said that it was "a waste".
    ]
    holds = [condition for condition, _, _ in options]
    strength = select(holds, [strength for _, strength, _ in options], NO_TAG)
    subject = select(holds, [side.subject for _, _, side in options], tokens.blank)
    verb = select(holds, [side.verb for _, _, side in options], tokens.blank)
    is_alone, is_cry = ~before.is_there & ~after.is_there, is_among(tokens["word"], "! ?")[last_word]
    is_sentence = (is_ended | (opens_sentence & is_alone)) & (stands_apart | (opens_sentence & is_cry))
    is_sentence &= ~is_title | is_cry | is_alone | (~before.is_there & text.is_pause[last_word])
    return Tags(strength, text.mention[subject], verb, (strength != NO_TAG) | (is_sentence & ~is_named))


def _tag_after(text: Narration, lasts: Array, last_word: Array) -> Side:
    """Here the parse is often wrong, so the order of the words decides."""
    tokens = text.tokens
    opening = text.first(~text.is_pause, lasts + 1)
    is_there = ~text.quoted[opening] & (text.paragraph[opening] == text.paragraph[lasts]) & ~text.is_stop[opening]
    # `"No!" She sighed.` starts a new sentence, which may be about the listener.
    may_be_new = text.is_stop[last_word] & tokens["is_capitalised"][opening]
    is_there &= ~(may_be_new & is_among(tokens["word"], ".")[last_word])
    is_there &= ~may_be_new | tokens["is_proper"][opening] | (tokens["pronoun"][opening] == pronouns.I)
    is_verb = (tokens.has_class("finite_verb") & ~tokens["is_capitalised"]) | text.is_speech_verb
    is_verb[opening] |= tokens.has_class("past_participle")[opening]
    ends_phrase = (
        (text.mention >= 0) & ~is_verb & ~tokens.has_class("possessive_pronoun") & ~tokens["following.is_proper"]
    )
    ends_phrase &= (tokens["pronoun"] > 0) | tokens["is_proper"] | ~roll(tokens.has_class("noun") & ~is_verb, -1)
    ends_phrase &= ~roll(tokens.has_class("genitive_marker hyphen"), -1)
    verb, noun = text.first(is_verb, opening), text.first(ends_phrase, opening)
    is_adverb = (
        tokens.has_class("adverb particle") | is_among(tokens["word"], tokens.language.speech.going_on[1])
    ) & ~tokens["is_capitalised"]
    in_phrase = (
        tokens.has_class("noun determiner possessive_pronoun genitive_marker hyphen adjective numeral participle")
        & ~text.is_speech_verb
    )
    in_phrase |= tokens["is_capitalised"]
    is_inverted = (verb == text.first(~is_adverb, opening)) & ~tokens.has_kind("copula")[verb]
    is_inverted &= text.first(~in_phrase, text.first(~is_adverb, verb + 1)) >= noun
    is_direct = (noun < verb) & (text.first(~in_phrase, opening) >= noun)
    is_direct &= text.stretch[verb] == text.stretch[opening]
    is_cited = is_among(tokens["word"], tokens.language.speech.citing)[opening]
    saying = text.first(text.is_speech_verb, opening)
    is_said = (text.stretch[saying] == text.stretch[opening]) & (saying - opening <= FURTHEST_TAG)
    is_said &= (saying <= verb + 3) | (tokens["subject"][saying] == noun)
    subject = np.where(is_inverted | is_direct | is_cited, noun, tokens["subject"][saying])
    # `"No," was Marta's reply.`
    owner = text.first(
        text.is_person & (roll(tokens.has_class("genitive_marker"), -1) | tokens.has_class("possessive_pronoun")),
        opening,
    )
    is_owned = tokens.has_kind("copula")[opening] & (owner - opening <= 3) & text.is_pause[last_word]
    subject = np.where(is_owned, owner, subject)
    has_subject = is_there & (text.stretch[subject] == text.stretch[opening]) & (text.mention[subject] >= 0)
    is_set_off = text.is_stop[last_word] | text.is_pause[last_word] | (opening > lasts + 1)
    is_any_verb = is_inverted & is_set_off & (tokens["subject"][verb] >= lasts)  # `"No," smiled Marta.`
    speaks = has_subject & (is_said | is_cited | is_owned | is_any_verb)
    acts = has_subject & is_set_off & (is_direct | is_inverted) & ~may_be_new & text.is_person[subject]
    return Side(is_there, speaks, acts, subject, np.where(is_said, saying, verb))


def _tag_before(text: Narration, firsts: Array) -> Side:
    tokens, subject = text.tokens, text.tokens["subject"]
    closing = last_marked(~text.is_pause)[firsts - 1]
    is_there = ~text.quoted[closing] & ~text.is_stop[closing] & (tokens["doc"][closing] == tokens["doc"][firsts])
    is_there &= (text.paragraph[closing] == text.paragraph[firsts]) | (closing < firsts - 1)
    is_there &= ~tokens["ends_turn_label"][firsts - 1]
    subject = np.where(
        tokens.has_kind("relative word")[subject], tokens["governor"][tokens["governor"][subject]], subject
    )
    # "Her reply was"
    owner = tokens["possessor"][subject]
    subject = np.where(~text.is_person[subject] & text.is_person[owner] & tokens.has_kind("copula"), owner, subject)
    has_subject = (text.mention[subject] >= 0) & (text.stretch[subject] == text.stretch)
    is_active = has_subject & ~tokens.has_relation("passive_subject")[subject]
    saying = last_marked(text.is_speech_verb & is_active)[closing]
    acting = last_marked(
        tokens.has_class("verb")
        & is_active
        & text.is_person[subject]
        & tokens.has_relation("root conjunct complement_clause loose_clause")
    )[closing]
    speaks, acts = (is_there & (text.stretch[verb] == text.stretch[closing]) for verb in (saying, acting))
    verb = np.where(speaks, saying, acting)
    # `According to Ames, "..."`
    citing = last_marked(is_among(tokens["word"], tokens.language.speech.citing))[closing]
    cited = tokens["direct_object"][tokens["following"][citing]]
    is_cited = is_there & ~speaks & (text.stretch[cited] == text.stretch[closing]) & (text.mention[cited] >= 0)
    return Side(is_there, speaks | is_cited, acts, np.where(is_cited, cited, subject[verb]), verb)


def _has_title_case(tokens: Tokens, firsts: Array, lasts: Array) -> Array:
    words = np.cumsum(tokens["shape"] > 0)
    capitals = np.cumsum(tokens["is_capitalised"] & (tokens["pronoun"] != pronouns.I))
    return 2 * (capitals[lasts] - capitals[firsts]) > words[lasts] - words[firsts]
