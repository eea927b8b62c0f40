"""How two mentions' names compare part by part, and whether the text defines one as the other."""

from functools import lru_cache
from itertools import chain, repeat

import numpy as np

from ...columns import quick
from ...columns.arrays import Array, dense_ids, first_true
from ...lang.language import Language
from ...names.parts import NameParts
from ...names.relations import PART_RELATIONS, TITLE_RELATIONS, WORD_RELATIONS, Relation, relate
from ..table import Pairs


@lru_cache(maxsize=2**14)
def _relate_in_any_order(language: Language, first: NameParts, second: NameParts) -> Relation:
    return relate(language, first, second) if first.fullness >= second.fullness else relate(language, second, first)


@Pairs.column
def part_relations(pairs: Pairs) -> Array:
    """[pair, 3]: one more than each field of the two names' Relation, or 0 unless both have names."""
    found = np.zeros((len(pairs), 3), dtype=np.intp)
    left, right = pairs["left.name_number"], pairs["right.name_number"]
    rows = quick.flatnonzero((left >= 0) & (right >= 0))
    if len(rows):
        inverse = dense_ids((left[rows] << 32) + right[rows])
        distinct = np.zeros(inverse.max() + 1, dtype=np.intp)
        distinct[inverse] = rows
        names = (pairs.mentions["name_parts"][pairs[side][distinct]].tolist() for side in ("left", "right"))
        related = map(_relate_in_any_order, repeat(pairs.mentions.tokens.language), *names)
        relations = np.fromiter(chain.from_iterable(related), np.intp)
        found[rows] = relations.reshape(-1, 3)[inverse] + 1
    return found


@Pairs.feature(("not two names", *WORD_RELATIONS))
def name_words(pairs: Pairs) -> Array:
    return pairs["part_relations"][:, 0]


@Pairs.feature(("not two names", *TITLE_RELATIONS))
def name_titles(pairs: Pairs) -> Array:
    return pairs["part_relations"][:, 1]


@Pairs.feature(("not two names", *PART_RELATIONS))
def name_qualifiers(pairs: Pairs) -> Array:
    return pairs["part_relations"][:, 2]


@Pairs.feature(("none", "right is defined as left", "right is defined as something else"))
def definition(pairs: Pairs) -> Array:
    is_term = pairs["right.defined_term"] == 2
    if not is_term.any():
        return is_term.astype(np.intp)
    term = pairs["right.head.term"]
    return is_term * first_true(pairs["left.defined_as"] == term, pairs["left.head.term"] != term)
