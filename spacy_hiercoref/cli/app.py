"""The `hiercoref` program: its commands, and how it ends."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

import typer

from ..atomic import unwind_on_signals
from ..corpora.problems import CorpusWarning
from ..errors import HierCorefError
from .convert import convert
from .download import download
from .entities import entities
from .evaluate import evaluate
from .inspect import inspect
from .link import link
from .messages import print_error, print_warning
from .resolve import resolve
from .score import score
from .train import train

app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})

# Import spaCy inside a command, not at the top of its module, so that --help and the other commands start at once.
app.command()(resolve)
app.command()(entities)
app.command()(link)
app.command()(convert)
app.command()(train)
app.command()(evaluate)
app.command()(score)
app.command()(inspect)
app.command()(download)


@app.callback()
def _program() -> None:
    """Coreference for spaCy."""


def main() -> NoReturn:
    # Output is UTF-8 whatever the console's code page is.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    unwind_on_signals()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again at exit, and would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        with warnings.catch_warnings():
            # "always" keeps no record of past warnings, which would grow with the input.
            warnings.filterwarnings("always", category=CorpusWarning, append=True)
            warnings.showwarning = lambda message, *_, **__: print_warning(message)
            status = _invoke(list(arguments) or ["--help"])
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        return 141
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except HierCorefError as error:
        print_error(error)
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except MemoryError:
        print_error("out of memory")
    return 1


def _invoke(arguments: list[str]) -> int:
    command = typer.main.get_command(app)
    try:
        with command.make_context("hiercoref", arguments) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except Exception as error:
        # Not every Typer release exports the class of a usage error, but each gives it this status.
        usage: Any = error
        if getattr(usage, "exit_code", None) != 2:
            raise
        path = usage.ctx.command_path if usage.ctx else "hiercoref"
        print_error(f"{usage.format_message().rstrip('.')}. See '{path} --help'.")
        return 2
    return 0
