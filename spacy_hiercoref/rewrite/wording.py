"""The words for a cluster at one place in the text, with the pronouns inside them resolved too."""

import re
from typing import NamedTuple

from spacy.tokens import Doc

from ..clusters import words
from ..clusters.capitals import Word, join
from ..clusters.heads import tokens_at
from ..clusters.index import ClusterIndex
from ..clusters.phrases import MAX_WORDS, Phrase
from . import grammar

_MAX_DEPTH = 2  # "Marta's brother's boat", and no further
_MAX_OWNER_WORDS = 6  # a reader loses track of what the 's belongs to
_SENTENCE_END = re.compile(r"[.!?]\W*\s|\n")


class Wording(NamedTuple):
    text: str
    phrase: Phrase


class _Circular(Exception):
    """The words would contain the pronoun that they replace."""


class Wordings:
    def __init__(self, doc: Doc, index: ClusterIndex, min_probability: float, speakers_key: str) -> None:
        self._doc, self._index = doc, index
        self._min_probability, self._speakers_key = min_probability, speakers_key

    def at(self, cluster: int, char: int, *, possessive: bool = False) -> Wording | None:
        """As in the middle of a sentence. None if no mention of the cluster can be moved to `char`."""
        try:
            return self._word(cluster, char, possessive, (cluster,))
        except _Circular:
            return None

    def score(self, cluster: int, mention: int) -> float:
        return self._index.naming(self._doc, cluster).scores[mention]

    def _word(self, cluster: int, char: int, possessive: bool, path: tuple[int, ...]) -> Wording | None:
        naming = self._index.naming(self._doc, cluster)
        for choice in dict.fromkeys((naming.main, naming.neutral)):
            phrase = None if choice is None else naming.phrases[choice]
            if phrase is None or (phrase.is_vague and not self._is_after_sentence(phrase, char)):
                continue
            if phrase.start <= char < phrase.end:
                raise _Circular
            spelled = self._resolve_inside(phrase.words[: phrase.short] if possessive else phrase.words, char, path)
            if spelled is None or (possessive and spelled[-1].text.lower() in words.PRONOUNS and not phrase.is_name):
                continue
            text = join(spelled)
            if possessive and text.count(" ") >= _MAX_OWNER_WORDS and not (phrase.is_name or phrase.is_coordination):
                continue
            if possessive:
                text += grammar.possessive_ending(text, phrase, self._index.apostrophe)
            return Wording(text, phrase)
        return None

    def _is_after_sentence(self, phrase: Phrase, char: int) -> bool:
        return _SENTENCE_END.search(self._index.text, phrase.end, max(char, phrase.end)) is not None

    def _resolve_inside(self, spelled: tuple[Word, ...], char: int, path: tuple[int, ...]) -> list[Word] | None:
        resolved = []
        for word in spelled:
            lower = word.text.lower()
            if lower in words.DEICTIC and word.text != "US":
                voices = self._index.voices(self._doc, self._speakers_key)
                if voices.at(word.start) != voices.at(char):
                    # Someone else's "my uncle" is "Anna's uncle", or can't be said at all.
                    inner = self._inner(word, char, path) if lower in words.POSSESSIVE_DETERMINERS else None
                    if inner is None:
                        return None
                    word = word._replace(text=inner)
            elif lower in words.REPLACEABLE:
                word = word._replace(text=self._inner(word, char, path) or word.text)
            resolved.append(word)
        return resolved

    def _inner(self, word: Word, char: int, path: tuple[int, ...]) -> str | None:
        end = word.start + len(word.text)
        found = self._index.by_offsets.get((word.start, end))
        if found is None or found[0] in path or len(path) > _MAX_DEPTH or self.score(*found) < self._min_probability:
            return None
        lower = word.text.lower()
        token = tokens_at(self._doc, word.start, end)[0]
        possessive = lower in words.POSSESSIVE_DETERMINERS - {"her"} or grammar.is_possessive(token, lower)
        inner = self._word(found[0], char, possessive, (*path, found[0]))
        if inner is None or inner.text.count(" ") >= MAX_WORDS // 2:
            return None
        # "his wife" and "her husband" define each other: "his wife's husband" helps nobody.
        owners = (self._index.by_offsets.get((own.start, own.start + len(own.text))) for own in inner.phrase.words)
        return None if any(owner and owner[0] in path for owner in owners) else inner.text
