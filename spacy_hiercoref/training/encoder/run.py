"""From corpora to a fine-tuned encoder."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from ...encoder.adapters import Adapters
from ...encoder.chat_heads import CHAT_SHAPES
from ...encoder.encoder import Encoder
from ...encoder.heads import Heads, head_shapes
from ...encoder.pieces import Vocabulary
from ..excerpts import whole_id
from ..held_out import is_held_out
from ..rewriter.sources import Row
from ..sources import Source
from .chats import make_chats
from .examples import Example, make_examples
from .fine_tuning import fine_tune, first_heads
from .schedule import Recipe, Step, plan_steps, with_chats
from .transformer import Transformer

STEPS_FOR_RANGES = 3
OWN_GENRES = ("pattern", "written")  # of the project's own texts


def train_encoder(
    sources: Sequence[Source],
    recipe: Recipe,
    folder: Path,
    start: Adapters,
    start_heads: Heads | None = None,
    rewrites: Sequence[Row] = (),
) -> Encoder:
    """`folder` keeps the checkpoint. Each source is a scheme, so those of the heads to start from must come first."""
    tokenizer, base = start.base.read()
    vocabulary = Vocabulary(Tokenizer.from_buffer(tokenizer), start.base.line_break)
    texts = sort_texts(sources, make_examples(sources, vocabulary))
    steps = plan_steps([texts[name] for name in recipe.shares], list(recipe.shares.values()), recipe.seed)
    steps = with_chats(steps, make_chats(rewrites, vocabulary), recipe)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would compile a kernel for each length of window
    torch.manual_seed(recipe.seed)
    transformer = Transformer(base, start, recipe.frozen_layers, recipe.rank, device)
    shapes = head_shapes(len(sources)) | (CHAT_SHAPES if rewrites else {})
    heads, sample = first_heads(shapes, start_heads, device), _windows(steps[-STEPS_FOR_RANGES:])
    transformer.round_products(sample)
    checkpoint = folder / f"checkpoint-{_fingerprint(steps, recipe, start)}.pt"
    fine_tune(transformer, heads, steps, recipe.importance, recipe.rate, checkpoint)
    return Encoder(
        transformer.adapters(sample), Heads({name: one.detach().cpu().numpy() for name, one in heads.items()})
    )


def sort_texts(sources: Sequence[Source], examples: Sequence[Sequence[Example]]) -> dict[str, list[list[Example]]]:
    """The versions of each text that is not held out, by the name of its share."""
    texts: dict[str, dict[str, list[Example]]] = {}
    for source, found in zip(sources, examples, strict=True):
        for document, example in zip(source.gold.documents, found, strict=False):
            if not is_held_out(document):
                name = f"{source.name} {document.genre}" if document.genre in OWN_GENRES else source.name
                name = name if whole_id(document) == document.id else f"{source.name} excerpt"
                texts.setdefault(name, {}).setdefault(document.text, []).append(example)
    return {name: list(versions.values()) for name, versions in texts.items()}


def _windows(steps: Sequence[Step]) -> list[np.ndarray]:
    return [window for step in steps for window in step.windows]


def _fingerprint(steps: Sequence[Step], recipe: Recipe, start: Adapters) -> str:
    """So that another run does not resume from this one's checkpoint."""
    return hashlib.sha256(
        np.concatenate(_windows(steps)).tobytes() + f"{recipe}{start.fingerprint}".encode()
    ).hexdigest()[:12]
