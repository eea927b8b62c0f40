"""Names that the host reads well in one place and misreads in another: in capitals, or as a label such as "ward D"."""

import numpy as np

from ..columns import quick
from ..columns.arrays import Array, mix
from ..lang.keys import word_key
from ..lang.labels import CLASS, RELATION
from ..tokens.table import SHAPES, Tokens

_CAPITALISED, _CAPITALS = SHAPES.index("capitalised"), SHAPES.index("capitals")
SHORTEST_SHOUTED = 4  # letters; a shorter word in capitals may be an acronym


def tag_respelled_names(tokens: Tokens) -> None:
    """Changes tags and arcs, so it reads only the columns that come from the Docs."""
    shape, length = tokens["shape"], tokens["end_char"] - tokens["start_char"]
    is_capitalised, is_name = shape == _CAPITALISED, tokens.has_class("name")
    is_shouted = (shape == _CAPITALS) & (length >= SHORTEST_SHOUTED)
    # A tagger takes the first word of a sentence for what it would be in lower case.
    opens_name = is_capitalised[:-1] & ~is_name[:-1] & (is_capitalised & is_name)[1:]
    if np.count_nonzero(is_shouted & ~is_name):
        _tag_shouted(tokens, is_shouted, is_capitalised & is_name)
    if np.count_nonzero(opens_name := opens_name & tokens.has_class("plain_adjective common_noun")[:-1]):
        pairs = mix(mix(tokens["word"][:-1], tokens["word"][1:]), tokens["doc"][1:])
        rows = quick.flatnonzero(opens_name)
        for row in rows[np.isin(pairs[rows], pairs[is_name[:-1] & is_name[1:]])].tolist():
            _join(tokens, row, row + 1)
    is_short = (is_capitalised | (shape == _CAPITALS)) & (length <= 2) & (tokens["listed_pronoun"] == 0)
    if np.count_nonzero(is_short) > 1:
        _tag_labels(tokens, quick.flatnonzero(is_short))


def _tag_shouted(tokens: Tokens, is_shouted: Array, is_name: Array) -> None:
    """A word in capitals is a name if it is one in ordinary letters, and is nowhere in lower case."""
    doc, word = tokens["doc"], tokens["word"]
    rows = quick.flatnonzero(is_shouted & ~tokens.has_class("name") & (tokens["listed_kind"] == 0))
    keys = mix(word, doc)
    is_named = np.isin(keys[rows], keys[is_name]) & ~np.isin(keys[rows], keys[tokens["shape"] == SHAPES.index("lower")])
    # So is an unknown word after a given name: capitals often lose their accents.
    is_surname = (is_shouted & tokens.has_class("name"))[rows - 1] & (tokens["governor"][rows - 1] == rows)
    is_surname &= tokens["name_frequency"][rows - 1] > 0
    is_surname &= tokens.language.lexicon.words.senses[tokens["entry"][rows], 0] == 0
    rows = rows[is_named | is_surname]
    for row in rows[tokens.has_class("verb")[rows]].tolist():
        _make_subject(tokens, row)
    tokens["tag"][rows] = CLASS["singular_name"]


def _make_subject(tokens: Tokens, row: int) -> None:
    """Of the next word, which takes the place of a name that was read as a verb."""
    governor, dep, rows = tokens["governor"], tokens["dep"], _sentence_of(tokens, row)
    if row < rows[-1] and governor[row + 1] == row:
        governor[row + 1], dep[row + 1] = governor[row], dep[row]
        governor[rows[governor[rows] == row]] = governor[row] = row + 1
        dep[row] = RELATION["active_subject"]


def _sentence_of(tokens: Tokens, row: int) -> Array:
    return np.arange(*tokens["sentence"].searchsorted([tokens["sentence"][row], tokens["sentence"][row] + 1]))


def _tag_labels(tokens: Tokens, rows: Array) -> None:
    """A noun that is followed by two different letters in a Doc is a label's, wherever a letter follows it."""
    words = tokens.language.lexicon.words
    families: dict[tuple[int, int], dict[int, str]] = {}
    is_noun = (words.senses[tokens["entry"][rows - 1], 0] > 0) & (tokens["listed_kind"][rows - 1] == 0)
    is_noun &= ~tokens.has_class("adposition determiner coordinator pronoun finite_verb")[rows - 1]
    is_noun &= (tokens["sentence"][rows - 1] == tokens["sentence"][rows]) & ~tokens["begins_line"][rows]
    is_noun &= tokens["shape"][rows - 1] != _CAPITALS
    for row in rows[is_noun].tolist():
        if len(letter := tokens.text(row, row + 1).removesuffix(".")) == 1:
            families.setdefault((tokens["doc"][row], tokens["word"][row - 1]), {})[row] = letter
    for letters in families.values():
        # After a word that always has a capital, they may be initials.
        if len(set(letters.values())) > 1 and any(tokens["shape"][row - 1] != _CAPITALISED for row in letters):
            for row, letter in letters.items():
                tokens["word"][row] = word_key(letter)
                tokens["listed_kind"][row], tokens["shape"][row - 1] = 0, _CAPITALISED
                _join(tokens, row - 1, row)
                if tokens.text(row, row + 1) != letter and tokens["shape"][row + 1] == _CAPITALISED:
                    _end_sentence(tokens, row)


def _join(tokens: Tokens, first: int, last: int) -> None:
    """Makes two neighbours one name, whose head is the last."""
    governor, dep = tokens["governor"], tokens["dep"]
    if _is_above(governor, first, last):
        governor[last], dep[last] = last if governor[first] == first else governor[first], dep[first]
    if CLASS.among(tokens["tag"][first], "verb"):
        dep[last] = RELATION["adposition_object"]
    rows = _sentence_of(tokens, first)
    governor[rows[governor[rows] == first]] = last
    governor[first], dep[first] = last, RELATION["compound_part"]
    tokens["tag"][first : last + 1] = CLASS["singular_name"]


def _is_above(governor: Array, upper: int, row: int) -> bool:
    while row != upper and governor[row] != row:
        row = governor[row]
    return row == upper


def _end_sentence(tokens: Tokens, last: int) -> None:
    """The host takes the stop of "area B." for an initial's, and reads on. The arcs that cross it are cut."""
    sentence, governor, rows = tokens["sentence"], tokens["governor"], _sentence_of(tokens, last)
    if rows[-1] > last:
        cut = rows[(rows > last) != (governor[rows] > last)]
        governor[cut], tokens["dep"][cut] = cut, RELATION["root"]
        sentence[last + 1 : -1] += 1
