"""The edit for one mention, where its words can give way to others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from spacy.tokens import Doc

from ..clusters.capitals import fit
from ..clusters.cluster import Cluster
from ..clusters.heads import guess_head, head_of, right_children, tokens_at
from ..clusters.index import ClusterIndex
from ..clusters.storage import NO_TYPE, Link
from . import grammar
from .quoting import as_an_editor_would
from .wording import Wording, Wordings

_Change = tuple[int, int, str]  # start_char, end_char and the new text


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
        start, end, _, link = self.index.clusters[cluster].mentions[mention]
        least = self.wordings.min_probability
        # The score is at most the link's, and takes the whole cluster to work out.
        if link < least:
            return None
        change, score = None, self.wordings.score(cluster, mention)
        if score >= least and is_pronoun:
            change = self._for_pronoun(start, end, partial(self.wordings.at, cluster, start))
        elif score >= least:
            change = self._for_description(cluster, mention)
        if change is None and is_pronoun:  # the nearest words may be surer, or fit better
            phrase, score = self.index.naming(self.doc, cluster).latest[mention]
            if score >= least:
                change = self._for_pronoun(start, end, partial(self.wordings.in_words_of, phrase, cluster, start))
        return change and self._edit(change, cluster, score)

    def for_plural(self, plural: Link, cluster: int | None) -> Edit | None:
        change = self._for_pronoun(*plural.source, partial(self.wordings.for_parts, plural))
        return change and self._edit(change, cluster, plural.score)

    def _edit(self, change: _Change, cluster: int | None, score: float) -> Edit | None:
        start, end, new = change
        text = new if self.annotate else as_an_editor_would(new, self.index.text, start, end, self.wordings.voices)
        own = None if cluster is None else Cluster(self.doc, self.index, cluster)
        return None if text is None else Edit(start, end, text, own, score)

    def labels_of_parts(self, plural: Link) -> set[str]:
        """A part that is in no cluster goes by the host's entities."""
        return {
            self.index.clusters[self.index.by_offsets[part][0]].label
            if part in self.index.by_offsets
            else guess_head(tokens_at(self.doc, *part)).ent_type_ or NO_TYPE
            for part in plural.targets
        }

    def _for_pronoun(self, start: int, end: int, wording_for: Callable[[bool], Wording | None]) -> _Change | None:
        old = self.index.text[start:end]
        span = tokens_at(self.doc, start, end)
        token, pronoun = span[0], old.lower()
        if grammar.is_fixed(token):
            return None
        clitic = grammar.contraction_after(token)
        clitic_end = end if clitic is None else clitic.idx + len(clitic)
        if self.annotate:
            return self._annotation(start, clitic_end, wording_for(False))
        wording = wording_for(grammar.is_possessive(token, pronoun))
        if wording is None or grammar.breaks_agreement(token, pronoun, wording.phrase):
            return None
        text = wording.text
        if clitic is not None and not grammar.can_attach(clitic, text, wording.phrase):
            text, end = f"{text} {grammar.spell_out(clitic)}", clitic_end
        return start, end, fit(text, old, span)

    def _for_description(self, cluster: int, mention: int) -> _Change | None:
        """Only a definite description gives way, and only to a name."""
        naming = self.index.naming(self.doc, cluster)
        phrase, main = naming.phrases[mention], naming.best
        if phrase is None or main is None or phrase.is_name or not main.is_name or not phrase.is_definite:
            return None
        stored = self.index.clusters[cluster].mentions[mention]
        span = tokens_at(self.doc, stored.start, stored.end)
        head = head_of(span, stored)
        if head.dep_ in ("attr", "appos", "oprd") or self._is_introduction(head.head.i, cluster, mention):
            return None
        if main.start >= 0 and naming.main == mention:  # it is what introduces the name
            return None
        start, end = phrase.start, phrase.end
        rest = self.index.text[end : stored.end]
        ending = self.doc[tokens_at(self.doc, start, end).end :][:1]
        possessive = len(ending) == 1 and ending[0].tag_ == "POS"
        if possessive:
            end = ending.end_char
        elif rest.strip() and rest.lstrip()[0] not in ",(":  # a name can't take "that makes the parts"
            return None
        if self.annotate:
            return self._annotation(start, end, self.wordings.at(cluster, start))
        wording = self.wordings.at(cluster, start, possessive)
        if wording is None or not wording.phrase.is_name or wording.phrase.is_plural != phrase.is_plural:
            return None
        return start, end, fit(wording.text, self.index.text[start:end], tokens_at(self.doc, start, end))

    def names_its_cluster(self, cluster: int, mention: int) -> bool:
        """Whether this mention tells a reader as much as a replacement would."""
        naming = self.index.naming(self.doc, cluster)
        phrase, main = naming.phrases[mention], naming.best
        return phrase is not None and main is not None and (phrase.is_name or phrase.head == main.head)

    def _is_introduction(self, verb: int, cluster: int, mention: int) -> bool:
        """As in "The stranger was Anton Brandt", which must not become "Anton Brandt was Anton Brandt"."""
        following = self.index.clusters[cluster].mentions[mention + 1 : mention + 2]
        return any(
            child.dep_ in ("attr", "oprd") and other.start <= child.idx < other.end
            for other in following
            for child in right_children(self.doc[verb])
        )

    def _annotation(self, start: int, end: int, wording: Wording | None) -> _Change | None:
        return wording and (start, end, f"{self.index.text[start:end]} [{wording.text}]")
