"""The phrases that could stand for a cluster at one of its mentions, each with the evidence that the ranker weighs.

The source of a mention is its cluster's last name or description before it or, failing that, the first.
"""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

from spacy.tokens import Doc, Token

from ..clusters.index import ClusterIndex
from ..lang.labels import RELATION
from ..lang.language import language_of
from ..lang.pronouns import HE, NONE, POSSESSIVE, SHE, THEY
from ..lang.wording import Phrase, tokens_at
from .layout import Layout
from .uses import Uses, places_of_main, uses_at
from .voices import Voices

_BEFORE, _AFTER = 10, 4  # how many of the cluster's mentions, or of its phrases, count as near
_LONGEST_WAY = 30  # mentions
_NEAR, _WORD = 400, 5  # characters
_SHORT_TEXT = 40  # tokens
_SUREST = 0.995

Evidence = dict[str, float]


class Candidate(NamedTuple):
    phrase: Phrase
    evidence: Evidence
    is_stated: bool  # the user or another tool made every link on the way, so there is nothing to doubt


class _Place(NamedTuple):
    """Of a mention. The numbers are places in its cluster."""

    own: int
    token: Token
    pronoun_class: int
    source: int
    passed: int  # how many sources come before it
    near: list[int]  # the sources around it
    way: list[float]  # the links between the source and it


