"""A whole fitted model, and the whole flow from tokens to entities."""

from dataclasses import dataclass, field, replace
from typing import Any

from ..encoder.encoder import Encoder
from ..lang.language import DEFAULT_CODE
from ..mentions.table import Mentions
from ..names.split_antecedents import find_splits
from ..speakers.parties import with_parties
from ..tokens.table import Tokens
from .analysis import Analysis, candidate_entities
from .encoded_mentions import EncodedMentionModel, with_encoder
from .linker import Linker
from .mention_model import MentionModel
from .speaker_model import SpeakerModel, shipped_speakers


@dataclass(frozen=True)
class Resolver:
    mentions: MentionModel
    linkers: list[Linker]  # the first is the overall one
    categories: dict[str, int] = field(default_factory=dict)  # the linker chosen for each category of document
    about: dict[str, Any] = field(default_factory=dict)  # how it was trained; nothing reads it to predict
    speakers: SpeakerModel | None = None  # None is the one in the package
    languages: tuple[str, ...] = (DEFAULT_CODE,)  # the codes of those that it was trained for

    def analyse(
        self,
        tokens: Tokens,
        given: Mentions | None = None,
        category: str | None = None,
        decoder: str = "bestcut",
        threshold: float | None = None,
    ) -> Analysis:
        """Mentions, pair scores, probabilities, a graph, entities, speakers. Training calls each in turn."""
        linker = self.linker(category)
        candidates = self.mentions.find(tokens, given)  # with their boundaries, types and chances to corefer
        is_wanted = self.mentions.worth_linking(candidates) | (given is not None)  # [candidate]
        is_linked = with_parties(candidates, is_wanted)
        mentions = candidates.take(is_linked)
        scored_pairs = linker.scored_pairs(mentions)  # blocks of pairs, with a margin for each pair
        links = linker.links(mentions, scored_pairs)  # the strong pairs, with named and draft entities
        graph = linker.graph(links)  # a calibrated probability for each link, and what must agree
        entities = linker.decode(graph, decoder, threshold)  # [mention]
        referents = candidate_entities(is_linked, entities)  # [candidate]
        quotations = (self.speakers or shipped_speakers()).attribute(candidates, referents)  # each with its speaker
        splits = list(find_splits(candidates, referents))  # plurals that stand for two entities
        return Analysis(candidates, given is not None, is_linked, mentions, links, graph, entities, quotations, splits)

    @property
    def encoder(self) -> Encoder | None:
        return self.mentions.encoder if isinstance(self.mentions, EncodedMentionModel) else None

    def with_threads(self, threads: int | None) -> "Resolver":
        if self.encoder is None or self.encoder.threads == threads:
            return self
        return replace(self, mentions=with_encoder(self.mentions, replace(self.encoder, threads=threads)))

    def linker(self, category: str | None = None) -> Linker:
        return self.linkers[self.categories.get(category or "", 0)]
