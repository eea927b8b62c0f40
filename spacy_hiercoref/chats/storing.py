"""Writes a conversation's referents as clusters, so that the usual rewriting and its filters apply."""

from spacy.tokens import Span

from ..clusters.cluster import Cluster
from ..clusters.storage import Found, FoundCluster, Link, write_found
from ..lexicon.pronouns import IT, THEY
from .choosing import SURE
from .conversation import Conversation
from .following import Couple
from .mentions import Mention
from .referents import Referent


def store(conversation: Conversation, referents: list[Referent], couples: list[Couple], prefix: str) -> None:
    last = len(conversation.turns) - 1
    for referent in referents:
        if referent.pronouns:
            _retag(referent)
    clusters = [_cluster_of(referent, last) for referent in referents]
    parts = [
        Link(_offsets(pronoun), sorted(_offsets(person.main) for person in people), probability)
        for pronoun, people, probability in couples
    ]
    write_found(conversation.doc, Found([one for one in clusters if len(one.starts) > 1], [], parts), prefix)


def store_in_last(conversation: Conversation, clusters: list[Cluster], prefix: str) -> None:
    """Each cluster keeps its name, although the mention that gave it may be in an earlier message."""
    origin, found = conversation.turns[-1].start, []
    for cluster in clusters:
        inside = [(span, score) for span, score in zip(cluster, cluster.scores, strict=True) if span.start >= origin]
        starts, ends = [span.start - origin for span, _ in inside], [span.end - origin for span, _ in inside]
        heads = [span.root.i - origin for span, _ in inside]
        found.append(FoundCluster(starts, ends, heads, [score for _, score in inside], cluster.label, cluster.name))
    write_found(conversation.last, Found(found, [], []), prefix)


def _offsets(mention: Mention) -> tuple[int, int]:
    return mention.span.start_char, mention.span.end_char


def _retag(referent: Referent) -> None:
    """Rewriting goes by the host's tags, which miss rare nouns and titles, and that a firm or a band can be "they"."""
    span, head = referent.main.span, referent.main.head
    pronouns = {mention.pronoun for mention in referent.pronouns}
    if referent.main.is_typed_name:
        label = "PERSON" if referent.label == "PERSON" else "ORG"
        span.doc.set_ents([Span(span.doc, span.start, span.end, label)], default="unmodified")
        head.pos_, head.tag_ = "PROPN", "NNPS" if referent.main.is_plural else "NNP"
    elif len(span) == 1 and head.pos_ not in ("NOUN", "PROPN"):
        head.pos_, head.tag_ = "NOUN", "NN"
    if pronouns == {IT} and not referent.main.is_plural:
        head.tag_ = head.tag_.removesuffix("S")
    elif pronouns == {THEY} and referent.main.is_name:
        head.tag_ = "NNPS"


def _cluster_of(referent: Referent, last: int) -> FoundCluster:
    """Of the earlier messages it has the main phrase, and the sure pronouns for phrases such as "her sister"."""
    phrases = [phrase for phrase in referent.phrases if phrase is referent.main or phrase.turn == last]
    pronouns = [mention for mention, chance in referent.pronouns.items() if mention.turn == last or chance >= SURE]
    mentions = sorted([*phrases, *pronouns], key=lambda mention: mention.span.start)
    scores = [referent.pronouns.get(mention, 1.0) if mention.turn == last else 1.0 for mention in mentions]
    starts, ends = [mention.span.start for mention in mentions], [mention.span.end for mention in mentions]
    heads = [mention.head.i for mention in mentions]
    return FoundCluster(starts, ends, heads, [round(score, 4) for score in scores], referent.label, referent.entry)
