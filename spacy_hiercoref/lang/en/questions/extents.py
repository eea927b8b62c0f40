"""The phrases of a message that could be copied: noun phrases at several lengths, names, actions and frames."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from spacy.tokens import Doc, Span, Token

from ...questions import ACTION, FRAME, LIST, STEP, Extent

LONGEST, LONGEST_LIST = 9, 16  # tokens
_PREMODIFIERS = frozenset("det amod compound nummod poss nmod predet".split())
_AMOUNTS = frozenset("DATE TIME PERCENT MONEY QUANTITY ORDINAL CARDINAL".split())
_NAME_JOINERS = frozenset("of the and & - de van von in for 's".split())
_NOT_A_NAME = frozenset("i i'm ok okay".split())
_LEANING = frozenset("it its they them their he his she her this these those one ones".split())
_ASKING = frozenset("question information detail fact thing advice".split())
_NOUNS = ("NOUN", "PROPN")


def extents(doc: Doc, heads: Sequence[int], is_users: bool) -> Iterator[Extent]:
    """None that itself leans on the history, as "the Dutch one" and "more about their scents" do."""
    leaning = [token.i for token in doc if token.text in _LEANING and token.dep_ not in ("nummod", "compound")]
    for extent in _all_extents(doc, heads, is_users):
        extent = extent._replace(end=_past_hyphens(doc, extent.end))
        is_whole = not any(extent.start < i < extent.end or i == extent.head for i in leaning)
        is_whole &= doc[extent.start].text != "-"
        if is_whole and (extent.kind == FRAME or doc[extent.start].tag_ not in ("IN", "MD", "HYPH", "WRB")):
            yield extent


def _past_hyphens(doc: Doc, end: int) -> int:
    """No phrase ends inside "self-esteem" or "X-H1"."""
    while end + 1 < len(doc) and doc[end].text == "-" and not doc[end - 1].whitespace_ + doc[end].whitespace_:
        end += 2
    return end


def _all_extents(doc: Doc, heads: Sequence[int], is_users: bool) -> Iterator[Extent]:
    for head in heads:
        if doc[head].pos_ not in ("PRON", "DET", "AUX") and doc[head].ent_type_ not in _AMOUNTS - {"DATE"}:
            yield from _noun_phrases(doc[head])
    yield from (_name(doc, one.start, one.end, "entity") for one in doc.ents if one.label_ not in _AMOUNTS)
    yield from _capitalised(doc)
    if is_users:
        for token in doc:
            if token.pos_ == "VERB":
                yield from _actions(token)
            if token.is_alpha and not token.is_stop and token.pos_ not in _NOUNS and _may_be_mistagged(token):
                yield Extent(token.i, token.i + 1, token.i, "word")
        yield from _frames(list(doc.sents)[-1])
    yield from _runs(doc[:] if is_users else next(doc.sents))


def marked(span: Span, kind: str) -> Extent | None:
    start, end, doc = span.start, span.end, span.doc
    while start < end and (doc[start].is_punct or doc[start].is_space):
        start += 1
    while start < end and (doc[end - 1].is_punct or doc[end - 1].is_space) and doc[end - 1].text not in "#%":
        end -= 1
    if not 0 < end - start <= LONGEST or any(token.is_space for token in doc[start:end]):
        return None
    span = doc[start:end]
    is_titled = all(not token.is_lower or token.is_stop for token in span)
    if len(span) > 1 and not is_titled and (span[0].tag_ == "VB" or span[1].lower_ in ("the", "a", "an", "your")):
        return Extent(start, end, start, STEP)
    nouns = [token.i for token in span if token.pos_ in _NOUNS]
    head = span.root.i if span.root.i in nouns or not nouns else nouns[-1]
    is_modifier = end < len(doc) and doc[end].pos_ == "NOUN" and doc[end - 1].dep_ in _PREMODIFIERS
    has_article = start > 0 and doc[start - 1].lower_ in ("the", "a", "an") and not is_modifier
    return Extent(start - has_article, end, head, kind)


def core(head: Token) -> tuple[int, int]:
    """The noun with all that comes before it, and the rest of a name such as "Galaxy S22 Ultra"."""
    doc, start, end = head.doc, head.i, head.i + 1
    for child in reversed(list(head.lefts)):
        is_attached = child.dep_ in _PREMODIFIERS or child.tag_ == "HYPH"
        if not is_attached or any(token.is_space or token.text in ':(".' for token in doc[child.left_edge.i : start]):
            break
        start = child.left_edge.i
    while 1 < start < len(doc) and doc[start - 1].tag_ == "HYPH" and not doc[start - 2].whitespace_:
        start -= 2
    start += start < head.i and doc[start].is_punct
    while end < len(doc) and not head.is_lower and _is_name_word(doc[end]) and not doc[end].is_sent_start:
        end += 1
    end += end < len(doc) and doc[end].dep_ == "nummod" and doc[end].head == head
    return start, end


def _noun_phrases(head: Token) -> Iterator[Extent]:
    doc, (start, end) = head.doc, core(head)
    if end - start <= LONGEST:
        yield Extent(start, end, head.i, "noun")
    first = head.i
    while first > start and (doc[first - 1].dep_ == "compound" or "HYPH" in (doc[first - 1].tag_, doc[first].tag_)):
        first -= 1
    if any(token.dep_ not in ("det", "predet") and token.tag_ != "PRP$" for token in doc[start:first]):
        yield Extent(first, end, head.i, "plain noun")
    if first < head.i and head.is_lower and doc[head.i - 1].pos_ in _NOUNS:
        yield Extent(first, head.i, head.i - 1, "modifier")
        yield Extent(head.i, end, head.i, "head")
    is_amount = head.is_stop and head.pos_ not in _NOUNS  # as in "tell me more about"
    is_asking = head.lemma_ in _ASKING and doc[end : end + 1].text == "about"
    if end + 1 < len(doc) and doc[end].dep_ == "prep" and doc[end].head == head and not (is_amount or is_asking):
        for noun in (child for child in doc[end].rights if child.dep_ == "pobj" and child.pos_ in _NOUNS):
            if core(noun)[1] - start <= LONGEST:
                yield Extent(start, core(noun)[1], head.i, "noun with complement")
    others = [other for other in head.conjuncts if other.pos_ in _NOUNS] if head.dep_ != "conj" else []
    if others and start < (last := core(others[-1])[1]) <= start + LONGEST_LIST and others[0].i > head.i:
        yield Extent(start, last, head.i, LIST)


def _is_name_word(token: Token) -> bool:
    return token.text[0].isalnum() and not token.is_lower and token.lower_ not in _NOT_A_NAME


def _capitalised(doc: Doc) -> Iterator[Extent]:
    """Runs of capitalised words, which the parser may have taken apart: "Rage Against the Machine"."""
    end = 0
    for token in doc:
        if token.i < end or not _is_name_word(token) or token.like_num or (token.is_stop and token.pos_ != "PROPN"):
            continue
        end = reach = token.i + 1
        while reach < min(len(doc), token.i + LONGEST) and reach - end <= 2:
            if _is_name_word(doc[reach]):
                if reach > end and not token.is_sent_start:
                    yield _name(doc, token.i, end)
                end = reach + 1
            elif doc[reach].lower_ not in _NAME_JOINERS - {"and", "in", "for"}:
                break
            reach += 1
        if not token.is_sent_start or (end > token.i + 1 and token.pos_ in _NOUNS):
            yield _name(doc, token.i, end)
        else:
            end = token.i + 1


def _name(doc: Doc, start: int, end: int, kind: str = "capitals") -> Extent:
    has_article = start > 0 and doc[start - 1].lower_ == "the" and doc[end - 1].dep_ not in ("compound", "amod", "nmod")
    return Extent(start - has_article, end, doc[start:end].root.i, kind)


def _runs(span: Span) -> Iterator[Extent]:
    """Content words in a row, as the parser often misreads a question's noun phrases: "a seed round"."""
    doc = span.doc
    for is_content, grouped in groupby(span, _is_content):
        run = list(dropwhile(lambda token: token.pos_ in ("VERB", "ADV", "INTJ", "PUNCT"), grouped))
        while run and (run[-1].pos_ in ("ADV", "PUNCT") or run[-1].tag_ in ("VBZ", "VBD", "VBN")):
            run.pop()
        if is_content and 1 < len(run) <= LONGEST // 2 and any(token.pos_ in _NOUNS for token in run):
            start = run[0].i - (run[0].i > 0 and doc[run[0].i - 1].lower_ in ("the", "a", "an", "my"))
            yield Extent(start, run[-1].i + 1, run[-1].i, "run")


