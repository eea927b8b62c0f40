"""Who "I" and "you" are where the form of a text says so, whatever the weights: in letters and in meetings."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, as_tuples, last_marked, mix, next_marked, run_starts
from ..lang import pronouns
from ..lang.keys import is_among
from ..mentions.table import Mentions
from ..tokens.table import Tokens

SMALLEST_MEETING = 3
FURTHEST_VOCATIVE = 2  # sentences before a "you"


@Tokens.column
def meeting_speaker(tokens: Tokens) -> Array:
    """In a Doc with three or more speakers, a number for the one who says the token or whose label it is. Else 0."""
    found, speaker = np.zeros(len(tokens), dtype=np.intp), tokens["turn_speaker"]
    opening = last_marked(run_starts(tokens["paragraph"]))
    is_heading = is_among(tokens["word"], tokens.language.speech.other_labels)[opening] & (tokens["given_speaker"] == 0)
    rows = quick.flatnonzero((speaker > 0) & ~is_heading & (tokens["writer"] == 0))
    docs = tokens["doc"][rows]
    _, firsts, numbers = np.unique(mix(speaker[rows], docs), return_index=True, return_inverse=True)
    found[rows] = (numbers + 1) * (np.bincount(docs[firsts])[docs] >= SMALLEST_MEETING)
    return found


@Mentions.column
def is_open_you(mentions: Mentions) -> Array:
    """A "you" that could mean any of several people."""
    speaker = mentions["head.meeting_speaker"] + mentions.tokens["meeting_speaker"][mentions["head.last_label"]]
    if mentions.tokens.language.words.has_labels_of_plays:  # a play has many speakers, and few of them in one scene
        label = mentions["head.last_label"]
        speaker = speaker * (mentions.tokens.has_kind("colon")[label] | (label == mentions.tokens.blank))
    has_choice = (speaker > 0) | (mentions["head.reader"] < 0)
    return has_choice & (mentions["pronoun"] == pronouns.YOU) & ~mentions["head.is_quoted"]


@Mentions.column
def addressed(mentions: Mentions) -> Array:
    """For such a "you", the name that it is said to: in its sentence, or else just before it in its turn. Or -1."""
    tokens, found = mentions.tokens, quick.full(len(mentions), -1)
    if not len(rows := quick.flatnonzero(mentions["is_open_you"])):
        return found
    names = quick.flatnonzero(mentions["head.is_vocative"] & mentions["has_name"] & ~mentions["head.is_quoted"])
    named = quick.full(len(tokens), -1)
    named[mentions["head"][names]] = names
    head, sentence = mentions["head"][rows], tokens["sentence"]
    before, after = last_marked(named >= 0)[head], next_marked(named >= 0).clip(max=tokens.blank)[head]
    is_near = sentence[head] - sentence[before] <= FURTHEST_VOCATIVE
    is_near &= tokens["paragraph"][before] == tokens["paragraph"][head]
    # After "Thanks, Omar." the speaker may turn to anyone.
    is_near &= np.bincount(sentence[head], minlength=sentence[-1] + 1)[sentence[before]] > 0
    is_later = (sentence[after] == sentence[head]) & (sentence[before] != sentence[head])
    is_plural = is_among(tokens["word"][head + 1], tokens.language.speech.after_plural_you)
    found[rows] = quick.select([is_plural, is_later, is_near], [-1, named[after], named[before]], -1)
    return found


@Mentions.column
def party(mentions: Mentions) -> Array:
    """A number for the party to a letter or the speaker at a meeting whom the mention stands for, or 0."""
    pronoun, is_simple = mentions["pronoun"] * ~mentions["head.is_quoted"], ~mentions["is_coordination"]
    in_letter = quick.select(
        [pronoun == pronouns.I, (pronoun == pronouns.YOU) & (mentions["addressed"] < 0)],
        [mentions["head.writer"], np.abs(mentions["head.reader"])],
        mentions["head.named_party"] * is_simple,
    )
    is_label = is_simple & mentions.tokens["ends_turn_label"][mentions["head"] + 1]
    speaker = mentions.tokens["meeting_speaker"][mentions["head"] + is_label] * (is_label | (pronoun == pronouns.I))
    return np.where(speaker > 0, speaker + in_letter.max(initial=0), in_letter)


def has_parties(tokens: Tokens) -> bool:
    return bool(np.count_nonzero(tokens["writer"]) or np.count_nonzero(tokens["turn_speaker"]))


def with_parties(candidates: Mentions, is_linked: Array) -> Array:
    """Which candidates are linked: every name that a "you" or an "I" needs, and no "you" that is anyone's guess."""
    if not has_parties(candidates.tokens):
        return is_linked
    addressed, party = candidates["addressed"], candidates["party"]
    is_linked = is_linked | ((party > 0) & (candidates["pronoun"] == 0))
    is_linked[addressed[addressed >= 0]] = True
    return is_linked & ~(candidates["is_open_you"] & (addressed < 0) & (party == 0))


def party_keys(mentions: Mentions, stated: Array, named_entity: Array) -> Array:
    """Numbers that are equal for the mentions of one person, or 0. They take in the user's entries, `stated`."""
    if not has_parties(mentions.tokens):
        return stated
    party = mentions["party"]
    keys = np.where(party > 0, party + stated.max(initial=0), 0)
    if len(you := quick.flatnonzero(mentions["addressed"] >= 0)):
        names = mentions["addressed"][you]
        keys[you] = keys[names] = _called(mentions, names, keys, named_entity, max(keys.max(), stated.max()) + 1)
    renumbered = np.arange(keys.max(initial=0) + 1)
    is_both = (keys > 0) & (stated > 0)
    renumbered[keys[is_both]] = stated[is_both]
    return np.where(stated > 0, stated, renumbered[keys])


def _called(mentions: Mentions, names: Array, keys: Array, named_entity: Array, first_unused: int) -> list[int]:
    """The key of each name that is called out: that of a party with the same word or named entity, or a new one."""
    words = [mix(mentions[name], mentions["doc"]) for name in ("head.word", "start.word")]
    aliases = [*words, np.where(named_entity >= 0, named_entity.astype(np.uint64), words[0])]
    parties = quick.flatnonzero(keys * (mentions["pronoun"] == 0))
    known = {alias: key for column in aliases[::-1] for alias, key in as_tuples(column[parties], keys[parties])}
    return [
        known.get(word) or known.setdefault(entity, first_unused + len(known))
        for word, entity in as_tuples(words[0][names], aliases[2][names])
    ]


def excluded_parties(mentions: Mentions) -> list[Array]:
    """Two others for each mention, or -1. A letter's "he" is neither party, and a narrator is not its writer."""
    party, writer, rows = mentions["party"], mentions["head.writer"], mentions.rows
    pronoun = mentions["pronoun"] * ~mentions["head.is_quoted"]
    reader = np.abs(mentions["head.reader"])
    mention_of = quick.full(max(side.max(initial=0) for side in (party, writer, reader)) + 1, -1)
    for wanted in (party > 0, (party > 0) & mentions["has_name"]):
        mention_of[party[wanted]] = rows[wanted]
    found = []
    for own, nearest in ((writer, last_marked(writer > 0)), (reader, next_marked(writer > 0).clip(max=len(rows) - 1))):
        is_narrator = (pronoun == pronouns.I) & (writer == 0) & (mentions["doc"][nearest] == mentions["doc"])
        found.append(mention_of[quick.select([pronoun >= pronouns.HE, is_narrator], [own, writer[nearest]])])
    return found
