"""Trains the light weights of languages other than English, each on its md host, and scores them on dev."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from languages_patterns import patterns
from spacy.language import Language
from spacy.tokens import Doc

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.lang import pronouns
from spacy_hiercoref.lang.wordnet import SEMANTIC_CLASSES
from spacy_hiercoref.mentions.types import FINE_TYPES
from spacy_hiercoref.metrics import Counts
from spacy_hiercoref.model.resolver import Resolver
from spacy_hiercoref.model.storage import LANGUAGES_FOLDER, from_bytes, to_bytes
from spacy_hiercoref.pipeline.hosts import load_host
from spacy_hiercoref.tokens.labels import NER, PERSON, PRONOUN
from spacy_hiercoref.training.fit import fit
from spacy_hiercoref.training.fit_mentions import mentions_for
from spacy_hiercoref.training.gold import Annotated
from spacy_hiercoref.training.held_out import is_held_out
from spacy_hiercoref.training.parsing import parse_documents
from spacy_hiercoref.training.scoring import conll_f1, count_documents
from spacy_hiercoref.training.settings import Settings, load_settings
from spacy_hiercoref.training.sources import Source, make_sources
from spacy_hiercoref.training.transfer import transferred_weights

CONFIG = Path(__file__).parents[1] / "configs" / "languages.cfg"
CORPORA = {
    "de": "de-gerdracor",
    "es": "es-ancora-subjects",
    "fr": "fr-litbank",
    "nb": "nb-narc",
    "nl": "nl-openboek",
}
# The tokens of each corpus that a language trains on, its own first. They were chosen on dev.
TOKENS = {
    "de": {"de": 120_000, "nb": 50_000},
    "es": {"es": 200_000},
    "fr": {"fr": 120_000, "es": 50_000},
    "nb": {"nb": 200_000},
    "nl": {"nl": 70_000, "de": 60_000},
}
OTHER_DOMAINS = {"de": "de-pcc", "fr": "fr-democrat"}  # never trained on
OVERRIDES = {"es": {"mentions.least_referential": 0.06}}  # it has the most mentions, and the quickest host
SHORT_TEXTS = 480
WRITTEN_COPIES = dict.fromkeys(CORPORA, 2) | {"nl": 1}  # two would outweigh its small corpus
OWN_WORDS = ("cluster", "coarse_cluster")  # columns whose values mean something else in each language
TYPE_OF_LABEL = {"PERSON": "PERSON", "ORG": "ORGANIZATION", "GPE": "GPE", "LOC": "GPE", "FAC": "FACILITY"}
TYPE_OF_CLASS = {"artifact": "object", "body": "object"} | {name: name for name in FINE_TYPES[6:]}

Parsed = list[tuple[Document, Doc]]


def with_guessed_types(gold: Annotated) -> Annotated:
    """No corpus here has types. A cluster takes the one that most of its names, nouns and speakers suggest."""
    mentions = gold.mentions
    by_label = np.array([FINE_TYPES.index(TYPE_OF_LABEL.get(label, "abstract")) for label in NER.names])
    by_class = np.array([FINE_TYPES.index(TYPE_OF_CLASS.get(name, "abstract")) for name in SEMANTIC_CLASSES])
    by_noun = np.where(
        mentions["true_head.is_a"] > 0, mentions["true_head.is_a"], by_class[mentions["true_head.semantic_class"]]
    )
    types = np.where(mentions["head.is_proper"] & (mentions["head.ner"] > 0), by_label[mentions["head.ner"]], by_noun)
    is_pronoun = mentions["gramtype"] == PRONOUN
    is_party = np.isin(mentions["pronoun"], (pronouns.I, pronouns.YOU))
    is_sexed = np.isin(mentions["pronoun"], (pronouns.WE, pronouns.HE, pronouns.SHE))
    votes = np.zeros((gold.entities.max() + 1, len(FINE_TYPES)))
    weights = np.select([is_party, is_sexed, is_pronoun], [1, 0.3, 0], 1)
    np.add.at(votes, (gold.entities, np.where(is_pronoun, PERSON, types)), weights)
    chosen = votes.argmax(axis=1)[gold.entities]
    for row, number in enumerate(chosen.tolist()):
        document, offsets = gold.offsets(row)
        document.entity_types[offsets] = FINE_TYPES[number]
    return gold


@lru_cache(3)
def host_of(code: str) -> Language:
    return load_host(f"{code}_core_news_md")


def parsed(documents: Sequence[Document], code: str, parses: Path) -> Parsed:
    return list(zip(documents, parse_documents(documents, host_of(code), parses), strict=True))


def annotated(texts: Parsed) -> Annotated:
    return Annotated([document for document, _ in texts], [doc for _, doc in texts])


def for_training(texts: Parsed, most_tokens: float = np.inf) -> Parsed:
    """Without the held-out documents, and a fixed sample of the rest where they have more tokens."""
    texts = [text for text in texts if not is_held_out(text[0])]
    order = np.random.default_rng(0).permutation(len(texts))
    kept = order[np.cumsum([len(texts[number][1]) for number in order]) <= most_tokens]
    return [texts[number] for number in np.sort(kept)]


def without_bound_pronouns(texts: Parsed) -> Parsed:
    """Relative pronouns, and reflexives outside drama, are left to the syntax, as in the corpora of German news."""
    gold = annotated(texts)
    is_bound = (gold.mentions["head.case"] == pronouns.REFLEXIVE) & (gold.mentions["length"] == 0)
    is_bound &= gold.mentions.has_class("relative_pronoun") | ~gold.mentions["is_in_story"]
    bound = {(document.id, offsets) for document, offsets in map(gold.offsets, np.flatnonzero(is_bound))}

    def free(document: Document) -> Document:
        clusters = [[one for one in cluster if (document.id, one) not in bound] for cluster in document.clusters]
        return replace(document, clusters=[cluster for cluster in clusters if len(cluster) > 1])

    return [(free(document), doc) for document, doc in texts]


def training_data(code: str, corpus: Path, parses: Path) -> tuple[list[Source], Settings, Resolver]:
    """The sources, the language's own first, the settings, and the weights to start from."""
    files = {other: corpus / f"{CORPORA[other]}-train.jsonl" for other in TOKENS[code]}
    paths = {f"corpora.{other}.path": str(file) for other, file in files.items()}
    settings = load_settings(CONFIG, paths | OVERRIDES.get(code, {}))
    golds = []
    for other, file in files.items():
        texts = for_training(parsed(read_corpus(file), other, parses), TOKENS[code][other])
        written = for_training(parsed(read_corpus(corpus / f"written-{other}.jsonl"), other, parses))
        if other == code:
            written *= WRITTEN_COPIES[code]
            written += for_training(parsed(list(patterns(code, SHORT_TEXTS)), code, parses))
        texts = without_bound_pronouns(texts + written) if code == "de" else texts + written
        golds.append(with_guessed_types(annotated(texts)))
    for borrowed in golds[1:]:
        borrowed.tokens.columns |= dict.fromkeys(OWN_WORDS, np.zeros(len(borrowed.tokens), dtype=np.intp))
    return make_sources(settings, golds), settings, transferred_weights()


