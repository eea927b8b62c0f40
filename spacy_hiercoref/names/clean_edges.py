"""Where the name itself starts and ends among a phrase's words. `scripts/fit_clean_names.py` fits the weights."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..lang.keys import plain, word_key
from ..lang.language import Language, language_of
from ..lang.wording import Phrase, Word, tokens_at

_LONGEST_HEADLINE = 160  # characters
_MARGIN = 0.7  # log odds: in prose a cut must be twice as likely as none, as a shorter name may be another's
_LONG_WORD = re.compile(r"\b[^\W\d]{4,}")


class Evidence(NamedTuple):
    """The features of each choice. Keeping all the words has none."""

    starts: list[list[str]]  # for starting at each word
    ends: list[list[str]]  # for ending after each word
    alone: list[list[str]]  # for keeping each word and no other
    margin: float  # what keeping all the words scores

    def choices(self) -> Iterator[tuple[int, int]]:
        count = len(self.starts)
        return ((start, end) for start in range(count) for end in range(count, start, -1))

    def features(self, start: int, end: int) -> list[str]:
        return self.starts[start] + self.ends[end - 1] + (self.alone[start] if end - start == 1 else [])


def best_edges(evidence: Evidence, weights: dict[str, float]) -> tuple[int, int]:
    starts, ends, alone = ([sum(weights.get(name, 0) for name in names) for names in part] for part in evidence[:3])
    scores = {
        (start, end): starts[start] + ends[end - 1] + alone[start] * (end - start == 1)
        for start, end in evidence.choices()
    }
    scores[0, len(starts)] += evidence.margin
    return max(scores, key=scores.__getitem__)


def is_common_word(language: Language, word: str) -> bool:
    entries, row = language.lexicon.words, _row_of(language, word)
    base = entries.lemma[row] or row
    return bool(entries.senses[base, 0] or entries.verb_class[base]) and not entries.name_frequency[row] > 1


def _row_of(language: Language, word: str) -> int:
    return int(language.lexicon.rows(np.array([word_key(word)], dtype=np.uint64))[0])


@cache
def read_weights(file: Path) -> dict[str, float]:
    return json.loads(file.read_bytes())


def is_in_headline(text: str, char: int) -> bool:
    """In a short line without a full stop, most of whose longer words have a capital. There a capital says nothing."""
    before, after = text[max(char - _LONGEST_HEADLINE, 0) : char], text[char : char + _LONGEST_HEADLINE]
    line = (before.rpartition("\n")[2] + after.partition("\n")[0]).strip()
    if len(line) >= _LONGEST_HEADLINE or line.endswith((".", ",", ";", '."', ".”")):
        return False
    capitals = [word[0].isupper() for word in _LONG_WORD.findall(line)]
    return len(capitals) > 1 and sum(capitals) > 0.8 * len(capitals)


def evidence_for(doc: Doc, text: str, phrase: Phrase, words: Sequence[Word]) -> Evidence:
    place = "headline" if is_in_headline(text, words[0].start) else "prose"
    kind = "person" if phrase.is_person else "thing"
    facts = [_facts(doc, word, phrase) for word in words]

    def dropping(side: str, word: dict[str, str]) -> list[str]:
        return [
            name
            for fact, value in word.items()
            for name in (
                f"{side} {fact}={value}",
                f"{side} {kind} {fact}={value}",
                f"{side} {place} {word['shape']} {fact}={value}",
            )
        ]

    def cutting(side: str, dropped: dict[str, str], kept: dict[str, str]) -> list[str]:
        return [
            *(f"{side} cut {kind} {place}", f"{side} cut {kind} {dropped['entity']} {kept['entity']}"),
            *(f"{side} cut {kind} after {fact}={value}" for fact, value in dropped.items()),
            *(f"{side} cut {kind} keeps {fact}={value}" for fact, value in kept.items()),
            *(f"{side} cut {place} {fact}={dropped[fact]} {kept[fact]}" for fact in ("shape", "pos", "name", "known")),
        ]

    def from_edge(side: str, inwards: list[dict[str, str]]) -> list[list[str]]:
        choices: list[list[str]] = [[]]
        dropped: list[str] = []
        for k, (last, kept) in enumerate(pairwise(inwards), 1):
            dropped = dropped + dropping(side, last)
            rest = inwards[k:]
            left = f"{side} leaves {kind} {place} {min(len(rest), 3)} {rest[0 if side == 'front' else -1]['name']}"
            choices.append([*dropped, *cutting(side, last, kept), left, f"{left} {last['known']} {last['name']}"])
        return choices

    alone = [[f"alone {kind} {fact}={word[fact]}" for fact in ("shape", "name", "known", "class")] for word in facts]
    return Evidence(
        from_edge("front", facts), from_edge("back", facts[::-1])[::-1], alone, _MARGIN * (place == "prose")
    )


def _facts(doc: Doc, word: Word, phrase: Phrase) -> dict[str, str]:
    token = tokens_at(doc, word.start, word.start + 1)[0]
    return _word_facts(language_of(doc), word.text) | {
        "pos": token.pos_,
        "relation": token.dep_,
        "entity": token.ent_iob_ + token.ent_type_,
        "role": f"{word.text.lower() == phrase.head:d}{bool(token.is_sent_start):d}{word.space:d}",
    }


@lru_cache(maxsize=2**12)
def _word_facts(language: Language, word: str) -> dict[str, str]:
    lexicon, key = language.lexicon, plain(word)
    entries, row = lexicon.words, _row_of(language, word)
    base = int(entries.lemma[row]) or row
    noun_class = lexicon.synsets.semantic_class[entries.senses[row, 0] or entries.senses[base, 0]]
    is_verb, is_proper = bool(entries.verb_class[base]), bool(entries.proper_sense[row])
    shape = "lower" if word.islower() else "upper" if word.isupper() else "title" if word[0].isupper() else "other"
    return {
        "word": key,
        "shape": "digit" if word[0].isdigit() else shape,
        "name": f"{entries.name_frequency[row]}{bool(entries.is_family_name[row]):d}",
        "known": f"{bool(row):d}{bool(noun_class):d}{is_verb:d}{base != row:d}{is_proper:d}",
        "class": f"{noun_class} {key.rstrip('.') in language.words.titles:d}",
        "cluster": str(entries.coarse_cluster[row]),
        "fine": str(entries.cluster[row]),
        "ending": key[-2:],
    }
