"""Why the decoder put two mentions in one entity, or left them apart.

The greedy steps need no log. Agreement never takes back a refusal, so the edge that attached a mention is the first
one, in the decoder's order, that ended inside an entity.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from spacy.tokens import Span

from ..columns.arrays import Array
from ..decode.bestcut import pronoun_edges
from ..decode.entity_cut import EntityCut
from ..decode.graph import components
from ..decode.whole_cut import WholeCut
from .name_reasons import NameReasons
from .replay import Replay
from .result import Cut
from .wording import placed

ONE_ANTECEDENT = {"bestcut": "likeliest", "best_first": "likeliest", "closest_first": "nearest"}


class Verdict(NamedTuple):
    reason: str
    decision: str
    cut: Cut | None = None
    chain: tuple[Span, ...] = ()


class Verdicts:
    def __init__(self, replay: Replay, span: Callable[[int], Span]) -> None:
        self.replay, self.span = replay, span
        self.graph, self.entities, self.threshold = replay.graph, replay.entities, replay.threshold
        self.bestcut = replay.linker.bestcut if replay.decoder == "bestcut" else None
        self.names, self.is_by_entity = NameReasons(replay, self._name), isinstance(self.bestcut, EntityCut)
        self.inside = self.entities[self.graph.left] == self.entities[self.graph.right]
        self.above = self.graph.probability > self.threshold
        # The edges that the decoder tries one at a time for an anaphor, and those that join without being tried so.
        self.attachable = np.full(len(self.inside), replay.decoder in ONE_ANTECEDENT)
        self.joins = self.inside & ~self.attachable & (self.above | (replay.decoder != "aggressive_merge"))
        if self.bestcut:
            self._replay_cuts()
        order = self.graph.strongest_first(self.attachable & self.above & self.inside)
        if replay.decoder == "closest_first":
            order = np.sort(order)[::-1]
        self.joins[order[np.unique(self.graph.right[order], return_index=True)[1]]] = True
        if isinstance(self.bestcut, WholeCut):
            self._replay_spare_links()

    def _replay_cuts(self) -> None:
        bestcut = self.replay.linker.bestcut
        graph = bestcut.prepare(self.graph, self.threshold)
        nominal = bestcut.nominal_graph(graph)
        self.vertex = bestcut.contract(nominal, self.threshold)
        self.decisions = list(bestcut.decisions(nominal, self.vertex, self.threshold))
        self.joins = self.inside & bestcut.kept_edges(graph, self.vertex, self.decisions, self.threshold)
        entities = bestcut.start(graph, self.threshold)
        entities.merge_all(graph.strongest_first(self.joins))
        self.attachable = pronoun_edges(graph, entities.labels())

    def _replay_spare_links(self) -> None:
        """Those that tie together what the other links leave in parts."""
        graph = self.graph
        ends = np.concatenate([(graph.left[self.joins], graph.right[self.joins]), self.names.links()], axis=1)
        parts = components(len(graph), *ends)
        for edge in graph.strongest_first(self.inside & self.above & (parts[graph.left] != parts[graph.right])):
            if (first := parts[graph.left[edge]]) != (second := parts[graph.right[edge]]):
                parts[parts == second], self.joins[edge], self.attachable[edge] = first, True, False

    def partner(self, mention: int) -> int | None:
        """The mention by which this one came into its entity: an antecedent, or else a later mention."""
        graph, (earlier, later) = self.graph, self.names.links()
        for own, other, own_name, other_name in (
            (graph.right, graph.left, later, earlier),
            (graph.left, graph.right, earlier, later),
        ):
            if len(by_name := other_name[own_name == mention]):
                return int(by_name[0])
            if len(edges := graph.strongest_first(self.joins & (own == mention))):
                return int(other[edges[0]])
        companions = np.flatnonzero(self.entities == self.entities[mention])
        return next((int(companion) for companion in companions if companion != mention), None)

    def __call__(self, left: int, right: int) -> Verdict:
        edge = self.replay.edges_of(right).get(left)
        are_nominal = not self.graph.is_pronoun[[left, right]].any()
        cut = self._last_cut(left, right) if self.bestcut and are_nominal else None
        if self.entities[left] == self.entities[right]:
            return self._together(left, right, edge, cut)
        return self._apart(left, right, edge, cut)

    def _together(self, left: int, right: int, edge: int | None, cut: Cut | None) -> Verdict:
        decoder = self.replay.decoder
        if by_name := self.names.together(left, right):
            return Verdict(*by_name)
        if self.bestcut and self.vertex[left] == self.vertex[right]:
            return Verdict(
                "merged",
                f"BestCut cuts graphs of at most {self.bestcut.largest_graph} vertices. Theirs was larger, so its "
                "strongest links were taken first, and those joined the two.",
            )
        if cut and not cut.made:
            return Verdict("kept", f"BestCut kept their graph whole: {self._keeping(cut)}.", cut)
        if edge is not None and self.joins[edge] and self.attachable[edge]:
            kind = "entity" if self.is_by_entity else "antecedent"
            which = f"its {ONE_ANTECEDENT[decoder]} {kind} that agrees with it"
            return Verdict(
                "attached", f"It was attached to {which}: {self._against_threshold(edge)}.{self._refused(edge)}"
            )
        if edge is not None and self.joins[edge] and decoder == "aggressive_merge":
            return Verdict("attached", f"{decoder} takes every link that agrees: {self._against_threshold(edge)}.")
        if edge is not None and self.joins[edge] and self.bestcut and self.graph.is_pronoun[right]:
            return Verdict("attached", f"This link joined its chain to an entity: {self._against_threshold(edge)}.")
        if edge is not None and self.joins[edge] and self.bestcut and self.graph.is_pronoun[left]:
            return Verdict("kept", "BestCut took this for a link to what the pronoun stands for, and did not cut it.")
        chain = tuple(map(self.span, self._chain(left, right)))
        if len(chain) > 2:
            shown = [placed(span) for span in chain]
            shown[4:-3] = ["..."] if len(shown) > 8 else shown[4:-3]
            return Verdict("chain", f"Other links join them: {' - '.join(shown)}.", cut, chain)
        return Verdict("decoder", f"The {decoder} decoder put them in one entity.")

    def _apart(self, left: int, right: int, edge: int | None, cut: Cut | None) -> Verdict:
        was_wanted = cut is not None or (edge is not None and self.above[edge])
        if by_name := self.names.apart(left, right, was_wanted):
            return Verdict(*by_name, cut)
        if cut and cut.made:
            is_forced = self.is_by_entity and cut.keep_probability == 0
            why = "it held mentions that cannot be one entity" if is_forced else self._keeping(cut)
            return Verdict("cut", f"BestCut cut their graph between them: {why}.", cut)
        taken = self.graph.left[self.joins & self.attachable & (self.graph.right == right)].tolist()
        clash = self._clash(left, right)
        if clash and (was_wanted or clash == (left, right)):
            names = "they" if clash == (left, right) else f"{self._name(clash[0])} and {self._name(clash[1])}"
            where = "" if clash == (left, right) else ", which the link would put in one cluster,"
            return Verdict("agreement", f"Agreement forbids it: {names}{where} differ in gender or number.", cut)
        excluded = self._excluded(left, right)
        if excluded and (was_wanted or excluded == (left, right)):
            names = " and ".join(map(self._name, excluded))
            return Verdict("agreement", f"Their labels, or their places in the text, keep {names} apart.", cut)
        if left not in self.replay.antecedents(right)[0]:
            return Verdict(
                "not_a_candidate",
                f"They were never compared. A mention's candidates are the {self.replay.linker.window} mentions before "
                "it, and a few earlier ones that share a head, a name, a speaker or a kind of referent with it.",
            )
        instead = f" It went to {self._name(taken[0])}." if taken else ""
        if edge is None:
            return Verdict("low_score", f"The score is too low, or too far behind the best, to be a link.{instead}")
        if not self.above[edge]:
            return Verdict("below_threshold", f"The link is too weak: {self._against_threshold(edge)}.{instead}")
        if taken:
            which = f"antecedent only, the {ONE_ANTECEDENT[self.replay.decoder]}"
            which = "entity only, the likeliest over all its links" if self.is_by_entity else which
            return Verdict("outscored", f"A mention is attached to one {which}.{instead}")
        return Verdict("decoder", self._left_out(left, right, edge))

    def _refused(self, taken: int) -> str:
        graph = self.graph
        order = graph.left if self.replay.decoder == "closest_first" else graph.probability
        tried = self.attachable & self.above & (graph.right == graph.right[taken]) & (order > order[taken])
        lefts, right = graph.left[graph.strongest_first(tried)].tolist(), int(graph.right[taken])
        if self.is_by_entity:  # a likelier antecedent may also have lost to an entity with several
            lefts = [left for left in lefts if self._clash(left, right) or self._excluded(left, right)]
        names = list(map(self._name, lefts))
        return f" Agreement ruled out {names[0]}{f' and {len(names) - 1} more' * (len(names) > 1)}." if names else ""

    def _left_out(self, left: int, right: int, edge: int) -> str:
        if self.is_by_entity and self.graph.is_pronoun[left] and not self.graph.is_pronoun[right]:
            if isinstance(self.bestcut, WholeCut) and not self.graph.is_pronoun[self.entities[left]]:
                return "BestCut judges a link to a pronoun as one to what it stands for, and kept those apart."
            return "BestCut lets only an entity's first mention join a chain that a pronoun began, and no other chain."
        if self.bestcut and self.graph.is_pronoun[left]:
            return "BestCut attaches a name or a description to a pronoun only if it is the first of its entity."
        if self.bestcut and self.bestcut.by_type and self.graph.entity_type[left] != self.graph.entity_type[right]:
            return "BestCut has one graph for each entity type, and their types differ."
        if self.bestcut and self.graph.probability[edge] < self.bestcut.weakest_edge:
            return f"BestCut leaves links weaker than {self.bestcut.weakest_edge:g} out of its graphs."
        return f"The {self.replay.decoder} decoder preferred a clustering that has them apart."

    def _last_cut(self, left: int, right: int) -> Cut | None:
        """The proposal for the smallest graph that held both."""
        if self.vertex[left] == self.vertex[right]:
            return None
        for vertices, cuts, keep_probability in self.decisions[::-1]:
            holds_both = (vertices == self.vertex[left]).any(axis=1) & (vertices == self.vertex[right]).any(axis=1)
            for row in np.flatnonzero(holds_both):
                with_left = cuts[row] == cuts[row][vertices[row] == self.vertex[left]]
                first, second = (self._spans(vertices[row][side]) for side in (with_left, ~with_left))
                return Cut((first, second), float(keep_probability[row]), bool(keep_probability[row] <= self.threshold))
        return None

    def _spans(self, vertices: Array) -> list[Span]:
        return [self.span(mention) for mention in np.flatnonzero(np.isin(self.vertex, vertices)).tolist()]

    def _clash(self, left: int, right: int) -> tuple[int, int] | None:
        """A mention of each entity that forbid each other, as near to the pair as there are."""
        traits, forbids = self.graph.traits, self.graph.forbids
        lefts, rights = (np.flatnonzero(self.entities == self.entities[mention]) for mention in (left, right))
        for one in sorted(lefts.tolist(), key=lambda mention: abs(mention - left)):
            others = rights[(traits[rights] & forbids[one]) | (forbids[rights] & traits[one]) != 0]
            if len(others):
                return one, int(others[np.abs(others - right).argmin()])
        return None

    def _excluded(self, left: int, right: int) -> tuple[int, int] | None:
        """An excluded pair with a mention in each of the two entities."""
        pairs = self.graph.excluded
        across = (np.sort(self.entities[pairs], axis=1) == np.sort(self.entities[[left, right]])).all(axis=1)
        found = [(earlier, later) for earlier, later in pairs[across].tolist()]
        return min(found, key=lambda pair: abs(pair[0] - left) + abs(pair[1] - right), default=None)

    def _chain(self, left: int, right: int) -> list[int]:
        """The fewest of the decoder's links that lead from one to the other."""
        neighbours: dict[int, list[int]] = {}
        edges = self.graph.strongest_first(self.joins & (self.entities[self.graph.left] == self.entities[left]))
        ends = np.concatenate([(self.graph.left[edges], self.graph.right[edges]), self.names.links()], axis=1)
        for one, other in ends.T.tolist():
            neighbours.setdefault(one, []).append(other)
            neighbours.setdefault(other, []).append(one)
        towards, queue = {right: right}, [right]
        for mention in queue:
            for neighbour in neighbours.get(mention, ()):
                if neighbour not in towards:
                    towards[neighbour] = mention
                    queue.append(neighbour)
        chain = [left] if left in towards else []
        while chain and chain[-1] != right:
            chain.append(towards[chain[-1]])
        return chain

    def _name(self, mention: int) -> str:
        return placed(self.span(mention))

    def _against_threshold(self, edge: int) -> str:
        return f"the probability, {self._compared(float(self.graph.probability[edge]))}"

    def _keeping(self, cut: Cut) -> str:
        return f"the probability that it is one entity, {self._compared(cut.keep_probability)}"

    def _compared(self, probability: float) -> str:
        verb = "is above" if probability > self.threshold else "is not above"
        return f"{probability:.2f}, {verb} the threshold of {self.threshold:g}"
