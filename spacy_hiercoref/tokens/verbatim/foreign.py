"""Passages in another language than the pipeline's, where "he" or "her" is a different word."""

import numpy as np

from ...columns import quick
from ...columns.arrays import Array, run_starts
from ..table import SHAPES, Tokens
from .clues import BREAK, FOREIGN, LETTERS, OWN, SHARED

LOWER, CAPITALISED = SHAPES.index("lower"), SHAPES.index("capitalised")
ENOUGH = 2  # what one common word counts. A word that the lexicon lacks counts half of that, and one that it has too


def is_foreign(tokens: Tokens, clues: Array) -> Array | None:
    """The host's sentences mean little in another language, so a passage runs from one mark to the next."""
    is_lower = tokens["shape"] == LOWER
    is_open = is_lower & (clues & (LETTERS | OWN | FOREIGN | SHARED) == LETTERS) & (tokens["listed_pronoun"] == 0)
    is_unknown, is_listed = is_open & (tokens["entry"] == 0), clues & FOREIGN > 0
    if np.count_nonzero(is_unknown) < ENOUGH and not np.count_nonzero(is_listed):
        return None
    begins = run_starts(tokens["paragraph"]) | quick.roll(clues & BREAK > 0, 1)
    # "de" in "Charles de Gaulle" and "Los" in "Los Angeles" show nothing.
    has_capital = tokens["shape"] > LOWER
    is_listed &= ~(quick.roll(has_capital, -1) & (has_capital | quick.roll(has_capital & ~begins, 1)))
    is_listed &= tokens["shape"] <= CAPITALISED
    length = tokens["end_char"] - tokens["start_char"]
    evidence = ENOUGH * (is_listed.astype(np.intp) - (clues & OWN > 0))
    evidence += is_unknown.astype(np.intp) - (is_open & ~is_unknown & (length > 3) & (tokens["name_frequency"] == 0))
    passage = quick.cumsum(begins)
    own, paragraph, doc = (np.bincount(unit, evidence)[unit] for unit in (passage, tokens["paragraph"], tokens["doc"]))
    # A few words that could be either go with those around them.
    found = (own >= ENOUGH) | ((own > -ENOUGH) & (paragraph + own > 0) & (np.maximum(paragraph, doc) > 2 * ENOUGH))
    # A foreign phrase within a sentence, with no marks around it.
    before, after = quick.roll(evidence, 1), quick.roll(evidence, -1)
    return found | ((before > 0) & (after > 0) & (before + after > ENOUGH) & (tokens["listed_pronoun"] > 0))
