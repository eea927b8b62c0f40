"""What a language must supply to tell its pronouns from words that are only spelled like them."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

# What a word is. A surname is a name that is also used alone, so it may open a sentence just as the pronoun does.
PRONOUN, QUOTED_WORD, NAME_WORD, SURNAME, HONORIFIC = range(5)


class Verbatim(NamedTuple):
    """Words are in lower case. In a text, a blank line ends a paragraph and a form feed ends a Doc."""

    own_words: frozenset[str]  # common words that its neighbours lack
    foreign_words: frozenset[str]  # common words of other languages that it lacks
    shared_words: frozenset[str]  # those that show nothing either way
    telling_before: frozenset[str]  # a word is judged if it has a capital that needs explaining, or follows these,
    telling_after: frozenset[str]  # or precedes these
    # From the text before a word, the word, and the text after it.
    judge: Callable[[str, str, str], int]
    cues: frozenset[str]  # beside quotation marks and colons, what may show that words are cited and not used
    # The ranges of a text that are cited, from the offsets of its cues.
    cited: Callable[[str, list[int]], Iterable[tuple[int, int]]]
    bound_words: frozenset[str] = frozenset()  # pronouns that need a verb or a noun, and so are judged
    unlikely_next: re.Pattern[str] = re.compile("(?!)")  # where the next word is all of this
    hyphenated: frozenset[str] = frozenset()  # pronouns that a hyphen joins to a word in prose, as in "viens-tu"
