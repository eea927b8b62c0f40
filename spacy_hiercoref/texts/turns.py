"""Resolves the last turn of a conversation by the component's own clusters, with the earlier turns as its context."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..clusters.cluster import get_clusters
from ..clusters.storage import Found, FoundCluster, write_found
from ..lang.language import note_language
from ..pipeline.hosts import coref_name
from .cleaning import clean
from .editing import TextEditor
from .markup.prose import PARAGRAPH
from .offsets import TrackedText
from .parsing import finish, parse
from .resolving import Resolution

# Lower than in prose, where a name in another voice is a warning. In a conversation it is the rule.
DEFAULT_MIN_PROBABILITY = 0.5


def resolve_last_turn(
    nlp: Language, turns: Sequence[tuple[str, str]], markup: str | None, filters: dict[str, Any]
) -> Resolution:
    """Each turn is a speaker and a text. `markup` is the last one's, and the filters have been checked."""
    (_, text), language, prefix = turns[-1], nlp.lang or "", filters["prefix"]
    if filters.get("min_probability") is None:
        filters = filters | {"min_probability": DEFAULT_MIN_PROBABILITY}
    cleaned = clean(text, markup, language)
    # The host reads each turn alone, or a question without its mark would run on into the answer.
    docs = parse(nlp, [*(clean(one, None, language).text for _, one in turns[:-1]), cleaned.text], host_only=True)
    gap = Doc(nlp.vocab, [PARAGRAPH], [False], pos=["SPACE"], heads=[0], deps=["dep"])
    pieces = [piece for doc in docs for piece in (gap, doc)][1:]
    whole = Doc.from_docs(pieces, ensure_whitespace=False, exclude=["tensor", "user_data"])  # type: ignore[call-arg]
    starts = accumulate((len(doc) + 1 for doc in docs), initial=0)
    spans = [Span(whole, at, at + len(doc), who) for at, doc, (who, _) in zip(starts, docs, turns, strict=False)]
    component: Any = nlp.get_pipe(coref_name(nlp))
    if component.speakers_key is not None:
        whole.spans[component.speakers_key] = [span for span in spans if len(span)]
    [whole] = finish(nlp, [whole])
    last = whole[spans[-1].start :]

    found = {}
    for cluster in get_clusters(whole, prefix):
        if inside := [pair for pair in zip(cluster, cluster.scores, strict=True) if pair[0].start >= last.start]:
            places = ([at - last.start for at in (span.start, span.end, span.root.i)] for span, _ in inside)
            first, ends, heads = map(list, zip(*places, strict=True))
            # It keeps its name, although the mention that gave it may be in an earlier turn.
            scores = [score for _, score in inside]
            found[cluster.i] = FoundCluster(first, ends, heads, scores, cluster.label, cluster.name)
    order = sorted(found, key=lambda number: (found[number].starts[0], -found[number].ends[0]))
    write_found(docs[-1], Found([found[number] for number in order], [], []), prefix)
    note_language(docs[-1], language)

    editor, numbers = TextEditor(text, cleaned, filters), {old: new for new, old in enumerate(order)}
    edits = [
        edit._replace(cluster=None if edit.cluster is None else numbers[edit.cluster])
        for edit in editor.edits(last, last.start_char)
    ]
    clusters = [[cleaned.source(*pair) for pair in one.char_offsets] for one in get_clusters(docs[-1], prefix)]
    resolved = TrackedText(text).changed(edit[:3] for edit in edits).text
    return Resolution(text, clusters, resolved, edits, docs[-1], editor, prefix)
