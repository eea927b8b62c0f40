"""The JSON records of other tools, which count tokens: e2e-coref and its heirs, fastcoref, wl-coref and PreCo."""

from itertools import accumulate, groupby
from typing import Any

from ..errors import CorpusError
from .assembly import as_list, as_numbers, join_turns, set_clusters
from .detokenize import detokenize
from .document import Document, Offsets
from .problems import excerpt

TOKEN_FIELDS = ("sentences", "tokens", "cased_words")
_NO_SPEAKER = ("", "-", "_", "[SPL]")


def from_tokens(fields: dict[str, Any], clusters_field: str, where: str) -> Document:
    field = next(field for field in TOKEN_FIELDS if field in fields)
    given = _sentences(fields, field, where)
    tokens = [token for sentence in given for token in sentence]
    for token in tokens:
        if not isinstance(token, str):
            raise CorpusError(f'{where}: a token in "{field}" must be a string, not {excerpt(token)}')
    if "subtoken_map" in fields:
        sentences, word_of = _join_subtokens(fields, tokens, where)
    else:
        kept = [i for i, token in enumerate(tokens) if token.strip()]  # spaCy makes tokens of white space
        word_of = {i: word for word, i in enumerate(kept)}
        sentences = [[token.strip() for token in sentence if token.strip()] for sentence in given]
    document = detokenize("", sentences, where)
    firsts = [0, *accumulate(map(len, given))]

    def span(value: object) -> Offsets | None:
        if clusters_field == "mention_clusters":
            sentence, start, stop = as_numbers(value, ("sentence", "start", "end"), clusters_field, where)
            within = range(*firsts[sentence : sentence + 2]) if 0 <= sentence < len(given) else range(0)
            is_inclusive = False
        else:
            start, stop = as_numbers(value, ("start", "end"), clusters_field, where)
            within, is_inclusive = range(len(tokens)), field != "cased_words"
        if not 0 <= start < stop + is_inclusive <= len(within):
            ends = "inclusive" if is_inclusive else "exclusive"
            cause = f"is reversed, or outside the {len(within)} tokens (ends are {ends})"
            raise CorpusError(f'{where}: {excerpt(value)} in "{clusters_field}" {cause}')
        words = [word_of[i] for i in within[start : stop + is_inclusive] if i in word_of]
        return (document.tokens[words[0]][0], document.tokens[words[-1]][1]) if words else None

    clusters = as_list(fields[clusters_field], clusters_field, where)
    set_clusters(document, [list(map(span, as_list(cluster, clusters_field, where))) for cluster in clusters])
    if names := _speakers(fields, where):
        if len(names) != len(tokens):
            raise CorpusError(f"{where}: the record has {len(names)} speakers for {len(tokens)} tokens")
        speakers = {word: None if names[i] in _NO_SPEAKER else names[i] for i, word in word_of.items()}
        document.speakers = join_turns(document.tokens, speakers.values())
    return document


def _sentences(fields: dict[str, Any], field: str, where: str) -> list[list[Any]]:
    items = as_list(fields[field], field, where)
    if field == "sentences":
        return [as_list(sentence, field, where) for sentence in items]
    numbers = as_list(fields.get("sent_id", [0] * len(items)), "sent_id", where)
    if len(numbers) != len(items):
        raise CorpusError(f'{where}: "sent_id" must have one entry for each token')
    return [[items[i] for i in sentence] for _, sentence in groupby(range(len(items)), numbers.__getitem__)]


def _speakers(fields: dict[str, Any], where: str) -> list[str]:
    """One for each token, whether the record has them in one list or in one for each sentence."""
    field = "speaker" if "cased_words" in fields else "speakers"
    rows = (row if isinstance(row, list) else [row] for row in as_list(fields.get(field, []), field, where))
    return ["" if name is None else str(name) for row in rows for name in row]


def _join_subtokens(fields: dict[str, Any], pieces: list[str], where: str) -> tuple[list[list[str]], dict[int, int]]:
    """Words from BERT's word pieces: the sentences, and the word that each piece is part of."""
    words = as_list(fields["subtoken_map"], "subtoken_map", where)
    sentence_of = as_list(fields.get("sentence_map", [0] * len(pieces)), "sentence_map", where)
    if not len(words) == len(sentence_of) == len(pieces):
        raise CorpusError(f'{where}: "subtoken_map" and "sentence_map" must have one entry for each token')
    kept = [i for i, piece in enumerate(pieces) if piece.strip() not in ("[CLS]", "[SEP]", "##", "")]
    sentences: list[list[str]] = []
    word_of: dict[int, int] = {}
    count = 0
    for _, sentence in groupby(kept, sentence_of.__getitem__):
        sentences.append([])
        for _, group in groupby(sentence, words.__getitem__):
            indices = list(group)
            sentences[-1].append("".join(pieces[i].strip().removeprefix("##") for i in indices))
            word_of.update(dict.fromkeys(indices, count))
            count += 1
    return sentences, word_of
