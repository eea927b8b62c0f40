"""Reads a corpus in any format, from a file, a folder or standard input."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ..errors import CorpusError
from .conll import parse_conll, split_conll
from .conllu import parse_conllu, split_conllu
from .decoding import Line, name_of, read_lines
from .document import Document
from .formats import format_from_content, format_from_suffix
from .gap import parse_gap, split_gap
from .gum import gum_genre
from .jsonl import parse_jsonl, split_jsonl
from .limits import within_limit
from .litbank import read_litbank
from .paths import check_output, files_in, without_output
from .problems import OnError, report

# How to cut a file's lines into records, and how to make a Document of one record.
_LINE_FORMATS = {
    "conll": (split_conll, parse_conll),
    "conllu": (split_conllu, parse_conllu),
    "jsonl": (split_jsonl, parse_jsonl),
    "gap": (split_gap, parse_gap),
}
_ZLIB_HEADERS = (b"x\x01", b"x\x9c", b"x\xda")
_EXPECTED = "CoNLL-2012 (.conll), CoNLL-U (.conllu), JSON Lines (.jsonl), DocBin (.spacy), LitBank (.ann) or GAP (.tsv)"


def read_corpus(path: str | Path) -> list[Document]:
    return list(iter_corpus(path))


def iter_corpus(path: str | Path, *, on_error: OnError = None, output: str | Path | None = None) -> Iterator[Document]:
    """Stream the documents of a file, of a folder and its subfolders in name order, or of standard input for "-".

    With `on_error`, each bad document or file is passed to it and skipped. `output` is a file that the caller will
    write, which must not be among those that are read.
    """
    in_folder = str(path) != "-" and Path(path).is_dir()
    files = [file for file in files_in(path, on_error) if _is_corpus(file)] if in_folder else [Path(path)]
    if output is not None:
        files = without_output(files, output) if in_folder else files
        check_output(output, [*files, *(file.with_suffix(".txt") for file in files if file.suffix.lower() == ".ann")])
    if not files:
        raise CorpusError(f"{path}: the corpus is empty: the folder has no file in {_EXPECTED}")
    for file in files:
        count = 0
        try:
            for count, result in enumerate(_read_file(file), 1):
                if isinstance(result, CorpusError):
                    report(result, on_error)
                    continue
                if not result.id:
                    stem = "stdin" if str(file) == "-" else file.stem
                    result.id, result.named = stem if count == 1 else f"{stem}-{count}", False
                    result.genre = result.genre or gum_genre(stem)
                    if in_folder:  # among others, it needs that name in a CoNLL file too
                        result.conll_header = None
                yield result
            if not count:
                raise CorpusError(f"{name_of(file)}: the corpus is empty: it has no documents")
        except CorpusError as error:
            report(error, on_error)
        except OSError as error:
            report(CorpusError(f"{file}: {error.strerror or error}"), on_error)


def _is_corpus(file: Path) -> bool:
    if file.suffix.lower() not in (".tsv", ".json"):
        return format_from_suffix(file) is not None
    # These two suffixes are also used for much else.
    try:
        head = list(islice(read_lines(file), 5))
    except CorpusError:
        return False
    format = format_from_content(head)
    return format == "gap" or (format == "jsonl" and any('clusters"' in line for _, line in head))


def _read_file(file: Path) -> Iterable[Document | CorpusError]:
    by_suffix = format_from_suffix(file)
    if by_suffix == "litbank":
        return [read_litbank(file)]
    if by_suffix == "spacy" or (by_suffix is None and _is_compressed(file)):
        from .docbin import read_docbin  # spaCy takes a second to import

        return read_docbin(file)
    return _read_records(file, by_suffix)


def _is_compressed(file: Path) -> bool:
    if str(file) == "-" or not file.is_file():  # a pipe can be read only once
        return False
    with open(file, "rb") as stream:
        return stream.read(2) in _ZLIB_HEADERS


def _read_records(file: Path, by_suffix: str | None) -> Iterator[Document | CorpusError]:
    name = name_of(file)
    unreadable: dict[int, CorpusError] = {}
    lines = _lines_with_stand_ins(file, unreadable)
    head = list(islice(lines, 50))
    format = by_suffix
    if by_suffix in (None, "conll"):  # that suffix is given to CoNLL-U too
        format = format_from_content(line for line in head if line[0] not in unreadable) or by_suffix
    if format is None:
        for number, line in head:
            if line.strip():
                raise unreadable.get(number, CorpusError(f"{name}:{number}: not a corpus: expected {_EXPECTED}"))
        return
    split, parse = _LINE_FORMATS[format]
    lines = chain(head, lines)
    for record in split(within_limit(lines, file) if format in ("conll", "conllu") else lines):
        if unreadable and (errors := [unreadable[number] for number, _ in record if number in unreadable]):
            yield errors[0]
            continue
        try:
            yield parse(record, name)
        except CorpusError as error:
            yield error


def _lines_with_stand_ins(file: Path, unreadable: dict[int, CorpusError]) -> Iterator[Line]:
    """A line that cannot be read keeps its place, and is noted, so that it spoils its own record and no other."""
    errors: list[CorpusError] = []
    last = 0
    for line in chain(read_lines(file, on_error=errors.append), [None]):
        for number, error in enumerate(errors, last + 1):
            unreadable[number] = error
            yield number, "\N{REPLACEMENT CHARACTER}"
        errors.clear()
        if line is not None:
            last = line[0]
            yield line
