"""Trains the light weights of languages other than English, each on its md host, and scores them on dev."""

import argparse
from itertools import chain
from pathlib import Path

import numpy as np
from languages_patterns import patterns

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
from spacy_hiercoref.training.parsing import parse_documents
from spacy_hiercoref.training.scoring import conll_f1, count_documents
from spacy_hiercoref.training.settings import Settings, load_settings
from spacy_hiercoref.training.sources import make_sources
from spacy_hiercoref.training.transfer import transferred_weights

CONFIG = Path(__file__).parents[1] / "configs" / "languages.cfg"
CORPORA = {"de": "de-gerdracor", "es": "es-ancora", "fr": "fr-litbank", "nb": "nb-narc", "nl": "nl-openboek"}
# The tokens that each language trains on, its own first. News teaches what drama and novels do not.
TOKENS = {
    "de": {"de": 120_000, "nb": 50_000, "es": 30_000},
    "es": {"es": 200_000},
    "fr": {"fr": 120_000, "es": 70_000},
    "nb": {"nb": 200_000},
    "nl": {"nl": 70_000, "nb": 70_000},
}
OTHER_DOMAINS = {"de": "de-pcc", "fr": "fr-democrat"}  # never trained on
SHORT_TEXTS = 960
TYPE_OF_LABEL = {"PERSON": "PERSON", "ORG": "ORGANIZATION", "GPE": "GPE", "LOC": "GPE", "FAC": "FACILITY"}
TYPE_OF_CLASS = {"artifact": "object", "body": "object"} | {name: name for name in FINE_TYPES[6:]}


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


def annotated(files: list[Path], cache: Path, most_tokens: float = np.inf, short_texts: int = 0) -> Annotated:
    """A fixed sample of the documents, where they have more tokens, and then some generated short texts."""
    host = load_host(f"{files[0].name[:2]}_core_news_md")
    documents = [read_corpus(file) for file in files]
    docs = [doc for part in documents for doc in parse_documents(part, host, cache)]
    kept = np.random.default_rng(0).permutation(len(docs))
    kept = np.sort(kept[np.cumsum([len(docs[number]) for number in kept]) <= most_tokens])
    every = list(chain(*documents))
    short = list(patterns(host.lang, short_texts))
    parsed = parse_documents(short, host, cache) if short else []
    return Annotated([every[number] for number in kept] + short, [docs[number] for number in kept] + parsed)


def scores(resolver: Resolver, dev: Annotated, settings: Settings) -> dict[str, float]:
    linker, mentions = resolver.linker(), mentions_for(dev, resolver.mentions, settings.mentions)
    counts = count_documents(dev, mentions, linker.decode(linker.graph(linker.links(mentions)), "bestcut"))
    by_file: dict[str, list[Counts]] = {}
    for document, count in zip(dev.documents, counts, strict=True):
        by_file.setdefault(Path(document.source).stem, []).append(count)
    return {name: conll_f1(part) for name, part in by_file.items()}


def train(code: str, corpus: Path, cache: Path) -> tuple[bytes, dict[str, float]]:
    """The weights, and their CoNLL F1 on each dev file. Thresholds are chosen on all of those."""
    files = {other: corpus / f"{CORPORA[other]}-train.jsonl" for other in TOKENS[code]}
    settings = load_settings(CONFIG, {f"corpora.{other}.path": str(file) for other, file in files.items()})
    golds = [
        with_guessed_types(annotated([files[other]], cache, most, SHORT_TEXTS * (other == code)))
        for other, most in TOKENS[code].items()
    ]
    devs = [corpus / f"{name}-dev.jsonl" for name in (CORPORA[code], OTHER_DOMAINS.get(code)) if name]
    dev = annotated([file for file in devs if file.is_file()], cache)
    data = to_bytes(fit(make_sources(settings, golds), dev, settings, transferred_weights(), tunes_every_decoder=False))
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
