"""JSON Lines: our own `text` with character offsets, and the way in for the records of other tools."""

import json
import re
import uuid
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from ..errors import CorpusError
from .assembly import as_list, as_numbers, set_clusters
from .decoding import Line
from .document import Document, Offsets
from .json_tokens import TOKEN_FIELDS, from_tokens
from .problems import excerpt, warn

OUR_PREFIX = "hiercoref_"  # of a field that we add to a record which has its own of that name

_NUMBER_MARK = uuid.uuid4().hex
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_INDENTED = ("[", "{", "[{")  # how indented JSON begins
_CLUSTER_FIELDS = ("clusters", "span_clusters", "mention_clusters", "predicted_clusters")


@dataclass(frozen=True)
class Spelled:
    """A number that Python would not write back as it was written, such as 1e400, 2.50 or one of forty digits."""

    spelling: str

    def __repr__(self) -> str:
        return self.spelling


def _exactly(kind: Callable[[str], Any], spelling: str) -> Any:
    return kind(spelling) if len(spelling) < 100 and repr(kind(spelling)) == spelling else Spelled(spelling)


loads_exactly = partial(json.loads, parse_float=partial(_exactly, float), parse_int=partial(_exactly, int))


def json_text(value: Any) -> str:
    # The json module cannot write given characters as a number, so they pass through it as a marked string.
    text = json.dumps(value, ensure_ascii=False, default=lambda number: _NUMBER_MARK + number.spelling)
    return re.sub(f'"{_NUMBER_MARK}([^"]*)"', r"\1", text)


def split_jsonl(lines: Iterable[Line]) -> Iterator[list[Line]]:
    records = ([line] for line in lines if line[1].strip())
    for position, record in enumerate(records):
        yield record
        if position == 0 and record[0][1].strip() in _INDENTED:
            return  # one error says it all


def parse_object(line: str, where: str, loads: Callable[[str], Any] = json.loads) -> dict[str, Any]:
    """The JSON object on one line. `where` is "file:line", for messages."""
    if line.strip() in _INDENTED:
        raise CorpusError(f"{where}: this is indented JSON, not JSON Lines; put one whole object on each line")
    try:
        value = loads(line)
        if _SURROGATE_ESCAPE.search(line):
            json_text(value).encode()
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise CorpusError(f"{where}: not valid JSON ({cause}); each line must be one whole object") from error
    except UnicodeEncodeError as error:
        raise CorpusError(f"{where}: a \\u escape is half of a surrogate pair, which is not a character") from error
    except (RecursionError, ValueError) as error:
        raise CorpusError(f"{where}: the JSON is nested too deeply, or has too long a number") from error
    if not isinstance(value, dict):
        raise CorpusError(f"{where}: expected one JSON object on each line, not {excerpt(value)}")
    return value


def parse_jsonl(record: list[Line], name: str) -> Document:
    [(number, line)] = record
    where = f"{name}:{number}"
    fields = {key: value for key, value in parse_object(line, where).items() if value is not None}
    if fields.keys().isdisjoint(["text", *TOKEN_FIELDS]):
        raise CorpusError(f'{where}: the record has neither "text" nor "sentences", "tokens" or "cased_words"')
    # In what `resolve` makes of an annotated file, "clusters" is still the key's, and would score 100.
    ours = [name for name in reversed(fields) if name.startswith(OUR_PREFIX) and name.endswith("_clusters")]
    field, *unread = [name for name in (*ours, *_CLUSTER_FIELDS) if name in fields] or [""]
    if field in ("", "predicted_clusters"):
        raise CorpusError(f'{where}: the record has no "clusters"; write [] if it has none')
    for name in unread:
        advice = f'delete "{field}"' if ours else 'rename that field to "clusters"'
        warn(where, f'read "{field}", not "{name}"; {advice} to use it')
    has_offsets = ("text" in fields and field in ("clusters", *ours)) or fields.keys().isdisjoint(TOKEN_FIELDS)
    document = _from_text(fields, field, where) if has_offsets else from_tokens(fields, field, where)
    id = fields.get("id", fields.get("doc_key", fields.get("document_id", "")))
    if not isinstance(id, str | int | float) or not isinstance(fields.get("genre", ""), str):
        raise CorpusError(f'{where}: "id" must be a string or a number, and "genre" a string')
    document.id, document.genre = str(id), fields.get("genre") or None
    if "cased_words" in fields and id and str(part := fields.get("part_id", 0)).lstrip("0"):
        document.id += f":part{str(part).lstrip('0')}"
    return document


