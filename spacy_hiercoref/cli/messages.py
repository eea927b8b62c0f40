"""One-line errors and warnings on standard error."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import typer
from tqdm import tqdm

# Control characters, line separators, marks that reverse the text, and the bytes of a name that is not UTF-8.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """A name or words from the user's files, with whatever a terminal would obey written as an escape."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], str(text))


def print_error(message: object) -> None:
    _print_line("error", message)


def print_warning(message: object) -> None:
    _print_line("warning", message)


class BadRecords:
    """An `on_error` for a batch: reports each bad record at once, and fails the command at the end."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: Exception) -> None:
        self.count += 1
        print_error(error)

    def among(self, results: Iterable[Any]) -> Iterator[Any]:
        """Reports the errors, and gives the rest."""
        for result in results:
            if isinstance(result, Exception):
                self(result)
            else:
                yield result

    def exit_if_any(self) -> None:
        if self.count:
            raise typer.Exit(1)


def _print_line(kind: str, message: object) -> None:
    lines = (printable(line.strip()) for line in str(message).split("\n") if line.strip())
    tqdm.write(" ".join([f"{kind}:", *lines]), sys.stderr)  # above any progress bar
