"""A Doc's tokens as plain lists, and what the words around a mention say about it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..lang.keys import plain
from ..lang.labels import CLASS, RELATION
from ..lang.language import Language
from ..lang.words import KIND
from ..mentions.reading import read_tokens

TOPIC_SCALE = 100
MOST_WORDS = 32  # of a sentence


class Place(NamedTuple):
    """A mention. Its offsets count characters, and its head and its name's start are rows of `Words`."""

    start: int
    end: int
    head: int
    is_name: bool
    name_start: int


class Words:
    """It has a row for each token that is not whitespace."""

    def __init__(self, doc: Doc, text: str, language: Language) -> None:
        self.doc, self.language, self.text = doc, language, text
        self.tokens = tokens = read_tokens([doc], language=language)
        self.starts, self.ends, self.sentence, self.governor, self.tag, self.dep = (
            tokens[column][:-1].tolist() for column in ("start_char", "end_char", "sentence", "governor", "tag", "dep")
        )
        self.ner, self.begins, self._index = (tokens[column].tolist() for column in ("ner", "begins_entity", "index"))
        self.spellings = [tokens.spellings[number] for number in tokens["spelling"][:-1].tolist()]
        is_content = tokens.has_class("common_noun adjective verb") & ~tokens.has_relation("auxiliary")
        self._is_content = is_content & (tokens["vector"] > 0) & (tokens["kind"] != KIND["copula"])
        self._children: dict[int, list[int]] = {}
        for row, governor in enumerate(self.governor):
            if row != governor:
                self._children.setdefault(governor, []).append(row)
        self._content: dict[int, list[str]] = {}
        for row in np.flatnonzero(self._is_content).tolist():
            self._content.setdefault(self.sentence[row], []).append(self._stem(row))

    def rows(self, start: int, end: int) -> range:
        """Those that these characters touch."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def sentence_offsets(self, number: int) -> tuple[int, int]:
        return self.starts[bisect_left(self.sentence, number)], self.ends[bisect_right(self.sentence, number) - 1]

    def is_a(self, row: int, classes: str) -> bool:
        return 0 <= row < len(self.tag) and self.tag[row] in CLASS.numbers(classes)

    def stands_as(self, row: int, relations: str) -> bool:
        return self.dep[row] in RELATION.numbers(relations)

    def pronoun(self, row: int) -> int:
        found = self.language.words.pronouns.get(plain(self.spellings[row]))
        return found.pronoun_class if found else 0

    def content(self, sentence: int) -> list[str]:
        return self._content.get(sentence, [])[:MOST_WORDS]

    def topic(self) -> list[int]:
        total = self.language.lexicon.vectors[self.tokens["vector"][self._is_content]].sum(axis=0, dtype=np.float64)
        return np.rint(TOPIC_SCALE * total / max(np.linalg.norm(total), 1)).astype(int).tolist()

    def roles(self, mention: Place) -> Iterator[str]:
        """The common nouns that describe it: "the baker", "baker Ann Hale", "Hale, a baker", "Hale is a baker"."""
        head, governor = mention.head, self.governor[mention.head]
        rows = [head] * (not mention.is_name or head < mention.name_start)
        rows += [row for row in self._children.get(head, ()) if self.stands_as(row, "apposition")]
        if mention.is_name and self.stands_as(mention.name_start - 1, "compound_part noun_modifier"):
            rows += [mention.name_start - 1] * (self.governor[mention.name_start - 1] >= mention.name_start)
        if self.stands_as(head, "apposition"):
            rows.append(governor)
        elif self.stands_as(head, "subject"):
            rows += [row for row in self._children[governor] if self.stands_as(row, "predicate_noun object_predicate")]
        return (self._stem(row) for row in rows if self.is_a(row, "common_noun") and self._is_content[row])

    def _stem(self, row: int) -> str:
        """The host's lemma, if it has one."""
        return plain(self.doc[self._index[row]].lemma_ or self.spellings[row])
