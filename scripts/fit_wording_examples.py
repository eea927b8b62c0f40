"""Each candidate phrase that fits the place of a mention which the key can judge, and whether it is right."""

from typing import NamedTuple

import numpy as np
from fit_wording_texts import Batch
from replacements import Key

from spacy_hiercoref.clusters.index import index_of
from spacy_hiercoref.columns.arrays import Array
from spacy_hiercoref.rewrite.editor import Editor
from spacy_hiercoref.rewrite.ranker import ENCODER, NO_SUPPORT, Choice, settings_of
from spacy_hiercoref.rewrite.wording import Wordings

OWN_SETTINGS = (ENCODER, NO_SUPPORT)


class Examples(NamedTuple):
    language: str
    name: str
    evidence: Array  # [candidate, evidence]
    is_right: Array
    settings: Array  # [candidate, OWN_SETTINGS]
    places: Array  # equal for the candidates of one mention; -1 where that is no pronoun
    names: tuple[str, ...]  # of the evidence


class _Unranked(Wordings):
    """A pronoun inside a phrase takes its first candidate, so that the last ranker leaves no trace on the next."""

    def ranked(self, cluster: int, mention: int) -> list[Choice]:
        return [Choice(candidate.phrase, 1.0) for candidate in self.candidates(cluster, mention)]


def examples_of(batch: Batch) -> Examples:
    rows, place = [], 0
    names: tuple[str, ...] = ()
    for document, doc in batch.texts:
        key, index = Key(document, doc), index_of(doc)
        editor = Editor(doc, index, _Unranked(doc, index, 0, "speakers"), annotate=False)
        grammar = editor.wordings.grammar
        for start, end, cluster, mention in index.starting_in(0, len(index.text), with_plurals=False):
            is_listed = index.text[start:end].lower() in grammar.replaceable
            is_judged = key.judges(start) if batch.is_complete else start in key.pronouns
            if cluster is None or not (is_judged if is_listed else batch.is_complete):
                continue
            is_pronoun = grammar.is_replaceable(doc, index.text, start, end)  # or a verb that stands for one
            if is_pronoun or editor.gives_way(cluster, mention):
                place += 1
                settings = settings_of(index.clusters[cluster].mentions[mention], batch.language)
                marks = [name in settings for name in OWN_SETTINGS]
                for candidate in editor.wordings.candidates(cluster, mention):
                    if change := editor.change(cluster, mention, is_pronoun, candidate.phrase):
                        facts = key.is_right(start, change[2]), place if is_listed else -1, *marks
                        rows.append((*facts, *candidate.evidence.values()))
                        names = tuple(candidate.evidence)
    table = np.array(rows, dtype=np.float32).reshape(-1, 4 + len(names))
    return Examples(batch.language, batch.name, table[:, 4:], table[:, 0] > 0, table[:, 2:4], table[:, 1], names)
