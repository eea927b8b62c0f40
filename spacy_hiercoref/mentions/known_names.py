"""The `names` setting: what the user knows about a name overrides the host's parse and the typer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..columns.arrays import Array
from ..errors import HierCorefError
from ..lang.keys import PhraseKeys, phrase_key
from ..lang.labels import CLASS
from ..lang.words import KIND
from ..tokens.labels import ENTITY_TYPES, FEMININE, GENDERS, MASCULINE, NUMBERS, PERSON
from ..tokens.table import Tokens
from ..tokens.verbatim.names import make_name
from .table import Mentions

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
    entry: str = ""  # the key of the entry with aliases that the name belongs to


def read_names(names: Mapping[str, Any], tokenize: Callable[[str], list[str]]) -> list[KnownName]:
    """An alias has its entry's facts."""
    known: list[KnownName] = []
    owners: dict[int, tuple[str, bool]] = {}
    for name, settings in names.items():
        facts, aliases = _read_entry(name, settings, tokenize)
        for spelling in (name, *(aliases or ())):
            words = tokenize(spelling)
            key = phrase_key(words)
            owner, has_aliases = owners.setdefault(key, (name, aliases is not None))
            if owner != name and (has_aliases or aliases is not None):
                raise HierCorefError(
                    f"The names setting has {spelling!r} under both {owner!r} and {name!r}. A name belongs to one "
                    "entity: keep it under one of them, or under neither to let the context decide."
                )
            known.append(KnownName(key, len(words), words[0][0].isupper(), facts, "" if aliases is None else name))
    return known


def _read_entry(
    name: Any, settings: Any, tokenize: Callable[[str], list[str]]
) -> tuple[tuple[int, int, int], Sequence[str] | None]:
    is_name = isinstance(name, str) and tokenize(name)
    if not is_name or not isinstance(settings, Mapping) or set(settings) - {*CHOICES, "aliases"}:
        raise HierCorefError(
            f"The names setting maps each name to a dict with any of {', '.join(CHOICES)}, aliases, such as "
            f'{{"Robin": {{"gender": "feminine"}}}}; got {name!r}: {settings!r}.'
        )
    for fact, choices in CHOICES.items():
        if fact in settings and (not isinstance(settings[fact], str) or settings[fact] not in choices):
            raise HierCorefError(
                f"The names setting gives {name!r} the {fact} {settings[fact]!r}. Use one of {', '.join(choices)}."
            )
    aliases = settings.get("aliases", [])
    if not isinstance(aliases, list | tuple) or not all(
        isinstance(alias, str) and tokenize(alias) for alias in aliases
    ):
        raise HierCorefError(
            f'The names setting gives {name!r} the aliases {aliases!r}. Use a list of names, such as ["Liz", "Eliza"].'
        )
    gender, number, entity_type = (choices.get(settings.get(fact, ""), 0) for fact, choices in CHOICES.items())
    if not entity_type and gender in (MASCULINE, FEMININE):
        entity_type = PERSON + 1
    return (gender, number, entity_type), settings.get("aliases")


def apply_names(tokens: Tokens, names: Sequence[KnownName]) -> None:
    """Makes each match a run of proper nouns headed by its last word, which carries the facts. Longer names win."""
    if not names:
        zeros = np.zeros(len(tokens), dtype=np.intp)
        tokens.columns |= dict.fromkeys((*STATED_COLUMNS, "stated_entry"), zeros) | {"is_known_name": zeros > 0}
        return
    stated = np.zeros((len(tokens), len(STATED_COLUMNS)), dtype=np.intp)
    taken, entries = np.zeros(len(tokens), dtype=bool), np.zeros(len(tokens), dtype=np.intp)
    entry_numbers = {name.entry: number for number, name in enumerate(names, 1) if name.entry}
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
                if name.entry and _is_whole_name(tokens, start, start + length):
                    entries[start + length - 1] = entry_numbers[name.entry]
                make_name(tokens, start, start + length)
    tokens.columns |= dict(zip(STATED_COLUMNS, stated.T, strict=True))
    tokens.columns |= {"stated_entry": entries, "is_known_name": stated.sum(axis=1) + entries > 0}


def _is_whole_name(tokens: Tokens, start: int, end: int) -> bool:
    """The alias "Bennet" does not claim "Mrs. Bennet", nor "Jane" "Jane Fairfax". "Dear Jane" is still Jane."""
    beside = np.array([tokens.at("previous", start), tokens.at("following", end - 1)])
    before, kinds = beside[0], tokens.at("listed_kind", beside)
    is_titled = kinds[0] in (KIND["male title"], KIND["female title"]) and tokens.at("governor", before) == start
    if end - start == 1 and is_titled:
        return False
    is_name_word = tokens.at("is_capitalised", beside) & (kinds == 0)
    is_name_word[0] &= tokens.text(before, before + 1).lower() not in tokens.language.words.endearments
    is_name_word &= (tokens.at("tag", beside) == CLASS["singular_name"]) & (tokens.at("ner", beside) > 0)
    return not (is_name_word & ~tokens["begins_entity"][[start, beside[1]]]).any()


@Mentions.column
def stated_entry(mentions: Mentions) -> Array:
    """For a name of an entry with aliases, one more than the place of that entry among the known names; else 0."""
    return mentions["head.stated_entry"] * ~mentions["is_coordination"]
