"""The resolved text as a reader meets it: how many pronouns give way to a name, and how often it is the right one."""

from collections.abc import Sequence
from typing import NamedTuple

from ..clusters.cluster import Cluster
from ..clusters.index import index_of
from ..corpora.document import Offsets
from ..lang.language import language_for
from ..names.naming import Naming
from ..rewrite.edits import get_edits
from .mistakes import form_of
from .running import Result


class Rewriting(NamedTuple):
    replaced: int
    precision: float  # of the replaced pronouns, those whose replacement is in their cluster in the key
    same_mention: float  # those for which the key has the very mention that the words were taken from
    coverage: float  # of the resolvable pronouns, those replaced
    recall: float  # of the resolvable pronouns, those rightly replaced


def resolvable_pronouns(result: Result) -> set[Offsets]:
    """The replaceable pronouns whose cluster in the key has something other than pronouns."""
    return {
        mention
        for cluster in result.key
        if any(form_of(result, other) != "pronoun" for other in cluster)
        for mention in cluster
        if result.document.text[slice(*mention)].lower() in language_for(result.doc.lang_).grammar.replaceable
    }


def _source(naming: Naming, mention: int, text: str) -> int:
    """The mention whose words an edit has: the main one, or else the last before the pronoun that has any."""
    if any(phrase and phrase.head in text.lower() for phrase in (naming.best, naming.neutral)):
        return naming.main or 0
    return max((k for k in naming.usable if k < mention), default=naming.main or 0)


def _entities_so_named(result: Result, cluster: Cluster, naming: Naming, source: int) -> set[int]:
    """The key's entities that have one of the cluster's mentions in the source's words, determiners aside."""
    words, content = naming.phrases[source], language_for(result.doc.lang_).grammar.content
    return {
        _entity(result, offsets)
        for offsets, phrase in zip(cluster.char_offsets, naming.phrases, strict=True)
        if phrase and words and content(phrase) == content(words)
    }


def _entity(result: Result, mention: Offsets) -> int:
    return result.entity_of.get(result.in_key.get(mention, mention), -1)


def score_rewriting(results: Sequence[Result], min_probability: float | None = None) -> Rewriting:
    replaced = right = same_mention = resolvable = covered = recalled = 0
    for result in results:
        wanted = resolvable_pronouns(result)
        resolvable += len(wanted)
        for edit in get_edits(result.doc, min_probability=min_probability):
            assert edit.cluster is not None  # no plural is split here
            # An edit can reach past its pronoun, over a contraction.
            pronoun = min(mention for mention in edit.cluster.char_offsets if mention[0] == edit.start_char)
            naming = index_of(result.doc).naming(result.doc, edit.cluster.i)
            own, source = _entity(result, pronoun), _source(naming, edit.cluster.char_offsets.index(pronoun), edit.text)
            is_right = own >= 0 and own in _entities_so_named(result, edit.cluster, naming, source)
            replaced += 1
            right += is_right
            same_mention += is_right and own == _entity(result, edit.cluster.char_offsets[source])
            covered += pronoun in wanted
            recalled += is_right and pronoun in wanted
    edits, pronouns = max(replaced, 1), max(resolvable, 1)
    return Rewriting(replaced, right / edits, same_mention / edits, covered / pronouns, recalled / pronouns)
