"""Fits a whole model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..columns.arrays import Array
from ..decode.decoders import DECODERS, check_decoder
from ..mentions.table import Mentions
from ..metrics import Counts
from ..model.linker import Linker, make_graph
from ..model.pair_scorer import PairScorer
from ..model.resolver import Resolver
from ..model.selection import select_links
from ..model.storage import load_shipped
from ..pairs.indicators import indicator_sizes
from ..pairs.table import Pairs
from .examples import Examples, make_examples
from .fit_calibration import fit_calibration
from .fit_hierarchy import NodeClassifiers
from .fit_mentions import fit_mentions, mentions_for
from .fit_scorer import fit_log_linear, fit_passive_aggressive
from .fit_stop import BY_STRONGEST_EDGE, fit_bestcut
from .gold import NO_ENTITY, Annotated
from .scoring import conll_f1, count_documents, tune_threshold
from .settings import Settings
from .sources import Source

Report = Callable[[str], None]


def quiet(stage: str) -> None:
    pass


def fit(
    sources: Sequence[Source], dev: Annotated, settings: Settings, prior: Resolver | None = None, report: Report = quiet
) -> Resolver:
    """With a prior, its features and its hierarchy are kept, and its weights are the starting point."""
    check_decoder(settings.decoding.decoder)
    indicators = list(dict.fromkeys(name for sequence in settings.hierarchy.sequences for name in sequence))
    indicator_sizes(indicators)
    report("Fitting mention boundaries, types and anaphoricity")
    model, found = fit_mentions(
        sources, settings, prior.mentions if prior else None, lambda: load_shipped().mentions.types
    )
    dev_mentions = mentions_for(dev, model, settings.mentions)
    report("Building pair features")
    start = prior.linker() if prior else None
    examples = make_examples(
        sources,
        found,
        settings.pairs,
        start.scorer.indicators if start else indicators,
        start.scorer if start else None,
    )
    classifiers = NodeClassifiers(examples, settings.hierarchy, settings.seed)
    linkers, counts = [], []
    for sequence in [[]] if start else settings.hierarchy.sequences:
        report(
            "Adapting the pair models" if start else f"Fitting the hierarchy {' > '.join(sequence) or '(one model)'}"
        )
        scorer, margins = fit_scorer(classifiers, sequence, settings, start.scorer if start else None)
        linker = fit_linker(scorer, examples, margins, sources[0].gold, found[0], settings, start)
        linker, dev_counts = tune(linker, [settings.decoding.decoder], dev, dev_mentions)
        linkers.append(linker)
        counts.append(dev_counts)
    report("Choosing thresholds on dev")
    chosen, categories = choose_sequences(counts, dev, settings.hierarchy.by_category)
    others = [decoder for decoder in DECODERS if decoder != settings.decoding.decoder]
    linkers = [tune(linkers[number], others, dev, dev_mentions)[0] for number in chosen]
    about = {"seed": settings.seed, "documents": {source.name: len(source.gold.documents) for source in sources}}
    return Resolver(model, linkers, categories, about)


def fit_scorer(
    classifiers: NodeClassifiers, sequence: Sequence[str], settings: Settings, prior: PairScorer | None = None
) -> tuple[PairScorer, Array]:
    """The scorer, and the held-out margins of the first source's pairs."""
    if prior:
        return fit_log_linear(classifiers.examples, prior.hierarchy, prior.counts, settings, prior)
    hierarchy, counts = classifiers.best_hierarchy(sequence)
    if settings.pairs.learner == "passive_aggressive":
        return fit_passive_aggressive(classifiers, hierarchy, counts)
    return fit_log_linear(classifiers.examples, hierarchy, counts, settings)


def fit_linker(
    scorer: PairScorer,
    examples: Examples,
    margins: Array,
    gold: Annotated,
    mentions: Mentions,
    settings: Settings,
    prior: Linker | None = None,
) -> Linker:
    """Adds the calibration and the stop model. The thresholds are still to be tuned."""
    left, right = (column[: len(margins)].astype(np.intp) for column in (examples.left, examples.right))
    links = select_links(mentions, [(Pairs(mentions, left, right), margins)])
    entities = gold.entities_of(mentions)
    labels = (entities[links["left"]] == entities[links["right"]]) & (entities[links["right"]] != NO_ENTITY)
    calibration = fit_calibration(links, labels, settings.calibration, prior.calibration if prior else None)
    config = settings.decoding
    bestcut = fit_bestcut(make_graph(links, calibration(links), config.agreement), entities, config)
    if prior and bestcut.stop is BY_STRONGEST_EDGE:  # there were too few examples to learn from
        bestcut = replace(bestcut, stop=prior.bestcut.stop)
    return Linker(settings.pairs.window, settings.pairs.matches, scorer, calibration, config.agreement, bestcut, {})


def tune(linker: Linker, decoders: Sequence[str], dev: Annotated, mentions: Mentions) -> tuple[Linker, list[Counts]]:
    """The linker with these decoders' thresholds, and each dev document's counts under the first."""
    graph = linker.graph(select_links(mentions, linker.scored_pairs(mentions)))
    tuned = {decoder: tune_threshold(linker, decoder, dev, mentions, graph) for decoder in decoders}
    linker = replace(linker, thresholds=linker.thresholds | tuned)
    return linker, count_documents(dev, mentions, linker.decode(graph, decoders[0]))


def choose_sequences(counts: list[list[Counts]], dev: Annotated, by_category: bool) -> tuple[list[int], dict[str, int]]:
    """The sequences to keep, the best overall first, and each category's place among them (Lassalle and Denis, 5.2)."""
    overall = int(np.argmax([conll_f1(sequence) for sequence in counts]))
    genres = [document.genre for document in dev.documents]
    best = {}
    for genre in sorted({genre for genre in genres if genre and by_category}):
        scores = [
            conll_f1([one for one, own in zip(sequence, genres, strict=True) if own == genre]) for sequence in counts
        ]
        best[genre] = overall if scores[overall] == max(scores) else int(np.argmax(scores))
    chosen = list(dict.fromkeys([overall, *best.values()]))
    return chosen, {genre: chosen.index(number) for genre, number in best.items()}
