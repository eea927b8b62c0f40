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
from .batches import pack
from .examples import Example, make_examples
from .factoring import RANK, make_adapters
from .fine_tuning import fine_tune, first_heads
from .schedule import Share, Step, plan_steps
from .transformer import Transformer

FROZEN_LAYERS, LAYERS = 5, 10
STEPS_FOR_RANGES = 2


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
    """`shares` names sources, "patterns" and "excerpts". `folder` keeps the checkpoint."""
    texts = sort_texts(sources, make_examples(sources, model, Tokenizer.from_file(str(base_file(TOKENIZER_FILE)))))
    steps = plan_steps([texts[name] for name in shares], list(shares.values()), seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would compile a kernel for each length of line
    torch.manual_seed(seed)
    base = read_weights(base_file(WEIGHTS_FILE))
    transformer = Transformer(base, FROZEN_LAYERS, LAYERS, device)
    heads = first_heads(head_shapes(len(sources)), device)
    fine_tune(transformer, heads, steps, importance, folder / f"checkpoint-{_fingerprint(steps)}.pt")
    adapters = make_adapters(transformer, base, pack(_windows(steps[-STEPS_FOR_RANGES:]))[0], rank)
    return Encoder(adapters, Heads({name: weight.detach().cpu().numpy() for name, weight in heads.items()}))


def sort_texts(sources: Sequence[Source], examples: Sequence[Sequence[Example]]) -> dict[str, list[list[Example]]]:
    """The versions of each text that is not held out, by its source. Patterns and excerpts are sources of their own."""
    texts: dict[str, dict[str, list[Example]]] = {}
    for source, found in zip(sources, examples, strict=True):
        for document, example in zip(source.gold.documents, found, strict=False):
            if not is_held_out(document):
                name = "patterns" if document.genre == "pattern" else source.name
                name = name if whole_id(document) == document.id else "excerpts"
                texts.setdefault(name, {}).setdefault(document.text, []).append(example)
    return {name: list(versions.values()) for name, versions in texts.items()}


def _windows(steps: Sequence[Step]) -> list[np.ndarray]:
    return [window.pieces for step in steps for reading in step.readings for window in reading.windows]


def _fingerprint(steps: Sequence[Step]) -> str:
    """So that a run with other texts or another seed does not resume from this one's checkpoint."""
    return hashlib.sha256(np.concatenate(_windows(steps)).tobytes()).hexdigest()[:12]
