"""From a resolved text to plain data that a store takes: its named clusters with their profiles, and its edits."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..clusters.index import index_of
from ..errors import HierCorefError
from ..lang.language import Language, code_of, language_for
from ..lang.pronouns import HE, IT, PRONOUN_CLASSES, SHE, THEY
from ..names.matching import parse_name
from ..rewrite.edits import get_edits
from ..texts.markup.escaping import escape
from ..texts.resolving import Resolution
from .lexicon import GIVEN_NAME, is_known_place, is_like_a_persons, word_class
from .named import Named, find_named
from .profiles import MOST, Profile, neighbour_key, without_article
from .words import Words

MOST_NEIGHBOURS = 12
SENTENCES_READ = 4  # of those that mention an entity, for their words
BORNE_OUT = 2  # what such a type counts, against 1
PACKED = b"hiercoref document 1\n"


class Cluster(NamedTuple):
    profile: dict[str, Any]
    aliases: list[tuple[str, int]]  # each with its count
    mentions: list[tuple[int, int, str, bool, int, int, int]]  # as the store's table has them


class Reading(NamedTuple):
    language: str
    text: str
    markup: str | None
    sentences: list[tuple[int, str]]
    clusters: list[Cluster]
    edits: list[tuple[int, int, str, int | None, int, int]]  # as in the store, with a place in `clusters`

    def pack(self) -> bytes:
        return PACKED + zlib.compress(json.dumps(self).encode())


def unpack(data: bytes) -> Reading:
    if not data.startswith(PACKED):
        is_newer = data.startswith(PACKED[:-2])
        raise HierCorefError("Upgrade spacy-hiercoref to read it." if is_newer else "These bytes are not from pack().")
    try:
        reading = Reading(*json.loads(zlib.decompress(data[len(PACKED) :])))
    except zlib.error:
        raise HierCorefError("These bytes from pack() are damaged.") from None
    return reading._replace(clusters=[Cluster(*cluster) for cluster in reading.clusters])


class _Source(NamedTuple):
    """The text as the user has it, and the ways to it from the Doc."""

    text: str
    offsets: Callable[[int, int], tuple[int, int]]
    spelling: Callable[[str], str]


def read(result: Resolution | Doc) -> Reading:
    edits: Sequence[tuple[int, int, str, int | None]]
    if isinstance(result, Resolution):
        doc, prefix, markup, editor = result._parsed, result.prefix, result.markup, result._editor
        source, edits = _Source(result.text, editor.cleaned.source, editor.spelling), [one[:4] for one in result.edits]
        text = editor.cleaned.text
        code = set(editor.cleaned.prose.code if editor.cleaned.prose else ())
    elif isinstance(result, Doc):
        if len(result) and not result.has_annotation("DEP"):
            raise HierCorefError("This Doc has no parse. Resolve it with nlp(text), or give its text.")
        doc, prefix, markup, code = result, None, None, set()
        text = doc.text
        source = _Source(text, lambda start, end: (start, end), str)
        edits = [
            (one.start_char, one.end_char, one.text, one.cluster.i if one.cluster else None) for one in get_edits(doc)
        ]
    else:
        raise HierCorefError(f"Expected a Resolution or a resolved Doc, not {type(result).__name__}.")
    if surrogate := re.search("[\ud800-\udfff]", source.text):
        raise HierCorefError(f"The text has a lone surrogate at {surrogate.start()}, and so is not valid Unicode.")
    language = code_of(doc)
    words = Words(doc, text, language_for(language))
    found = find_named(words, index_of(doc, prefix), code)
    profiles = list(_profiles(words, found, source.spelling))
    sentences: dict[int, str] = {}
    clusters = [
        Cluster(profile.to_data(), _aliases(profile, named, source), list(_mentions(words, named, source, sentences)))
        for profile, named in zip(profiles, found, strict=True)
    ]
    places: dict[int | None, int] = {cluster: place for place, named in enumerate(found) for cluster in named.clusters}
    stored = [_with_name(edit, places.get(edit[3]), profiles, markup) for edit in edits]
    return Reading(language, source.text, markup, sorted(sentences.items()), clusters, stored)


def _profiles(words: Words, found: Sequence[Named], spelling: Callable[[str], str]) -> Iterator[Profile]:
    language = words.language
    keys = [neighbour_key(parse_name(language, next(iter(named.names)))) for named in found]
    in_sentence: dict[int, list[int]] = {}
    for place, named in enumerate(found):
        for mention in named.mentions:
            in_sentence.setdefault(words.sentence[mention.head], []).append(place)
    leading = sorted(range(len(found)), key=lambda place: -len(found[place].mentions))[: MOST_NEIGHBOURS + 1]
    topic = words.topic()
    for place, named in enumerate(found):
        sentences = list(dict.fromkeys(words.sentence[mention.head] for mention in named.mentions))[:SENTENCES_READ]
        near = chain(*(in_sentence[sentence][:MOST_NEIGHBOURS] for sentence in sentences), leading)
        neighbours = list(dict.fromkeys(keys[other] for other in near if keys[other] != keys[place]))[:MOST_NEIGHBOURS]
        classes = (words.pronoun(mention.head) for mention in named.mentions if not mention.is_name)
        pronouns = dict(Counter(PRONOUN_CLASSES[one] for one in classes if one in (HE, SHE, IT, THEY)))
        roles = (role for mention in named.mentions[: 4 * MOST["roles"]] for role in words.roles(mention))
        yield Profile(
            language,
            size=1,
            names={spelling(name): count for name, count in named.names.most_common(MOST["names"])},
            types=_type(language, named, pronouns),
            pronouns=pronouns,
            roles=dict.fromkeys(list(dict.fromkeys(roles))[: MOST["roles"]], 1),
            neighbours=dict.fromkeys(neighbours, 1),
            words=dict.fromkeys([word for one in sentences for word in words.content(one)][: MOST["words"] // 2], 1),
            topic=topic,
        )


def _type(language: Language, named: Named, pronouns: dict[str, int]) -> dict[str, int]:
    """The host often mistypes a name. A title, a suffix, a pronoun or the lexicon may know better."""
    parts = parse_name(language, next(iter(named.names)))
    classes = [word_class(language, word) for word in parts.words]
    is_called = PRONOUN_CLASSES[HE] in pronouns or PRONOUN_CLASSES[SHE] in pronouns
    if named.type == "PERSON" and (is_called or parts.title):
        return {"PERSON": BORNE_OUT}
    if parts.legal_suffix and not parts.title:
        return {"ORGANIZATION": BORNE_OUT}
    if is_known_place(language, parts) and not is_called and (named.type != "PERSON" or GIVEN_NAME not in classes):
        return {named.type: 1} if named.type in ("LOCATION", "FACILITY") else {"GPE": BORNE_OUT}
    is_person = named.type != "ORGANIZATION" and is_like_a_persons(language, parts)
    return {"PERSON" if is_person else named.type: 1}


def _aliases(profile: Profile, named: Named, source: _Source) -> list[tuple[str, int]]:
    counts = Counter[str]()
    for name, count in named.names.items():
        counts[source.spelling(without_article(profile.language, name))] += count
    return list(counts.items())


def _mentions(words: Words, named: Named, source: _Source, sentences: dict[int, str]) -> Iterator[Any]:
    for start, end, head, is_name, _ in named.mentions:
        number = words.sentence[head]
        first, last = words.sentence_offsets(number)
        if number not in sentences:
            sentences[number] = source.spelling(words.text[first:last])
        inside = [max(start - first, 0), min(end, last) - first]
        if len(sentences[number]) != last - first:  # inline code has come back
            inside = [len(source.spelling(words.text[first : first + length])) for length in inside]
        low, high = source.offsets(start, end)
        yield low, high, source.text[low:high], is_name, number, *inside


def _with_name(
    edit: tuple[int, int, str, int | None], place: int | None, profiles: Sequence[Profile], markup: str | None
) -> tuple[int, int, str, int | None, int, int]:
    """Finds the name in an edit's words, which may also hold brackets, a possessive ending or a verb."""
    if place is not None:
        language = profiles[place].language
        names = (escape(without_article(language, name), markup) for name in profiles[place].names)
        articles = "".join(f"{article} |" for article in language.names.articles)
        spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        if match := re.search(rf"(?<!\w)(?:{articles})(?:{spellings})(?!\w)", edit[2], re.IGNORECASE):
            return *edit[:3], place, *match.span()
    return *edit[:3], None, 0, 0
