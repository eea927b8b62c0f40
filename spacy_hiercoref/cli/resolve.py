"""`hiercoref resolve`."""

from enum import Enum
from functools import partial
from typing import Annotated

import typer

from ..corpora.problems import warn
from ..errors import HierCorefError
from ..texts.kinds import KINDS, MARKUPS, suffix_of
from ..texts.outputs import format_record, join_records
from . import resolve_options as shared
from .resolve_job import run_job
from .resolve_output import format_by_suffix


class Format(str, Enum):
    jsonl = "jsonl"
    json = "json"
    csv = "csv"
    tsv = "tsv"
    text = "text"
    html = "html"
    conll = "conll"
    conllu = "conllu"
    spacy = "spacy"


_SUFFIXES = {suffix: kind for suffix, kind in KINDS.items() if suffix != ".eml"}
_SUFFIXES |= {".html": "html", ".htm": "html", ".conll": "conll", ".conllu": "conllu", ".spacy": "spacy"}


def resolve(
    files: shared.Files,
    output: shared.Output = "-",
    format: Annotated[Format | None, typer.Option(help="By default what --output's suffix says, or jsonl.")] = None,
    details: Annotated[bool, typer.Option("--details", help="Add 'entities' and 'edits' to JSON.")] = False,
    input_format: shared.InputFormat = None,
    markup: shared.Markup = None,
    text_field: shared.TextField = "text",
    n_process: shared.Processes = 1,
    threads: shared.Threads = None,
    model: shared.Model = shared.DEFAULT_MODEL,
    weights: shared.Weights = None,
    code: shared.Code = None,
    decoder: shared.Decoder = None,
    threshold: shared.Threshold = None,
    singletons: shared.Singletons = None,
    names: shared.Names = None,
    mentions_key: shared.MentionsKey = None,
    speakers_key: shared.SpeakersKey = None,
    entity_types: Annotated[
        list[str] | None, typer.Option("--entity-type", metavar="TYPE", help="Replace only these, such as PERSON.")
    ] = None,
    min_probability: Annotated[float | None, typer.Option(help="Replace only links at least this probable.")] = None,
    descriptions: Annotated[bool, typer.Option("--descriptions", help="Also replace 'the company' by a name.")] = False,
    first_only: Annotated[bool, typer.Option("--first-only", help="Name each entity once in a text.")] = False,
    split_antecedents: Annotated[
        bool, typer.Option("--split-antecedents", help="Also replace 'they' by 'Ines and Omar'.")
    ] = False,
    annotate: Annotated[bool, typer.Option("--annotate", help="Keep the pronoun: 'she [Marta]'.")] = False,
) -> None:
    """Find the clusters in texts, and replace their pronouns.

    Prints JSON Lines: the input's own fields, plus 'clusters' and 'resolved'. A bad record is reported and left out.
    The others are still written, and the exit status is then 1. A text can have up to 10 million characters.
    """
    options = dict(locals())
    chosen = format.value if format else format_by_suffix(output, _SUFFIXES, "jsonl")
    if details and chosen not in ("jsonl", "json"):
        raise HierCorefError(f"--details adds fields to JSON, and the format is {chosen}")
    if chosen == "html" and not format and any(MARKUPS.get(suffix_of(file)) == "html" for file in files):
        warn(output, "will be a drawing of the clusters; give --format text for your page with its pronouns replaced")
    filters = {
        "entity_types": [name.strip().upper() for listed in entity_types or [] for name in listed.split(",")] or None,
        "min_probability": min_probability,
        "descriptions": descriptions,
        "first_only": first_only,
        "split_antecedents": split_antecedents,
        "mode": "annotate" if annotate else "replace",
        "speakers_key": speakers_key,
    }
    formatter = partial(format_record, format=chosen, details=details)
    run_job(options, filters, formatter, partial(join_records, format=chosen))
