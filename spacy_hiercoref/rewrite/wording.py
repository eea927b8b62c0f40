"""The words for a cluster at one place in the text, with the pronouns inside them resolved too."""

import re
from contextlib import suppress
from functools import cached_property

from spacy.tokens import Doc, Token

from ..clusters.index import ClusterIndex, depend_on
from ..clusters.keys import QUOTED_BLOCKS
from ..clusters.storage import Link, Offsets
from ..lang.language import DEFAULT_CODE, code_of, has_class, has_relation, language_of
from ..lang.wording import MAX_WORDS, Mention, Phrase, Word, Wording, join, tokens_at
from ..names.clean import cleaned
from ..tokens.verbatim import VERBATIM_KEY
from .candidates import Candidate, Candidates
from .ranker import Choice, settings_of, shipped_ranker
from .voices import Voices

_MAX_DEPTH = 2  # "Marta's brother's boat", and no further
_MAX_OWNER_WORDS = 6  # a reader loses track of what the 's belongs to
_MAX_CARRY = 200  # characters
_SENTENCE_END = re.compile(r"[.!?]\W*\s|\n")


class _Circular(Exception):
    """The words would contain the pronoun that they replace."""


class Wordings:
    def __init__(self, doc: Doc, index: ClusterIndex, min_probability: float, speakers_key: str) -> None:
        self._doc, self._index, self.grammar = doc, index, language_of(doc).grammar
        self.code, self._speakers_key = code_of(doc) or DEFAULT_CODE, speakers_key
        self.min_probability = min_probability

    def ranked(self, cluster: int, mention: int) -> list[Choice]:
        """The phrases that are sure enough for a mention, the one to try first at the front."""
        derived, key = self._index.derived, (Choice, self._speakers_key, cluster, mention)
        if key not in derived:
            settings = settings_of(self._index.clusters[cluster].mentions[mention], self.code)
            derived[key] = shipped_ranker().ranked(self.candidates(cluster, mention), settings)
        return [choice for choice in derived[key] if choice.probability >= self.min_probability]

    def candidates(self, cluster: int, mention: int) -> list[Candidate]:
        derived, key = self._index.derived, (Candidates, self._speakers_key, cluster)
        if key not in derived:
            derived[key] = Candidates(self._doc, self._index, cluster, self.voices)
        return derived[key].at(self._doc, self._index, mention)

    def written(self, phrase: Phrase | None, cluster: int, char: int, possessive: bool = False) -> Wording | None:
        """As in the middle of a sentence. None if the phrase cannot be moved to `char`."""
        with suppress(_Circular):
            return self._moved(phrase, char, possessive, (cluster,))
        return None

    def for_parts(self, plural: Link, possessive: bool) -> Wording | None:
        """As in "Ines, Omar and the cook". None unless every part has words of its own."""
        parts = [self._for_part(part, plural.source[0]) for part in plural.targets]
        found = [part for part in parts if part is not None]
        if len({part.text for part in found}) < max(len(parts), 2):
            return None
        last = found[-1]
        texts = [part.text for part in found[:-1]] + [self._possessive(last) if possessive else last.text]
        return Wording(self.grammar.list_of(texts), last.phrase._replace(is_plural=True, is_coordination=True))

    @cached_property
    def voices(self) -> Voices:
        derived, key = self._index.derived, (Voices, self._speakers_key)
        if key not in derived:
            depend_on(self._doc, self._speakers_key, QUOTED_BLOCKS, VERBATIM_KEY)
            quotations = [quote.source for quote in self._index.quotes] if self._index.has_supports else None
            derived[key] = Voices(self._doc, self._index.text, self._speakers_key, quotations)
        return derived[key]

    def _possessive(self, wording: Wording) -> str:
        if "apostrophe" not in self._index.derived:
            self._index.derived["apostrophe"] = self.grammar.apostrophe_of(self._index.text)
        return self.grammar.possessive_of(wording, self._index.derived["apostrophe"])

    def _for_part(self, part: Offsets, char: int) -> Wording | None:
        found = self._index.by_offsets.get(part)
        for choice in self.ranked(*found) if found else ():
            if found and (wording := self.written(choice.phrase, found[0], char)):
                return wording
        phrase = self.grammar.phrase_of(self._doc, Mention(*part, None, 1.0), False)
        return self.written(phrase and cleaned(self._doc, self._index.text, phrase), -1, char)

    def _moved(self, phrase: Phrase | None, char: int, possessive: bool, path: tuple[int, ...]) -> Wording | None:
        if phrase is None or (phrase.is_vague and not self._is_after_sentence(phrase, char)):
            return None
        if phrase.start <= char < phrase.end:
            raise _Circular
        spelled = self._resolve_inside(phrase, phrase.short if possessive else len(phrase.words), char, path)
        if spelled is None or (possessive and spelled[-1].text.lower() in self.grammar.pronouns and not phrase.is_name):
            return None
        text = join(spelled)
        if not possessive:
            return Wording(text, phrase)
        if text.count(" ") >= _MAX_OWNER_WORDS and not (phrase.is_name or phrase.is_coordination):
            return None
        return Wording(self._possessive(Wording(text, phrase)), phrase)

    def _is_after_sentence(self, phrase: Phrase, char: int) -> bool:
        return _SENTENCE_END.search(self._index.text, phrase.end, max(char, phrase.end)) is not None

    def _resolve_inside(self, phrase: Phrase, length: int, char: int, path: tuple[int, ...]) -> list[Word] | None:
        resolved = []
        for word in phrase.words[:length]:
            lower = word.text.lower() if word.start >= 0 else ""
            if lower and self.grammar.is_deictic(word.text):
                if self.voices.at(word.start) != self.voices.at(char):
                    # Someone else's "my uncle" is "Anna's uncle", or can't be said at all.
                    inner = self._inner(word, char, path) if lower in self.grammar.possessive_determiners else None
                    if inner is None:
                        return None
                    word = word._replace(text=inner)
            elif lower in self.grammar.replaceable:
                inner = self._inner(word, char, path)
                if inner is None and word.text == lower and not self._is_undisturbed(phrase, char):
                    return None
                word = word._replace(text=inner or word.text)
            resolved.append(word)
        return resolved

    def _is_undisturbed(self, phrase: Phrase, char: int) -> bool:
        """Whether a pronoun in the phrase means the same at `char`, as nothing else has been named on the way there.

        After "Peter sold his boat", "His boat was old" is still Peter's, and "Tom bought his boat" is not.
        """
        if not 0 <= char - phrase.end <= _MAX_CARRY:
            return False
        start, end = tokens_at(self._doc, phrase.end - 1, phrase.end).end, tokens_at(self._doc, char, char + 1).start
        between = (token for token in self._doc[start:end] if token.lower_ not in self.grammar.pronouns)
        return not any(has_class(token, "noun") or _may_be_name(token) for token in between)

    def _inner(self, word: Word, char: int, path: tuple[int, ...]) -> str | None:
        end = word.start + len(word.text)
        found = self._index.by_offsets.get((word.start, end))
        if found is None or found[0] in path or len(path) > _MAX_DEPTH:
            return None
        lower = word.text.lower()
        token = tokens_at(self._doc, word.start, end)[0]
        possessive = self.grammar.is_possessive(token, lower)
        moved = (self._moved(choice.phrase, char, possessive, (*path, found[0])) for choice in self.ranked(*found))
        inner = next(filter(None, moved), None)
        if inner is None or inner.text.count(" ") >= MAX_WORDS // 2:
            return None
        # "his wife" and "her husband" define each other: "his wife's husband" helps nobody.
        owners = (self._index.by_offsets.get((own.start, own.start + len(own.text))) for own in inner.phrase.words)
        return None if any(owner and owner[0] in path for owner in owners) else inner.text


def _may_be_name(token: Token) -> bool:
    return token.is_title and (not token.tag or has_relation(token, "subject"))
