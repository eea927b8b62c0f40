"""The speakers of a play, whose names open their lines in capitals and need no colon."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, dense_ids, last_marked, mix, next_marked, ranges, run_starts
from ..lang.labels import CLASS, NER, RELATION
from ..tokens.table import SHAPES, Tokens
from ..tokens.turns import LONGEST_LABEL

LABELLED_SHARE = 0.15  # of the lines of a play, at least


def labels_of_play(columns: dict[str, Array], begins_line: Array) -> Array:
    """[label, 2], as `find_labels` gives. A name in capitals opens the line, and the token after it ends the label."""
    is_capitals, starts = columns["shape"] == SHAPES.index("capitals"), quick.flatnonzero(begins_line)
    ends = next_marked(~is_capitals)[starts]
    is_label = (ends > starts) & (ends - starts <= LONGEST_LABEL) & (ends < quick.append(starts[1:], len(begins_line)))
    starts, ends = starts[is_label], ends[is_label]
    # Unlike an acronym that happens to open a line, a speaker comes again, and so do others.
    speakers = dense_ids(mix(columns["word"][ends - 1], columns["doc"][starts]))
    docs, recurs = columns["doc"][starts], np.bincount(speakers)[speakers] > 1
    is_play = np.bincount(docs, recurs)[docs] > np.bincount(columns["doc"], begins_line)[docs] * LABELLED_SHARE
    return quick.column_stack([starts[is_play], ends[is_play]])


def name_speakers(tokens: Tokens) -> None:
    """Makes each label one person's name, whatever the host made of its capitals."""
    ends = quick.flatnonzero(tokens["ends_turn_label"])
    if not len(ends):
        return
    starts = last_marked(run_starts(tokens["paragraph"]))[ends]
    labels, rows = ranges(starts, ends)
    tokens["tag"][rows], tokens["ner"][rows] = CLASS["singular_name"], NER["PERSON"]
    tokens["begins_entity"][rows] = rows == starts[labels]
    tokens["governor"][rows], tokens["dep"][rows] = ends[labels] - 1, RELATION["compound_part"]
    tokens["governor"][ends], tokens["dep"][ends] = ends - 1, RELATION["punctuation"]
    tokens["dep"][ends - 1] = RELATION["root"]
