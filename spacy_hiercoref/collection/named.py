"""The named entities of one Doc: its clusters that have a name, and the names that are in no cluster."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ..clusters.index import ClusterIndex
from ..clusters.storage import NO_TYPE
from ..lang.language import Language
from ..lang.wording import Phrase, Word, join
from ..names.clean import cleaned
from ..names.clean_edges import is_in_headline
from ..names.matching import LABEL, conflict, name_words, parse_name
from ..names.name_pairs import MOST_NAMESAKES
from ..names.parts import NameParts
from ..names.relations import acronyms
from ..tokens.labels import NER
from .lexicon import is_known_place
from .profiles import letters
from .words import Place, Words

_TYPES = {"PERSON": "PERSON", "ORG": "ORGANIZATION", "GPE": "GPE", "LOC": "LOCATION", "FAC": "FACILITY"}
_OTHER_NAMES = "PRODUCT EVENT WORK_OF_ART LAW"
_AMOUNTS = frozenset(NER[name] for name in ("DATE", "TIME", "QUANTITY"))
_NO_NAMES = _AMOUNTS | {NER[name] for name in ("CARDINAL", "ORDINAL", "LANGUAGE", "NORP")}
LONGEST_NAME = 12  # tokens
LONGEST_BRACKET = 3


@dataclass
class Named:
    type: str
    names: Counter[str] = field(default_factory=Counter)  # the main one first
    mentions: list[Place] = field(default_factory=list)
    clusters: list[int] = field(default_factory=list)  # its places among the Doc's

    def take(self, other: "Named") -> None:
        self.names.update(other.names)
        self.mentions += other.mentions
        self.clusters += other.clusters


def find_named(words: Words, index: ClusterIndex, code: set[str]) -> list[Named]:
    """In order of first mention. `code` has the words that stand in for inline code."""
    taken = np.zeros(len(words.starts) + 1, dtype=bool)  # the tokens of the clusters' names
    found = [named for i in range(len(index.clusters)) if (named := _of_cluster(words, index, i, taken))]
    lone = [named for rows, type in _spans(words) if not taken[rows[-1]] and (named := _of_span(words, rows, type))]
    found = _with_lone_names(words.language, found, lone)
    for named in found:
        named.mentions = sorted({mention[:2]: mention for mention in named.mentions[::-1]}.values())
        named.names = Counter({name: count for name, count in named.names.items() if _is_name(words, name, code)})
    return sorted((named for named in found if named.names), key=lambda named: named.mentions[0])


def _is_name(words: Words, name: str, code: set[str]) -> bool:
    """Unlike inline code, or a title, a letter, a pronoun or a legal suffix that stands alone."""
    language = words.language
    own = name_words(language, name)
    is_bare = len(own) == 1 and (own[0] in language.words.titles or own[0] in language.names.legal_suffixes)
    is_bare |= len(name.rstrip(".")) == 1 or (name.istitle() and name.lower() in language.words.pronouns)
    return not is_bare and any(map(str.isalpha, name)) and code.isdisjoint(name.split())


def _with_lone_names(language: Language, found: list[Named], lone: list[Named]) -> list[Named]:
    """A name in no cluster, such as a modifier, goes to an entity that has it, or to the only one that it shortens."""
    owners: dict[str, list[Named]] = {}
    shortened: dict[str, list[Named]] = {}

    def main(named: Named) -> NameParts:
        return parse_name(language, next(iter(named.names)))

    def file(named: Named) -> None:
        for key in {letters(parse_name(language, name)) for name in named.names}:
            owners.setdefault(key, []).append(named)
        parts = main(named)
        forms = {form for form in acronyms(language, parts) if len(form) > 2}
        forms |= {parts.words[-1]} if named.type == "PERSON" else {parts.words[0]} if parts.legal_suffix else set()
        for form in forms:
            shortened.setdefault(form, []).append(named)

    taken = set[int]()
    for named in found:
        file(named)
    for named in sorted(lone, key=lambda named: -main(named).fullness):
        key = letters(main(named))
        is_short = len(shortened.get(key, ())) == 1 and not is_known_place(language, main(named))
        known = owners.get(key, shortened[key] if is_short else [])[:MOST_NAMESAKES]
        if owner := next((one for one in known if not conflict(language, main(one), main(named))), None):
            owner.take(named)
        else:
            file(named)
            found.append(named)
    # The "Corvane" inside "Corvane Shipping Inc." may have drawn the other "Corvane"s into a cluster of their own.
    for named in found:
        fuller = shortened.get(letters(main(named)), []) if named.clusters else []
        is_firm = len(fuller) == 1 and fuller[0] is not named and main(fuller[0]).legal_suffix
        if is_firm and any(outer.start <= named.mentions[0].start < outer.end for outer in fuller[0].mentions):
            fuller[0].take(named)
            taken.add(id(named))
    return [named for named in found if id(named) not in taken]


def _of_cluster(words: Words, index: ClusterIndex, i: int, taken: np.ndarray) -> Named | None:
    cluster, naming = index.clusters[i], index.naming(words.doc, i)
    if not (naming.best and naming.best.is_name):
        return None
    named, best = Named(cluster.label, clusters=[i]), _name_rows(words, naming.best)
    if i in index.given_names:
        named.names[index.given_names[i]] = len(cluster.mentions)
    elif best:
        named.names[_spelled(words, naming.best, best)] = 0
        taken[best] = True
    else:
        return None
    for mention, phrase in zip(cluster.mentions, naming.phrases, strict=True):
        rows = words.rows(mention.start, mention.end)
        name = _name_rows(words, phrase) if phrase and phrase.is_name else None
        if phrase and name:
            named.names[_spelled(words, phrase, name)] += 1
            taken[name] = True
        if rows:
            head = rows[-1] if mention.head is None else min(words.rows(mention.head, mention.end).start, rows[-1])
            named.mentions.append(Place(mention.start, mention.end, head, bool(name), name[0] if name else head))
    if named.type == NO_TYPE and best:
        named.type = _TYPES.get(NER.names[words.ner[best[-1]]], NO_TYPE)
    named.names = Counter({name: max(count, 1) for name, count in named.names.items()})
    return named


def _name_rows(words: Words, phrase: Phrase) -> range | None:
    """None for a date, a nationality, half of "Hale & Voss", or two names that the host does not take for one."""
    own = [word for word in phrase.words if word.start >= 0]
    rows = words.rows(own[0].start, own[-1].start + len(own[-1].text)) if own else None
    if not rows or "&" in (*words.spellings[rows.start - 1 : rows.start], *words.spellings[rows.stop : rows.stop + 1]):
        return None
    types = words.ner[rows.start + (len(rows) > 1) : rows.stop]  # after any article
    is_one = all(types) and not any(words.begins[rows.start + 2 : rows.stop])
    is_other = _NO_NAMES.issuperset(types) if len(rows) == 1 else _AMOUNTS.issuperset(types)
    return None if is_other or (phrase.is_coordination and not is_one) else rows


def _spelled(words: Words, phrase: Phrase, rows: range) -> str:
    return join(phrase.words) + words.text[words.ends[rows[-1]] : words.ends[_label_end(words, rows.stop) - 1]]


def _label_end(words: Words, end: int) -> int:
    """Past what tells a name from others like it: the 2 of "Voyager 2", or the bracket of "Orm (lake)"."""
    if end >= len(words.starts) or words.sentence[end] != words.sentence[end - 1]:
        return end
    if words.is_a(end, "opening_bracket"):
        last = end + 1
        while last <= end + LONGEST_BRACKET and words.is_a(last, "common_noun") and words.spellings[last].islower():
            last += 1
        return last + 1 if last > end + 1 and words.is_a(last, "closing_bracket") else end
    spelling = words.spellings[end]
    is_label = words.governor[end] == end - 1 and words.is_a(end, "numeral name") and not spelling.islower()
    return end + bool(is_label and len(spelling) < 4 and LABEL.fullmatch(spelling.lower()))


def _spans(words: Words) -> Iterator[tuple[range, str]]:
    """The host's entities, and the runs of proper nouns that it took for none."""
    tokens = words.tokens
    ner, begins = tokens["ner"], tokens["begins_entity"]
    is_entity = NER.among(ner, " ".join([*_TYPES, _OTHER_NAMES]))
    is_missed = tokens["is_proper"] & tokens["is_capitalised"] & ~is_entity & ~NER.among(ner, "DATE TIME LANGUAGE")
    is_missed &= tokens.has_class("name")
    # At the start of a sentence the tagger takes an unfamiliar name for a noun.
    is_unfamiliar = tokens["is_capitalised"] & (tokens["entry"] == 0) & tokens.has_class("singular_noun") & ~is_entity
    if is_unfamiliar.any():
        is_missed |= is_unfamiliar & tokens["opens_sentence"] & tokens.has_relation("subject possessor")
    is_name = is_entity | is_missed
    # A title or a legal suffix that the host left out belongs to the name beside it.
    continues = np.where(is_entity & is_entity[tokens["previous"]], ~begins, tokens["joins_name"])
    continues &= is_name & is_name[tokens["previous"]]
    starts, ends = np.flatnonzero(is_name & ~continues), np.flatnonzero(is_name & ~np.roll(continues, -1)) + 1
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        if end - start <= LONGEST_NAME:
            yield range(start, end), _TYPES.get(NER.names[ner[start:end].max()], NO_TYPE)


