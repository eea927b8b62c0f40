"""CorefUD's `Entity=` attribute: brackets that hold an entity's id and type, and the mention's head."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from ..errors import CorpusError
from .assembly import set_bracketed
from .brackets import Marked, OpenMentions, parse_brackets
from .document import Bracketed, Document, Offsets
from .heads import has_tree, head_finder
from .problems import excerpt, warn
from .tokenizing import Tokenized

DEFAULT_FIELDS = "eid-etype-head-other"

_PIECE = re.compile(r"(.+)\[([0-9]{1,9})/([0-9]{1,9})\]")
# The types that the UD validator allows, each with its names in OntoNotes, ACE and LitBank. The rest are "other".
_TYPE_NAMES = {
    "person": "per",
    "place": "gpe loc location fac facility",
    "organization": "org organisation",
    "object": "product veh vehicle wea weapon",
    "time": "date",
    "number": "cardinal ordinal money percent quantity",
    "abstract": "language law work_of_art",
    **dict.fromkeys(("animal", "plant", "substance", "event"), ""),
}
_TYPES = {name: allowed for allowed, names in _TYPE_NAMES.items() for name in [allowed, *names.split()]}


class Entities:
    """Collects the mentions of one document, as ranges of its nodes."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.fields = DEFAULT_FIELDS.split("-")
        self.open: OpenMentions[tuple[int, list[range]]] = OpenMentions(name)
        self.nodes: list[Offsets | None] = []  # None for an empty node, which has no text
        self.mentions: dict[str, list[tuple[list[range], dict[str, str]]]] = {}  # entity -> pieces and attributes
        # (entity, next piece, pieces in all) -> the discontinuous mentions that wait for it, with their lines
        self.waiting: dict[tuple[str, int, int], list[tuple[int, list[range]]]] = {}

    def add(self, value: str, line: int, node: Offsets | None) -> None:
        """Call it for every node, with "" for one that has no brackets."""
        self.nodes.append(node)
        if not value:
            return
        for bracket in parse_brackets(value, f"{self.name}:{line}"):
            values = dict(zip(self.fields, bracket.label.split("-"), strict=False))
            # A closing bracket has the id alone, except in early GUM releases.
            label = values.get("eid") or values.get("GRP") or bracket.label
            piece = _PIECE.fullmatch(label)
            entity, part, parts = (piece[1], int(piece[2]), int(piece[3])) if piece else (label, 1, 1)
            if bracket.opens:
                if part == 1:
                    pieces: list[range] = []
                    self.mentions.setdefault(entity, []).append((pieces, values))
                elif self.waiting.get((entity, part, parts)):
                    pieces = self.waiting[entity, part, parts].pop()[1]
                else:
                    raise CorpusError(f"{self.name}:{line}: {excerpt(label)} has no earlier piece to continue")
                self.open.open(label, line, (len(self.nodes) - 1, pieces))
            if bracket.closes:
                first, pieces = self.open.close(label, line)
                pieces.append(range(first, len(self.nodes)))
                if part < parts:
                    self.waiting.setdefault((entity, part + 1, parts), []).append((line, pieces))

    def store(self, document: Document) -> None:
        self.open.check_closed()
        for (entity, part, parts), unfinished in self.waiting.items():
            if unfinished:
                where = f"{self.name}:{unfinished[0][0]}"
                raise CorpusError(f"{where}: piece {part}/{parts} of a mention of entity {excerpt(entity)} never comes")
        entities = [[self._bracketed(*mention) for mention in mentions] for mentions in self.mentions.values()]
        if zeros := sum(not mention.pieces for entity in entities for mention in entity):
            warn(document.source, f"left out {zeros} mention(s) made only of empty nodes, which have no text")
        set_bracketed(document, ([mention for mention in entity if mention.pieces] for entity in entities))

    def _bracketed(self, pieces: list[range], values: dict[str, str]) -> Bracketed:
        nodes = [self.nodes[piece.start : piece.stop] for piece in pieces]
        spans = [(words[0][0], words[-1][1]) for piece in nodes if (words := [node for node in piece if node])]
        # The head counts from 1 through all the pieces, empty nodes too.
        numbered = enumerate((node for piece in nodes for node in piece), 1) if values.get("head") else ()
        head = next((node for position, node in numbered if str(position) == values["head"]), None)
        return Bracketed(spans, unquote(values.get("etype") or values.get("entity") or ""), head)


def mark_mentions(tokenized: Tokenized, number: int) -> Iterator[Marked]:
    """The brackets to write for the document of this number."""
    document = tokenized.document
    head_of = head_finder(document)
    finds_heads = document.heads is None and has_tree(document)
    for count, cluster in enumerate(document.clusters, 1):
        # The validator wants one type for all the mentions of an entity.
        labels = filter(None, map(document.entity_types.get, cluster))
        types = Counter(_TYPES.get(label.lower(), "other") for label in labels)
        entity_type = max(types, key=types.__getitem__, default="")
        for mention in cluster:
            pieces = [tokenized.indices(piece) for piece in document.pieces.get(mention, [mention])]
            inside = [node for piece in pieces for node in _nodes(document, piece)]
            head = head_of(mention) if finds_heads or mention in (document.heads or {}) else None
            # The head is optional, but udapi needs one for a discontinuous mention.
            position = inside.index(head) + 1 if head is not None and head in inside else 1 if len(pieces) > 1 else ""
            attributes = f"-{entity_type}-{position}".rstrip("-")
            for part, piece in enumerate(pieces, 1):
                suffix = f"[{part}/{len(pieces)}]" if len(pieces) > 1 else ""
                yield Marked(piece[0], piece[-1], f"d{number}.e{count}{suffix}", attributes)


def _nodes(document: Document, piece: range) -> Iterator[int | None]:
    """Its tokens, and None for each empty node between them."""
    for i in piece:
        yield i
        if document.words and i != piece[-1]:
            yield from [None] * len(document.words[i].empty_after)
