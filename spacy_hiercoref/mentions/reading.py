"""Reads a batch of Docs, once, into token columns. Nothing after this touches a Doc."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from ..columns import quick
from ..columns.arrays import Array, ranges, run_starts
from ..lang.keys import plain
from ..lang.labels import RELATION
from ..lang.language import Language, language_of
from ..lang.pronouns import Pronoun
from ..lang.words import KIND, Words
from ..tokens.letters import mark_letters
from ..tokens.retokenized import spans_on_their_words
from ..tokens.table import SHAPES, Tokens
from ..tokens.turns import find_labels
from ..tokens.verbatim import mark_verbatim
from .known_names import KnownName, apply_names
from .lower_case import tag_lower_case_names
from .plays import labels_of_play, name_speakers
from .respelled import tag_respelled_names

ATTRIBUTES: list[int | str] = [*"ORTH TAG POS DEP HEAD SENT_START ENT_TYPE ENT_IOB IDX LENGTH".split()]
IOB_BEGIN = 3
LONGEST_CACHED = 40  # characters
SHAPE = {name: number for number, name in enumerate(SHAPES)}
NO_PRONOUN = Pronoun(0, 0)
WORD_COLUMNS = {
    **{"word": np.uint64, "initial": np.uint64, "needs_pronoun_tag": bool},
    **dict.fromkeys(("shape", "listed_kind", "listed_pronoun", "listed_case"), np.intp),
}


def read_tokens(
    docs: Sequence[Doc],
    speakers_key: str | None = None,
    names: Sequence[KnownName] = (),
    lower_case_names: bool = False,
    language: Language | None = None,
    respelled_names: bool = False,
) -> Tokens:
    """Whitespace tokens are left out, and one blank row is added at the end for links that lead nowhere."""
    language = language or language_of(docs[0])
    tokens = Tokens(*_columns_and_spellings(docs, speakers_key, language), language)
    if respelled_names:
        tag_respelled_names(tokens)
    if language.words.has_labels_of_plays:
        name_speakers(tokens)
    mark_verbatim(tokens, docs)
    mark_letters(tokens, docs, speakers_key)
    if lower_case_names:
        tag_lower_case_names(tokens)
    apply_names(tokens, names)
    tokens.pack()
    return tokens


def _columns_and_spellings(
    docs: Sequence[Doc], speakers_key: str | None, language: Language
) -> tuple[dict[str, Array], list[str]]:
    arrays = [doc.to_array(ATTRIBUTES).reshape(-1, len(ATTRIBUTES)) for doc in docs]
    raw = np.concatenate(arrays) if len(docs) > 1 else arrays[0]  # a book's is too large to copy
    orth, tag, pos, dep, head_offset, sentence_start, ner, iob, start_char, length = raw.T
    lengths = np.array([len(doc) for doc in docs])
    doc_number = quick.repeat(np.arange(len(docs)), lengths)
    doc_starts = quick.cumsum(lengths) - lengths
    spellings, first_rows, spelling = np.unique(orth, return_index=True, return_inverse=True)
    strings = [doc.vocab.strings for doc in docs]
    texts = [strings[doc][key] for doc, key in zip(doc_number[first_rows].tolist(), spellings.tolist(), strict=True)]
    described = [(_describe_word if len(text) <= LONGEST_CACHED else _describe)(text, language.words) for text in texts]
    *words, lines = np.array(described, dtype=np.uint64).reshape(-1, len(WORD_COLUMNS) + 1).T
    line_breaks = lines.astype(np.intp)[spelling] - 1
    kept = quick.flatnonzero(line_breaks < 0)

    def since_last_word(counts: Array) -> Array:
        return quick.diff(quick.append(0, counts.cumsum()[kept]))

    heads = np.arange(len(raw)) + head_offset.astype(np.int64)
    from_host = language.tagset.read(docs, tag, pos, dep, heads)
    heads = from_host.pop("governor")
    spelling, doc_number = spelling[kept], doc_number[kept]
    columns = {
        name: column.astype(dtype)[spelling] for (name, dtype), column in zip(WORD_COLUMNS.items(), words, strict=True)
    }
    columns |= {name: from_host.pop(name)[kept] for name in list(from_host)}
    # A name without its genitive's ending is another word than its spelling.
    rows = language.lexicon.rows
    entries = rows(columns["word"]) if language.tagset.has_morphology else rows(words[0])[spelling]
    columns |= {
        "entry": entries,
        "spelling": spelling,
        "doc": doc_number,
        "index": kept - doc_starts[doc_number],
        "start_char": start_char[kept].astype(np.intp),
        "end_char": (start_char + length)[kept].astype(np.intp),
        "ner": language.tagset.entities.read(ner[kept]),
        "begins_entity": iob[kept] == IOB_BEGIN,
        "given_speaker": _given_speakers(docs, doc_starts, speakers_key)[kept],
    }
    breaks, starts = since_last_word(np.maximum(line_breaks, 0)), since_last_word(sentence_start == 1) > 0
    columns |= _divisions(columns, texts, breaks, starts, language.words)
    columns["governor"] = _governors(heads, kept, columns["sentence"])
    columns["dep"][columns["governor"] == np.arange(len(kept))] = RELATION["root"]
    blank = {"governor": len(kept), "doc": len(docs), "spelling": len(texts)}
    blank |= {"sentence": len(kept) + 1, "paragraph": len(kept) + 1}
    for name, column in columns.items():
        columns[name] = longer = np.empty(len(kept) + 1, column.dtype)
        longer[:-1], longer[-1] = column, blank.get(name, 0)
    return columns, [*texts, ""]


def _divisions(
    columns: dict[str, Array], texts: list[str], breaks: Array, begins_sentence: Array, words: Words
) -> dict[str, Array]:
    """Lines, paragraphs and sentences. A turn is a paragraph, and its label a sentence."""
    new_doc = run_starts(columns["doc"])
    begins_line, new_paragraph = new_doc | (breaks > 0), new_doc | (breaks > 1) | run_starts(columns["given_speaker"])
    colons = quick.flatnonzero(columns["listed_kind"] == KIND["colon"])
    labels = find_labels(texts, columns["spelling"], colons, begins_line, columns["doc"])
    if words.has_labels_of_plays and not len(labels):
        labels = labels_of_play(columns, begins_line)
    ends_label = np.zeros(len(breaks), dtype=bool)
    if len(labels):
        new_paragraph[labels[:, 0]] = ends_label[labels[:, 1]] = True
        begins_sentence = begins_sentence | quick.roll(ends_label, 1)
        if words.has_labels_of_plays:  # hosts end a sentence inside "MADAME KNORR"
            begins_sentence[ranges(labels[:, 0], labels[:, 1] + 1)[1]] = False
    paragraph, sentence = new_paragraph.cumsum(), (new_paragraph | begins_sentence).cumsum()
    return {"begins_line": begins_line, "ends_turn_label": ends_label, "paragraph": paragraph, "sentence": sentence}


def _shape(text: str) -> int:
    if text.islower():
        return SHAPE["lower"]
    if text[0].isupper():
        return SHAPE["capitals" if len(text) > 1 and text.isupper() else "capitalised"]
    if text[0].isdigit():
        return SHAPE["year" if len(text) == 4 and text.isdigit() and text[0] in "12" else "digits"]
    return SHAPE["mixed" if text[0].isalpha() else "symbol"]


def _describe(text: str, words: Words) -> tuple[int, ...]:
    """Its value in each of WORD_COLUMNS, and then how many lines it touches if it is whitespace, or else 0."""
    word, lines = plain(text), len(f"{text}.".splitlines()) if text.isspace() else 0
    listed = words.kind_of_word.get(word, 0), *words.pronouns.get(word, NO_PRONOUN)
    is_elided = words.has_labels_of_plays and word[1:] == "'"  # "J'" is not in capitals, so it names no speaker
    shape = _shape(text[0] if is_elided else text)
    return hash_string(word), ord(word[:1] or " "), word in words.ambiguous_pronouns, shape, *listed, lines


_describe_word = lru_cache(20_000)(_describe)


def _given_speakers(docs: Sequence[Doc], doc_starts: Array, speakers_key: str | None) -> Array:
    speakers = np.zeros(sum(len(doc) for doc in docs), dtype=np.uint64)
    for doc, start in zip(docs, doc_starts.tolist(), strict=True):
        if speakers_key is not None and speakers_key in doc.spans:
            for turn in spans_on_their_words(doc.spans[speakers_key]):
                if words := turn.label_.replace("_", " ").split():
                    speakers[start + turn.start : start + turn.end] = hash_string(" ".join(map(plain, words)))
    return speakers


def _governors(heads: Array, kept: Array, sentence: Array) -> Array:
    """Arcs pass over whitespace tokens, and are cut where they leave the sentence."""
    rows = quick.full(len(heads), -1)
    rows[kept] = np.arange(len(kept))
    heads = quick.clip(heads, 0, max(len(heads) - 1, 0))
    governors = np.where(rows[heads] >= 0, rows[heads], rows[heads[heads]])[kept]
    inside = (governors >= 0) & (sentence[governors] == sentence)
    return np.where(inside, governors, np.arange(len(kept)))
