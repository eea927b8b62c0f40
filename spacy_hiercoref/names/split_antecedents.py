"""Plurals that stand for two entities named apart: "Ines met Omar. They had lunch."

These are rules, as the corpora mark too few such plurals to learn from. They keep to cases that leave little choice.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..columns.arrays import Array
from ..lang import pronouns
from ..lang.keys import is_among
from ..lang.names import Twosomes
from ..mentions.table import Mentions
from ..speakers.tags import is_person
from ..tokens.labels import (
    FEMININE,
    GPE,
    INANIMATE,
    MASCULINE,
    NAME,
    NER,
    ORGANIZATION,
    PERSON,
    PLURAL,
    PRONOUN,
    UNKNOWN,
)

SENTENCES_BACK = 2
MENTIONS_BACK = 40
SURE, LIKELY = 0.8, 0.6


class Split(NamedTuple):
    plural: int
    parts: list[int]
    score: float


def find_splits(mentions: Mentions, entities: Array) -> Iterator[Split]:
    """`entities` has a number below the table's length for each mention."""
    tokens, words = mentions.tokens, mentions.tokens.language.names.twosomes
    if not (
        (tokens["listed_pronoun"] == pronouns.THEY) | is_among(tokens["word"], f"{words.two} {words.both} {words.pair}")
    ).any():
        return
    is_they = (mentions["pronoun"] == pronouns.THEY) & (mentions["head.case"] != pronouns.REFLEXIVE)
    is_they &= ~is_among(tokens["word"], words.hearsay)[
        mentions["head.following"]
    ]  # "They say that..." means people at large
    is_plural = is_they | _counts_two(mentions)
    order = np.argsort(mentions["head"], kind="stable")
    # One that comes after another mention of its entity has an antecedent.
    places = np.unique(entities[order], return_index=True)[1]
    places = np.sort(places[is_plural[order[places]]])
    if len(places):
        scene = _Scene(mentions, entities)
        for place in places.tolist():
            if split := scene.split(int(order[place]), order[max(place - MENTIONS_BACK, 0) : place]):
                yield split


def _nouns_of_kind(words: Twosomes) -> dict[int, str]:
    return {PERSON: words.people, ORGANIZATION: words.organizations, GPE: words.countries}


def _counts_two(mentions: Mentions) -> Array:
    """Such as "both", "the two", "the pair", "both men" and "the two firms"."""
    tokens, start, head = mentions.tokens, mentions["start"], mentions["head"]
    words = tokens.language.names.twosomes
    is_the, is_both = tokens.has_kind("definite article")[start], is_among(tokens["word"], words.both)[start]
    is_two = is_the & is_among(tokens["word"], words.two)[mentions["start.following"]]
    alone = (is_both & (head == start)) | (
        is_the & is_among(tokens["word"], f"{words.two} {words.pair}")[head] & (head == start + 1)
    )
    counted = (is_both & (head == start + 1)) | (is_two & (head == start + 2))
    counted &= is_among(tokens["lemma"], " ".join(_nouns_of_kind(words).values()))[head]
    is_bare = (mentions["head.postmodifier"] == tokens.blank) & ~mentions["is_coordination"]
    return is_bare & (counted | (alone & tokens.has_relation("subject")[head]))


