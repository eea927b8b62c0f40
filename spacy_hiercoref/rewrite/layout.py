"""Where a Doc's sentences, mentions and pronouns stand, for counting what lies between two places."""

from bisect import bisect_left, bisect_right

from spacy.tokens import Doc

from ..clusters.index import ClusterIndex
from ..lang.keys import plain
from ..lang.language import language_of
from ..lang.pronouns import NONE, Pronoun

_LONGEST_PRONOUN = 12  # characters
_NO_PRONOUN = Pronoun(NONE, 0)


class Layout:
    """All places are in characters."""

    def __init__(self, doc: Doc, index: ClusterIndex) -> None:
        starts, opens = doc.to_array(["IDX", "SENT_START"]).T
        self._sentences = starts[opens == 1].tolist()
        self._mentions = sorted(start for start, _ in index.by_offsets)
        self._pronouns: dict[int, Pronoun] = {}
        self._by_class: dict[int, list[tuple[int, int]]] = {}  # the start and the cluster of each
        listed = language_of(doc).words.pronouns
        for (start, end), (cluster, _) in sorted(index.by_offsets.items()):
            if end - start <= _LONGEST_PRONOUN and (pronoun := listed.get(plain(index.text[start:end]))):
                self._pronouns[start] = pronoun
                self._by_class.setdefault(pronoun.pronoun_class, []).append((start, cluster))

    def pronoun_at(self, start: int) -> Pronoun:
        return self._pronouns.get(start, _NO_PRONOUN)

    def sentences_between(self, first: int, second: int) -> int:
        return bisect_right(self._sentences, second) - bisect_right(self._sentences, first)

    def mentions_between(self, first: int, second: int) -> int:
        return bisect_left(self._mentions, second) - bisect_right(self._mentions, first)

    def rivals_between(self, first: int, second: int, pronoun_class: int, cluster: int) -> int:
        """The pronouns of this class that are in other clusters."""
        same = self._by_class.get(pronoun_class, [])
        return sum(other != cluster for _, other in same[bisect_left(same, (first,)) : bisect_left(same, (second,))])
