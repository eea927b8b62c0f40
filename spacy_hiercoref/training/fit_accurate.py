"""Joins an encoder to a linear model, on documents that neither has seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..corpora.document import Document
from ..decode.decoders import DECODERS
from ..encoder.encoder import Encoder
from ..mentions.table import Mentions
from ..model.blend import SETTINGS, TERMS, Blend, settings_of
from ..model.encoded_mentions import with_encoder
from ..model.linker import Linker
from ..model.resolver import Resolver
from ..model.selection import strong_pairs
from ..pairs.candidates import candidate_pairs
from .examples import make_examples, pair_labels, supervised_anaphors
from .fit import Report, fit, fit_after_margins, quiet, tune
from .fit_blend import EVEN_BLEND, BlendExamples, fit_blend
from .fit_mentions import fit_mentions, mentions_for
from .fit_scorer import fit_log_linear
from .fit_shares import fit_shares
from .gold import Annotated
from .scoring import conll_f1
from .settings import Settings
from .sources import Source

HELD_OUT_IN_ADAPTING = 3  # one document in so many
VERB_BIASES = (-0.5, 0.0, -1.0, -1.5, -2.0)


def adapt_accurate(
    sources: Sequence[Source], dev: Annotated, settings: Settings, prior: Resolver, report: Report = quiet
) -> Resolver:
    """The encoder stays as it is, so every document is new to it."""
    linker = prior.linker()
    linear_prior = replace(
        prior, mentions=with_encoder(prior.mentions, None), linkers=[replace(linker, blend=None)], categories={}
    )
    linear = fit(sources, dev, settings, linear_prior, report)
    texts = list(dict.fromkeys(document.text for document in _with_links(sources[0].gold.documents)))
    held_out = set(texts[::HELD_OUT_IN_ADAPTING])
    seen, unseen = part_sources(sources, lambda document: document.text in held_out)
    report("Adapting again without some documents, to weigh the encoder on those")
    blind = fit_blind(linear, seen, settings, linear_prior) if len(texts) > 1 else linear_prior
    start = replace(linear.linker(), blend=linker.blend)
    assert prior.encoder
    return join_encoder(replace(linear, linkers=[start]), blind, prior.encoder, unseen, dev, settings, report)


def fit_blind(linear: Resolver, seen: Sequence[Source], settings: Settings, prior: Resolver | None = None) -> Resolver:
    """The mention model and the pair scorer of `linear`, fitted again to the `seen` documents alone."""
    scorer, start = linear.linker().scorer, prior.linker().scorer if prior else None
    model, found = fit_mentions(seen, settings, prior.mentions if prior else None, lambda: linear.mentions.types)
    examples = make_examples(seen, found, settings.pairs, scorer.indicators, start)
    # No held-out margins are wanted, so the folds are as few as can be.
    settings = settings.model_copy(update={"pairs": settings.pairs.model_copy(update={"folds": 2})})
    scorer, _ = fit_log_linear(examples, scorer.hierarchy, scorer.counts, settings, start)
    return replace(linear, mentions=model, linkers=[replace(linear.linker(), scorer=scorer)], categories={})


def join_encoder(
    linear: Resolver,
    blind: Resolver,
    encoder: Encoder,
    unseen: Sequence[Source],
    dev: Annotated,
    settings: Settings,
    report: Report = quiet,
    recalibrates: bool = False,
) -> Resolver:
    """`blind` stands in for `linear` on the `unseen` documents: it was trained alike, but without them.

    The stages after the margins stay those of `linear`. Blended margins are log-odds as its own are, and fitting those
    stages again on so few documents made them worse in English. A weaker linear model gains by a new calibration.
    """
    report("Weighing the encoder in each decision about a mention")
    encoder = replace(encoder, shares=fit_shares(blind.mentions, encoder, unseen))
    unseen = [source for source in unseen if source.teaches("links")]
    found = [mentions_for(one.gold, with_encoder(blind.mentions, encoder), settings.mentions) for one in unseen]
    report("Weighing the encoder in each node of the hierarchy")
    linker, even = linear.linker(), np.tile(EVEN_BLEND, (len(linear.linker().scorer.hierarchy), len(SETTINGS), 1))
    start = linker.blend or Blend(encoder.heads, even.astype(np.float32))
    blocks = [
        block
        for scheme, (source, mentions) in enumerate(zip(unseen, found, strict=True))
        for block in _blend_examples(replace(linker, blend=start), blind.linker(), source, mentions, scheme)
    ]
    linker = replace(linker, blend=replace(start, weights=fit_blend(blocks, start.weights)))
    if recalibrates:
        scored = strong_pairs(found[0], replace(linker, scorer=blind.linker().scorer).scored_pairs(found[0]))
        linker = replace(linker, calibration=fit_after_margins(linker, *scored, unseen[0].gold, settings).calibration)
    report("Choosing thresholds on dev")
    model = with_encoder(linear.mentions, encoder)
    decoders = list(dict.fromkeys([settings.decoding.decoder, *DECODERS]))
    mentions = mentions_for(dev, model, settings.mentions)
    choices = [_with_verb_bias(linker, bias) for bias in VERB_BIASES[: None if mentions["is_verb"].any() else 1]]
    tuned = [tune(choice, decoders[:1], dev, mentions, settings.decoding.tie) for choice in choices]
    linker, _ = tune(
        max(tuned, key=lambda one: conll_f1(one[1]))[0], decoders[1:], dev, mentions, settings.decoding.tie
    )
    return replace(linear, mentions=model, linkers=[linker], categories={})


def _with_verb_bias(linker: Linker, bias: float) -> Linker:
    """It is chosen on dev as a threshold is, because a link to a verb is not calibrated."""
    assert linker.blend
    weights = linker.blend.weights.copy()
    weights[:, SETTINGS.index("a verb"), [TERMS.index("linear"), TERMS.index("bias")]] = 0, bias
    return replace(linker, blend=replace(linker.blend, weights=weights))


def part_sources(
    sources: Sequence[Source], is_held_out: Callable[[Document], bool]
) -> tuple[list[Source], list[Source]]:
    """The documents that are not held out, and those that are. A source with none on a side is left out of it."""
    sides: tuple[list[Source], list[Source]] = [], []
    for source in sources:
        gold, sorted_out = source.gold, np.array([is_held_out(document) for document in source.gold.documents])
        for side, rows in zip(
            sides, (np.flatnonzero(~sorted_out).tolist(), np.flatnonzero(sorted_out).tolist()), strict=True
        ):
            if rows:
                part = replace(gold, documents=[gold.documents[n] for n in rows], docs=[gold.docs[n] for n in rows])
                side.append(replace(source, gold=part, doc_folds=source.doc_folds[rows]))
    return sides


def _with_links(documents: Sequence[Document]) -> list[Document]:
    return [document for document in documents if any(len(cluster) > 1 for cluster in document.clusters)]


def _blend_examples(
    linker: Linker, blind: Linker, source: Source, mentions: Mentions, scheme: int
) -> Iterator[BlendExamples]:
    assert linker.blend
    entities, anaphor_scores = source.gold.entities_of(mentions), blind.scorer.anaphor(mentions)
    anaphors = (supervised_anaphors(source, mentions, entities) | (scheme == 0)) & ~mentions["is_verb"]
    for block in candidate_pairs(mentions, linker.window, linker.matches):
        # Few schemes mark verbs, and the others would teach that no link to one is right.
        pairs = block.take(anaphors[block["right"]] & ((scheme == 0) | ~block["left.is_verb"]))
        margins = blind.scorer.margins(pairs, anaphor_scores) * ~pairs["left.is_verb"]  # it never saw a verb
        yield BlendExamples(
            linker.blend.terms(pairs, margins),
            linker.scorer.nodes(pairs),
            settings_of(pairs),
            pairs["right"],
            pair_labels(source, pairs, entities),
            np.full(len(pairs), scheme),
        )