def _of_span(words: Words, rows: range, type: str) -> Named | None:
    names, (start, end) = words.language.names, (rows.start, rows.stop)
    while end > start and words.is_a(end - 1, "genitive_marker separator hyphen opening_bracket opening_quote"):
        end -= 1
    while start < end and words.is_a(start, "punctuation"):
        start += 1
    has_article = end - start > 1 and words.spellings[start].lower() in names.articles
    start += has_article
    if start == end:
        return None
    start, end = _cleaned(words, start, end, type)
    head = next((row for row in reversed(range(start, end)) if not start <= words.governor[row] < end), end - 1)
    low, high = words.starts[start], words.ends[_label_end(words, end) - 1]
    name = " ".join(words.text[low:high].split())
    before = words.spellings[start - 1].lower() if start else ""
    if before in names.articles and (has_article or start <= words.governor[start - 1] < end):
        name = f"{before} {name}"
    return Named(type, Counter([name]), [Place(low, high, head, True, start)])


def _cleaned(words: Words, start: int, end: int, type: str) -> tuple[int, int]:
    """Without a role or the rest of a headline. Two words that the host found in prose are seldom more than a name."""
    low, high = words.starts[start], words.ends[end - 1]
    is_plain = end - start == 2 and words.spellings[start].lower() not in words.language.words.titles
    if end - start == 1 or (is_plain and words.text[low:high].istitle() and not is_in_headline(words.text, low)):
        return start, end
    spelled = tuple(
        Word(words.spellings[row], words.starts[row], row == start or words.ends[row - 1] < words.starts[row])
        for row in range(start, end)
    )
    head = spelled[-1].text.lower()
    phrase = Phrase(spelled, len(spelled), low, high, head, True, False, False, is_person=type == "PERSON")
    rows = words.rows(*cleaned(words.doc, words.text, phrase)[2:4])
    return rows.start, rows.stop
