"""Which tokens stand for a mention or a boundary, and the verbs that join the candidate mentions."""

import numpy as np

from ..columns.arrays import Array
from ..columns.table import Table
from ..mentions.detection import in_reading_order
from ..mentions.table import Mentions

MAIN_VERBS = "infinitive finite_verb participle"


def with_verbs(mentions: Mentions) -> Mentions:
    """Adds each main verb, as a mention of one word: the event that a later "that" may mean. Only English has them."""
    tokens = mentions.tokens
    is_main = tokens.has_class(MAIN_VERBS) & (not tokens.language.tagset.has_morphology)
    is_main &= ~tokens.has_relation("auxiliary adjective_modifier compound_part adposition")
    is_main[mentions["head"]] = is_main[mentions["start"][mentions["start"] == mentions["last"]]] = False
    verbs = np.flatnonzero(is_main)
    added = {"head": verbs, "start": verbs, "end": verbs + 1, "boundary_probability": np.ones(len(verbs))}
    added["is_coordination"] = np.zeros(len(verbs), dtype=bool)
    columns = {name: np.concatenate([mentions[name], column]) for name, column in added.items()}
    return in_reading_order(Mentions(tokens, **columns, is_verb=np.arange(len(columns["head"])) >= len(mentions)))


def mention_tokens(mentions: Mentions) -> Array:
    """[2, mention]: the head, and the second conjunct or else the head again."""
    return np.stack(
        [mentions["head"], np.where(mentions["is_coordination"], mentions["head.conjunct"], mentions["head"])]
    )


def boundary_tokens(boundaries: Table, side: str) -> Array:
    """[3, boundary]: the head, the token at the boundary, and the one beyond it or else that one again."""
    edge, beyond = boundaries["edge"], boundaries["edge.previous" if side == "starts" else "edge.following"]
    exists = beyond < len(boundaries.target("edge")) - 1  # the last row is blank
    return np.stack([boundaries["mention.head"], edge, np.where(exists, beyond, edge)])


@Mentions.feature()
def is_verb(mentions: Mentions) -> Array:
    """`with_verbs` gives this column, and a table without it has no verbs."""
    return np.zeros(len(mentions), dtype=bool)
