"""From corpora to a fine-tuned encoder."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from ...encoder.base_model import TOKENIZER_FILE, WEIGHTS_FILE, base_file, read_weights
from ...encoder.encoder import Encoder
from ...encoder.heads import Heads, head_shapes
from ...model.mention_model import MentionModel
from ..excerpts import whole_id
from ..held_out import is_held_out
from ..sources import Source
from .examples import Example, make_examples
from .factoring import RANK, make_adapters
from .fine_tuning import fine_tune, first_heads
from .schedule import Share, Step, plan_steps
from .transformer import Transformer

FROZEN_LAYERS, LAYERS = 5, 10
STEPS_FOR_RANGES = 5


def train_encoder(
    sources: Sequence[Source],
    model: MentionModel,
    shares: Mapping[str, Share],
    importance: Sequence[float],
    folder: Path,
    *,
    seed: int = 0,
    rank: int = RANK,
) -> Encoder:
    """`shares` names sources, or genres that are counted apart from their source. `folder` keeps the checkpoint."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    examples = make_examples(sources, model, Tokenizer.from_file(str(base_file(TOKENIZER_FILE))))
    texts: dict[str, dict[str, list[Example]]] = {name: {} for name in shares}
    for source, found in zip(sources, examples, strict=True):
        for document, example in zip(source.gold.documents, found, strict=False):
            if not is_held_out(document) and whole_id(document) == document.id:  # an excerpt would be read twice
                versions = texts.get(document.genre or "", texts[source.name])
                versions.setdefault(document.text, []).append(example)
    steps = plan_steps([list(corpus.values()) for corpus in texts.values()], list(shares.values()), seed)
    torch.manual_seed(seed)
    base = read_weights(base_file(WEIGHTS_FILE))
    transformer = Transformer(base, FROZEN_LAYERS, LAYERS, folder / "frozen-layers", device)
    heads = first_heads(head_shapes(len(sources)), device)
    fine_tune(transformer, heads, steps, importance, folder / f"checkpoint-{_fingerprint(steps)}.pt")
    adapters = make_adapters(transformer, base, _windows(steps[-STEPS_FOR_RANGES:]), rank)
    return Encoder(adapters, Heads({name: weight.detach().cpu().numpy() for name, weight in heads.items()}))


def _windows(steps: Sequence[Step]) -> list[np.ndarray]:
    return [window.pieces for step in steps for passage in step.passages for window in passage.windows]


def _fingerprint(steps: Sequence[Step]) -> str:
    """So that a run with other texts or another seed does not resume from this one's checkpoint."""
    return hashlib.sha256(np.concatenate(_windows(steps)).tobytes()).hexdigest()[:12]
