"""Fits the mention model, and gives each source the mentions that it would get as unseen text."""

from collections.abc import Callable, Sequence

import numpy as np

from ..columns.arrays import Array, earlier_equals, find, run_bounds, sigmoid
from ..columns.templates import Templates
from ..errors import CorpusError
from ..lang import pronouns
from ..learn.adagrad import AdaGrad
from ..learn.folds import fit_folds
from ..learn.maxent import fit_maxent
from ..learn.ranking import Block, Ranking
from ..mentions.detection import Boundaries, detect, find_heads, in_reading_order, possible_ends, possible_starts
from ..mentions.table import Mentions
from ..mentions.types import FINE_TYPES, with_types
from ..model.linear import Linear
from ..model.mention_model import MentionModel, is_worth_linking, softmax
from ..tokens.labels import ENTITY_TYPES, PERSON, PRONOUN, UNK
from .gold import Annotated, head_keys
from .settings import Learned, MentionSettings, Settings
from .sources import Source

THINGS = " ".join(label for label in FINE_TYPES if label not in ENTITY_TYPES)
# The fine types that each corpus label allows. GUM's "place" leaves the choice among three to LitBank's examples.
ALLOWED_TYPES = {
    "person": "PERSON",
    "per": "PERSON",
    "organization": "ORGANIZATION",
    "org": "ORGANIZATION",
    "place": "LOCATION FACILITY GPE",
    "location": "LOCATION",
    "loc": "LOCATION",
    "facility": "FACILITY",
    "fac": "FACILITY",
    "gpe": "GPE",
    "veh": "object",
    "plant": "object",
    "unk": THINGS,
    **{label: label for label in THINGS.split()},
}
# A scheme of people and places leaves out most places' names as modifiers, and groups of people that are organisations.
UNMARKED_TYPES = f"{THINGS} ORGANIZATION"


def schedule(learned: Learned, seed: int) -> AdaGrad:
    return AdaGrad(learned.epochs, learned.rate, learned.l2, seed)


def scheme_paths(sources: int) -> Array:
    """Each source has weights of its own on top of the common ones, for where its scheme differs."""
    return np.array([[0, 1 + source] for source in range(sources)] + [[0, -1]])[: sources + 1]


def fit_mentions(
    sources: Sequence[Source], settings: Settings, prior: MentionModel | None, fallback_types: Callable[[], Linear]
) -> tuple[MentionModel, list[Mentions]]:
    """With a prior, its features are kept, and its weights are the starting point."""
    config = settings.mentions
    starts, ends = (_fit_boundaries(sources, settings, side, prior) for side in ("starts", "ends"))
    found = [
        distinct_gold(source.gold) if config.source == "gold" else detect(source.gold.tokens, starts, ends)
        for source in sources
    ]
    types, scores = _fit_types(sources, found, settings, prior, fallback_types)
    found = [
        with_setting_types(with_types(mentions, softmax(part)), source.gold, config)
        for source, mentions, part in zip(sources, found, scores, strict=True)
    ]
    referential, referential_scores = _fit_chance(sources, found, settings, prior, "referential")
    anaphoric, anaphoric_scores = _fit_chance(sources, found, settings, prior, "anaphoric")
    least = config.least_referential if config.source == "detected" else 0.0
    found = [
        mentions.plus(referential_probability=sigmoid(first), anaphoric_probability=sigmoid(second))
        for mentions, first, second in zip(found, referential_scores, anaphoric_scores, strict=True)
    ]
    model = MentionModel(
        starts, ends, types, referential, anaphoric, least, lower_case_names=True, respelled_names=True
    )
    return model, [mentions.take(is_worth_linking(mentions, least)) for mentions in found]


def mentions_for(gold: Annotated, model: MentionModel, config: MentionSettings) -> Mentions:
    """The mentions of unseen text, under the same settings as in training."""
    found = model.find(gold.tokens, distinct_gold(gold) if config.source == "gold" else None)
    if config.entity_types != "predicted":
        found = model.with_chances(with_setting_types(found, gold, config))
    return found if config.source == "gold" else found.take(model.worth_linking(found))


def distinct_gold(gold: Annotated) -> Mentions:
    spans = gold.mentions["start"] * len(gold.tokens) + gold.mentions["end"]
    return in_reading_order(gold.mentions.take(np.unique(spans, return_index=True)[1]))


