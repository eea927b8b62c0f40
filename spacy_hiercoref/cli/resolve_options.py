"""The inputs and model options that `hiercoref resolve` and `hiercoref entities` share."""

from enum import Enum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

DEFAULT_MODEL = "en_core_web_sm"


class InputKind(str, Enum):
    text = "text"
    jsonl = "jsonl"
    json = "json"
    csv = "csv"
    tsv = "tsv"


class MarkupKind(str, Enum):
    markdown = "markdown"
    html = "html"
    email = "email"
    none = "none"


Files = Annotated[
    list[str],
    Argument(metavar="FILE...", help="Text, Markdown, HTML, e-mail, CSV, TSV, JSON, folders, or - for standard input."),
]
Output = Annotated[str, Option("--output", "-o", metavar="FILE", help="Write here, whole or not at all.")]
InputFormat = Annotated[InputKind | None, Option(help="By default each file shows which it is.")]
Markup = Annotated[MarkupKind | None, Option(help="Read only the prose. By default what a file's suffix says.")]
TextField = Annotated[str, Option(metavar="NAME", help="The column or JSON field that holds the text.")]
Processes = Annotated[int, Option(min=1, max=256, metavar="N", help="Use N processes.")]
Threads = Annotated[
    int | None, Option(min=1, metavar="N", help="For the accurate weights, in each process. By default 1 if several.")
]
Model = Annotated[str, Option(help="A host pipeline, or one saved with hier_coref.")]
Weights = Annotated[str | None, Option(metavar="NAME", help="'accurate', or the folder of a model that you trained.")]
Code = Annotated[list[Path] | None, Option(help="A Python file that registers your functions.")]
Decoder = Annotated[str | None, Option(help="By default the pipeline's own, or bestcut.")]
Threshold = Annotated[float | None, Option(help="From 0 to 1. Higher gives fewer, surer links.")]
Singletons = Annotated[bool | None, Option(help="Keep one-mention clusters.", show_default=False)]
Names = Annotated[Path | None, Option(metavar="FILE", help="JSON with what you know about names.")]
MentionsKey = Annotated[str | None, Option(help="Take mentions from this span group of the host.")]
SpeakersKey = Annotated[str | None, Option(help="Take turns from this span group of the host.")]