class Candidates:
    """Of one cluster: its main phrase, the best that suits any place, and the source's."""

    def __init__(self, doc: Doc, index: ClusterIndex, cluster: int, voices: Voices) -> None:
        self._language, self._voices, self._text, self._cluster = language_of(doc), voices, index.text, cluster
        if Layout not in index.derived:
            index.derived[Layout] = Layout(doc, index)
        self._layout: Layout = index.derived[Layout]
        (self._mentions, self._label), self._naming = index.clusters[cluster], index.naming(doc, cluster)
        usable, starts = self._naming.usable, [mention.start for mention in self._mentions]
        # What stands in brackets is an aside, through which no pronoun leads.
        self._sources = [k for k in usable if not self._text.endswith("(", 0, starts[k])] or list(usable)
        self._classes = [NONE if k in usable else self._layout.pronoun_at(at)[0] for k, at in enumerate(starts)]
        self._by_head: dict[str, list[int]] = {}
        for k, phrase in usable.items():
            self._by_head.setdefault(phrase.head, []).append(k)
        self._relations: dict[int, int] = {}  # of the sources
        self._uses: dict[str | None, Uses] = {}

    def at(self, doc: Doc, index: ClusterIndex, mention: int) -> list[Candidate]:
        naming, place = self._naming, self._place(doc, mention)
        if naming.best is None:
            return []
        phrases = [naming.best, naming.neutral]
        if place.passed and not (naming.best.is_name and _has(self._uses_of(doc, index, naming.best)[0], place.source)):
            phrases.append(naming.usable[place.source])  # a short form of the name is no alternative to it
        shared = {"bias": 1, **self._links(place), **self._mention(place), **self._way(doc, place), **self._near(place)}
        is_stated = self._mentions[mention].support is None and min(self._mentions[mention].score, *place.way) == 1
        found = []
        for phrase in filter(None, dict.fromkeys(phrases)):
            uses = self._uses_of(doc, index, phrase)
            of_uses, weakest = self._of_uses(place, phrase, uses.places)
            # The user's name for a cluster is as sure as the words that the text has for it.
            shape = self._shape(
                place, naming.usable.get(naming.main or 0, phrase) if phrase.start < 0 else phrase, uses
            )
            found.append(Candidate(phrase, shared | of_uses | shape, is_stated and weakest == 1))
        return found

    def _uses_of(self, doc: Doc, index: ClusterIndex, phrase: Phrase) -> Uses:
        if (key := None if phrase is self._naming.best else phrase.head) not in self._uses:
            places = places_of_main(doc, index, self._cluster) if key is None else self._by_head[key]
            self._uses[key] = uses_at(doc, index, self._cluster, phrase, places)
        return self._uses[key]

    def _place(self, doc: Doc, own: int) -> _Place:
        passed = bisect_left(self._sources, own)
        source = self._sources[max(passed - 1, 0)] if self._sources else own
        low, high = sorted((source, own))
        steps = range(max(low + 1, high - _LONGEST_WAY), high + 1)
        way = [self._mentions[k].score for k in steps if k == high or k not in self._naming.usable] or [1.0]
        near = self._sources[max(passed - _BEFORE, 0) : passed + _AFTER]
        span = tokens_at(doc, *self._mentions[own][:2])
        return _Place(own, span.root if len(span) > 1 else span[0], self._classes[own], source, passed, near, way)

    def _links(self, place: _Place) -> Evidence:
        own, *following = self._mentions[place.own : place.own + 2]
        return {
            "link": _log_odds(own.score),
            "support": _log_odds((own.support.percent + 0.5) / 100) if own.support else 0,
            "weakest_link": _log_odds(min(place.way)),
            "first_link": _log_odds(place.way[0]),
            "source_link": _log_odds(self._mentions[place.source].score),
            "next_link": _log_odds(following[0].score) if following else 0,
            "ends_cluster": not following,
        }

    def _mention(self, place: _Place) -> Evidence:
        start, is_description = self._mentions[place.own].start, place.own in self._naming.usable
        return {
            "is_he_or_she": place.pronoun_class in (HE, SHE),
            "is_they": place.pronoun_class == THEY,
            "is_possessive": self._layout.pronoun_at(start).case == POSSESSIVE,
            "is_subject": self._language.tagset.relation(place.token) in RELATION.numbers("subject"),
            "is_description": is_description,
            "is_verb": not (place.pronoun_class or is_description),
            "is_quoted": self._voices.is_quoted(start),
            "place_in_text": _scaled(start / _WORD, 400),
            "text_length": _scaled(len(place.token.doc), 600),
            "is_short_text": len(place.token.doc) < _SHORT_TEXT,
        }

    def _way(self, doc: Doc, place: _Place) -> Evidence:
        source, layout, voices = self._mentions[place.source], self._layout, self._voices
        own, last = self._mentions[place.own].start, self._mentions[max(place.own - 1, 0)].start
        if place.source not in self._relations:
            self._relations[place.source] = self._language.tagset.relation(tokens_at(doc, *source[:2]).root)
        relation = self._relations[place.source]
        rivals = layout.rivals_between(own - _NEAR, own + _NEAR // 2, place.pronoun_class, self._cluster)
        return {
            "pronouns_since_source": _scaled(abs(place.own - place.source) - 1, _LONGEST_WAY),
            "words_since_source": _scaled((own - source.start) / _WORD, 500),
            "sentences_since_source": _scaled(layout.sentences_between(source.start, own), 30),
            "words_since_last": _scaled((own - last) / _WORD, 300),
            "sentences_since_last": _scaled(layout.sentences_between(last, own), 20),
            "others_since_last": _scaled(layout.mentions_between(last, own), 20),
            "rivals_near": _scaled(rivals, 10),
            "crosses_line": self._text.find("\n", max(source.start, own - _NEAR), own) >= 0,
            "crosses_quotation": voices.quotation_at(own) != voices.quotation_at(source.start),
            "source_is_subject": relation in RELATION.numbers("subject"),
            "source_is_owner": relation in RELATION.numbers("possessor"),
            "source_is_object": relation in RELATION.numbers("object"),
            "source_follows_adposition": relation in RELATION.numbers("adposition_object"),
            "source_opens_cluster": place.source == 0,
        }

    def _near(self, place: _Place) -> Evidence:
        """How pure the cluster is around the mention."""
        around = slice(max(place.own - _BEFORE, 0), place.own + _AFTER + 1)
        links, classes = [one.score for one in self._mentions[around]], [*filter(None, self._classes[around])]
        return {
            "size": _scaled(len(self._mentions), 50),
            "mean_link": _log_odds(sum(links) / len(links)),
            "heads": _scaled(len({self._naming.usable[k].head for k in place.near}), 20),
            "all_heads": _scaled(len(self._by_head), 10),
            "pronoun_share": classes.count(place.pronoun_class) / len(classes) if place.pronoun_class else 1,
            "has_party": min(classes, default=HE) < HE,
            "is_person": self._label == "PERSON",
            "thing_is_he_or_she": place.pronoun_class in (HE, SHE) and self._label != "PERSON",
        }

    def _of_uses(self, place: _Place, phrase: Phrase, uses: list[int]) -> tuple[Evidence, float]:
        """Also the weakest link of the other names and descriptions since the phrase was last used."""
        sources, mentions, naming, earlier = self._sources, self._mentions, self._naming, bisect_left(uses, place.own)
        last = uses[max(earlier - 1, 0)] if uses else place.source
        between = sources[max(bisect_right(sources, last), place.passed - _BEFORE) : place.passed]
        weakest = min((mentions[k].score for k in between), default=1.0)
        own, used = mentions[place.own], {k for k in place.near if _has(uses, k)}
        following, is_main = next((k for k in place.near if k > place.own), None), phrase is naming.best
        return {
            "is_main": is_main,
            "is_introduced": is_main and phrase.start >= 0 and phrase is not naming.usable.get(naming.main or 0),
            "uses": _scaled(len(uses), 20),
            "purity": len(used) / max(len(place.near), 1),
            "is_source": place.source in used,
            "is_next": following in used,
            "another_is_next": following is not None and following not in used,
            "is_only_later": not earlier,
            "words_since_use": _scaled((own.start - mentions[last].start) / _WORD, 1000),
            "weakest_since_use": _log_odds(weakest),
            "whole_way": _log_odds(weakest * min(place.way)),
        }, weakest

    def _shape(self, place: _Place, phrase: Phrase, uses: Uses) -> Evidence:
        word, own = self._text[slice(*self._mentions[place.own][:2])].lower(), place.pronoun_class
        agrees = place.own in self._naming.usable or self._language.grammar.agrees(place.token, word, phrase)
        return {
            "is_name": phrase.is_name,
            "names_person": phrase.is_person,
            "is_plural": phrase.is_plural,
            "is_definite": phrase.is_definite,
            "is_coordination": phrase.is_coordination,
            "is_vague": phrase.is_vague,
            "is_shouted": phrase.is_shouted,
            "length": _scaled(len(phrase.words), 12),
            "ends_in_head": phrase.words[-1].text.lower() == phrase.head,
            "number_disagrees": not agrees,
            "sex_agrees": own in (HE, SHE) and uses.sex == own,
            "sex_disagrees": own in (HE, SHE) and uses.sex not in (NONE, own),
            "gender_disagrees": own in (HE, SHE) and uses.gender not in (NONE, own),
        }


def _has(ordered: list[int], place: int) -> bool:
    return bisect_left(ordered, place) < bisect_right(ordered, place)


@lru_cache(20_000)
def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return log(chance / (1 - chance))


@lru_cache(20_000)
def _scaled(count: float, most: float) -> float:
    """Capped, so that a whole book looks no stranger than the longest texts of the corpora."""
    return log1p(min(abs(count), most))
