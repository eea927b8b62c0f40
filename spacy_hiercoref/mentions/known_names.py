"""The `names` setting: what the user knows about a name overrides the host's parse and the typer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..columns.arrays import Array
from ..errors import HierCorefError
from ..lexicon.keys import PhraseKeys, phrase_key
from ..tokens.labels import DEP, ENTITY_TYPES, FEMININE, GENDERS, MASCULINE, NUMBERS, PERSON, TAG
from ..tokens.table import Tokens

CHOICES = {
    "gender": {name: number for number, name in enumerate(GENDERS) if number} | {"male": MASCULINE, "female": FEMININE},
    "number": {name: number for number, name in enumerate(NUMBERS) if number},
    "entity_type": {name: number + 1 for number, name in enumerate(ENTITY_TYPES)},
}
STATED_COLUMNS = ("stated_gender", "stated_number", "stated_type")


class KnownName(NamedTuple):
    key: int
    length: int
    is_capitalised: bool
    facts: tuple[int, int, int]  # as STATED_COLUMNS; 0 where nothing is stated


def read_names(names: Mapping[str, Any], tokenize: Callable[[str], list[str]]) -> list[KnownName]:
    known = []
    for name, facts in names.items():
        words = tokenize(name) if isinstance(name, str) else []
        if not words or not isinstance(facts, Mapping) or set(facts) - set(CHOICES):
            raise HierCorefError(
                f"The names setting maps each name to a dict with any of {', '.join(CHOICES)}, such as "
                f'{{"Robin": {{"gender": "feminine"}}}}; got {name!r}: {facts!r}.'
            )
        for fact, value in facts.items():
            if not isinstance(value, str) or value not in CHOICES[fact]:
                raise HierCorefError(
                    f"The names setting gives {name!r} the {fact} {value!r}. Use one of {', '.join(CHOICES[fact])}."
                )
        gender, number, entity_type = (choices.get(facts.get(fact, ""), 0) for fact, choices in CHOICES.items())
        if not entity_type and gender in (MASCULINE, FEMININE):
            entity_type = PERSON + 1
        known.append(KnownName(phrase_key(words), len(words), words[0][0].isupper(), (gender, number, entity_type)))
    return known


def apply_names(tokens: Tokens, names: Sequence[KnownName]) -> None:
    """Makes each match a run of proper nouns headed by its last word, which carries the facts. Longer names win."""
    stated = np.zeros((len(tokens), len(STATED_COLUMNS)), dtype=np.intp)
    taken = np.zeros(len(tokens), dtype=bool)
    for length in sorted({name.length for name in names}, reverse=True):
        by_key = {name.key: name for name in names if name.length == length}
        starts = np.arange(max(len(tokens) - length, 0))
        keys = PhraseKeys(tokens["word"]).between(starts, starts + length)
        matches = np.isin(keys, np.array(list(by_key), dtype=np.uint64))
        matches &= tokens["sentence"][starts] == tokens["sentence"][starts + length - 1]
        for start in np.flatnonzero(matches).tolist():
            name = by_key[int(keys[start])]
            if not taken[start : start + length].any() and tokens["is_capitalised"][start] >= name.is_capitalised:
                taken[start : start + length] = True
                stated[start + length - 1] = name.facts
                _make_name(tokens, start, start + length)
    tokens.columns |= dict(zip(STATED_COLUMNS, stated.T, strict=True)) | {"is_known_name": stated.sum(axis=1) > 0}


def _make_name(tokens: Tokens, start: int, end: int) -> None:
    governor, dep, last = tokens["governor"], tokens["dep"], end - 1
    top = last
    while start <= governor[top] < end and governor[top] != top:
        top = governor[top]
    if not start <= governor[top] < end and _is_under(governor, governor[top], start, end):
        top = last = -1  # the parse is too tangled to mend
    tokens["tag"][start:end] = TAG["NNP"]
    if top >= 0:
        governor[last], dep[last] = (last if governor[top] == top else governor[top]), dep[top]
        governor[start:last], dep[start:last] = last, DEP["compound"]


def _is_under(governor: Array, row: int, start: int, end: int) -> bool:
    while governor[row] != row and not start <= row < end:
        row = governor[row]
    return start <= row < end
