"""The training loop, with checkpoints."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from ...atomic import atomic_file
from ...encoder.heads import Heads
from ...encoder.pieces import pooling
from .losses import WORTH, passage_losses
from .schedule import Passage, Step
from .transformer import Transformer

TRANSFORMER_RATE, HEADS_RATE = 8e-5, 8e-4
WARM_UP = 0.04  # of the run
HEADS_DROPOUT = 0.15
SECONDS_PER_CHECKPOINT = 120
LOSS_SCALE = 100  # about the number of links in a step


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
    heads = Heads(
        weights, partial(torch.as_tensor, device=transformer.device), partial(functional.dropout, p=HEADS_DROPOUT)
    )
    saved_at, recent = time.monotonic(), Counter[str]()
    for step in tqdm(range(done, len(steps)), "Fine-tuning", len(steps), initial=done, unit=" steps", mininterval=10):
        torch.manual_seed(step)
        progress, passages = steps[step]
        share = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for group, (_, rate) in zip(optimizer.param_groups, groups, strict=True):
            group["lr"] = rate * share
        optimizer.zero_grad()
        _step_loss(transformer, heads, passages, importance, recent).backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 5.0)
        optimizer.step()
        if time.monotonic() - saved_at > SECONDS_PER_CHECKPOINT or step + 1 == len(steps):
            with atomic_file(checkpoint) as temporary:
                torch.save({"weights": trained, "optimizer": optimizer.state_dict(), "done": step + 1}, temporary)
            losses = (f"{name} {1000 * recent[name] / recent['tokens']:.0f}" for name in ("links", *WORTH))
            tqdm.write(f"Saved step {step + 1}. Loss for 1,000 tokens of the first corpus: {', '.join(losses)}")
            saved_at, recent = time.monotonic(), Counter()


def _step_loss(
    transformer: Transformer, heads: Heads, step: Sequence[Passage], importance: Sequence[float], recent: Counter[str]
) -> Tensor:
    states = iter(transformer([window.pieces for passage in step for window in passage.windows], training=True))
    total = torch.zeros((), device=transformer.device)
    recent["tokens"] += not recent["tokens"]
    for example, windows in step:
        vectors = heads.tokens(torch.cat([heads.convert(pooling(window)) @ next(states) for window in windows]))
        losses = passage_losses(heads, example, vectors, windows[0].start)
        total = total + sum(loss * WORTH.get(name, importance[example.scheme]) for name, loss in losses.items())
        if example.scheme == 0:
            recent.update({name: round(loss.item()) for name, loss in losses.items()} | {"tokens": len(vectors)})
    return total / LOSS_SCALE
