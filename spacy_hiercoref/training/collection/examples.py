"""Labelled profiles, from ECB+'s articles and from Re-DocRED's, which are cut into pieces to stand for documents."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ...collection.profiles import Profile
from ...collection.reading import Reading
from ...corpora.document import Document
from ...lang.language import language_for
from ...names.matching import parse_name
from ...names.parts import NameParts
from .ecb import Key

LONGEST_PIECE = 5  # sentences


class Example(NamedTuple):
    profile: Profile
    group: str  # a topic or an article. The key says nothing across groups.
    entity: str
    names: frozenset[NameParts]  # all that the key has for the entity
    is_person: bool
    is_piece: bool
    documents: frozenset[int]


class Piece(NamedTuple):
    group: str
    doc: Doc
    key: Key


class Labelled(NamedTuple):
    group: str
    reading: Reading
    key: Key


def pieces(document: Document, doc: Doc, chance: random.Random) -> Iterator[Piece]:
    """An entity's label starts with its type."""
    key = [
        (start, end, f"{document.entity_types.get(cluster[0])} {number}")
        for number, cluster in enumerate(document.clusters)
        for start, end in cluster
    ]
    sentences = list(doc.sents)
    while sentences:
        count = chance.randint(1, LONGEST_PIECE)
        span, sentences = doc[sentences[0].start : sentences[:count][-1].end], sentences[count:]
        low, high = span.start_char, span.end_char
        own = [(start - low, end - low, entity) for start, end, entity in key if low <= start and end <= high]
        yield Piece(document.id, span.as_doc(), own)


def examples_of(readings: Iterable[Labelled]) -> list[Example]:
    """A cluster is the entity of most of its names. One that the key does not have is left out."""
    examples, names = [], dict[tuple[str, str], set[NameParts]]()
    for number, (group, reading, key) in enumerate(readings):
        language = language_for(reading.language)
        for cluster in reading.clusters:
            matches = [found for mention in cluster.mentions if mention[3] and (found := best_match(mention[:2], key))]
            if matches:
                [(entity, _)] = Counter(entity for *_, entity in matches).most_common(1)
                own = (reading.text[start:end] for start, end, other in matches if other == entity)
                names.setdefault((group, entity), set()).update(parse_name(language, name) for name in own)
                profile = Profile(language, **cluster.profile)
                is_piece = " " in entity  # as `pieces` labels it
                is_person = entity.startswith("person") or (entity.startswith("HUM") and profile.type == "PERSON")
                examples.append(Example(profile, group, entity, frozenset(), is_person, is_piece, frozenset([number])))
    return [example._replace(names=frozenset(names[example.group, example.entity])) for example in examples]


def best_match(offsets: Sequence[int], key: Key) -> tuple[int, int, str] | None:
    """The key's mention that has the most in common with this one, if that is a fair part of both."""
    start, end = offsets

    def overlap(mention: tuple[int, int, str]) -> float:
        return (min(end, mention[1]) - max(start, mention[0])) / (max(end, mention[1]) - min(start, mention[0]))

    best = max(key, key=overlap, default=None)
    return best if best and overlap(best) > 0.25 else None