def format_jsonl(document: Document, number: int = 1) -> str:
    """One line. `number` names the document if it has no id."""
    optional = {
        "genre": document.genre,
        "speakers": document.speakers,
        "entity_types": [[*mention, label] for mention, label in sorted(document.entity_types.items())],
        "pieces": sorted(document.pieces.values()),
        "token_offsets": document.tokens,
        "sentence_offsets": document.sentences,
    }
    fields = {"id": document.id or str(number), "text": document.text, "clusters": document.clusters}
    return json_line(fields | {key: value for key, value in optional.items() if value} | scorer_fields(document))


def json_line(fields: dict[str, Any]) -> str:
    line = json_text(fields)
    # JSON allows these raw, but str.splitlines() and some editors end a line at them.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _from_text(fields: dict[str, Any], clusters_field: str, where: str) -> Document:
    text = fields["text"]
    if not isinstance(text, str):
        raise CorpusError(f'{where}: "text" must be a string, not {excerpt(text)}')

    def span(value: object, field: str) -> Offsets:
        start, end = as_numbers(value, ("start", "end"), field, where)
        if not (0 <= start <= len(text) and 0 <= end <= len(text)):
            raise CorpusError(f'{where}: {excerpt(value)} in "{field}" is outside the text of {len(text)} characters')
        if start >= end:
            raise CorpusError(f'{where}: {excerpt(value)} in "{field}" is empty or reversed (ends are exclusive)')
        return start, end

    def spans(values: object, field: str) -> list[Offsets]:
        return [span(value, field) for value in as_list(values, field, where)]

    def ordered(values: object, field: str) -> list[Offsets]:
        found = [(start, end) for start, end in spans(values, field) if not text[start:end].isspace()]
        if any(after[0] < before[0] or after[1] < before[1] for before, after in pairwise(found)):
            raise CorpusError(f'{where}: "{field}" must be in the order of the text')
        return found

    def labelled(field: str) -> Iterator[tuple[Offsets, str]]:
        for value in as_list(fields.get(field, []), field, where):
            if not (isinstance(value, list) and len(value) == 3 and isinstance(value[2], str)):
                raise CorpusError(f'{where}: expected [start, end, "label"] in "{field}", not {excerpt(value)}')
            yield span(value[:2], field), value[2]

    document = Document("", text, source=where)
    clusters = as_list(fields[clusters_field], clusters_field, where)
    set_clusters(document, [spans(cluster, clusters_field) for cluster in clusters])
    document.speakers = [(*turn, speaker) for turn, speaker in labelled("speakers")]
    document.entity_types = {at: label for at, label in labelled("entity_types") if not text[slice(*at)].isspace()}
    for value in as_list(fields.get("pieces", []), "pieces", where):
        if len(pieces := ordered(value, "pieces")) > 1:
            document.pieces[pieces[0][0], pieces[-1][1]] = pieces
    document.tokens = ordered(fields.get("token_offsets", []), "token_offsets")
    document.sentences = ordered(fields.get("sentence_offsets", []), "sentence_offsets")
    read_scorer_fields(document, fields, where)
    return document


def scorer_fields(document: Document) -> dict[str, Any]:
    """What only the official scorers need, so that a corpus can go back to its CoNLL form. A DocBin holds it too."""
    heads = [[*mention, *head] for mention, head in sorted((document.heads or {}).items())]
    fields = {"conll_header": document.conll_header, "conllu_sent_ids": document.sentence_ids, "conllu_heads": heads}
    return {name: value for name, value in fields.items() if value not in (None, [])}


def read_scorer_fields(document: Document, fields: dict[Any, Any], where: str) -> None:
    document.conll_header = fields.get("conll_header")
    document.sentence_ids = as_list(fields.get("conllu_sent_ids", []), "conllu_sent_ids", where)
    for label in [fields.get("conll_header", ""), *document.sentence_ids]:
        if not isinstance(label, str) or re.search("[\0\r\n]", label):
            raise CorpusError(f"{where}: a CoNLL header or sentence id must be a one-line string, not {excerpt(label)}")
    heads = {}
    for value in as_list(fields.get("conllu_heads", []), "conllu_heads", where):
        start, end, first, last = as_numbers(value, ("start", "end", "head start", "head end"), "conllu_heads", where)
        if not 0 <= start <= first < last <= end <= len(document.text):
            raise CorpusError(f'{where}: {excerpt(value)} in "conllu_heads" is not a mention and a word inside it')
        heads[start, end] = first, last
    document.heads = heads or None
