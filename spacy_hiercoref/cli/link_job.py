"""Adds a command's inputs to a collection, a batch at a time, so that an interruption loses little."""

import base64
import hashlib
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..collection.collection import Collection
from ..collection.reading import unpack
from ..corpora.decoding import name_of
from ..corpora.docbin import read_docs
from ..corpora.problems import excerpt, warn
from ..errors import CorpusError, HierCorefError
from ..pipeline.hosts import load_host
from ..texts import parsing
from ..texts.kinds import suffix_of
from ..texts.mail.message import read_message
from ..texts.records import Record
from .messages import BadRecords, printable
from .resolve_job import reader_for, resolve_records
from .user_code import import_code

_PACKED = "hiercoref_packed"  # the field that carries a result from elsewhere

Packed = tuple[str, bytes]  # a record's id and its result


def add_files(collection: Collection, options: Mapping[str, Any], bad_records: BadRecords) -> None:
    doc_files = [Path(file) for file in options["files"] if suffix_of(file) == ".spacy"]
    reader = reader_for({**options, "text_field": options["packed_field"] or options["text_field"]}, bad_records)
    records = reader.read([file for file in options["files"] if suffix_of(file) != ".spacy"], options["output"])
    total = None if doc_files else reader.count
    with tqdm(desc="Linking", total=total, unit=" texts", leave=False, disable=None) as bar:
        intake = _Intake(collection, options, bad_records, bar)
        if options["packed_field"]:
            intake.add_results(map(_unpacked, records))
        else:
            filters = {"speakers_key": options["speakers_key"]}
            with closing(resolve_records(intake.wanted(records), options, filters, _pack)) as batches:
                for batch in batches:
                    intake.add(batch)
        if doc_files:
            intake.add_results(_read_docs(doc_files, options))
    intake.report()


class _Intake:
    def __init__(self, collection: Collection, options: Mapping[str, Any], bad_records: BadRecords, bar: Any) -> None:
        self._collection, self._options, self._bad_records, self._bar = collection, options, bad_records, bar
        self._seen: dict[str, tuple[str, str]] = {}  # id -> where it was, and a digest of its text
        self._counts: Counter[str] = Counter()
        self._changed: list[str] = []

    def wanted(self, records: Iterable[Record]) -> Iterator[Record]:
        """Those that the collection lacks, each with its id in it."""
        for record in records:
            data = record.text if isinstance(record.text, bytes) else record.text.encode(errors="surrogatepass")
            id, digest = record.id_in(self._options["id_field"]), hashlib.sha256(data).hexdigest()[:16]
            if id.startswith(name_of("-")):  # another run's input has the same places
                id = f"{name_of('-')}:{digest}"
            elif id == record.where:
                id = Path(id).as_posix()  # without any "./"
            if id in self._seen and self._seen[id][1] != digest:
                cause = f"{self._seen[id][0]} has the id {excerpt(id)} too, and another text"
                self._bad_records(CorpusError(f"{record.where}: {cause}; name another with --id-field, or '' for none"))
            elif id in self._seen or (self._has(id, record) and not self._options["again"]):
                self._counts["present"] += 1
            else:
                self._seen[id] = record.where, digest
                yield record._replace(fields=record.fields | {"id": id})
                continue
            self._seen.setdefault(id, (record.where, digest))
            self._bar.update()

    def add_results(self, records: Iterable[Record | Exception]) -> None:
        """Of texts that were resolved elsewhere."""
        wanted = self.wanted(self._bad_records.among(records))
        for batch in parsing.batches(wanted, lambda record: len(record.text)):
            self.add([(record.id, record.fields[_PACKED]) for record in batch])

    def add(self, batch: list[Packed | Exception]) -> None:
        packed = dict(self._bad_records.among(batch))
        before = {id: self._collection.documents.get(id) for id in packed}
        self._collection.add(None, packed)
        self._counts["added"] += len(packed)
        self._changed += [id for id, text in before.items() if text not in (None, self._collection.documents[id])]
        self._bar.update(len(batch))

    def _has(self, id: str, record: Record) -> bool:
        stored = self._collection.documents.get(id)
        if stored is not None and record.markup == "email":
            with suppress(HierCorefError):  # resolving it will name the fault
                return stored == read_message(record.text).body
        return stored == record.text

    def report(self) -> None:
        store = self._options["store"] or "link"
        if self._changed:
            count, first = len(self._changed), excerpt(self._changed[0])
            warn(store, f"documents replaced by another text with the same id: {count:,}, such as {first}")
        added, present, entities = self._counts["added"], self._counts["present"], len(self._collection.entities)
        counts = f"texts added: {added:,}; there already: {present:,}; entities in all: {entities:,}"
        print(f"{printable(store)}: {counts}", file=sys.stderr)


def _pack(record: Record, number: int, result: Any) -> Packed | CorpusError:
    try:
        return record.id, Collection.pack(result)
    except HierCorefError as error:
        return CorpusError(f"{record.where}: {error}")


def _unpacked(record: Record) -> Record | CorpusError:
    try:
        data = base64.b64decode(record.text)
        return Record(record.where, record.fields | {_PACKED: data}, unpack(data).text, None)
    except ValueError as error:
        return CorpusError(f"{record.where}: not a result of Collection.pack in Base64 ({error})")


def _read_docs(files: list[Path], options: Mapping[str, Any]) -> Iterator[Record | Exception]:
    import_code(options["code"] or [])
    vocab = load_host(options["model"]).vocab  # a DocBin does not record its language
    for file in files:
        try:
            for where, doc in read_docs(file, vocab):
                fields = {key: value for key, value in doc.user_data.items() if isinstance(key, str)}
                try:
                    yield Record(where, fields | {_PACKED: Collection.pack(doc)}, doc.text, None)
                except HierCorefError as error:
                    yield CorpusError(f"{where}: {error}")
        except (CorpusError, OSError) as error:
            yield error if isinstance(error, CorpusError) else CorpusError(f"{file}: {error.strerror}")
