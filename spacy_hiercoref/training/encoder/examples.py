"""What each document can teach the encoder: its windows, and the labels of its mentions, boundaries and pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...columns.arrays import Array
from ...encoder.heads import BOUNDARY_FEATURES, MENTION_FEATURES, PAIR_FEATURES, feature_codes
from ...encoder.inputs import boundary_tokens, mention_tokens, with_verbs
from ...encoder.pieces import Spelling, Vocabulary, Window, cut_windows
from ...mentions.detection import detect
from ...mentions.table import Mentions
from ...model.storage import load_shipped
from ...pairs.candidates import candidate_pairs
from ..examples import RIGHT, UNKNOWN, pair_labels, supervised_anaphors
from ..fit_mentions import boundary_examples, type_labels
from ..sources import Source
from .respelling import in_lower_case, with_genders_swapped

# More than the hierarchy compares, as no unlikely candidate has been set aside here.
CANDIDATES_BEFORE, DISTANT_MATCHES = 56, 4
SWAPPED_WORDINGS = 3  # each has other first names

Rows = dict[str, Array]  # columns of one length; "tokens" is [row, token], counted from the document's first


@dataclass
class Example:
    scheme: int
    wordings: dict[str, list[list[Window]]]  # of each kind, the windows of one or more
    mentions: Rows
    pairs: Rows
    typed: list[Rows]
    boundaries: list[tuple[str, int, Rows]]  # with the side and the scheme


def make_examples(sources: Sequence[Source], vocabulary: Vocabulary) -> list[list[Example]]:
    """One for each document of a source that teaches links. Any other adds its labels to those of the same text."""
    examples = [_examples(source, scheme, vocabulary) for scheme, source in enumerate(sources)]
    extra = {
        text: example
        for source, found in zip(sources, examples, strict=True)
        for text, example in zip(_wordings(source), found, strict=True)
        if not source.teaches("links")
    }
    for source, found in zip(sources, examples, strict=True):
        if not source.teaches("links"):
            continue
        for text, example in zip(_wordings(source), found, strict=True):
            if text in extra:
                example.typed += extra[text].typed
                example.boundaries += extra[text].boundaries
    return [found if source.teaches("links") else [] for source, found in zip(sources, examples, strict=True)]


def _wordings(source: Source) -> list[tuple[str, ...]]:
    return [tuple(token.text for token in doc if not token.is_space) for doc in source.gold.docs]


def _examples(source: Source, scheme: int, vocabulary: Vocabulary) -> list[Example]:
    gold, tokens = source.gold, source.gold.tokens
    doc_starts = np.searchsorted(tokens["doc"], np.arange(len(gold.docs) + 1))

    def by_doc(rows: Rows) -> list[Rows]:
        docs = tokens["doc"][rows["tokens"][:, 0]]
        order = np.argsort(docs, kind="stable")
        rows = rows | {"tokens": rows["tokens"] - doc_starts[docs, None]}
        bounds = pairwise(np.searchsorted(docs[order], np.arange(len(doc_starts))))
        return [{name: column[order[start:end]] for name, column in rows.items()} for start, end in bounds]

    def windows(spelling: Spelling | None) -> list[list[Window]]:
        found: list[list[Window]] = [[] for _ in gold.docs]
        for window in cut_windows(tokens, vocabulary, spelling):
            doc = tokens["doc"][window.start]
            found[doc].append(window._replace(start=window.start - doc_starts[doc], end=window.end - doc_starts[doc]))
        return found

    model = load_shipped(gold.docs[0].lang_).mentions
    mentions = model.describe(with_verbs(detect(tokens, model.starts, model.ends)))
    entities = gold.entities_of(mentions)
    described = {"tokens": mention_tokens(mentions).T, "codes": feature_codes(mentions, MENTION_FEATURES)}
    refers = gold.corefers(entities)
    allowed = type_labels(source, mentions) & ~mentions["is_verb"][:, None]
    typed = {name: column[allowed.any(axis=1)] for name, column in (described | {"allowed": allowed}).items()}
    boundaries = {}
    for side, features in BOUNDARY_FEATURES.items() if source.teaches("boundaries") else ():
        rows, right = boundary_examples(gold, side)
        columns = {"tokens": boundary_tokens(rows, side).T, "codes": feature_codes(rows, features)}
        boundaries[side] = by_doc(columns | {"group": rows["mention"], "label": right})
    random = np.random.default_rng(scheme)
    wordings = {
        "as written": [windows(None)],
        "lower case": [windows(in_lower_case(tokens))],
    }
    swaps = range(SWAPPED_WORDINGS if tokens.language.words.opposites else 0)
    swapped = [windows(with_genders_swapped(tokens, random)) for _ in swaps]
    wordings["genders swapped"] = swapped or wordings["as written"]
    is_whole = np.full(len(refers), source.settings.annotates == "everything")
    documents = zip(
        by_doc(described | {"refers": refers, "teaches_referring": is_whole}),
        by_doc(_pairs(source, mentions, entities)),
        by_doc(typed),
        strict=True,
    )
    return [
        Example(
            scheme,
            {kind: [by[doc] for by in choices] for kind, choices in wordings.items()},
            found,
            {name: column for name, column in pairs.items() if name != "tokens"},
            [types],
            [(side, scheme, by[doc]) for side, by in boundaries.items()],
        )
        for doc, (found, pairs, types) in enumerate(documents)
    ]


def _pairs(source: Source, mentions: Mentions, entities: Array) -> Rows:
    """`left` and `right` count from the document's first mention."""
    anaphors = supervised_anaphors(source, mentions, entities) & ~mentions["is_verb"] & source.teaches("links")
    first = np.searchsorted(mentions["doc"], mentions["doc"])
    blocks = []
    for block in candidate_pairs(mentions, CANDIDATES_BEFORE, DISTANT_MATCHES):
        pairs = block.take(anaphors[block["right"]])
        columns = {side: (pairs[side] - first[pairs[side]]).astype(np.int32) for side in ("left", "right")}
        labels = pair_labels(source, pairs, entities)
        columns |= {"tokens": pairs["right.head"][:, None], "codes": feature_codes(pairs, PAIR_FEATURES)}
        columns["label"] = labels == RIGHT
        blocks.append({name: column[labels != UNKNOWN] for name, column in columns.items()})
    return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
