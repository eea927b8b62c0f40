"""Every source's candidate pairs, encoded once, with the labels that the source's scheme can vouch for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..columns.arrays import Array, run_bounds, run_starts
from ..columns.templates import Templates
from ..errors import CorpusError
from ..mentions.table import Mentions
from ..model.pair_scorer import PairScorer
from ..pairs.candidates import candidate_pairs
from ..pairs.indicators import indicator_values
from ..pairs.sampling import sample
from ..pairs.table import Pairs
from ..tokens.labels import NAME, PRONOUN
from .gold import NO_ENTITY
from .settings import PairSettings
from .sources import Source

RIGHT, WRONG, UNKNOWN = 1, 0, -1


@dataclass
class Examples:
    """The pairs of one source after another's, the first source's first. A group is one anaphor's pairs."""

    indicators: list[str]
    own: Templates
    shared: Templates
    anaphor: Templates
    # One row for each pair:
    own_codes: Array
    shared_codes: Array
    values: Array
    labels: Array
    sampled: Array
    base: Array
    left: Array
    right: Array
    source: Array
    doc_folds: Array
    # One row for each group:
    anaphor_codes: Array
    bounds: Array


def make_examples(
    sources: Sequence[Source],
    found: Sequence[Mentions],
    config: PairSettings,
    indicators: list[str],
    prior: PairScorer | None,
) -> Examples:
    if prior:
        own, shared, anaphor = prior.templates, prior.shared.templates, prior.anaphor.templates
    else:
        own, shared = Templates(Pairs, config.templates), Templates(Pairs, config.shared_templates)
        anaphor = Templates(Mentions, config.anaphor_templates)
    parts: dict[str, list[Array]] = {}
    for number, (source, mentions) in enumerate(zip(sources, found, strict=True)):
        if not source.teaches("links"):
            continue
        entities = source.gold.entities_of(mentions)
        anaphors = supervised_anaphors(source, mentions, entities) | (number == 0)
        anaphor_codes, anaphor_scores = anaphor.encode(mentions), prior.anaphor(mentions) if prior else np.zeros(0)
        for block in candidate_pairs(mentions, config.window, config.matches):
            pairs = block.take(anaphors[block["right"]])
            left, right = pairs["left"], pairs["right"]
            labels = pair_labels(source, pairs, entities)
            is_pronoun = mentions["gramtype"] == PRONOUN
            columns = {
                "own_codes": own.encode(pairs),
                "shared_codes": shared.encode(pairs),
                "values": indicator_values(pairs, indicators),
                "labels": labels,
                "sampled": sample(config.sampling, right, labels == RIGHT, is_pronoun[left], is_pronoun[right]),
                "base": prior.margins(pairs, anaphor_scores) if prior else np.zeros(len(pairs), dtype=np.float32),
                "left": left.astype(np.int32),
                "right": right.astype(np.int32),
                "source": np.full(len(pairs), number, dtype=np.int16),
                "doc_folds": source.doc_folds[pairs["right.doc"]].astype(np.int32),
                "anaphor_codes": anaphor_codes[right[run_starts(right)]],
            }
            for name, column in columns.items():
                parts.setdefault(name, []).append(column)
    if not any((labels == RIGHT).any() for labels in parts.get("labels", [])):
        raise CorpusError("The training documents have no two coreferent mentions that the mention detector can find.")
    joined = {name: np.concatenate(parts.pop(name)) for name in list(parts)}
    bounds = run_bounds(joined["right"].astype(np.intp) * len(sources) + joined["source"])
    return Examples(indicators, own, shared, anaphor, bounds=bounds, **joined)


def supervised_anaphors(source: Source, mentions: Mentions, entities: Array) -> Array:
    if source.settings.annotates == "everything":
        return np.ones(len(mentions), dtype=bool)
    if source.settings.annotates == "entities":
        return entities != NO_ENTITY
    # GAP's pronoun teaches nothing if its name comes after it.
    named_before = np.zeros(len(source.gold.entities) + 1, dtype=np.intp) + len(mentions)
    named = np.flatnonzero((entities != NO_ENTITY) & (mentions["gramtype"] != PRONOUN))
    np.minimum.at(named_before, entities[named], named)
    return (entities != NO_ENTITY) & (mentions["gramtype"] == PRONOUN) & (named_before[entities] < mentions.rows)


def pair_labels(source: Source, pairs: Pairs, entities: Array) -> Array:
    left, right = entities[pairs["left"]], entities[pairs["right"]]
    same = (left == right) & (right != NO_ENTITY)
    if source.settings.annotates != "one pronoun" or not len(pairs):
        return same.astype(np.int8)
    # Other mentions of the right name are right too. Pronouns and descriptions that would suit may or may not be.
    groups = np.cumsum(run_starts(pairs["right"])) - 1
    named = np.zeros(groups[-1] + 1, dtype=np.intp)
    named[groups[same]] = pairs["left"][same]
    earlier, later = np.minimum(named[groups], pairs["left"]), np.maximum(named[groups], pairs["left"])
    alias = Pairs(pairs.mentions, earlier, later)["name_alias"] & (np.bincount(groups, same)[groups] > 0)
    unmarked = left == NO_ENTITY
    doubtful = unmarked & pairs["is_suitable"] & (pairs["left.gramtype"] != NAME)
    return np.select([same | (alias & unmarked), doubtful], [RIGHT, UNKNOWN], WRONG).astype(np.int8)
