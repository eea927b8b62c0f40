"""The component's CPU time beside that of the host, which parses the same texts in the same run."""

import time
from statistics import median

from spacy.tokens import Doc

from spacy_hiercoref import get_clusters
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.metrics import Counts, score_document

from .inputs import CORPUS, short_texts, texts_of, warm_pipeline
from .measuring import Row, seconds


def corpus(weights: str | None) -> list[Row]:
    documents = read_corpus(CORPUS / "ontogum-test.jsonl")
    docs, parsing, ours = _through_pipe([document.text for document in documents], weights)
    counts = Counts()
    for document, doc in zip(documents, docs, strict=True):
        counts += score_document(document.clusters, [one.char_offsets for one in get_clusters(doc)], singletons=False)
    return [(f"{100 * counts.scores()['conll']['f1']:.1f}", f"{ours / parsing:.3f}")]


def short(weights: str | None) -> list[Row]:
    docs, parsing, ours = _through_pipe(short_texts(1000), weights)
    return [_per_text("Short, in `nlp.pipe`", parsing / len(docs), ours / len(docs))]


def _through_pipe(texts: list[str], weights: str | None) -> tuple[list[Doc], float, float]:
    host, component = warm_pipeline(weights)
    docs: list[Doc] = []
    parsing = seconds(lambda: docs.extend(host.pipe(texts)))
    return docs, parsing, seconds(lambda: list(component.pipe(docs, batch_size=host.batch_size)))


def lone(weights: str | None) -> list[Row]:
    host, component = warm_pipeline(weights)
    rows = []
    for name, texts in [
        ("Short, in `nlp(text)`", short_texts(200)),
        ("Long, in `nlp(text)`", texts_of("ontogum-dev")[::3]),
    ]:
        parsing, ours = [], []
        for text in texts:
            start = time.process_time()
            doc = host(text)
            parsed = time.process_time()
            component(doc)
            parsing.append(parsed - start)
            ours.append(time.process_time() - parsed)
        rows.append(_per_text(name, median(parsing), median(ours)))
    return rows


def _per_text(name: str, parsing: float, ours: float) -> Row:
    return name, f"{1000 * parsing:.1f}", f"{1000 * ours:.1f}", f"{ours / parsing:.2f}"
