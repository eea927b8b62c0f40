"""Fits the speaker model: a conditional random field in which the addressee is never labelled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from spacy.tokens import Doc

from ..columns.arrays import Array
from ..columns.templates import Templates
from ..corpora.litbank_quotations import Book
from ..decode.conversation import CHANGES, STAY, SWAP, changes_of_role, forward_backward, state_odds
from ..model.analysis import candidate_entities
from ..model.linear import Linear
from ..model.resolver import Resolver
from ..model.speaker_model import SpeakerModel, impossible
from ..speakers.candidates import NOBODY, PLACES, UNKNOWN, Candidates
from ..speakers.speeches import GAPS, Speeches
from ..speakers.tags import Narration

ROLE_TEMPLATES = (
    "rank presence speaks_nearby known_as fits_tag fits_tag*speech.tag_form fits_tag*speech.tag_strength "
    "fits_hearer fits_vocative acts_before acts_in_paragraph_before acts_after acts_in_paragraph_after is_spoken_of"
).split()
CHANGE_TEMPLATES = "gap bias verb_kind answers_question".split()
# The corpus is small and labels no addressee, so the weights are drawn towards these rather than towards 0.
# For each value of a feature: as the speaker, and as the addressee.
ROLE_PRIOR: dict[str, Sequence[Sequence[float]]] = {
    "fits_tag": ([0, 3, 0, -4, -1], [0, -2, 0, 0, 0]),
    "fits_hearer": ([0, -2, 0, 0, 0], [0, 2, 0, -2, 0]),
    "fits_vocative": ([0, -3, 0, 0, 0], [0, 3, 0, -2, 0]),
    "acts_before": ([0, 2.5, 0, -1, 0], [0, 0, 0, 0, 0]),
    "acts_after": ([0, 1.5, 0, -0.5, 0], [0, 0, 0, 0, 0]),
    "is_spoken_of": ([0, -2], [0, -2]),
}
CHANGE_PRIOR = {STAY: [0, 5, 0, 2, 2, 0.5], SWAP: [0, 1, 4.5, 3, 2, 0.5]}  # for each gap
NAME_VOTES = 10  # on whom an entity stands for, where another mention has 1


class Example(NamedTuple):
    candidates: Candidates
    is_right: Array  # [speech, place]; every candidate, for a speech that the corpus does not label
    is_labelled: Array


def make_examples(resolver: Resolver, books: Sequence[Book], docs: Sequence[Doc]) -> Iterator[tuple[str, Example]]:
    """From the resolver's own mentions and entities, so that the model learns how far to trust them."""
    for book, doc in zip(books, docs, strict=True):
        analysis = resolver.analyse(resolver.mentions.read([doc]))
        firsts, lasts, _ = analysis.quotations.T
        if len(firsts):
            entities = candidate_entities(analysis.is_linked, analysis.entities)
            if speeches := Speeches(Narration(analysis.candidates, firsts, lasts), entities, firsts, lasts):
                yield book.document.id, label(Candidates(speeches), book)


def label(candidates: Candidates, book: Book) -> Example:
    stands_for = _referents(candidates.speeches, book)
    people, known_as = candidates["entity"].reshape(-1, PLACES), candidates["known_as"].reshape(-1, PLACES)
    is_right, is_labelled = people != NOBODY, np.zeros(len(people), dtype=bool)
    openings = candidates.speeches["first.end_char"]
    for start, end, speaker in book.document.speakers:
        for row in np.flatnonzero((start <= openings) & (openings < end)):
            fits = np.array([stands_for.get(entity) == speaker for entity in people[row].tolist()])
            # Where the speaker's mentions fell into several entities, the best known one is wanted.
            is_right[row] = (
                fits & (known_as[row] == known_as[row][fits].max()) if fits.any() else people[row] == UNKNOWN
            )
            is_labelled[row] = True
    return Example(candidates, is_right, is_labelled)