def dev_corpus(code: str, corpus: Path, parses: Path) -> Annotated:
    """The files on which thresholds are chosen."""
    files = [corpus / f"{name}-dev.jsonl" for name in (CORPORA[code], OTHER_DOMAINS.get(code)) if name]
    return annotated([text for file in files if file.is_file() for text in parsed(read_corpus(file), code, parses)])


def scores(resolver: Resolver, dev: Annotated, settings: Settings) -> dict[str, float]:
    linker, mentions = resolver.linker(), mentions_for(dev, resolver.mentions, settings.mentions)
    counts = count_documents(dev, mentions, linker.decode(linker.graph(linker.links(mentions)), "bestcut"))
    by_file: dict[str, list[Counts]] = {}
    for document, count in zip(dev.documents, counts, strict=True):
        by_file.setdefault(Path(document.source).stem, []).append(count)
    return {name: conll_f1(part) for name, part in by_file.items()}


def train(code: str, corpus: Path, parses: Path) -> tuple[bytes, dict[str, float]]:
    """The weights, and their CoNLL F1 on each dev file."""
    (sources, settings, prior), dev = training_data(code, corpus, parses), dev_corpus(code, corpus, parses)
    data = to_bytes(fit(sources, dev, settings, prior, tunes_every_decoder=False))
    return data, scores(from_bytes(data), dev, settings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="+", choices=CORPORA)
    parser.add_argument("--corpus", type=Path, default=Path("corpus"))
    parser.add_argument("--cache", type=Path, default=Path("corpus/parses"))
    parser.add_argument("--output", type=Path, default=LANGUAGES_FOLDER)
    arguments = parser.parse_args()
    for code in arguments.codes:
        data, found = train(code, arguments.corpus, arguments.cache)
        (arguments.output / f"{code}.zip").write_bytes(data)
        print(*(f"{name}: {100 * score:.1f}" for name, score in found.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
