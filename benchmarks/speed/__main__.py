"""Measures speed and memory, and rewrites the tables in docs/speed.md."""

# This process imports no spaCy: a child starts with its parent's peak memory on record.

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from .page import ON_PAGE, TABLES, format_table, record

MODULES = {
    "corpus": "against_host",
    "short": "against_host",
    "lone": "against_host",
    "resolved": "growth",
    "book": "growth",
    "degenerate": "growth",
    "startup": "startup",
    "processes": "processes",
    "fit": "fitting",
    "stages": "stages",
    "stream": "streaming",
}


def measure(name: str, weights: str | None) -> tuple[str, list[Any]]:
    from .measuring import describe_setup

    rows = getattr(import_module(f".{MODULES[name]}", __package__), name)(weights)
    return describe_setup(weights), [list(row) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"any of {', '.join(MODULES)}; by default those of the page"
    )
    parser.add_argument("--weights", help='"accurate" or a folder; by default the light weights')
    parser.add_argument("--print-only", action="store_true", help="leave the page as it is")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(MODULES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    if arguments.weights and "fit" in arguments.names:
        parser.error("fit trains weights of its own, so it takes no --weights")
    if not Path("corpus/ontogum-test.jsonl").is_file():
        sys.exit("error: corpus/ is missing. In the project's root, run: python -m spacy project run convert")
    os.environ.update(dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"))
    # A worker cannot unpickle a function from a package's __main__ unless it has its full name.
    task = import_module(f"{__package__}.__main__").measure
    for name in arguments.names or ON_PAGE:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
            setup, rows = fresh_process.submit(task, name, arguments.weights).result()
        print(format_table(next(table for table in TABLES if name in table.measures).columns, rows), "\n", flush=True)
        if name in ON_PAGE and not arguments.print_only:
            record(name, Path(arguments.weights or "light").name, setup, rows)


if __name__ == "__main__":
    main()