def with_setting_types(mentions: Mentions, gold: Annotated, config: MentionSettings) -> Mentions:
    if config.entity_types == "predicted":
        return mentions
    if config.entity_types == "none":
        unsure = 0.6 * np.eye(len(FINE_TYPES))[UNK] + 0.4 * np.eye(len(FINE_TYPES))[PERSON]  # UNK, but maybe animate
        probabilities = np.tile(unsure, (len(mentions), 1))
    else:
        allowed = allowed_types(gold, mentions)
        if not allowed.any():
            raise CorpusError('mentions.entity_types is "gold", but the corpus gives no entity types.')
        probabilities = (mentions["type_probabilities"] + 1e-9) * (allowed | ~allowed.any(axis=1, keepdims=True))
    changed = mentions.known | {"type_probabilities": probabilities / probabilities.sum(axis=1, keepdims=True)}
    return Mentions(mentions.tokens, **changed)


def _mask(labels: str) -> Array:
    return np.isin(FINE_TYPES, labels.split())


def allowed_types(gold: Annotated, mentions: Mentions, unmarked: str = "") -> Array:
    """[mention, fine type]; nothing is allowed where the corpus gives no type."""
    masks = {label: _mask(labels) for label, labels in ALLOWED_TYPES.items()} | {"": _mask("")}
    labels = (
        document.entity_types.get(offsets, "") for document, offsets in map(gold.offsets, range(len(gold.mentions)))
    )
    return np.array([*(masks.get(label.lower(), masks[""]) for label in labels), _mask(unmarked)])[gold.match(mentions)]


def _start(prior: MentionModel | None, part: str, templates: Templates, *classes: int) -> Linear:
    return getattr(prior, part) if prior else Linear.zero(templates, *classes)


def boundary_examples(gold: Annotated, side: str) -> tuple[Boundaries, Array]:
    """The possible boundaries of each candidate that has an annotated mention among them, and which is right."""
    heads = find_heads(gold.tokens)
    keys, rows = np.unique(np.where(gold.is_aligned, head_keys(gold.mentions), -1), return_index=True)
    matched = find(keys, head_keys(heads))
    heads, rows = heads.take(matched >= 0), rows[matched[matched >= 0]]
    boundaries = possible_starts(heads) if side == "starts" else possible_ends(heads)
    right = boundaries["edge"] == gold.mentions["start" if side == "starts" else "last"][rows][boundaries["mention"]]
    usable = np.bincount(boundaries["mention"], right)[boundaries["mention"]] > 0
    return Boundaries(heads, boundaries["mention"][usable], boundaries["edge"][usable]), right[usable]


def _fit_boundaries(sources: Sequence[Source], settings: Settings, side: str, prior: MentionModel | None) -> Linear:
    learned = getattr(settings.mentions, side)
    start = _start(prior, side, Templates(Boundaries, learned.templates))
    examples = [boundary_examples(source.gold, side) for source in sources if source.teaches("boundaries")]
    if not sum(len(right) for _, right in examples):
        raise CorpusError("No annotated mention is a noun phrase or a pronoun in the host's parse. Check the offsets.")
    templates, labels = start.templates, np.concatenate([right for _, right in examples]).astype(np.int8)
    schemes = np.repeat(np.arange(len(examples)), [len(right) for _, right in examples])
    bounds = run_bounds(np.concatenate([boundaries["mention"] for boundaries, _ in examples]) * len(examples) + schemes)
    codes = np.concatenate([templates.encode(boundaries) for boundaries, _ in examples])
    groups = len(bounds) - 1
    ranking = Ranking(
        own=Block(codes, templates.offsets, templates.width, schemes, scheme_paths(len(examples))),
        shared=Block.empty(len(codes)),
        group=Block.empty(groups),
        bounds=bounds,
        labels=labels,
        outside=np.full(groups, -1, dtype=np.int8),
        base=np.concatenate([start(boundaries) for boundaries, _ in examples]),
        importance=np.ones(groups),
    )
    fitted = ranking.fit(np.flatnonzero(np.diff(bounds) > 1), schedule(learned, settings.seed))
    return Linear(templates, start.weights + fitted.own[0])


