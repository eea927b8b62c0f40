"""Lazy columns with names: the one place where tokens, mentions and pairs get their features."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from spacy.util import registry

from ..errors import HierCorefError
from .arrays import FEW_ROWS, Array, binner
from .packing import Packed, pack, unpack

YES_NO = ("no", "yes")
WORDS = 0  # in place of a number of values: any word or phrase, as a 64-bit key
MANY_ROWS = 300_000  # past here, as for a shelf of books, memory matters more than speed


@dataclass(frozen=True)
class Feature:
    """A function from a table to one value for each row.

    `values` names the integers that it returns, counting from 0, or says how many there are.
    """

    compute: Callable[[Any], Array]
    values: Sequence[str] | int = YES_NO

    @property
    def size(self) -> int:
        return self.values if isinstance(self.values, int) else len(self.values)


class Table:
    """`table["name"]` computes a column once. `table["link.name"]` reads it from the rows that a link points to."""

    features: ClassVar[dict[str, Feature]]
    links: ClassVar[dict[str, type["Table"]]]
    categorical: ClassVar[set[str]]  # the features that have a fixed number of values

    def __init_subclass__(cls) -> None:
        cls.features, cls.links, cls.categorical = {}, {}, set()

    def __init__(self, length: int, columns: dict[str, Array], *targets: "Table") -> None:
        self._length = length
        self.columns = {name: pack(column) for name, column in columns.items()} if length > MANY_ROWS else columns
        self._targets = {type(target): target for target in targets}
        self.longest: int = max([length, *[target.longest for target in targets]])  # of it and the tables it links to
        self._inherited: dict[str, Array] = {}
        self._narrow: dict[str, Array] = {}
        self._sheddable: list[str] = []

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, name: str) -> Array:
        column = self.columns.get(name)
        if column is not None:
            return unpack(column) if type(column) is Packed else column
        link = ""
        if name in self._inherited:
            column = self._inherited[name][self._inherited_rows]
        elif name in self.features:
            column = self.features[name].compute(self)
        else:
            link, _, rest = name.partition(".")
            if link in self.links:
                target = self._targets.get(self.links[link], self)
                source = target.columns[rest] if rest in target.columns else target[rest]
                column = source[self[link]] if source.ndim == 1 else source.take(self[link], 0)
            else:
                column = _registered(name).compute(self)
        if type(column) is Packed:
            column = unpack(column)
        if self._length <= MANY_ROWS:
            self.columns[name] = column
        elif self.links.get(link) is not type(self):  # a neighbour's value is read again when needed
            self.columns[name] = pack(column)
            if link or column.ndim > 1 or not self._targets:
                self._sheddable.append(name)
        return column

    def at(self, name: str, rows: Array | int, places: Array | None = None) -> Any:
        """`table[name][rows]`, or `[rows, places]`, without unpacking the whole column of a very long table."""
        column = self.columns[name] if name in self.columns else self[name]
        values = column.take(rows, 0) if places is None else column.take(rows * column.shape[1] + places)
        return values.astype(np.intp, subok=False) if type(column) is Packed else values

    def narrow(self, name: str) -> Array:
        """A column of small numbers in 16 bits, on which arithmetic is several times as fast."""
        if self.longest > MANY_ROWS:
            return self[name].astype(np.int16)
        if name not in self._narrow:
            link, _, rest = name.partition(".")
            if rest and link in self.links and name not in self.columns:
                self._narrow[name] = self.target(link).narrow(rest).take(self[link], mode="wrap")
            else:
                self._narrow[name] = self[name].astype(np.int16)
        return self._narrow[name]

    def inherit(self, whole: "Table", rows: Array, names: Set[str]) -> None:
        """This table is those rows of the whole, so it copies the named columns if the whole has computed them."""
        self._inherited = {name: whole.columns[name] for name in whole.columns.keys() & names}
        self._inherited_rows = rows

    def forget_linked(self) -> None:
        """Frees the columns that were read through a link. They are most of a table, and cheap to read again."""
        if len(self) > FEW_ROWS:
            self._narrow = {}
            self.columns = {name: column for name, column in self.columns.items() if "." not in name}

    def shed(self) -> None:
        """Between stages, frees a very long table's matrices and linked columns, and all that its tokens computed."""
        for table in (self, *self._targets.values()):
            while table._sheddable:
                table.columns.pop(table._sheddable.pop(), None)

    def target(self, link: str) -> "Table":
        return self._targets.get(self.links[link], self)

    @classmethod
    def describe(cls, name: str) -> Feature:
        link, _, rest = name.partition(".")
        if rest and link in cls.links:
            return cls.links[link].describe(rest)
        return cls.features[name] if name in cls.features else _registered(name)

    @classmethod
    def define(cls, name: str, feature: Feature) -> Feature:
        if name in cls.features:
            raise ValueError(f"{cls.__name__} already has a column named '{name}'.")
        cls.features[name] = feature
        if feature.size:
            cls.categorical.add(name)
        return feature

    @classmethod
    def feature(cls, values: Sequence[str] | int = YES_NO) -> Callable[[Callable[[Any], Array]], Any]:
        """Makes a function a column that templates and hierarchies can name."""
        return lambda compute: cls.define(compute.__name__, Feature(compute, values)).compute

    @classmethod
    def column(cls, compute: Callable[[Any], Array]) -> Any:
        """Makes a function a column that only other columns use."""
        return cls.feature(WORDS)(compute)

    @classmethod
    def histogram(cls, *edges: float) -> Callable[[Callable[[Any], Array]], Any]:
        """Makes a function that returns numbers a feature, with one value for each interval."""
        names = (f"under {edges[0]:g}", *(f"from {edge:g}" for edge in edges))
        binned = binner(edges)

        def add(compute: Callable[[Any], Array]) -> Any:
            cls.define(compute.__name__, Feature(lambda table: binned(compute(table)), names))
            return compute

        return add

    @classmethod
    def link(cls, target: type["Table"]) -> Callable[[Callable[[Any], Array]], Any]:
        """Makes a function that returns rows of the target a link."""

        def add(compute: Callable[[Any], Array]) -> Any:
            cls.links[compute.__name__] = target
            return cls.column(compute)

        return add

    @classmethod
    def given(cls, name: str, values: Sequence[str] | int = WORDS, link: type["Table"] | None = None) -> None:
        """Declares a column that is filled from outside."""

        def missing(table: Table) -> Array:
            raise HierCorefError(f"The feature '{name}' is not known yet at the stage whose templates name it.")

        cls.define(name, Feature(missing, values))
        if link is not None:
            cls.links[name] = link


def _registered(name: str) -> Feature:
    if not registry.has("misc", name):
        raise HierCorefError(
            f"Unknown feature or indicator '{name}'. Check its spelling, or import the code that registers it "
            f'with @spacy.registry.misc("{name}").'
        )
    feature = registry.get("misc", name)()
    if not isinstance(feature, Feature):
        raise HierCorefError(f"The function registered as '{name}' must return a spacy_hiercoref.Feature.")

    def checked(table: Table) -> Array:
        values = np.asarray(feature.compute(table))
        if values.shape != (len(table),) or values.dtype.kind not in "biu":
            raise HierCorefError(f"The feature '{name}' must return one integer or Boolean for each row.")
        if feature.size and len(values) and not 0 <= values.min() <= values.max() < feature.size:
            raise HierCorefError(f"The feature '{name}' returned a value outside 0 to {feature.size - 1}.")
        return values if feature.size == WORDS else values.astype(np.intp)

    return Feature(checked, feature.values)
