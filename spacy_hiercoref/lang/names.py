"""How a language builds its names. Titles are with its closed classes, in `words.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Twosomes:
    """The words for two entities that were named apart. Each list is one string, with spaces between its words."""

    two: str = ""
    both: str = ""
    pair: str = ""  # nouns that mean two
    people: str = ""  # the lemmas that may follow "both"
    organizations: str = ""
    countries: str = ""
    groups: str = ""  # singular nouns that "they" may stand for instead
    anyone: str = ""  # pronouns that it may stand for
    hearsay: str = ""  # after which it means people at large
    partners: str = ""  # the adpositions that bring in the other party


@dataclass(frozen=True, eq=False)
class Names:
    """All words are in the form that `keys.plain` gives, without full stops."""

    particles: frozenset[str] = frozenset()  # inside a name, and no part of what it shares with another
    generations: Mapping[str, str] = field(default_factory=dict)  # each spelling, and its shortest
    legal_suffixes: frozenset[str] = frozenset()
    articles: frozenset[str] = frozenset()  # before a name, and no part of it
    of: str = ""  # brings in the name that tells namesakes apart
    conjunction: str = ""  # that "&" stands for
    after_name: Callable[[str, str], str] = lambda _, rest: rest  # what followed one name, fitted to another
    abbreviations: Mapping[str, str] = field(default_factory=dict)  # of words in names, and what each is short for
    renamings: str = "(?!)"  # a regular expression for the words between a name and another for the same entity
    another: str = ""  # words before a name that bring in a namesake
    also: str = ""  # so do these, before a verb of naming
    twosomes: Twosomes = Twosomes()
    formal_names: Callable[[str], frozenset[str]] = lambda _: frozenset()  # those that a nickname may be short for
