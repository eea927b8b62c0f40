"""The host parses "She Loves Rain" as a clause, and cuts "He Jiang" in two. This makes one name of each."""

from ...columns.arrays import Array
from ...lang import pronouns
from ...lang.labels import CLASS, RELATION
from ...lang.verbatim import HONORIFIC, NAME_WORD
from ...lang.words import KIND
from ..labels import NER
from ..table import Tokens
from .clues import BREAK, QUOTE

LONGEST_NAME = 12  # tokens on either side of the pronoun
SMALL_WORD = 3  # letters, of one that has no capital in a title
_KIND_OF_OWNER = {pronouns.HE: KIND["male noun"], pronouns.SHE: KIND["female noun"]}


def make_names(tokens: Tokens, clues: Array, rows: Array, verdicts: Array) -> None:
    """The rows are those of the words that look like pronouns, and are still listed as such."""
    end = 0
    for row, verdict in zip(rows.tolist(), verdicts.tolist(), strict=True):
        if row < end:
            continue
        start, end = quoted = _quoted_title(tokens, clues, row) if verdict == NAME_WORD else (row, row)
        if start == end:
            start, end = _capitals_around(tokens, row, is_title=verdict == NAME_WORD)
        if verdict == HONORIFIC:
            start, end = row, max(end, row + 2)
            tokens["listed_kind"][row] = _KIND_OF_OWNER.get(tokens["listed_pronoun"][row], 0)
        tokens["entry"][row] *= end - start == 1  # "He" is not helium here
        if verdict != NAME_WORD or quoted == (start, end):
            first = start if verdict == NAME_WORD else row  # "Dr." is outside the entity
            tokens["ner"][first:end] = NER["WORK_OF_ART" if verdict == NAME_WORD else "PERSON"]
            tokens["begins_entity"][first:end] = tokens.rows[first:end] == first
        make_name(tokens, start, end)


def _quoted_title(tokens: Tokens, clues: Array, row: int) -> tuple[int, int]:
    """The words between two quotation marks, if most have capitals. Else none."""
    start, end, sentence = row, row + 1, tokens["sentence"]
    while start > max(row - LONGEST_NAME, 0) and not clues[start - 1] & (QUOTE | BREAK):
        start -= 1
    while end < min(row + LONGEST_NAME, tokens.blank) and not clues[end] & (QUOTE | BREAK):
        end += 1
    is_whole = clues[start - 1] & clues[end] & QUOTE and sentence[start] == sentence[end - 1]
    end -= tokens["shape"][end - 1] == 0  # a comma before the mark
    return (start, end) if is_whole and 2 * tokens["is_capitalised"][start:end].sum() > end - start else (row, row)


def _capitals_around(tokens: Tokens, row: int, is_title: bool) -> tuple[int, int]:
    """A capital that opens a sentence counts only on a name."""
    has_capital, sentence, start, end = tokens["is_capitalised"], tokens["sentence"], row, row + 1
    while start > row - LONGEST_NAME and has_capital[start - 1] and sentence[start - 1] == sentence[row]:
        if sentence[start - 2] != sentence[row] and not CLASS.among(tokens["tag"][start - 1], "name"):
            break
        start -= 1
    for later in range(row + 1, min(row + LONGEST_NAME, tokens.blank)):
        is_small = tokens["shape"][later] > 0 and tokens["end_char"][later] - tokens["start_char"][later] <= SMALL_WORD
        is_another = later > end and NER.among(tokens["ner"][later], "PERSON ORG GPE LOC FAC DATE")
        if sentence[later] != sentence[row] or is_another or not (has_capital[later] or (is_title and is_small)):
            break
        if has_capital[later] and tokens["listed_pronoun"][later] != pronouns.I:
            end = later + 1
        elif not CLASS.among(tokens["tag"][later], "adposition determiner infinitive_marker"):
            break
    return start, end


def make_name(tokens: Tokens, start: int, end: int) -> None:
    """A run of proper nouns. Its last word takes the place of the highest in the tree, so no arcs form a ring."""
    tokens["tag"][start:end] = CLASS["singular_name"]
    governor, dep, last = tokens["governor"], tokens["dep"], end - 1
    top = row = last
    for _ in range(len(tokens)):
        if row == (row := governor[row]):
            break
        top = row if start <= row < end else top
    governor[last], dep[last] = last if governor[top] == top else governor[top], dep[top]
    governor[start:last], dep[start:last] = last, RELATION["compound_part"]
