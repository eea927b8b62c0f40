"""What a language supplies so that a cluster can be named, and its name written where a pronoun was."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy.tokens import Doc, Span, Token

from .wording import Mention, Phrase, Word, Wording

Change = tuple[int, int, str]  # start_char, end_char and the new text
WordsFor = Callable[[bool], Wording | None]  # a cluster's words at one place, as a possessive or not
Phrases = Mapping[int, Phrase]  # by the mention's place in its cluster


@dataclass(frozen=True)
class Grammar:
    """The words are in lower case. A `str` after a Doc is the Doc's text."""

    replaceable: frozenset[str]  # the pronouns that give way to a name
    plurals: frozenset[str]  # those of them that may stand for several
    personal: frozenset[str]  # those that only a person is called by
    pronouns: frozenset[str]
    determiners: frozenset[str]
    definite_articles: frozenset[str]
    possessive_determiners: frozenset[str]
    is_deictic: Callable[[str], bool]  # whether the word, as written, depends on who is speaking

    # From a mention to its words. The flag says that the cluster is a person.
    head_of: Callable[[Span, Mention | None], Token]
    entities_of: Callable[[Span, Token], list[Span]]  # those that name what a mention with this head refers to
    phrase_of: Callable[[Doc, Mention, bool], Phrase | None]
    name_weights: Path | None  # for names/clean_edges.py; without them a name keeps all its words
    around_name: Callable[[Doc, Phrase, list[Word], int, int], list[Word]]  # the words to write, given the name's edges
    fitted: Callable[[Sequence[Phrase | None], set[str]], list[Phrase | None]]  # to the text of all the mentions
    cut_before: Callable[[Phrase, int], Phrase | None]  # without the modifier that holds this word
    defined_term: Callable[[str, Phrase], set[str] | None]  # the words of a short form that follows in brackets
    introduced_name: Callable[[Doc, str, Sequence[Mention], Phrases, bool], tuple[int, Phrase] | None]

    # From words to a place in a sentence.
    apostrophe_of: Callable[[str], str]
    possessive_of: Callable[[Wording, str], str]  # with this apostrophe
    list_of: Callable[[Sequence[str]], str]
    is_possessive: Callable[[Token, str], bool]  # the pronoun that is, or is in, the token
    pronoun_end: Callable[[Token, int], int | None]  # with what leans on it; None where only a pronoun fits
    for_pronoun: Callable[[Doc, str, int, int, WordsFor], Change | None]
    # Where a description ends, and whether it is a possessive. None if no name fits, given the next mention.
    description_end: Callable[[Doc, str, Mention, Phrase, Mention | None], tuple[int, bool] | None]
    with_capitals: Callable[[str, str, Span], str]  # new words, with the capitals of the old ones at this place

    def is_replaceable(self, doc: Doc, text: str, start: int, end: int) -> bool:
        return text[start:end].lower() in self.replaceable

    def agrees(self, pronoun: Token, word: str, phrase: Phrase) -> bool:
        """In number. `word` is the pronoun, which may be only a part of its token."""
        return (word in self.plurals) == phrase.is_plural

    def content(self, phrase: Phrase) -> set[str]:
        return {word.text.lower() for word in phrase.words} - self.determiners

    def has_pronoun(self, phrase: Phrase) -> bool:
        """Then its meaning depends on where it stands. A capital marks a name, as in "Her Majesty"."""
        return any(word.text in self.replaceable or self.is_deictic(word.text) for word in phrase.words)