class _Scene:
    def __init__(self, mentions: Mentions, entities: Array) -> None:
        self.entities, tokens, words = entities, mentions.tokens, mentions.tokens.language.names.twosomes
        self.at = mentions.at
        is_name = mentions["gramtype"] == NAME
        is_named = np.bincount(entities, mentions["has_name"])[entities] > 0
        is_phrase = (
            ~tokens.has_relation("premodifier apposition predicate_noun object_predicate")[mentions["head"]]
            & ~mentions["head.is_vocative"]
        )
        is_someone = is_person(mentions) & (mentions["is_likely_person"] | (mentions["gramtype"] == PRONOUN))
        is_body = is_named & (is_name | (mentions["gramtype"] == PRONOUN)) & (mentions["number"] != PLURAL)
        is_someone &= ~(
            is_name & tokens.has_kind("definite article")[mentions["start"]] & (mentions["gender"] == UNKNOWN)
        )
        self.is_known = np.bincount(entities, mentions["gramtype"] != PRONOUN)[entities] > 0
        # An unfamiliar firm is often typed as a person.
        is_unfamiliar = is_name & (mentions["gender"] != MASCULINE) & (mentions["gender"] != FEMININE)
        is_unfamiliar &= (mentions["entity_type"] == PERSON) | (mentions["head.ner"] == NER["ORG"])
        self.is_of_kind = {
            PERSON: is_phrase & is_someone,
            ORGANIZATION: is_phrase & (is_unfamiliar | (is_body & (mentions["entity_type"] == ORGANIZATION))),
            GPE: is_phrase & is_body & (mentions["entity_type"] == GPE),
        }
        self.is_many = is_phrase & (mentions["number"] == PLURAL) & ~tokens.has_class("numeral")[mentions["head"]]
        self.is_group = self.is_many & ((mentions["animacy"] != INANIMATE) | (mentions["entity_type"] == ORGANIZATION))
        self.is_group |= is_phrase & is_among(tokens["word"], words.groups)[mentions["head"]] & ~is_name
        self.is_group |= is_among(tokens["word"], words.anyone)[mentions["head"]]
        self.is_subject = tokens.has_relation("subject")[mentions["head"]]
        self.is_partner = tokens.has_relation("object")[mentions["head"]]
        self.is_partner |= is_among(tokens["word"], words.partners)[mentions["head.preposition"]]
        self.kind_by_noun = np.sum(
            [
                kind * is_among(tokens["lemma"], nouns)[mentions["head"]]
                for kind, nouns in _nouns_of_kind(words).items()
            ],
            axis=0,
        )

    def split(self, plural: int, before: Array) -> Split | None:
        """Looks back one sentence at a time, until there are two entities of one kind."""
        before = before[self.at("doc", before) == self.at("doc", plural)]
        before = before[self.at("head.is_quoted", before) == self.at("head.is_quoted", plural)]
        distance = self.at("head.sentence", plural) - self.at("head.sentence", before)
        for reach in range(SENTENCES_BACK + 1):
            near = before[distance <= reach]
            if self.is_group[near].any():
                return None
            for kind in [self.kind_by_noun[plural]] if self.kind_by_noun[plural] else self.is_of_kind:
                rows = near[self.is_of_kind[kind][near]]
                count = len(set(self.entities[rows]))
                if count > 2:
                    return None
                if count == 2 and (score := self._score(plural, rows, kind, self.is_many[near].any())):
                    is_rivalled = self.is_group[before[distance <= reach + 1]].any()
                    return Split(
                        plural,
                        self._parts(before[np.isin(self.entities[before], self.entities[rows])]),
                        min(score, LIKELY) if is_rivalled else score,
                    )
        return None

    def _score(self, plural: int, rows: Array, kind: int, has_rival: bool) -> float:
        """0 unless the two do something together, or each does something."""
        entities = self.entities
        is_they = self.at("gramtype", plural) == PRONOUN
        # In "Ines saw them", she is not one of them.
        is_object = not self.is_subject[plural] and self.at("head.case", plural) != pronouns.POSSESSIVE
        is_their_object = is_object and self.at("head.clause.subject", plural) in self.at("head", rows)
        if is_their_object or (self.at("pronoun", rows) == pronouns.I).any():
            return 0
        subjects, partners = rows[self.is_subject[rows]], rows[self.is_partner[rows]]
        meet = self.at("head", subjects)[:, None] == self.at("head.clause.subject", partners)
        meet &= entities[subjects, None] != entities[partners]
        if not is_they:
            return SURE if meet.any() else LIKELY
        if has_rival:
            return LIKELY if meet.any() and self.is_subject[plural] and kind == PERSON else 0
        # A pronoun that is linked to no name may be the other one over again.
        actors = subjects[self.is_known[subjects] & (self.at("head.sentence_kind", subjects) == 0)]
        both_act = kind == PERSON and len(set(entities[actors])) == 2
        return SURE if meet.any() and not is_object else LIKELY * (both_act or meet.any())

    def _parts(self, rows: Array) -> list[int]:
        """The last mention of each entity, or its last name, in the order of the text."""
        by_rank = rows[np.argsort(self.at("has_name", rows), kind="stable")].tolist()
        last = dict(zip(self.entities[by_rank].tolist(), by_rank, strict=True))
        return sorted(last.values(), key=lambda row: self.at("head", row))
