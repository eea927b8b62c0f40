"""Each corpus's own files, as running text with clusters. Singletons are left out."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from scipy.cluster.hierarchy import DisjointSet
from spacing import Marks, running_text

from spacy_hiercoref.corpora.brackets import parse_brackets
from spacy_hiercoref.corpora.document import Document, Offsets
from spacy_hiercoref.metrics import clean_clusters

Range = tuple[int, int]  # a mention's first and last token

GERMAN = Marks("»›", "«‹'", after_apostrophe="s|n|r|m|t|st|ge[nrsm]?|[nr]e[nrsm]?")
SPANISH = Marks("«", "»", "\"'-")
NORWEGIAN = Marks("«", "»", "\"'")
_PIECE = re.compile(r"[^\W_]+|\S")
_PUNCTUATION = set(".,;:-")  # which some corpora count into a mention at its edge


def gerdracor(id: str, file: Path) -> Document:
    """A turn begins with its speaker's name in capitals, and becomes a paragraph."""
    sentences, clusters = _read_conll(file)
    text, tokens = running_text(((words[0].isupper() and len(words[0]) > 2, words) for words in sentences), GERMAN)
    return _of_tokens(id, text, tokens, clusters)


def ancora(id: str, file: Path, *, subjects: bool = False) -> Document:
    """With `subjects`, a verb stands for its unexpressed subject."""
    sentences: list[list[str]] = []
    clusters: dict[str, list[Range]] = defaultdict(list)
    places: dict[ElementTree.Element, Range] = {}
    count = 0

    def place(element: ElementTree.Element) -> None:
        nonlocal count
        first, words = count, element.get("wd", "").replace("_", " ").split()
        sentences[-1] += words
        count += len(words)
        for child in element:
            place(child)
        if count > first:
            places[element] = first, count - 1

    root = ElementTree.parse(file).getroot()
    for sentence in root:
        sentences.append([])
        place(sentence)
    for parent in root.iter():
        for element in parent:
            is_clause = element.tag in ("S", "sentence", "grup.verb")
            if element.get("entity") and element.get("coreftype") != "pred" and not is_clause:
                words = _verb_of(parent) if subjects and _is_unexpressed_subject(element) else element
                if words in places:
                    clusters[element.attrib["entity"]].append(places[words])
    text, tokens = running_text(((False, words) for words in sentences), SPANISH)
    return _of_tokens(id, text, tokens, clusters.values())


def _is_unexpressed_subject(element: ElementTree.Element) -> bool:
    return (element.get("elliptic"), element.get("func")) == ("yes", "suj")


def _verb_of(clause: ElementTree.Element) -> ElementTree.Element | None:
    """The first of its verb group, which shows the person."""
    return clause.find("grup.verb/v")


def french_litbank(id: str, file: Path) -> Document:
    text = file.with_suffix(".txt").read_bytes().decode()
    stripped = [
        [(end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())) for start, end in cluster]
        for cluster in _read_brat(file, "Coreference")
    ]
    return _document(id, text, stripped)


def narc(id: str, file: Path) -> Document:
    """Its texts have a sentence on each line, and a space between tokens."""
    given = file.with_suffix(".txt").read_bytes().decode()
    lines = given.split("\n")
    ends = [not line.strip() or line.strip()[-1].isalnum() for line in lines]  # a blank line, or a heading
    sentences = [(ends_paragraph, line.split()) for ends_paragraph, line in zip([True, *ends], lines, strict=False)]
    text, tokens = running_text(sentences, NORWEGIAN)
    old = [match.span() for match in re.finditer(r"\S+", given)]
    starts, stops = ([span[side] for span in old] for side in (0, 1))
    clusters = [
        [(bisect_right(stops, start), bisect_left(starts, end) - 1) for start, end in cluster]
        for cluster in _read_brat(file, "Coref")
    ]
    return _of_tokens(id, text, tokens, clusters)


def openboek(id: str, file: Path) -> Document:
    """The tokens are found again in the book itself, which has the spacing and the paragraphs."""
    sentences, clusters = _read_conll(file)
    book = file.with_suffix(".txt").read_text(encoding="utf-8-sig")
    text = "\n\n".join(" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", book.strip()))
    words = [word for sentence in sentences for word in sentence]
    wanted = [(number, piece.lower()) for number, word in enumerate(words) for piece in _PIECE.findall(word)]
    found = list(islice(_PIECE.finditer(text), len(wanted) * 11 // 10 + 10))
    matcher = SequenceMatcher(None, [piece for _, piece in wanted], [one[0].lower() for one in found], autojunk=False)
    tokens: dict[int, Offsets] = {}
    for first, other, size in matcher.get_matching_blocks():
        for (number, _), match in zip(wanted[first : first + size], found[other:], strict=False):
            tokens[number] = tokens.get(number, match.span())[0], match.end()
    placed = [[mention for mention in cluster if set(mention) <= tokens.keys()] for cluster in clusters]
    return _of_tokens(id, text[: tokens[max(tokens)][1]], tokens, placed)


def _read_conll(file: Path) -> tuple[list[list[str]], list[list[Range]]]:
    """Unlike the package's reader, it passes over a bracket that has no partner, as a few of the plays have."""
    sentences: list[list[str]] = [[]]
    clusters: dict[str, list[Range]] = defaultdict(list)
    opened: dict[str, list[int]] = defaultdict(list)
    count = 0
    for line in file.read_text(encoding="utf-8").split("\n"):
        if len(cells := line.split("\t")) < 5:
            sentences.append([])
            continue
        for opens, entity, closes in parse_brackets(cells[-1].strip("-"), str(file)):
            if opens:
                opened[entity].append(count)
            if closes and opened[entity]:
                clusters[entity].append((opened[entity].pop(), count))
        sentences[-1].append({"-LRB-": "(", "-RRB-": ")"}.get(cells[3], cells[3]))
        count += 1
    return list(filter(None, sentences)), list(clusters.values())


def _read_brat(file: Path, relation: str) -> list[list[Offsets]]:
    """The mentions that a relation joins. Of one in pieces, only the first piece is kept."""
    annotations = file.read_text(encoding="utf-8")
    spans = {id: (int(start), int(end)) for id, start, end in re.findall(r"(?m)^(T\d+)\t\S+ (\d+) (\d+)", annotations)}
    groups = DisjointSet(spans)
    for first, second in re.findall(rf"(?m)^R\d+\t{relation} Arg1:(T\d+) Arg2:(T\d+)", annotations):
        if first in spans and second in spans:
            groups.merge(first, second)
    return [sorted(spans[id] for id in group) for group in groups.subsets()]


def _of_tokens(
    id: str, text: str, tokens: Sequence[Offsets] | Mapping[int, Offsets], clusters: Iterable[list[Range]]
) -> Document:
    def trimmed(first: int, last: int) -> Offsets:
        start, end = tokens[first][0], tokens[last][1]
        while first < last and text[slice(*tokens[last])] in _PUNCTUATION:
            last -= 1
            end = tokens[last][1]
        while first < last and text[slice(*tokens[first])] in _PUNCTUATION:
            first += 1
            start = tokens[first][0]
        return start, end

    return _document(id, text, [[trimmed(*mention) for mention in cluster] for cluster in clusters])


def _document(id: str, text: str, clusters: Iterable[list[Offsets]]) -> Document:
    return Document(id, text, sorted(map(sorted, clean_clusters(clusters, singletons=False))))
