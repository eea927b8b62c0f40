"""Texts with the clusters of weights that were not trained on them."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from train_languages import CORPORA, OTHER_DOMAINS, host_of, training_data

from spacy_hiercoref.corpora.document import Document
from spacy_hiercoref.corpora.files import read_corpus
from spacy_hiercoref.errors import WeightsError
from spacy_hiercoref.model.resolver import Resolver
from spacy_hiercoref.training.excerpts import whole_id
from spacy_hiercoref.training.fit_accurate import fit_blind, part_sources
from spacy_hiercoref.training.held_out import is_held_out
from spacy_hiercoref.training.parsing import parse_documents
from spacy_hiercoref.training.settings import Settings, load_settings
from spacy_hiercoref.training.sources import Source, load_training

CONFIG = Path(__file__).parents[1] / "configs" / "shipped.cfg"
LEFT_OUT_GENRES = ("essay", "fiction", "letter", "podcast", "whow")  # non-commercial, so nothing is fitted on them
MADE_TO_MISLEAD = "written-en"  # its texts need knowledge of the world, and would teach a distrust of all short ones
LABELLED_BY_ENCODER = "taught"  # its labels share the mistakes that the ranker is to find
ENGLISH_FOLDS, OTHER_FOLDS = 3, 2
MOST_TOKENS, MOST_FOR_ENCODER = 130_000, 50_000  # of one corpus
ENOUGH_UNSEEN = 50_000  # tokens; a language with fewer is trained again without a part of its corpus


class Text(NamedTuple):
    document: Document
    doc: Doc


class Batch(NamedTuple):
    language: str
    name: str
    texts: list[Text]
    is_complete: bool = True  # whether a mention that is in no cluster corefers with nothing


class Corpora:
    """`light` and `accurate` are paths with {} for a language's code. Where there is none, shipped weights serve."""

    def __init__(self, folder: Path, english: Language, light: str = "", accurate: str = "") -> None:
        self._folder, self._english, self._light, self._accurate = folder, english, light, accurate
        self._read = cache(self._read_file)

    def forget(self) -> None:
        """The hosts and parses of six languages would not fit in memory together."""
        self._read.cache_clear()
        host_of.cache_clear()

    def for_fitting(self, code: str) -> Iterator[Batch]:
        yield from self._english_batches() if code == "en" else self._other_batches(code)

    def for_fitting_accurate(self, code: str) -> Iterator[Batch]:
        """The encoder never saw the held-out documents."""
        english = ["ontogum-train", "ontogum-excerpts", "written-prose", "litbank-dev", "gap-dev"]
        for name in english if code == "en" else [f"{CORPORA[code]}-train", f"written-{code}"]:
            texts = self._read(code, name)
            texts = [one for one in texts if name.endswith("dev") or is_held_out(one.document)]
            texts = _first([one for one in texts if one.document.genre not in LEFT_OUT_GENRES], MOST_FOR_ENCODER)
            if resolved := self._resolved(code, texts, is_accurate=True):
                yield Batch(code, f"{name}, accurate", resolved, not name.endswith("dev"))

    def for_measuring(self, code: str, is_accurate: bool = False) -> Iterator[Batch]:
        names = ["ontogum"] if code == "en" else [CORPORA[code].removesuffix("-subjects"), OTHER_DOMAINS.get(code)]
        for name in names:
            if (self._folder / f"{name}-dev.jsonl").is_file():
                yield Batch(code, f"{name}-dev", self._resolved(code, self._read(code, f"{name}-dev"), is_accurate))
        if code == "en":
            texts = [one for one in self._read(code, "ontogum-train") if one.document.genre in LEFT_OUT_GENRES]
            yield Batch(code, "genres left out", self._resolved(code, texts, is_accurate))

    def _english_batches(self) -> Iterator[Batch]:
        settings = load_settings(CONFIG, {})
        settings = settings.with_corpora(
            name for name, one in settings.corpora.items() if {"links", "boundaries"} & set(one.teaches)
        )
        sources, _ = load_training(settings, self._english, self._folder / "parses")
        blind = self._blind("en", sources, settings, None, ENGLISH_FOLDS)
        for source in sources:
            if source.teaches("links") and source.name != LABELLED_BY_ENCODER:
                yield from self._out_of_fold("en", source, blind, source.settings.annotates == "everything")
        for name in ("litbank-dev", "gap-dev"):
            yield Batch("en", name, self._resolved("en", self._read("en", name)), False)

    def _other_batches(self, code: str) -> Iterator[Batch]:
        sources, settings, prior = training_data(code, self._folder, self._folder / "parses")
        seen, tokens = {document.text for document in sources[0].gold.documents}, 0
        for name in (f"{CORPORA[code]}-train", f"written-{code}"):
            unseen = _first([one for one in self._read(code, name) if one.document.text not in seen], MOST_TOKENS)
            tokens += sum(len(one.doc) for one in unseen)
            yield Batch(code, name, self._resolved(code, unseen))
        if tokens < ENOUGH_UNSEEN:
            yield from self._out_of_fold(code, sources[0], self._blind(code, sources, settings, prior, OTHER_FOLDS))

    def _blind(
        self, code: str, sources: Sequence[Source], settings: Settings, prior: Resolver | None, folds: int
    ) -> list[Resolver]:
        """For each fold, the light weights with their mentions and pairs fitted briefly to the other folds."""
        mentions = settings.mentions.model_copy(update={"folds": 2})
        pairs = settings.pairs.model_copy(update={"epochs": settings.pairs.epochs // 2})
        settings, light = settings.model_copy(update={"mentions": mentions, "pairs": pairs}), self._component(code)
        found = []
        for fold in range(folds):
            seen, _ = part_sources(sources, lambda document, fold=fold: _fold_of(document, folds) == fold)
            blind = fit_blind(prior or light.resolver, seen, settings, prior)
            linker = replace(light.resolver.linker(), scorer=blind.linker().scorer)
            found.append(replace(light.resolver, mentions=blind.mentions, linkers=[linker], categories={}))
        return found

    def _out_of_fold(self, code: str, source: Source, blind: list[Resolver], complete: bool = True) -> Iterator[Batch]:
        by_file: dict[str, dict[str, Text]] = {}
        for text in map(Text, source.gold.documents, source.gold.docs):
            file = Path(text.document.source.rpartition(":")[0] or "patterns").stem
            by_file.setdefault(file, {})[text.document.text] = text
        for file, distinct in by_file.items():
            if file == MADE_TO_MISLEAD:
                continue
            texts, resolved = _first(distinct.values(), MOST_TOKENS), []
            for fold, resolver in enumerate(blind):
                own = [one for one in texts if _fold_of(one.document, len(blind)) == fold]
                resolved += self._resolved(code, own, resolver=resolver)
            yield Batch(code, f"{file}, out of fold", resolved, complete)

    def _host(self, code: str) -> Language:
        return self._english if code == "en" else host_of(code)

    def _read_file(self, code: str, name: str) -> list[Text]:
        documents = read_corpus(self._folder / f"{name}.jsonl")
        return list(map(Text, documents, parse_documents(documents, self._host(code), self._folder / "parses")))

    def _component(self, code: str, is_accurate: bool = False) -> Any:
        given = (self._accurate if is_accurate else self._light).format(code)
        weights = given if given and Path(given).exists() else "accurate" if is_accurate else None
        return self._host(code).create_pipe("hier_coref", config={"weights": weights})

    def _resolved(
        self, code: str, texts: Sequence[Text], is_accurate: bool = False, resolver: Resolver | None = None
    ) -> list[Text]:
        """Nothing where the language has no accurate weights."""
        component = self._component(code, is_accurate)
        try:
            component.resolver = resolver or component.resolver
        except WeightsError:
            if is_accurate and code != "en":
                return []
            raise
        docs = component.pipe(one.doc.copy() for one in texts)
        return [Text(one.document, doc) for one, doc in zip(texts, docs, strict=True)]


def _fold_of(document: Document, folds: int) -> int:
    """A text's excerpts, or the copies of one pattern, are in one fold."""
    return zlib.crc32(re.sub(r"(pattern-\d+)-\d+", r"\1", whole_id(document)).encode()) % folds


def _first(texts: Iterable[Text], most_tokens: int) -> list[Text]:
    """A fixed sample, which ends with the text that passes the limit."""
    mixed = sorted(texts, key=lambda one: zlib.crc32(one.document.text.encode()))
    before = accumulate((len(one.doc) for one in mixed), initial=0)
    return [one for one, tokens in zip(mixed, before, strict=False) if tokens < most_tokens]
