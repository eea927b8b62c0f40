"""Passages in another language than the pipeline's, where "he" or "her" is a different word."""

import numpy as np

from ...columns import quick
from ...columns.arrays import Array, run_starts
from ..table import SHAPES, Tokens
from .clues import BREAK, FOREIGN, LETTERS, OWN, SHARED

LOWER, CAPITALS = SHAPES.index("lower"), SHAPES.index("capitals")
FIRST_OF_OTHER_SCRIPTS = 0x400  # after Latin, and the Greek of formulas
SHORT_WORD = 3  # letters; other languages share many of these by chance
ENOUGH = 2  # what one common word counts, for or against. Any other counts 1, by whether the lexicon has it


def is_foreign(tokens: Tokens, clues: Array) -> Array | None:
    """The host's sentences mean little in another language, so a passage runs from one mark to the next."""
    if not tokens.language.verbatim.own_words:
        return None
    shape = tokens["shape"]
    is_open = (clues & (LETTERS | OWN | FOREIGN | SHARED) == LETTERS) & (tokens["listed_pronoun"] == 0)
    is_unknown = is_open & (shape == LOWER) & (tokens["entry"] == 0)
    is_listed = (clues & FOREIGN > 0) | (is_open & (tokens["initial"] >= FIRST_OF_OTHER_SCRIPTS))
    if np.count_nonzero(is_unknown) < ENOUGH and not np.count_nonzero(is_listed):
        return None
    begins = run_starts(tokens["paragraph"]) | quick.roll(clues & BREAK > 0, 1)
    passage = quick.cumsum(begins)
    # "de" in "Charles de Gaulle" and "Los" in "Los Angeles" show nothing, unless every word has a capital.
    has_capital = tokens["is_capitalised"] & (np.bincount(passage, shape == LOWER)[passage] > 0)
    is_listed &= ~(quick.roll(has_capital, -1) & (has_capital | quick.roll(has_capital & ~begins, 1)))
    is_listed &= ~(has_capital & (shape == CAPITALS))
    is_known = is_open & ~has_capital & (tokens["entry"] > 0) & (tokens["name_frequency"] == 0)
    is_known &= tokens["end_char"] - tokens["start_char"] > SHORT_WORD
    evidence = ENOUGH * (is_listed.astype(np.intp) - (clues & OWN > 0)) + is_unknown - is_known
    own, paragraph, doc = (np.bincount(unit, evidence)[unit] for unit in (passage, tokens["paragraph"], tokens["doc"]))
    # A few words that could be either go with those around them.
    found = (own >= ENOUGH) | ((own > -ENOUGH) & (paragraph + own > 0) & (np.maximum(paragraph, doc) > 2 * ENOUGH))
    # A foreign phrase within a sentence, with no marks around it.
    before, after = quick.roll(evidence, 1), quick.roll(evidence, -1)
    return found | ((before > 0) & (after > 0) & (before + after > ENOUGH) & (tokens["listed_pronoun"] > 0))
