"""The shipped typer's F-score over the five entity types (Nicolae and Nicolae, section 4)."""

import numpy as np

from ..columns.arrays import Array
from ..mentions.table import Mentions
from ..model.mention_model import MentionModel, stands_alone
from ..tokens.labels import ENTITY_TYPES, NOMINAL, UNK
from ..training.fit_mentions import allowed_types, distinct_gold
from ..training.gold import Annotated
from .bootstrap import outcome_scores, outcomes_by_document
from .claims import Check, Claim
from .report import Cell, Section, Table

PAPER_F_SCORE = 77.2


def score_typer(model: MentionModel, corpora: dict[str, Annotated]) -> Section:
    rows: list[dict[str, Cell]] = []
    claims = []
    for corpus, gold in corpora.items():
        detected = model.find(gold.tokens)
        found = {"detected": detected.take(stands_alone(detected)), "key": model.describe(distinct_gold(gold))}
        checks = []
        for source, mentions in found.items():
            for kind, only_nominals in (("all", False), ("nominals", True)):
                scores = outcome_scores(type_outcomes(gold, mentions, only_nominals))
                rows.append({"Corpus": corpus, "Mentions": f"{source}, {kind}"})
                rows[-1] |= {"P": scores["precision"].value, "R": scores["recall"].value, "F": scores["f1"]}
                if source == "detected":
                    checks.append(Check(kind, scores["f1"], PAPER_F_SCORE, is_gain=False))
        claims.append(Claim(f"On {corpus}, the typer reaches the paper's F-score on ACE, {PAPER_F_SCORE}", checks))
    note = "A mention is right if its span or its head is annotated, with the type that the typer gave it."
    return Section("The mention typer", claims, [Table("Entity types", note, rows)])


def type_outcomes(gold: Annotated, mentions: Mentions, only_nominals: bool = False) -> Array:
    """[document, (TP, FP, FN)]. UNK is no type, and GUM's "place" is any of LOCATION, FACILITY and GPE."""
    key = gold.mentions
    allowed = allowed_types(gold, key)[:, : len(ENTITY_TYPES)]
    allowed[:, UNK] = False
    wanted = allowed.any(axis=1) & ((key["gramtype"] == NOMINAL) | (not only_nominals))
    said = (mentions["entity_type"] != UNK) & ((mentions["gramtype"] == NOMINAL) | (not only_nominals))
    rows = gold.match(mentions)
    right = said & (rows >= 0)
    right[right] = wanted[rows[right]] & allowed[rows[right], mentions["entity_type"][right]]
    wanted[rows[right]] = False
    documents = len(gold.documents)
    found = outcomes_by_document(mentions["doc"], documents, right, said & ~right)
    return np.hstack([found, outcomes_by_document(key["doc"], documents, wanted)])
