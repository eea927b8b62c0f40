"""Fits the speaker model: a conditional random field in which the addressee is never labelled."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from ..columns.arrays import Array
from ..columns.templates import Templates
from ..corpora.document import Document, Offsets
from ..decode.conversation import CHANGES, changes_of_role, forward_backward, state_odds
from ..model.linear import Linear
from ..model.speaker_model import SpeakerModel, impossible
from ..speakers.tables import GAPS, NOBODY, PLACES, Candidates, Quotations

ROLE_TEMPLATES = (
    "rank presence speaks_nearby known_as fits_tag fits_tag*quotation.tag_form fits_tag*quotation.tag_strength "
    "fits_hearer fits_vocative acts_before acts_in_paragraph_before acts_after acts_in_paragraph_after is_spoken_of"
).split()
CHANGE_TEMPLATES = "gap bias verb_kind answers_question".split()
STAY, SWAP = 1, 3  # among the changes of role
# The corpus is small and labels no addressee, so the weights are drawn towards these rather than towards 0.
# For each value of a feature: as the speaker, and as the addressee.
ROLE_PRIOR = {
    "fits_tag": ([0, 3, 0, -4, -1], [0, -2, 0, 0, 0]),
    "fits_hearer": ([0, -2, 0, 0, 0], [0, 2, 0, -2, 0]),
    "fits_vocative": ([0, -3, 0, 0, 0], [0, 3, 0, -2, 0]),
    "acts_before": ([0, 2.5, 0, -1, 0], [0, 0, 0, 0, 0]),
    "acts_after": ([0, 1.5, 0, -0.5, 0], [0, 0, 0, 0, 0]),
    "is_spoken_of": ([0, -2], [0, -2]),
}
# For each gap: that both keep their roles, and that they swap them.
CHANGE_PRIOR = {STAY: [0, 5, 0, 2, 2, 0.5], SWAP: [0, 1, 4.5, 3, 2, 0.5]}


def right_candidates(candidates: Candidates, document: Document, gold: dict[Offsets, str]) -> Array:
    """[quotation, place]. An entity stands for whomever its names do, or else most of its mentions."""
    mentions, quotations = candidates.mentions, candidates.quotations
    by_end = {end: entity for (start, end), entity in sorted(gold.items())}
    votes: dict[int, Counter[str]] = {}
    columns = (
        quotations.entities[:-1],
        mentions["last.end_char"],
        mentions["start.start_char"],
        mentions["head.end_char"],
        mentions["has_name"],
    )
    for entity, end, start, head_end, has_name in zip(*(column.tolist() for column in columns), strict=True):
        if referent := gold.get((start, end), by_end.get(head_end)):
            votes.setdefault(entity, Counter())[referent] += 10 if has_name else 1
    stands_for = {entity: counts.most_common(1)[0][0] for entity, counts in votes.items()}
    people, known_as = candidates["entity"].reshape(-1, PLACES), candidates["known_as"].reshape(-1, PLACES)
    right = people != NOBODY
    for row, middle in enumerate(quotations["first.end_char"]):
        for start, end, speaker in document.speakers:
            if start <= middle < end:
                fits = np.array([stands_for.get(entity) == speaker for entity in people[row].tolist()])
                # Where the speaker's mentions fell into several entities, the best known one is wanted.
                right[row] = fits & (known_as[row] == known_as[row][fits].max()) if fits.any() else people[row] == -1
    return right


def fit_speakers(examples: Sequence[tuple[Candidates, Array]], l2: float = 0.5, steps: int = 25) -> SpeakerModel:
    roles, changes = Templates(Candidates, ROLE_TEMPLATES), Templates(Quotations, CHANGE_TEMPLATES)
    role_features = np.concatenate([_one_hot(roles, table) for table, _ in examples])
    change_features = np.concatenate(
        [_one_hot(changes, table.quotations) * (table.quotations["gap"] > 0)[:, None] for table, _ in examples]
    )
    barred = np.concatenate([impossible(table) for table, _ in examples])
    change = changes_of_role(np.concatenate([table["entity"] for table, _ in examples]).reshape(-1, PLACES))
    allowed = np.repeat(np.concatenate([right for _, right in examples]), PLACES, axis=1)
    cells = (change + CHANGES * np.arange(len(change))[:, None, None]).ravel()

    def unpack(weights: Array) -> tuple[Array, Array]:
        return weights[: 2 * roles.width].reshape(-1, 2), weights[2 * roles.width :].reshape(-1, CHANGES)

    prior = np.zeros(2 * roles.width + CHANGES * changes.width)
    for name, by_role in ROLE_PRIOR.items():
        unpack(prior)[0][roles.offsets[roles.names.index(name)] :][: len(by_role[0])] = np.transpose(by_role)
    for move, by_gap in CHANGE_PRIOR.items():
        unpack(prior)[1][: len(GAPS), move] = by_gap

    def loss(weights: Array) -> tuple[float, Array]:
        role_weights, change_weights = unpack(weights)
        odds = state_odds((role_features @ role_weights + barred).reshape(-1, PLACES, 2))
        step_odds = np.exp(change_features @ change_weights)
        total, states, moves = 0.0, 0.0, 0.0
        for sign, some in ((1, odds), (-1, odds * allowed)):
            forward, backward, scales = forward_backward(some, change, step_odds)
            total += sign * np.log(scales).sum()
            states = states + sign * forward * backward
            before = np.roll(forward, 1, axis=0).astype(np.float32)
            moves = moves + before[:, :, None] * (sign * some * backward / scales[:, None]).astype(np.float32)[:, None]
        states = np.reshape(states, (-1, PLACES, PLACES))
        by_role = np.stack([states.sum(axis=2), states.sum(axis=1)], axis=2).reshape(-1, 2)
        by_change = np.bincount(cells, np.ravel(moves), step_odds.size).reshape(-1, CHANGES) * step_odds
        gradient = np.append(role_features.T @ by_role, change_features.T @ by_change)
        return total + l2 / 2 * ((weights - prior) ** 2).sum(), gradient + l2 * (weights - prior)

    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
    role_weights, change_weights = unpack(fitted.astype(np.float32))
    return SpeakerModel(Linear(roles, role_weights), Linear(changes, change_weights))


def _one_hot(templates: Templates, rows: Candidates | Quotations) -> Array:
    features = np.zeros((len(rows), templates.width))
    np.put_along_axis(features, templates.encode(rows) + templates.offsets, 1, axis=1)
    return features
