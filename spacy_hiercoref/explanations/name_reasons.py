"""What the `names` setting and the entity stage decided about two mentions, in words."""

from collections.abc import Callable

import numpy as np

from ..columns.arrays import Array, earlier_equals
from ..decode.entity_cut import EntityCut
from ..names.name_pairs import NamePairs
from ..names.reading import NO_NAME
from .replay import Replay

Reason = tuple[str, str]  # a code and a sentence


class NameReasons:
    def __init__(self, replay: Replay, quote: Callable[[int], str]) -> None:
        self.quote, self.graph, self.entities = quote, replay.graph, replay.entities
        self.named, self.number = replay.links.named, replay.mentions["name_number"]
        self.stated = replay.mentions["stated_entry"]
        is_by_entity = replay.decoder == "bestcut" and isinstance(replay.linker.bestcut, EntityCut)
        # Other decoders know only the names that the user stated.
        self.name = self.graph.name if is_by_entity else self.graph.entry
        self.joined = np.where(
            (self.graph.name_probability > replay.threshold) | (self.graph.entry >= 0), self.name, -1
        )

    def links(self) -> tuple[Array, Array]:
        """From each mention that its name put in an entity to the one before it."""
        earlier, _ = earlier_equals(self.joined)
        later = np.flatnonzero((earlier >= 0) & (self.joined >= 0))
        later = later[self.entities[earlier[later]] == self.entities[later]]
        return earlier[later], later

    def together(self, left: int, right: int) -> Reason | None:
        if self.graph.entry[left] == self.graph.entry[right] >= 0:
            if not self.stated[left] == self.stated[right] > 0:
                return (
                    "party",
                    "A salutation, a signature, a header or a name that is called out makes them one person.",
                )
            return "aliases", "The names setting lists both under one entry."
        if not self.joined[left] == self.joined[right] >= 0:
            return None
        are_alike = self.number[left] == self.number[right]
        steps = [self._placing(mention, briefly=are_alike) for mention in (left, right)]
        return "name", " ".join(
            ["They have one name." if are_alike else "Their names are one entity's.", *filter(None, steps)]
        )

    def apart(self, left: int, right: int, was_wanted: bool) -> Reason | None:
        """A name elsewhere in their clusters is the reason only if a link would otherwise have joined them."""
        for labels, code in ((self.graph.entry, "aliases"), (self.name, "other_name")):
            first, second = (self._nearest_named(mention, labels) for mention in (left, right))
            if first is None or second is None or labels[first] == labels[second]:
                continue
            if was_wanted or (first, second) == (left, right):
                both = f"{self.quote(first)} and {self.quote(second)}"
                if labels is self.graph.entry and not (self.stated[first] and self.stated[second]):
                    return "party", f"The form of the letter or the meeting makes {both} two people."
                if code == "aliases":
                    return code, f"The names setting lists {both} under two entries."
                steps = [self._placing(mention, briefly=True) for mention in (first, second)]
                said = f"A cluster holds one named entity, and {both} are two: {self._comparison(first, second)}."
                return code, " ".join([said, *filter(None, steps)])
        return None

    def _nearest_named(self, mention: int, labels: Array) -> int | None:
        rows = np.flatnonzero((self.entities == self.entities[mention]) & (labels >= 0))
        return int(rows[np.abs(rows - mention).argmin()]) if len(rows) else None

    def _placing(self, mention: int, *, briefly: bool) -> str:
        """How the mention's name came to its entity. Briefly, only if its context decided."""
        name = self.number[mention]
        if self.named is None or name == NO_NAME:
            return ""
        choices = self.named.grouping.choices[name]
        if len(choices) > 1:
            return f"{self.quote(mention)} fits {len(choices)} entities, so its context chose one."
        if briefly or not choices:
            return ""
        fuller = self.quote(int(self.named.pairs["fuller.mention"][choices[0].pair]))
        why = _relation(self.named.pairs, choices[0].pair)
        return f"{self.quote(mention)} went with {fuller} ({why}), with a probability of {choices[0].probability:.2f}."

    def _comparison(self, first: int, second: int) -> str:
        names = self.number[[first, second]]
        if self.named is None or NO_NAME in names:
            return "the names setting has one of them, and not the other"
        if names[0] == names[1]:
            return "their one name is ambiguous"
        pairs = self.named.pairs
        rows = np.flatnonzero(np.isin(pairs["fuller"], names) & np.isin(pairs["shorter"], names))
        if not len(rows):
            return "their names have nothing in common"
        probability = self.named.pair_probability[rows[0]]
        but = ", but other names of the text speak against it" * bool(probability > 0.5)
        return (
            f"the probability that such names ({_relation(pairs, rows[0])}) are one entity's is {probability:.2f}{but}"
        )


def _relation(pairs: NamePairs, row: int) -> str:
    def value(feature: str) -> str:
        return NamePairs.describe(feature).values[pairs[feature][row]]  # type: ignore[index]

    parts = [f"{feature}: {value(feature)}" for feature in ("titles", "qualifiers", "genders") if pairs[feature][row]]
    return "; ".join([value("words"), *parts, *[value("meeting")] * bool(pairs["meeting"][row])])
