"""Judges the replacements of a resolved text against a corpus's clusters, by their words alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.util import get_lang_class

from spacy_hiercoref import get_edits
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.evaluation.running import Result
from spacy_hiercoref.lang.language import DEFAULT_CODE, code_of, language_of

MAY_BE_EMPTY = re.compile(r"(?i)(it|they|es|il|det|het)\b")
# The English words that name nobody, the pieces of contractions among them. Elsewhere they are spaCy's stop words.
FUNCTION_WORDS = frozenset(
    """i me my mine myself we us our ours ourselves you your yours yourself yourselves himself herself itself themselves
    this that these those a an the of and in is are has have had will would s re ve ll d""".split()
)


class Replacements(NamedTuple):
    judged: list[tuple[float, bool]]  # each one's score, and whether it is right
    resolvable: int

    @property
    def precision(self) -> float:
        return sum(is_right for _, is_right in self.judged) / max(len(self.judged), 1)

    @property
    def recall(self) -> float:
        return sum(is_right for _, is_right in self.judged) / max(self.resolvable, 1)


class Key:
    """A replacement is right if its last content word is in the cluster of what it replaces."""

    def __init__(self, document: Document, doc: Doc) -> None:
        code, replaceable = code_of(doc) or DEFAULT_CODE, language_of(doc).grammar.replaceable
        self._text, self._is_english = document.text, code == DEFAULT_CODE
        self._small = replaceable | (FUNCTION_WORDS if self._is_english else get_lang_class(code).Defaults.stop_words)
        self._linked = {start for cluster in document.clusters for start, _ in cluster}
        self.pronouns: dict[int, set[str]] = {}  # for the start of each, its cluster's content words if there are any
        self.mentions: dict[int, set[str]] = {}  # the same for every mention
        for cluster in document.clusters:
            mentions = [(start, document.text[start:end]) for start, end in cluster]
            if words := set(self._content(" ".join(text for _, text in mentions))):
                self.pronouns |= {start: words for start, text in mentions if text.casefold() in replaceable}
                self.mentions |= {start: self.mentions.get(start, set()) | words for start, _ in mentions}

    def is_right(self, start: int, new: str) -> bool:
        words = self.pronouns.get(start) or self.mentions.get(start, set())
        return not words.isdisjoint(self._content(new)[-1:])

    def judges(self, start: int) -> bool:
        """A key has gaps. Where it gives a pronoun no words, only an "it" or "they" in no cluster is to be left."""
        return start in self.pronouns or (start not in self._linked and bool(MAY_BE_EMPTY.match(self._text, start)))

    def _content(self, text: str) -> list[str]:
        words = [word for word in re.findall(r"\w+", text.casefold()) if word not in self._small]
        return words if self._is_english else [word.removesuffix("s") for word in words if len(word) > 1]


def judge_replacements(results: Sequence[Result], min_probability: float | None = None) -> Replacements:
    judged, resolvable = [], 0
    for result in results:
        key = Key(result.document, result.doc)
        resolvable += len(key.pronouns)
        edits = (edit for edit in get_edits(result.doc, min_probability=min_probability) if key.judges(edit.start_char))
        judged += [(edit.score, key.is_right(edit.start_char, edit.text)) for edit in edits]
    return Replacements(judged, resolvable)
