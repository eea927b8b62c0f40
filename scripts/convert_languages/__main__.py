"""Turns the archives of the German, Spanish, French, Norwegian and Dutch corpora into JSON Lines."""

import argparse
import re
import sys
import tarfile
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import readers

from spacy_hiercoref.atomic import unwind_on_signals
from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.writing import write_corpus


class Source(NamedTuple):
    repository: str
    files: str  # a pattern of their paths, whose groups are the parts of the document's id and the suffix
    suffix: str  # of the file that the reader is given
    read: Callable[[str, Path], Document]


ANCORA = Source("gastonbujia+pln-uba-2019", r"ancora-3.0.1es/(CESS-CAST-\w+)/(\w+)\.tbf(\.xml)", ".xml", readers.ancora)
SOURCES = {
    "de-gerdracor": Source("quadrama+gerdracor-coref", r"conll/part/(\w+)\..*(\.conll)", ".conll", readers.gerdracor),
    "es-ancora": ANCORA,
    "fr-litbank": Source("lattice-8094+fr-litbank", r"brat/coref/([^/]+)(\.ann|\.txt)", ".ann", readers.french_litbank),
    "nb-narc": Source("ltgoslo+NARC", r"data/v1.0/annotation_bokmaal/([^/]+)(\.ann|\.txt)", ".ann", readers.narc),
    "nl-openboek": Source(
        "andreasvc+openboek", r"(?:coref(?=.*conll)|original)/(\w+)(\.conll|\.txt)", ".conll", readers.openboek
    ),
}


def documents_of(name: str) -> list[str]:
    blocks = Path(__file__).with_name("documents.txt").read_text(encoding="utf-8").split("\n\n")
    return next(ids for first, *ids in map(str.split, blocks) if first == name)


def unpack(archive: Path, source: Source, folder: Path) -> None:
    """Each file is named by its document's id. A downloaded archive has one more folder at its top."""
    with tarfile.open(archive, "r|*") as members:
        for member in members:
            if member.isfile() and (match := re.fullmatch(f"(?:[^/]+/)?{source.files}", member.name)):
                *id, suffix = match.groups()
                (folder / ("-".join(id) + suffix)).write_bytes(members.extractfile(member).read())


def convert(name: str, archive: Path, output: Path, splits: list[str]) -> None:
    source = SOURCES[name]
    versions = {name: source.read}
    if source is ANCORA:
        versions[f"{name}-subjects"] = partial(readers.ancora, subjects=True)
    with tempfile.TemporaryDirectory() as folder:
        unpack(archive, source, Path(folder))
        for split in splits:
            files = {id: Path(folder, id + source.suffix) for id in documents_of(f"{name}-{split}")}
            if missing := [id for id, file in files.items() if not file.exists()]:
                sys.exit(f"{archive} lacks {len(missing)} documents, such as {missing[0]}. Download it again.")
            for version, read in versions.items():
                write_corpus((read(id, file) for id, file in files.items()), output / f"{version}-{split}.jsonl")
                print(f"{version}-{split}: {len(files)} documents")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder with the archives in sources/")
    parser.add_argument("output", type=Path)
    parser.add_argument("--only", choices=SOURCES, nargs="+", default=list(SOURCES))
    parser.add_argument("--splits", choices=("train", "dev"), nargs="+", default=["train", "dev"])
    arguments = parser.parse_args()
    for name in arguments.only:
        pattern = f"sources/{SOURCES[name].repository}@*.tar.*"
        if (archive := max(arguments.corpora.glob(pattern), default=None)) is None:
            sys.exit(f"{arguments.corpora} lacks {pattern}. Run `python -m spacy project assets --extra` first.")
        convert(name, archive, arguments.output, arguments.splits)


if __name__ == "__main__":
    unwind_on_signals()
    main()
