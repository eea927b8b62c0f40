"""What each template costs: the CPU time of the columns that it needs, traced while the component runs."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from spacy_hiercoref.columns.table import Table
from spacy_hiercoref.columns.templates import Templates
from spacy_hiercoref.model.links import STAND_INS
from spacy_hiercoref.pairs.table import Pairs

Template = tuple[str, str]  # the setting that lists it, and its name
ALWAYS = "what runs whatever the templates are"


class Costs:
    """A graph of templates and columns, with each one's own time and the columns that it reads."""

    def __init__(self, settings: dict[int, str]) -> None:
        self.settings = settings  # by the id of each Templates
        self.seconds: Counter[Hashable] = Counter()
        self.reads: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._running: list[Hashable] = [ALWAYS]
        self._scoring, self._is_timing, self._last = "", True, 0.0

    def needed_by(self, node: Hashable) -> set[Hashable]:
        found, waiting = {node}, [node]
        while waiting:
            new = self.reads[waiting.pop()] - found
            found |= new
            waiting += new
        return found

    def trace(self, work: Callable[[], object], share: float) -> None:
        """Adds the work's times, scaled so that they sum to the share."""
        read, at, score = Table.__getitem__, Table.at, Templates.score

        def traced_read(table: Table, name: str) -> Any:
            # The link stage computes a pair's columns again, for its own pairs.
            node = type(table).__name__, name, self._scoring * isinstance(table, Pairs)
            self.reads[self._running[-1]].add(node)
            if name in table.columns:
                return read(table, name)
            with self._inside(node):
                link, _, rest = name.partition(".")
                if rest and link in table.links:
                    table.target(link)[rest]
                return read(table, name)

        def traced_at(table: Table, name: str, *where: Any) -> Any:
            table[name]
            return at(table, name, *where)

        def traced_score(templates: Templates, rows: Table, *weights: Any) -> Any:
            if (setting := self.settings.get(id(templates))) is None:
                return score(templates, rows, *weights)
            self._scoring = setting * setting.startswith("calibration")
            with self._inside(setting):
                scores = score(templates, rows, *weights)
            self._note_reads(setting, templates, rows)
            self._scoring = ""
            return scores

        earlier, self.seconds, self._last = self.seconds, Counter(), time.thread_time()
        with (
            patch.multiple(Table, __getitem__=traced_read, at=traced_at),
            patch.object(Templates, "score", traced_score),
        ):
            work()
        self._book()
        scale = share / sum(self.seconds.values())
        self.seconds = earlier + Counter({node: spent * scale for node, spent in self.seconds.items()})

    def _note_reads(self, setting: str, templates: Templates, rows: Table) -> None:
        """Off the clock, and with the time of looking weights up shared out by the number of parts."""
        spent, self._is_timing = self.seconds.pop(setting, 0.0), False
        for name, parts in zip(templates.names, templates.parts, strict=True):
            self.seconds[setting, name] += spent * len(parts) / sum(map(len, templates.parts))
            with self._inside((setting, name)):
                for part in parts:
                    rows[part]
                    if part.startswith(STAND_INS):
                        rows[part.partition(".")[0]]
        self._is_timing = True

    @contextmanager
    def _inside(self, node: Hashable) -> Iterator[None]:
        self._book()
        self._running.append(node)
        yield
        self._book()
        self._running.pop()

    def _book(self) -> None:
        now = time.thread_time()
        self.seconds[self._running[-1]] += (now - self._last) * self._is_timing
        self._last = now
