"""The English weights as the starting point for another language, as most features mean the same in both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..columns.arrays import Array
from ..columns.table import WORDS
from ..columns.templates import Templates
from ..model.linear import Linear
from ..model.resolver import Resolver
from ..model.storage import load_shipped

# What English has no use for: grammatical gender, pronouns that share a class, and relative pronouns.
STARTS = ["edge.word*mention.head.dep*start_place", "mention.head.pronoun*start_place", "edge.word*start_place"]
ENDS = ["mention.head.pronoun*end_place", "edge.word*end_place"]
TYPES = ["pronoun_word", "gramtype*true_head.cluster", "true_head.lemma"]
ANAPHORS = [
    *("pronoun_word*head.dep", "pronoun_word*head.predicate.lemma", "pronoun_word*last.following.tag"),
    *("subtype*is_in_story*is_likely_person", "gramtype*is_in_story*fine_type", "pronoun_word*is_in_story"),
]
PAIRS = ["concord", "concord*left.gramtype*left.is_likely_person", "relative", "compound*word_overlap"]
PAIRS += ["concord*agreeing_between", "concord*left.is_subject*agreeing_subjects_between"]
SHARED = [
    *("right.pronoun_word*left.cells", "right.pronoun_word*left.pronoun_word", "right.pronoun_word*left.personhood"),
    *("right.pronoun_word*construction", "right.pronoun_word*relative", "right.form*concord*coarse_distance"),
    *("right.form*is_suitable*suitable_between", "right.subtype*right.is_in_story*left.is_likely_person"),
    *("right.pronoun_word*right.head.shape*speaker_relation", "right.pronoun_word*right.head.shape*left.form"),
    *("compound*right.subtype*coarse_distance", "right.form*left.fine_type*right.head.predicate.semantic_class"),
    "right.gramtype*right.is_said_of_thing*left.personhood",
    "right.gramtype*left.is_likely_person*right.head.predicate.cluster",
    "right.gramtype*left.is_likely_person*right.head.governor.complement.cluster",
]
LINKS = [
    "right.gramtype*right.is_said_of_thing*anchor.left.is_likely_person",
    "right.subtype*concord",
    "right.subtype*anchor.concord",
    "relative",
]
# Columns that need WordNet or an English word list, or more text than these corpora have.
NEEDLESS = frozenset(
    """right.generality is_amount left.is_amount pick picking dummy_frame left.dummy_frame right.dummy_frame
    setting_likeness left.head.predicate.coarse_cluster""".split()
)


def transferred_weights() -> Resolver:
    english = load_shipped()
    model, linker = english.mentions, english.linker()
    added = {"starts": STARTS, "ends": ENDS, "types": TYPES, "referential": ANAPHORS, "anaphoric": ANAPHORS}
    parts: dict[str, Any] = {part: _transferred(getattr(model, part), names) for part, names in added.items()}
    model = replace(model, **parts)
    own = _transferred(Linear(linker.scorer.templates, linker.scorer.weights.T), PAIRS)
    scorer = replace(
        linker.scorer,
        templates=own.templates,
        weights=own.weights.T.copy(),
        shared=_transferred(linker.scorer.shared, SHARED),
        anaphor=_transferred(linker.scorer.anaphor, ANAPHORS),
    )
    calibration = replace(linker.calibration, features=_transferred(linker.calibration.features, LINKS))
    return Resolver(model, [replace(linker, scorer=scorer, calibration=calibration)])


def _transferred(linear: Linear, added: Sequence[str]) -> Linear:
    """With more templates, and without what it knew of English words."""
    old = linear.templates
    kept = [name for name in old.names if NEEDLESS.isdisjoint(name.split("*"))]
    new = Templates(old.table, list(dict.fromkeys([*kept, *added])))
    weights: Array = np.zeros((new.width, *linear.weights.shape[1:]), dtype=np.float32)
    old_offsets = dict(zip(old.names, old.offsets, strict=True))
    for name, parts, radices, offset, size in zip(kept, new.parts, new.radices, new.offsets, new.sizes, strict=False):
        if not any(map(_is_of_words, parts, radices)):
            weights[offset : offset + size] = linear.weights[old_offsets[name] :][:size]
    return Linear(new, weights)


def _is_of_words(column: str, size: int) -> bool:
    return column.endswith("cluster") or (size == WORDS and column != "path")
