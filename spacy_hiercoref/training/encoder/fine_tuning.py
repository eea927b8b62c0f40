"""The training loop, with checkpoints."""

import time
from collections.abc import Sequence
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
from .losses import WORTH, batch_losses, token_vectors
from .schedule import Step
from .transformer import Transformer

TRANSFORMER_RATE, HEADS_RATE = 6e-5, 8e-4
WARM_UP = 0.06  # of the run
HEADS_DROPOUT = 0.15
SECONDS_PER_CHECKPOINT = 120
LOSS_SCALE = 150  # about the number of links in a step


def first_heads(shapes: dict[str, tuple[int, ...]], device: str) -> dict[str, Tensor]:
    def drawn(name: str, shape: tuple[int, ...]) -> Tensor:
        spread = 0.0 if name.endswith("scheme") else 0.1 if name.endswith("features") else 0.8 / shape[0] ** 0.5
        return (torch.randn(shape) * spread).to(device).requires_grad_()

    return {name: drawn(name, shape) for name, shape in shapes.items()}


def fine_tune(
    transformer: Transformer,
    weights: dict[str, Tensor],
    steps: Sequence[Step],
    importance: Sequence[float],
    checkpoint: Path,
) -> None:
    """Changes the transformer's weights and the heads' in place. It goes on from the checkpoint if there is one."""
    groups = ((transformer.tuned, TRANSFORMER_RATE), (weights, HEADS_RATE))
    optimizer = torch.optim.AdamW(
        [{"params": list(part.values())} for part, _ in groups], betas=(0.9, 0.98), fused=True
    )
    trained, done = transformer.tuned | weights, 0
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
        share = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for group, (_, rate) in zip(optimizer.param_groups, groups, strict=True):
            group["lr"] = rate * share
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

    return Heads(weights, convert, partial(functional.dropout, p=dropout), lit)


def _step_loss(transformer: Transformer, heads: Heads, step: Step, importance: Sequence[float]) -> Tensor:
    batch = make_batch(step.readings)
    vectors = token_vectors(heads, batch, transformer(batch.packed, training=True))
    losses = batch_losses(heads, batch, vectors, np.array(importance, dtype=np.float32))
    return torch.stack([loss * WORTH[name] for name, loss in losses.items()]).sum() / LOSS_SCALE
