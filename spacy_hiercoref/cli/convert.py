"""`hiercoref convert`."""

from enum import Enum
from itertools import chain
from typing import Annotated

import typer

from ..corpora.files import iter_corpus
from ..corpora.writing import output_format, write_corpus
from .messages import BadRecords


class Format(str, Enum):
    conll = "conll"
    conllu = "conllu"
    jsonl = "jsonl"
    spacy = "spacy"


def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help="A corpus file or folder, or - for standard input.")],
    target: Annotated[str, typer.Argument(metavar="OUT", help="The file to write, or - for standard output.")],
    format: Annotated[Format | None, typer.Option(help="The format to write. By default OUT's suffix says.")] = None,
) -> None:
    """Convert a corpus between CoNLL-2012, CoNLL-U, JSON Lines and DocBin.

    A bad document is reported and left out. The others are still written, and the exit status is then 1.
    """
    chosen = output_format(target, format.value if format else None)
    bad_records = BadRecords()
    documents = iter_corpus(source, on_error=bad_records, output=target)
    if (first := next(documents, None)) is not None:
        write_corpus(chain([first], documents), target, format=chosen, on_error=bad_records)
    bad_records.exit_if_any()