def _is_content(token: Token) -> bool:
    return token.tag_ == "HYPH" or (token.text[0].isalnum() and (not token.is_stop or token.pos_ in _NOUNS))


def _may_be_mistagged(token: Token) -> bool:
    """As the rare noun of "What is quinoa?" or "Does creatine work?" is."""
    return token.i > 0 and token.nbor(-1).pos_ in ("AUX", "ADP")


def _actions(verb: Token) -> Iterator[Extent]:
    """As in "how to renew a passport" and "the cost of making soap"."""
    if (verb.tag_ in ("VB", "VBG") and not verb.is_stop) or verb.lower_ in ("make", "making", "become", "get", "take"):
        objects = [child for child in verb.rights if child.dep_ in ("dobj", "attr") and child.pos_ in _NOUNS]
        if objects and (end := core(objects[0])[1]) - verb.i <= LONGEST:
            yield Extent(verb.i, end, verb.i, "gerund" if verb.tag_ == "VBG" else ACTION)


def _frames(sentence: Span) -> Iterator[Extent]:
    """A question without its last part, which a follow-up such as "And in winter?" replaces."""
    verbs = [token for token in sentence if token.pos_ == "VERB"]
    if not verbs or len(sentence) > LONGEST_LIST:
        return
    after = sentence.doc[verbs[0].i + 1 : sentence.end]
    ends = [token.i for token in after if token.dep_ == "prep"]
    ends += [core(token)[0] for token in after if token.dep_ in ("dobj", "pobj") and token.pos_ in _NOUNS]
    ends += [sentence.end - sentence[-1].is_punct]
    yield from (Extent(sentence.start, end, verbs[0].i, FRAME) for end in sorted(set(ends)) if end > verbs[0].i)
