"""Many columns of a small table as one matrix, so that each link is followed once for all of them."""

from collections.abc import Iterable

import numpy as np

from .arrays import Array
from .table import Table


class Stack:
    """`names` gives the order of the matrix's rows."""

    def __init__(self, table: type[Table], names: Iterable[str]) -> None:
        self._own: list[str] = []
        by_link: dict[str, list[str]] = {}
        for name in dict.fromkeys(names):
            link, _, rest = name.partition(".")
            if rest and link in table.links:
                by_link.setdefault(link, []).append(rest)
            else:
                self._own.append(name)
        self._own += [f"{link}.{rests[0]}" for link, rests in by_link.items() if len(rests) == 1]
        self._linked = {link: Stack(table.links[link], rests) for link, rests in by_link.items() if len(rests) > 1}
        self.names: list[str] = self._own + [
            f"{link}.{name}" for link, stack in self._linked.items() for name in stack.names
        ]

    def read(self, rows: Table) -> Array:
        """[name, row], as 64-bit keys."""
        columns = [rows[name] for name in self._own]
        columns += [stack.read(rows.target(link)).take(rows[link], 1).ravel() for link, stack in self._linked.items()]
        return np.concatenate(columns, dtype=np.uint64, casting="unsafe").reshape(len(self.names), -1)
