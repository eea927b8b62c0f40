"""The edit for one mention, where its words can give way to others."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from spacy.tokens import Doc

from ..clusters.cluster import Cluster
from ..clusters.index import ClusterIndex
from ..clusters.storage import NO_TYPE, Link
from ..lang.grammar import Change, WordsFor
from ..lang.wording import Phrase, Wording, tokens_at
from ..tokens.verbatim import VERBATIM_KEY
from .quoting import as_an_editor_would
from .wording import Wordings


@dataclass(frozen=True)
class Edit:
    """Put `text` in place of `doc.text[start_char:end_char]`. Only a plural that is split can have no `cluster`."""

    start_char: int
    end_char: int
    text: str
    cluster: Cluster | None
    score: float

    def to_dict(self) -> dict[str, Any]:
        return {
            "start_char": self.start_char,
            "end_char": self.end_char,
            "text": self.text,
            "cluster": None if self.cluster is None else self.cluster.i,
            "score": self.score,
        }

    def __repr__(self) -> str:
        return f"Edit({self.start_char}, {self.end_char}, {self.text!r}, cluster={self.to_dict()['cluster']})"


@dataclass
class Editor:
    doc: Doc
    index: ClusterIndex
    wordings: Wordings
    annotate: bool

    def for_mention(self, cluster: int, mention: int, is_pronoun: bool) -> Edit | None:
        """With the best of the phrases that are sure enough and fit."""
        if self.index.naming(self.doc, cluster).best is None or not (is_pronoun or self.gives_way(cluster, mention)):
            return None
        for phrase, probability in self.wordings.ranked(cluster, mention):
            if change := self.change(cluster, mention, is_pronoun, phrase):
                has_support = self.index.clusters[cluster].mentions[mention].support is not None
                return self._edit(change, cluster, probability, has_support and VERBATIM_KEY not in self.doc.spans)
        return None

    def change(self, cluster: int, mention: int, is_pronoun: bool, phrase: Phrase) -> Change | None:
        """None where the phrase does not fit."""
        start, end, *_ = self.index.clusters[cluster].mentions[mention]
        words_for = partial(self.wordings.written, phrase, cluster, start)
        if is_pronoun:
            return self._for_pronoun(start, end, words_for)
        return self._for_description(cluster, mention, words_for) if phrase.is_name else None

    def for_plural(self, plural: Link, cluster: int | None) -> Edit | None:
        change = self._for_pronoun(*plural.source, partial(self.wordings.for_parts, plural))
        return change and self._edit(change, cluster, plural.score)

    def _edit(self, change: Change, cluster: int | None, score: float, is_prose: bool = False) -> Edit | None:
        """`is_prose` if the component has already made sure of that, as an earlier release or another tool has not."""
        start, end, new = change
        if not is_prose and self.wordings.voices.is_verbatim(start):
            return None
        text = new if self.annotate else as_an_editor_would(new, self.index.text, start, end, self.wordings.voices)
        own = None if cluster is None else Cluster(self.doc, self.index, cluster)
        return None if text is None else Edit(start, end, text, own, score)

    def labels_of_parts(self, plural: Link) -> set[str]:
        """A part that is in no cluster goes by the host's entities."""
        return {
            self.index.clusters[self.index.by_offsets[part][0]].label
            if part in self.index.by_offsets
            else self.wordings.grammar.head_of(tokens_at(self.doc, *part), None).ent_type_ or NO_TYPE
            for part in plural.targets
        }

    def _for_pronoun(self, start: int, end: int, words_for: WordsFor) -> Change | None:
        grammar = self.wordings.grammar
        if not self.annotate:
            return grammar.for_pronoun(self.doc, self.index.text, start, end, words_for)
        whole_end = grammar.pronoun_end(tokens_at(self.doc, start, end)[0], end)
        return None if whole_end is None else self._annotation(start, whole_end, words_for(False))

    def gives_way(self, cluster: int, mention: int) -> bool:
        """Of the descriptions only a definite one does, and only in a cluster with a name."""
        naming = self.index.naming(self.doc, cluster)
        phrase, main = naming.phrases[mention], naming.best
        if phrase is None or main is None or phrase.is_name or not main.is_name or not phrase.is_definite:
            return False
        return main.start < 0 or naming.main != mention  # or else it is what introduces the name

    def _for_description(self, cluster: int, mention: int, words_for: WordsFor) -> Change | None:
        phrase = self.index.naming(self.doc, cluster).phrases[mention]
        assert phrase is not None
        grammar, mentions = self.wordings.grammar, self.index.clusters[cluster].mentions
        following = mentions[mention + 1] if mention + 1 < len(mentions) else None
        place = grammar.description_end(self.doc, self.index.text, mentions[mention], phrase, following)
        if place is None:
            return None
        start, (end, possessive) = phrase.start, place
        if self.annotate:
            return self._annotation(start, end, words_for(False))
        wording = words_for(possessive)
        if wording is None or wording.phrase.is_plural != phrase.is_plural:
            return None
        return (
            start,
            end,
            grammar.with_capitals(wording.text, self.index.text[start:end], tokens_at(self.doc, start, end)),
        )

    def names_its_cluster(self, cluster: int, mention: int) -> bool:
        """Whether this mention tells a reader as much as a replacement would."""
        naming = self.index.naming(self.doc, cluster)
        phrase, main = naming.phrases[mention], naming.best
        return phrase is not None and main is not None and (phrase.is_name or phrase.head == main.head)

    def _annotation(self, start: int, end: int, wording: Wording | None) -> Change | None:
        return wording and (start, end, f"{self.index.text[start:end]} [{wording.text}]")
