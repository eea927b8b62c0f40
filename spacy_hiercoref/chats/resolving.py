"""`resolve_messages`: the last message of a chat, made to stand alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.language import Language

from ..clusters.storage import Found, FoundCluster, write_found
from ..errors import HierCorefError
from ..lang.language import note_language
from ..texts.editing import TextEditor
from ..texts.offsets import TrackedText
from ..texts.resolving import Resolution, checked_filters, resolve_text
from ..texts.turns import resolve_last_turn
from .candidates import Candidate
from .editing import Editor, Made
from .evidence import Question
from .history import read_chat, recent
from .judging import need_evidence
from .marks import read_marks
from .messages import newest_first
from .parsing import markup_of
from .proposals import Proposal
from .rewriter import shipped_rewriter

LANGUAGES = ("en",)  # of the rewriter; in others, the component resolves the pronouns
LONGEST_FOLLOW_UP = 4000  # characters; a longer message is a document


@dataclass(frozen=True)
class FollowUp(Resolution):
    needs_history: float = 0.0  # the probability that `resolved` still can't be understood alone


def resolve_messages(nlp: Language, messages: Iterable[Any], *, insertions: bool = True, **filters: Any) -> FollowUp:
    """Rewrite a chat's last message so that it stands alone, with phrases of the earlier ones.

    The filters are those of `get_edits`, but `descriptions` and `split_antecedents` are on unless they are False.
    Without `insertions`, words are only replaced. Offsets, in the filters and the result, are into the last message.
    """
    earlier = newest_first(messages)
    last = next(earlier, None)
    if last is None:
        raise HierCorefError("messages has no message from the user or the assistant, so there is nothing to resolve.")
    history, filters = recent(earlier), checked_filters(nlp, filters)
    if len(last.text) > LONGEST_FOLLOW_UP or not last.text.strip():
        whole = resolve_text(nlp, last.text, markup=markup_of(last), **filters)
        return FollowUp(**vars(whole))

    if nlp.lang not in LANGUAGES:
        whole = resolve_last_turn(nlp, [*reversed(history), last], markup_of(last), filters)
        return FollowUp(**vars(whole), needs_history=1.0 if history and not whole.edits else 0.0)

    rewriter = shipped_rewriter()
    question = Question(*read_chat(nlp, last, history))
    placer = rewriter.placer(question, rewriter.verdict(question), read_marks(nlp, question))
    proposals = placer.proposals()
    editor = Editor(question, filters | {"insertions": insertions})
    made = editor.make(proposals)
    need = placer.judge.need(need_evidence(placer.verdict, [one.proposal for one in made])) if history else 0.0
    if history and not made and not question.terms and "?" in last.text:  # "Why?" has nothing to search for
        need = 1.0
    return _result(question, [one for one in proposals if editor.is_sure(one)], made, filters, round(need, 4))


def _result(
    question: Question, sure: Sequence[Proposal], made: Sequence[Made], filters: dict[str, Any], need: float
) -> FollowUp:
    text, cleaned, doc = question.parsed.message.text, question.parsed.cleaned, question.doc
    clusters = _clusters(sure)
    write_found(doc, Found(list(clusters.values()), [], []), filters["prefix"])
    note_language(doc, doc.lang_)
    numbers = {candidate: number for number, candidate in enumerate(clusters)}
    edits = [
        edit._replace(cluster=numbers.get(proposal.candidate) if _tokens(proposal) else None) for proposal, edit in made
    ]
    spans = ([doc[start:end] for start, end in zip(one.starts, one.ends, strict=True)] for one in clusters.values())
    offsets = [[cleaned.source(span.start_char, span.end_char) for span in cluster] for cluster in spans]
    resolved = TrackedText(text).changed(edit[:3] for edit in edits).text
    return FollowUp(text, offsets, resolved, edits, doc, TextEditor(text, cleaned, filters), filters["prefix"], need)


def _tokens(proposal: Proposal) -> tuple[int, int, int] | None:
    """The start, end and head of the words that mean the proposal's phrase. An insertion has none."""
    if proposal.slot is None:
        return proposal.gap.word, proposal.gap.word + 1, proposal.gap.word
    return (*proposal.slot[:2], proposal.slot.end - 1) if proposal.slot.kind == "replace" else None


def _clusters(proposals: Sequence[Proposal]) -> dict[Candidate, FoundCluster]:
    """By first mention. Each has the name that it would be given, although that may be in an earlier message."""
    mentions: dict[Candidate, dict[tuple[int, int, int], float]] = {}
    labels = {proposal.candidate: proposal.label for proposal in proposals}
    for proposal in proposals:
        if (tokens := _tokens(proposal)) is not None:
            own = proposal.candidate.own
            found = mentions.setdefault(proposal.candidate, dict.fromkeys(own.places if own else (), 1.0))
            found[tokens] = round(proposal.score, 4)
    clusters = {}
    for candidate, found in sorted(mentions.items(), key=lambda pair: min(pair[1])):
        starts, ends, heads = map(list, zip(*sorted(found), strict=True))
        scores = [found[tokens] for tokens in sorted(found)]
        clusters[candidate] = FoundCluster(starts, ends, heads, scores, labels[candidate], candidate.phrase.words)
    return clusters
