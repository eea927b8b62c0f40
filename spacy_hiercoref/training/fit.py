"""Fits a whole model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..columns.arrays import Array
from ..decode.bestcut import BestCut
from ..decode.decoders import DECODERS, check_decoder
from ..decode.whole_cut import WholeCut
from ..lang.language import DEFAULT_CODE
from ..mentions.table import Mentions
from ..metrics import Counts
from ..model.drafts import NO_PENALTIES
from ..model.linker import Linker, make_graph
from ..model.pair_scorer import PairScorer
from ..model.resolver import Resolver
from ..model.selection import draft_links, link_shares, strong_pairs
from ..model.storage import load_shipped
from ..pairs.indicators import indicator_sizes
from ..pairs.table import Pairs
from .examples import Examples, make_examples
from .fit_calibration import fit_calibration, untrained_calibration
from .fit_hierarchy import NodeClassifiers
from .fit_mentions import fit_mentions, mentions_for
from .fit_names import fit_membership, fit_name_pairs, untrained_names
from .fit_scorer import fit_log_linear, fit_passive_aggressive
from .fit_stop import fit_bestcut, untrained_bestcut
from .fit_vetoes import fit_penalties, fit_sure_gender
from .gold import NO_ENTITY, Annotated
from .scoring import conll_f1, count_documents, tune_threshold
from .settings import Settings
from .sources import Source

FEWEST_NAME_TEACHERS = 20_000  # annotated mentions; with fewer, the entity stage starts from the shipped one

Report = Callable[[str], None]


def quiet(stage: str) -> None:
    pass


def fit(
    sources: Sequence[Source],
    dev: Annotated,
    settings: Settings,
    prior: Resolver | None = None,
    report: Report = quiet,
    tunes_every_decoder: bool = True,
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
        linker = fit_linker(scorer, examples, margins, sources, found, settings, start)
        linker, dev_counts = tune(linker, [settings.decoding.decoder], dev, dev_mentions, settings.decoding.tie)
        linkers.append(linker)
        counts.append(dev_counts)
    report("Choosing thresholds on dev")
    chosen, categories = choose_sequences(counts, dev, settings.hierarchy.by_category)
    others = [decoder for decoder in DECODERS if decoder != settings.decoding.decoder]
    linkers = [linkers[number] for number in chosen]
    if tunes_every_decoder:
        linkers = [tune(linker, others, dev, dev_mentions, settings.decoding.tie)[0] for linker in linkers]
    about = {"seed": settings.seed, "documents": {source.name: len(source.gold.documents) for source in sources}}
    return Resolver(model, linkers, categories, about, languages=(sources[0].gold.docs[0].lang_ or DEFAULT_CODE,))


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
    sources: Sequence[Source],
    found: Sequence[Mentions],
    settings: Settings,
    prior: Linker | None = None,
) -> Linker:
    """Adds the entity stage, the calibration and the stop model. The thresholds are still to be tuned."""
    left, right = (column[: len(margins)].astype(np.intp) for column in (examples.left, examples.right))
    scored = strong_pairs(found[0], [(Pairs(found[0], left, right), margins)])
    window, matches = settings.pairs.window, settings.pairs.matches
    linker = replace(
        prior or _untrained_linker(scorer, sources, settings), scorer=scorer, window=window, matches=matches
    )
    if linker.names:
        # Only the first source has held-out margins. The name model reads them in wide bands, so others' own will do.
        teachers = (
            (
                source.gold,
                mentions,
                link_shares(*(strong_pairs(mentions, linker.scored_pairs(mentions)) if number else scored)),
            )
            for number, (source, mentions) in enumerate(zip(sources, found, strict=True))
            if source.teaches("names")
        )
        linker = replace(linker, names=fit_name_pairs(linker.names, teachers, settings.names))
    return fit_after_margins(linker, *scored, sources[0].gold, settings)


def _untrained_linker(scorer: PairScorer, sources: Sequence[Source], settings: Settings) -> Linker:
    names = None
    if settings.names.enabled:
        teachers = sum(len(source.gold.mentions) for source in sources if source.teaches("names"))
        names = untrained_names(settings.names) if teachers >= FEWEST_NAME_TEACHERS else load_shipped().linker().names
    calibration, bestcut = (
        untrained_calibration(settings.calibration),
        untrained_bestcut(WholeCut if names else BestCut),
    )
    return Linker(settings.pairs.window, settings.pairs.matches, scorer, calibration, False, bestcut, {}, names=names)


def fit_after_margins(start: Linker, pairs: Pairs, margins: Array, gold: Annotated, settings: Settings) -> Linker:
    """Every stage that reads margins, from the strong pairs of documents that their scorer has not seen.

    `start` gives the features and the weights to start from, and keeps its model of which names are one entity.
    """
    mentions, agreement = pairs.mentions, settings.decoding.agreement
    names = start.names and fit_membership(start.names, (gold, mentions, link_shares(pairs, margins)), settings.names)
    entities = gold.entities_of(mentions)
    labels = (entities[pairs["left"]] == entities[pairs["right"]]) & (entities[pairs["right"]] != NO_ENTITY)
    penalties = (
        fit_penalties(draft_links(pairs, margins, names), labels) if settings.calibration.uses_rivals else NO_PENALTIES
    )
    links = draft_links(pairs, margins, names, penalties)
    calibration = fit_calibration(start.calibration, links, labels, settings.calibration)
    probability = calibration(links)
    sure_gender = fit_sure_gender(links, probability, labels, start.sure_gender)
    graph = make_graph(links, probability, agreement, sure_gender)
    return replace(
        start,
        names=names,
        penalties=penalties,
        calibration=calibration,
        agreement=agreement,
        sure_gender=sure_gender,
        bestcut=fit_bestcut(start.bestcut, graph, entities, settings.decoding),
        thresholds={},
    )


def tune(
    linker: Linker, decoders: Sequence[str], dev: Annotated, mentions: Mentions, tie: float
) -> tuple[Linker, list[Counts]]:
    """The linker with these decoders' thresholds, and each dev document's counts under the first."""
    graph = linker.graph(linker.links(mentions))
    tuned = {decoder: tune_threshold(linker, decoder, dev, mentions, graph, tie) for decoder in decoders}
    linker = replace(linker, thresholds=linker.thresholds | tuned)
    if "bestcut" in tuned and linker.names:
        # A threshold under a half suits a long document's F1. In a few sentences one wrong merge is all that the
        # reader sees, so there a merge must be likelier right than wrong.
        linker = replace(linker, bestcut=replace(linker.bestcut, short_text_trust=min(2 * tuned["bestcut"], 1.0)))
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
