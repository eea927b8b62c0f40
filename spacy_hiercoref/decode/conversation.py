"""Forward-backward over a conversation, whose state at each speech is who speaks and who is addressed."""

import numpy as np

from ..columns.arrays import Array

# The new speaker is the last speaker, the last addressee or someone else; and so is the new addressee.
ROLES = 3
CHANGES = ROLES * ROLES
STAY, SWAP = 1, ROLES  # both keep their roles; each takes the other's


def changes_of_role(people: Array) -> Array:
    """From the entity at each [speech, place], the change at each [speech, state before, state]."""
    count, places = people.shape
    same = np.roll(people, 1, axis=0)[:, :, None] == people[:, None, :]
    role = np.where(same[:, :, None], np.uint8(0), np.where(same[:, None, :], np.uint8(1), np.uint8(2)))
    return (ROLES * role[..., :, None] + role[..., None, :]).reshape(count, places**2, places**2)


def state_odds(scores: Array) -> Array:
    """From the scores of [speech, place, as speaker or addressee]. Only the unknown, at 0, can have both roles."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    is_possible = 1 - np.eye(scores.shape[1])
    is_possible[0, 0] = 1
    return (odds[:, :, None, 0] * odds[:, None, :, 1] * is_possible).reshape(len(scores), -1)


def forward_backward(odds: Array, changes: Array, change_odds: Array) -> tuple[Array, Array, Array]:
    """Their product is each [speech, state]'s probability. The third is the factor that each step was scaled by."""
    forward, backward, scales = np.empty_like(odds), np.ones_like(odds), np.empty(len(odds))
    reached = np.ones(odds.shape[1])
    for step in range(len(odds)):
        if step:
            reached = forward[step - 1] @ change_odds[step].take(changes[step])
        scales[step] = reached @ odds[step]
        forward[step] = reached * odds[step] / scales[step]
    for step in range(len(odds) - 1, 0, -1):
        backward[step - 1] = change_odds[step].take(changes[step]) @ (odds[step] * backward[step]) / scales[step]
    return forward, backward, scales