def _fit_classes(
    start: Linear,
    sources: Sequence[Source],
    found: Sequence[Mentions],
    allowed: Sequence[Array],
    plan: AdaGrad,
    folds: int,
) -> tuple[Linear, list[Array]]:
    """The model, and each source's scores under the model that did not see the mention's document."""
    templates = start.templates
    codes = np.concatenate([templates.encode(mentions) for mentions in found])
    base, labels = np.concatenate([start(mentions) for mentions in found]), np.concatenate(allowed)
    row_folds = np.concatenate([source.doc_folds[m["doc"]] for source, m in zip(sources, found, strict=True)]) % folds
    taught: Array = labels.sum(axis=1) > 0
    held_out, whole = fit_folds(
        lambda rows: fit_maxent(codes, templates.offsets, templates.width, labels, rows[taught[rows]], plan, base),
        row_folds,
        folds,
    )
    for fold, weights in enumerate(held_out):
        rows = np.flatnonzero(row_folds == fold)
        base[rows] += sum(weights[offset:][codes[rows, column]] for column, offset in enumerate(templates.offsets))
    return Linear(templates, start.weights + whole), np.split(base, np.cumsum([len(m) for m in found])[:-1])


def type_labels(source: Source, mentions: Mentions) -> Array:
    """[mention, fine type]: the types that the source allows. It allows none where it teaches nothing."""
    unmarked = UNMARKED_TYPES if source.settings.annotates == "entities" else ""
    labels, is_marked = allowed_types(source.gold, mentions, unmarked), source.gold.match(mentions) >= 0
    if source.settings.annotates == "one pronoun":  # its pronouns are he and she, so its names are people's
        labels = np.outer(is_marked, _mask("PERSON"))
    labels = np.where(labels.any(axis=1, keepdims=True), labels, _types_by_pronouns(source.gold, mentions))
    # An unmarked modifier, pronoun or coordination may be anything.
    doubtful = mentions["is_modifier"] | (mentions["gramtype"] == PRONOUN) | mentions["is_coordination"]
    return labels & (is_marked | ~doubtful)[:, None] & source.teaches("types")


def _types_by_pronouns(gold: Annotated, mentions: Mentions) -> Array:
    """[mention, fine type]: what is called "he" or "she" is a person or an animal, and an "it" is no person."""
    entities, pronoun = gold.entities_of(mentions) + 1, mentions["pronoun"]
    is_someone, is_it = (
        (np.bincount(entities, np.isin(pronoun, called))[entities] > 0) & (entities > 0) & (pronoun == 0)
        for called in ([pronouns.HE, pronouns.SHE], [pronouns.IT])
    )
    return np.outer(is_someone & ~is_it, _mask("PERSON animal")) | np.outer(is_it & ~is_someone, ~_mask("PERSON"))


def _fit_types(
    sources: Sequence[Source],
    found: Sequence[Mentions],
    settings: Settings,
    prior: MentionModel | None,
    fallback: Callable[[], Linear],
) -> tuple[Linear, list[Array]]:
    allowed = [type_labels(source, mentions) for source, mentions in zip(sources, found, strict=True)]
    seen: Array = np.concatenate(allowed).sum(axis=0) > 0
    if not (seen.all() or (prior and seen.any())):
        typer = prior.types if prior else fallback()
        return typer, [typer(mentions) for mentions in found]
    learned = settings.mentions.types
    start = _start(prior, "types", Templates(Mentions, learned.templates), len(FINE_TYPES))
    return _fit_classes(start, sources, found, allowed, schedule(learned, settings.seed), settings.mentions.folds)


def _fit_chance(
    sources: Sequence[Source], found: Sequence[Mentions], settings: Settings, prior: MentionModel | None, part: str
) -> tuple[Linear, list[Array]]:
    """Whether a mention has a coreferent anywhere ("referential"), or before it ("anaphoric")."""
    allowed = []
    for number, (source, mentions) in enumerate(zip(sources, found, strict=True)):
        entities = source.gold.entities_of(mentions)
        if part == "referential":
            holds = source.gold.corefers(entities)
        else:
            holds = (earlier_equals(entities)[1] > 0) & (entities >= 0)
        known = source.teaches("links") and (number == 0 or source.settings.annotates == "everything")
        allowed.append(np.stack([~holds & known, holds & known], axis=1))
    learned = settings.mentions.referential
    start = _start(prior, part, Templates(Mentions, learned.templates))
    two_classes = Linear(start.templates, np.stack([np.zeros_like(start.weights), start.weights], axis=1))
    plan = schedule(learned, settings.seed)
    model, scores = _fit_classes(two_classes, sources, found, allowed, plan, settings.mentions.folds)
    return Linear(start.templates, np.diff(model.weights)[:, 0]), [np.diff(part)[:, 0] for part in scores]
