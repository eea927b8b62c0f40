"""An annotated text, whatever format it came from."""

from dataclasses import dataclass, field
from typing import NamedTuple

Offsets = tuple[int, int]  # characters, end exclusive


class Word(NamedTuple):
    """What a corpus says about one token, in CoNLL-U's terms."""

    form: str  # can differ from the text: "-LRB-", or a word of a multiword token
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int | None = None  # an index into the document's tokens; a root is its own head
    deprel: str = "_"
    # The enhanced graph, which counts words within the sentence: DEPS, and the rows of the empty nodes around the word.
    deps: str = "_"
    empty_before: tuple[str, ...] = ()  # only a sentence's first word has any
    empty_after: tuple[str, ...] = ()


class Bracketed(NamedTuple):
    """A mention as the two CoNLL formats give it. It has one piece unless it is discontinuous."""

    pieces: list[Offsets]
    entity_type: str = ""
    head: Offsets | None = None


@dataclass
class Document:
    id: str
    text: str
    clusters: list[list[Offsets]] = field(default_factory=list)
    genre: str | None = None
    # One (start, end, speaker) for each turn.
    speakers: list[tuple[int, int, str]] = field(default_factory=list)
    # As the corpus spells them: "person", "place", "PER", "FAC".
    entity_types: dict[Offsets, str] = field(default_factory=dict)
    # Empty when the format has no tokens.
    tokens: list[Offsets] = field(default_factory=list)
    sentences: list[Offsets] = field(default_factory=list)
    # One for each token, or empty.
    words: list[Word] = field(default_factory=list)
    # Tokens that hold several words, such as "don't".
    multiword_tokens: list[Offsets] = field(default_factory=list)
    # A discontinuous mention appears in `clusters` as the span around its pieces, which are listed here.
    pieces: dict[Offsets, list[Offsets]] = field(default_factory=dict)
    # For scoring, every entity as the file gives it, if two mentions have the same ends and `clusters` holds only one.
    as_given: list[list[Bracketed]] = field(default_factory=list, compare=False)
    # The head word that the file names for a mention. None if its format names none, and a writer may then find them.
    heads: dict[Offsets, Offsets] | None = field(default=None, compare=False)
    # The official scorers pair documents and sentences by these, letter for letter.
    conll_header: str | None = field(default=None, compare=False)  # what follows "#begin document "
    sentence_ids: list[str] = field(default_factory=list, compare=False)  # one for each sentence, or empty
    # Where it was read, as "file:line", for messages.
    source: str = field(default="", compare=False)
    # False when the file gave no id, so that the reader made one from the file's name.
    named: bool = field(default=True, compare=False)