def _referents(speeches: Speeches, book: Book) -> dict[int, str]:
    by_end = {end: referent for (_, end), referent in sorted(book.referents.items())}
    names = ("start.start_char", "last.end_char", "head.end_char", "has_name")
    columns = (speeches.entities[:-1], *(speeches.mentions[name] for name in names))
    votes: dict[int, Counter[str]] = {}
    for entity, start, end, head_end, has_name in zip(*(column.tolist() for column in columns), strict=True):
        if referent := book.referents.get((start, end), by_end.get(head_end)):
            votes.setdefault(entity, Counter())[referent] += NAME_VOTES if has_name else 1
    return {entity: counts.most_common(1)[0][0] for entity, counts in votes.items()}


def count_right(model: SpeakerModel, examples: Sequence[Example]) -> tuple[int, int]:
    """The labelled speeches that go to a right candidate other than the unknown one, and all labelled speeches."""
    right = 0
    for candidates, is_right, is_labelled in examples:
        is_chosen = candidates.is_entity_of(model.choose(candidates)).reshape(-1, PLACES)
        right += int((is_chosen & is_right)[is_labelled].sum())
    return right, sum(int(example.is_labelled.sum()) for example in examples)


def fit_speakers(examples: Sequence[Example], l2: float = 3.0, steps: int = 25) -> SpeakerModel:
    roles, changes = Templates(Candidates, ROLE_TEMPLATES), Templates(Speeches, CHANGE_TEMPLATES)
    tables = [example.candidates for example in examples]
    role_features = np.concatenate([_one_hot(roles, table) for table in tables])
    change_features = np.concatenate([_one_hot(changes, table.speeches) for table in tables])
    change_features[np.concatenate([table.speeches["gap"] == 0 for table in tables])] = 0
    barred = np.concatenate([impossible(table) for table in tables])
    change = changes_of_role(np.concatenate([table["entity"] for table in tables]).reshape(-1, PLACES))
    is_allowed = np.repeat(np.concatenate([example.is_right for example in examples]), PLACES, axis=1)
    cells = (change + CHANGES * np.arange(len(change))[:, None, None]).ravel()

    def unpack(weights: Array) -> tuple[Array, Array]:
        return weights[: 2 * roles.width].reshape(-1, 2), weights[2 * roles.width :].reshape(-1, CHANGES)

    prior = np.zeros(2 * roles.width + CHANGES * changes.width)
    for name, by_role in ROLE_PRIOR.items():
        unpack(prior)[0][roles.offsets[roles.names.index(name)] :][: len(by_role[0])] = np.transpose(by_role)
    for move, by_gap in CHANGE_PRIOR.items():
        unpack(prior)[1][: len(GAPS), move] = by_gap

    def loss(weights: Array) -> tuple[float, Array]:
        """The gradient is the features' expected counts over all paths, less those over the right paths."""
        role_weights, change_weights = unpack(weights)
        odds = state_odds((role_features @ role_weights + barred).reshape(-1, PLACES, 2))
        change_odds = np.exp(change_features @ change_weights)
        total, moves = 0.0, np.zeros(change.shape)
        states: Array = np.zeros(odds.shape)
        for sign, path_odds in ((1, odds), (-1, odds * is_allowed)):
            forward, backward, scales = forward_backward(path_odds, change, change_odds)
            total += sign * np.log(scales).sum()
            states += sign * forward * backward
            moves += np.roll(forward, 1, axis=0)[:, :, None] * (sign * path_odds * backward / scales[:, None])[:, None]
        states = states.reshape(-1, PLACES, PLACES)
        by_role = np.stack([states.sum(axis=2), states.sum(axis=1)], axis=2).reshape(-1, 2)
        by_change = np.bincount(cells, moves.ravel(), change_odds.size).reshape(-1, CHANGES) * change_odds
        gradient = np.append(role_features.T @ by_role, change_features.T @ by_change)
        return total + l2 / 2 * ((weights - prior) ** 2).sum(), gradient + l2 * (weights - prior)

    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
    role_weights, change_weights = unpack(fitted.astype(np.float32))
    return SpeakerModel(Linear(roles, role_weights), Linear(changes, change_weights))


def _one_hot(templates: Templates, rows: Candidates | Speeches) -> Array:
    features = np.zeros((len(rows), templates.width))
    np.put_along_axis(features, templates.encode(rows) + templates.offsets, 1, axis=1)
    return features
