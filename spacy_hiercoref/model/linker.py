"""From typed mentions to entities: candidates, scores, calibrated edges and a decoder."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, dense_ids, mix
from ..decode.bestcut import BestCut
from ..decode.decoders import get_decoder, keep_entries
from ..decode.graph import Graph
from ..mentions.table import Mentions
from ..names.labels import keep_labels_apart
from ..names.other_names import join_other_names, part_namesakes
from ..pairs.candidates import MENTIONS_PER_BLOCK, candidate_pairs
from ..pairs.table import Pairs
from ..progress import with_progress
from ..speakers.parties import party_keys
from ..tokens.labels import PRONOUN
from .agreement import agreement_bits
from .blend import Blend
from .calibration import Calibration
from .drafts import NO_PENALTIES, Penalties
from .exclusions import miscounted
from .links import STRONG_GENDER, Links
from .name_model import NameModel
from .pair_scorer import PairScorer
from .selection import select_links

UNTUNED_THRESHOLD = 0.5


@dataclass(frozen=True)
class Linker:
    window: int
    matches: int
    scorer: PairScorer
    calibration: Calibration
    agreement: bool
    bestcut: BestCut
    thresholds: dict[str, float]
    blend: Blend | None = None  # the accurate weights have one
    names: NameModel | None = None  # the entity stage
    penalties: Penalties = NO_PENALTIES
    sure_gender: float = STRONG_GENDER  # the femininity beyond which a named entity refuses the other pronoun

    def links(self, mentions: Mentions, scored_pairs: Iterable[tuple[Pairs, Array]] | None = None) -> Links:
        scored_pairs = self.scored_pairs(mentions) if scored_pairs is None else scored_pairs
        return select_links(mentions, scored_pairs, self.names, self.penalties)

    def scored_pairs(self, mentions: Mentions) -> Iterator[tuple[Pairs, Array]]:
        mentions.shed()
        anaphor_scores = self.scorer.anaphor(mentions)
        blocks = candidate_pairs(mentions, self.window, self.matches)
        for pairs in with_progress(blocks, "Linking", -(-len(mentions) // MENTIONS_PER_BLOCK), lambda _: 1):
            margins = self.scorer.margins(pairs, anaphor_scores)
            yield pairs, self.blend.margins(pairs, self.scorer.nodes(pairs), margins) if self.blend else margins
        mentions.shed()

    def graph(self, links: Links) -> Graph:
        """With each link's calibrated probability."""
        graph = make_graph(links, self.calibration(links), self.agreement, self.sure_gender)
        links.mentions.shed()
        return graph

    def threshold(self, decoder: str, given: float | None = None) -> float:
        return self.thresholds.get(decoder, UNTUNED_THRESHOLD) if given is None else given

    def decode(self, graph: Graph, decoder: str, threshold: float | None = None) -> Array:
        return keep_entries(graph, get_decoder(decoder, self.bestcut)(graph, self.threshold(decoder, threshold)))


def make_graph(links: Links, probability: Array, agreement: bool, sure_gender: float = STRONG_GENDER) -> Graph:
    mentions = links.mentions
    traits, forbids = (
        agreement_bits(mentions, links.named, sure_gender) if agreement else np.zeros((2, len(mentions)), dtype=np.intp)
    )
    entry, name, name_probability = _named_entities(links)
    excluded = np.zeros((0, 2), dtype=np.intp)
    if agreement:
        name, name_probability = join_other_names(mentions, name, name_probability)
        name, name_probability, labelled = keep_labels_apart(mentions, name, name_probability)
        name = part_namesakes(mentions, name)
        excluded = np.concatenate([links.excluded, labelled, miscounted(links.pairs)])
    return Graph(
        left=links["left"],
        right=links["right"],
        probability=probability,
        doc=mentions["doc"],
        is_pronoun=mentions["gramtype"] == PRONOUN,
        entity_type=mentions["entity_type"],
        traits=traits,
        forbids=forbids,
        excluded=excluded,
        name=name,
        name_probability=name_probability,
        entry=entry,
        share=links["share"],
    )


def _named_entities(links: Links) -> tuple[Array, Array, Array]:
    """Those that the user or a letter stated, all of them, and the chance that each mention belongs to its own."""
    mentions, named = links.mentions, links.named
    entry = quick.full(len(mentions), -1)
    name, probability = (entry.copy(), np.zeros(len(entry))) if named is None else (named.entity, named.probability)
    keys = party_keys(mentions, mentions["stated_entry"], name)
    stated = quick.flatnonzero(keys)
    if not len(stated):
        return entry, name, probability
    entry[stated] = len(mentions) + dense_ids(mix(mentions["doc"][stated], keys[stated]))
    renumbered = np.arange(len(mentions) + 1)
    renumbered[name[stated]], renumbered[-1] = entry[stated], -1
    return entry, np.where(entry >= 0, entry, renumbered[name]), np.where(entry >= 0, 1.0, probability)
