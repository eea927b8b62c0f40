"""Judges the replacements of a resolved text against a corpus's clusters, by their words alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spacy_hiercoref import get_edits
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.evaluation.running import Result

THIRD_PERSON = frozenset("he him his she her hers it its they them their theirs".split())
MAY_BE_EMPTY = re.compile(r"(?i)(it|they)\b")
# The words that name nobody, the pieces of contractions among them.
FUNCTION_WORDS = THIRD_PERSON | frozenset(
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


def _content(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.casefold()) if word not in FUNCTION_WORDS]


def right_words(document: Document) -> dict[int, set[str]]:
    """For the start of each third-person pronoun, the content words of its cluster, if there are any."""
    found = {}
    for cluster in document.clusters:
        mentions = [(start, document.text[start:end]) for start, end in cluster]
        if words := set(_content(" ".join(text for _, text in mentions))):
            found |= {start: words for start, text in mentions if text.casefold() in THIRD_PERSON}
    return found


def judge_replacements(results: Sequence[Result], min_probability: float | None = None) -> Replacements:
    """A key has gaps. Where it gives a pronoun no words, only an "it" or "they" in no cluster is surely to be left."""
    judged, resolvable = [], 0
    for result in results:
        wanted = right_words(result.document)
        resolvable += len(wanted)
        linked = {start for cluster in result.document.clusters for start, _ in cluster}
        for edit in get_edits(result.doc, min_probability=min_probability):
            if edit.start_char in wanted:
                judged.append((edit.score, not wanted[edit.start_char].isdisjoint(_content(edit.text)[-1:])))
            elif edit.start_char not in linked and re.match(
                r"(?i)(it|they)\b", result.document.text[edit.start_char :]
            ):
                judged.append((edit.score, False))
    return Replacements(judged, resolvable)
