"""Between a Document and a spaCy Doc."""

import re
from dataclasses import replace

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from .assembly import set_clusters
from .document import Document, Offsets, Word
from .tokenizing import Tokenized

SPANS_PREFIX = "coref_clusters"
SPEAKERS_KEY = "speakers"


def from_doc(doc: Doc, id: str, *, prefix: str = SPANS_PREFIX, source: str = "") -> Document:
    """The Doc's text, tokens, parse, clusters and turns. White space tokens are left out."""
    document = Document(id, doc.text, source=source or f"document {id!r}")
    tokens = [token for token in doc if not token.text.isspace()]
    index = {token.i: i for i, token in enumerate(tokens)}
    document.tokens = [(token.idx, token.idx + len(token)) for token in tokens]
    if tokens and doc.has_annotation("SENT_START"):
        document.sentences = [offsets for sentence in doc.sents if (offsets := _offsets(sentence))]
    parsed = doc.has_annotation("DEP")
    if parsed or doc.has_annotation("TAG"):
        document.words = [_word(token, index if parsed else None) for token in tokens]

    pattern = re.compile(re.escape(prefix) + "_([0-9]{1,9})")
    keys = sorted((int(match[1]), key) for key in doc.spans if (match := pattern.fullmatch(key)))
    for span in (span for _, key in keys for span in doc.spans[key]):
        if span.label_ and (offsets := _offsets(span)):
            document.entity_types.setdefault(offsets, span.label_)
    set_clusters(document, [list(map(_offsets, doc.spans[key])) for _, key in keys])
    document.speakers = [(*turn, span.label_) for span in doc.spans.get(SPEAKERS_KEY, []) if (turn := _offsets(span))]
    return document


def to_doc(document: Document, vocab: Vocab) -> Doc:
    """A Doc with exactly the document's text, tokenised so that every mention is a span."""
    tokenized = Tokenized(replace(document, pieces={}))
    document = tokenized.document
    forms: list[str] = []
    spaces: list[bool] = []
    index = []  # our token -> the Doc's
    for i in range(len(document.tokens) + 1):
        gap = tokenized.gap_before(i)
        if i and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        if gap:
            forms.append(gap)
            spaces.append(False)
        if i < len(document.tokens):
            index.append(len(forms))
            forms.append(document.text[slice(*document.tokens[i])])
            spaces.append(False)
    firsts = {0, *(index[sentence.start] for sentence in tokenized.sentences[1:])}
    doc = Doc(vocab, forms, spaces, sent_starts=[i in firsts for i in range(len(forms))])

    def span(offsets: Offsets, label: str) -> Span:
        tokens = tokenized.indices(offsets)
        return Span(doc, index[tokens[0]], index[tokens[-1]] + 1, label=label)

    for number, cluster in enumerate(document.clusters, 1):
        doc.spans[f"{SPANS_PREFIX}_{number}"] = [span(m, document.entity_types.get(m, "")) for m in cluster]
    if turns := [span((start, end), name) for start, end, name in document.speakers if tokenized.indices((start, end))]:
        doc.spans[SPEAKERS_KEY] = turns
    return doc


def _offsets(span: Span) -> Offsets | None:
    words = [token for token in span if not token.text.isspace()]
    return (words[0].idx, words[-1].idx + len(words[-1])) if words else None


def _word(token: Token, index: dict[int, int] | None) -> Word:
    head = None
    if index is not None:
        # The parser can make white space a head, and even a root.
        head = index[next((above.i for above in token.ancestors if not above.text.isspace()), token.i)]
    lemma, upos, xpos, feats = (value or "_" for value in (token.lemma_, token.pos_, token.tag_, str(token.morph)))
    return Word(token.text, lemma, upos, xpos, feats, head, token.dep_ or "_")
