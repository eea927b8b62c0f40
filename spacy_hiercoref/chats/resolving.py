"""`resolve_messages`: the last message of a chat, made to stand alone."""

import re
from collections.abc import Iterable
from typing import Any

from spacy.language import Language

from ..clusters.cluster import get_clusters
from ..errors import HierCorefError
from ..lang.en.grammar import words
from ..texts.cleaning import CleanText, clean
from ..texts.editing import TextEditor
from ..texts.offsets import TrackedText
from ..texts.parsing import coref_name
from ..texts.resolving import Resolution, checked_filters, resolve_text
from .conversation import Conversation, markup_of, parse_conversation, recent_history
from .following import Follower
from .mentions import read_mentions
from .messages import Message, newest_first
from .storing import store, store_in_last

DEFAULT_MIN_PROBABILITY = 0.5  # on the scale of choosing.py, which is not the component's
LONGEST_FOLLOW_UP = 4000  # characters; a longer message is a document

_PRONOUN = re.compile(rf"(?i)\b(?:{'|'.join(sorted(words.REPLACEABLE))}|hes|shes|theyre)\b")


def resolve_messages(nlp: Language, messages: Iterable[Any], **filters: Any) -> Resolution:
    """Resolve a chat's last message, with the earlier ones as its context. The filters are those of `get_edits`.

    Every offset, in the filters and in the result, is into the last message.
    """
    component: Any = nlp.get_pipe(coref_name(nlp))
    earlier = newest_first(messages)
    last = next(earlier, None)
    if last is None:
        raise HierCorefError("messages has no message from the user or the assistant, so there is nothing to resolve.")
    history = recent_history(earlier)
    if filters.get("min_probability") is None:
        filters["min_probability"] = DEFAULT_MIN_PROBABILITY
    filters = checked_filters(nlp, filters | {"speakers_key": component.speakers_key or "speakers"})
    markup = markup_of(last.text)
    if len(last.text) > LONGEST_FOLLOW_UP or not (cleaned := clean(last.text, markup)).text:
        return resolve_text(nlp, last.text, markup=markup, **filters)
    if not (filters.get("descriptions") or _PRONOUN.search(cleaned.text)):
        history = []

    conversation = parse_conversation(nlp, [*history, Message(last.role, cleaned.text)])
    conversation.doc.spans[filters["speakers_key"]] = conversation.turns
    component.check(conversation.doc)
    mentions = read_mentions(conversation, component.analyse([conversation.doc]), component.names)
    follower = Follower()
    for number, turn in enumerate(conversation.turns):
        follower.read_turn(turn, [mention for mention in mentions if mention.turn == number])
    store(conversation, follower.referents, follower.couples, filters["prefix"])
    return _resolution(last.text, cleaned, conversation, filters)


def _resolution(text: str, cleaned: CleanText, conversation: Conversation, filters: dict[str, Any]) -> Resolution:
    """Only the clusters that reach the last message are kept, and numbered as its own Doc numbers them."""
    turn, prefix = conversation.turns[-1], filters["prefix"]
    origin = turn.start_char
    inside = {
        cluster: offsets
        for cluster in get_clusters(conversation.doc, prefix)
        if (offsets := [(start - origin, end - origin) for start, end in cluster.char_offsets if start >= origin])
    }
    clusters = sorted(inside, key=lambda cluster: (inside[cluster][0][0], -inside[cluster][0][1]))
    store_in_last(conversation, clusters, prefix)
    numbers: dict[int | None, int] = {cluster.i: number for number, cluster in enumerate(clusters)}
    editor = TextEditor(text, cleaned, filters)
    edits = [edit._replace(cluster=numbers.get(edit.cluster)) for edit in editor.edits(turn, origin)]
    resolved = TrackedText(text).changed(edit[:3] for edit in edits).text
    in_text = [[cleaned.source(*pair) for pair in inside[cluster]] for cluster in clusters]
    return Resolution(text, in_text, resolved, edits, conversation.last, editor, prefix)
