"""The training loop, with checkpoints."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from ...atomic import atomic_file
from ...columns.arrays import Array
from ...encoder.heads import Heads
from .batches import make_batch
from .losses import WORTH, batch_losses, chat_loss, token_vectors
from .schedule import Step
from .transformer import Transformer

WARM_UP = 0.06  # of the run
HEADS_DROPOUT = 0.15
SECONDS_PER_CHECKPOINT = 120
LOSS_SCALE = 150  # about the number of links in a step


def first_heads(shapes: Mapping[str, tuple[int, ...]], start: Heads | None, device: str) -> dict[str, Tensor]:
    def drawn(name: str, shape: tuple[int, ...]) -> Tensor:
        if start is None or name not in start.weights:
            spread = 0.0 if name.endswith("scheme") else 0.1 if name.endswith("features") else 0.8 / shape[0] ** 0.5
            return torch.randn(shape) * spread
        known = torch.tensor(start.weights[name])
        return torch.cat([known, *[known[:1]] * (shape[0] - len(known))])  # a new scheme starts as the first

    return {name: drawn(name, shape).to(device).requires_grad_() for name, shape in shapes.items()}


def fine_tune(
    transformer: Transformer,
    weights: dict[str, Tensor],
    steps: Sequence[Step],
    importance: Sequence[float],
    rate: float,
    checkpoint: Path,
) -> None:
    """Changes the transformer's weights and the heads' in place. It goes on from the checkpoint if there is one."""
    trained, done = transformer.tuned | weights, 0
    optimizer = torch.optim.AdamW(trained.values(), betas=(0.9, 0.98), fused=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=transformer.device, weights_only=True)
        for name, weight in trained.items():
            weight.data.copy_(saved["weights"][name])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    heads = torch_heads(weights, transformer.device, HEADS_DROPOUT)
    saved_at, recent = time.monotonic(), []
    for step in tqdm(range(done, len(steps)), "Fine-tuning", len(steps), initial=done, unit=" steps", mininterval=10):
        torch.manual_seed(step)
        progress = steps[step].progress
        optimizer.param_groups[0]["lr"] = rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        optimizer.zero_grad()
        loss = _step_loss(transformer, heads, steps[step], importance)
        loss.backward()
        recent.append(loss.detach())
        torch.nn.utils.clip_grad_norm_(trained.values(), 5.0)
        optimizer.step()
        if time.monotonic() - saved_at > SECONDS_PER_CHECKPOINT or step + 1 == len(steps):
            with atomic_file(checkpoint) as temporary:
                torch.save({"weights": trained, "optimizer": optimizer.state_dict(), "done": step + 1}, temporary)
            tqdm.write(f"Saved step {step + 1}. The mean loss since the last was {torch.stack(recent).mean():.3f}.")
            saved_at, recent = time.monotonic(), []


def torch_heads(weights: dict[str, Tensor], device: str, dropout: float) -> Heads:
    def convert(array: Array) -> Tensor:
        return torch.as_tensor(array).to(device, non_blocking=True)

    def lit(codes: Array, size: int) -> Tensor:
        return torch.zeros(len(codes), size, device=device).scatter_(1, convert(codes).long(), 1)

    return Heads(weights, convert=convert, drop_out=partial(functional.dropout, p=dropout), lit=lit)


def _step_loss(transformer: Transformer, heads: Heads, step: Step, importance: Sequence[float]) -> Tensor:
    batch, states = make_batch(step.readings), transformer(step.windows, training=True)
    sizes = [len(chat.window.pieces) for chat in step.chats]
    of_texts, *of_chats = states.split([len(states) - sum(sizes), *sizes])
    losses = batch_losses(heads, batch, token_vectors(heads, batch, of_texts), np.array(importance, dtype=np.float32))
    for chat, own in zip(step.chats, of_chats, strict=True):
        losses["chats"] = losses.get("chats", 0) + chat_loss(heads, chat, own)
    return torch.stack([loss * WORTH[name] for name, loss in losses.items()]).sum() / LOSS_SCALE
