"""Writes CoNLL-U with CorefUD's `Entity=` brackets. The spacing is recorded, so the text reads back exactly."""

import re
from collections.abc import Iterator

from .assembly import check_writable
from .brackets import format_brackets
from .conllu import SPACE_ESCAPES
from .corefud import DEFAULT_FIELDS, mark_mentions
from .document import Document, Word
from .heads import has_tree
from .tokenizing import PARAGRAPH_BREAK, Tokenized


def format_conllu(document: Document, number: int = 1) -> str:
    """One document. Give each in a file its own `number`: entity and sentence ids must be unique in the file."""
    check_writable(document)
    tokenized = Tokenized(document)
    document = tokenized.document
    brackets = format_brackets(mark_mentions(tokenized, number), tokenized.where)
    multiwords = {words.start: words for words in map(tokenized.indices, document.multiword_tokens) if len(words) > 1}
    lines = [f"# newdoc id = {_one_line(document.id) or number}", f"# global.Entity = {DEFAULT_FIELDS}"]
    if document.genre:
        lines.append(f"# meta::genre = {_one_line(document.genre)}")
    if document.conll_header is not None:
        lines.append(f"# meta::conll_header = {document.conll_header}".strip())
    parsed = has_tree(document)
    given_ids = {start: id for (start, _), id in zip(document.sentences, document.sentence_ids, strict=False)}
    for count, sentence in enumerate(_spaced_sentences(tokenized), 1):
        if sentence.start == 0 or PARAGRAPH_BREAK.search(tokenized.gap_before(sentence.start)):
            lines.append("# newpar")
        lines.append(f"# sent_id = {given_ids.get(document.tokens[sentence.start][0]) or f'd{number}-s{count}'}")
        if speaker := tokenized.speakers[sentence.start]:
            lines.append(f"# speaker = {_one_line(speaker)}")
        lines.append(f"# text = {_one_line(_text_of(document, sentence))}")
        # CorefUD's tools want 0, and not "_", where there is no tree.
        tree = _tree(document, sentence) if parsed else [(0, "root")] * len(sentence)
        lines += [*_format_rows(tokenized, sentence, tree, brackets, multiwords), ""]
    return "\n".join([*lines, ""])


def _spaced_sentences(tokenized: Tokenized) -> list[range]:
    """Readers put a space between sentences, so two that have none between them are written as one."""
    sentences: list[range] = []
    for sentence in tokenized.sentences:
        joined = sentences and not tokenized.gap_before(sentence.start)
        sentences.append(range(sentences.pop().start, sentence.stop) if joined else sentence)
    return sentences


def _tree(document: Document, sentence: range) -> list[tuple[int, str]]:
    """HEAD and DEPREL for each word. UD allows one root, so any later one hangs on the first."""
    words = document.words[sentence.start : sentence.stop]
    tops = {i for i, word in zip(sentence, words, strict=True) if word.head in (i, None) or word.head not in sentence}
    root = min(tops, key=lambda i: (document.words[i].upos == "PUNCT", i), default=None)
    tree = []
    for i, word in zip(sentence, words, strict=True):
        if i == root:
            tree.append((0, "root"))
        elif root is not None and i in tops:
            tree.append((root - sentence.start + 1, "punct" if word.upos == "PUNCT" else "parataxis"))
        else:
            tree.append(((word.head or 0) - sentence.start + 1, word.deprel))
    return tree


def _format_rows(
    tokenized: Tokenized,
    sentence: range,
    tree: list[tuple[int, str]],
    brackets: dict[int, list[str]],
    multiwords: dict[int, range],
) -> Iterator[str]:
    document = tokenized.document
    group = range(0)  # the words of the latest multiword token
    for position, i in enumerate(sentence, 1):
        surface = _text_of(document, range(i, i + 1))
        word = document.words[i] if document.words else Word(surface)
        yield from word.empty_before
        if i in multiwords and i not in group:
            group = multiwords[i]
            cells = [f"{position}-{position + len(group) - 1}", _text_of(document, group), *"_" * 7]
            yield "\t".join([*cells, "|".join(_spacing(tokenized, group, sentence)) or "_"])
        misc = ["Entity=" + "".join(brackets[i])] if i in brackets else []
        if i not in group:
            misc += _spacing(tokenized, range(i, i + 1), sentence)
        head, relation = tree[position - 1]
        cells = [str(position), word.form if i in group else surface, word.lemma, word.upos, word.xpos, word.feats]
        cells += [str(head), relation, word.deps, "|".join(misc)]
        yield "\t".join(_one_line(cell) or "_" for cell in cells)
        yield from word.empty_after


def _spacing(tokenized: Tokenized, token: range, sentence: range) -> list[str]:
    """The MISC entries for white space other than what a reader assumes."""
    entries = []
    gap = tokenized.gap_before(token.stop)
    if token.stop == len(tokenized.document.tokens):
        assumed = ""
    else:
        assumed = "\n\n" if token.stop == sentence.stop and PARAGRAPH_BREAK.search(gap) else " "
    if gap != assumed:
        entries.append(f"SpacesAfter={_escape(gap)}" if gap else "SpaceAfter=No")
    if token.start == 0 and tokenized.gap_before(0):
        entries.append(f"SpacesBefore={_escape(tokenized.gap_before(0))}")
    return entries


def _text_of(document: Document, tokens: range) -> str:
    return document.text[document.tokens[tokens[0]][0] : document.tokens[tokens[-1]][1]]


def _escape(spaces: str) -> str:
    return "".join(SPACE_ESCAPES.get(space) or f"\\u{ord(space):04X}" for space in spaces)


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text).strip()
