"""Fine-tunes one layer of the real transformer on a few sentences."""

from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason='needs the "train-accurate" extra')

from spacy_hiercoref.encoder import base_model  # noqa: E402
from spacy_hiercoref.encoder.cache import Prepared, prepare  # noqa: E402
from spacy_hiercoref.encoder.network import build_network  # noqa: E402
from spacy_hiercoref.encoder.runtime import Runtime  # noqa: E402
from spacy_hiercoref.model.storage import load_shipped  # noqa: E402
from spacy_hiercoref.training.encoder import factoring, fine_tuning, run, schedule  # noqa: E402
from spacy_hiercoref.training.encoder.batches import pack  # noqa: E402
from spacy_hiercoref.training.encoder.transformer import Transformer  # noqa: E402
from spacy_hiercoref.training.settings import load_settings  # noqa: E402
from spacy_hiercoref.training.sources import load_training  # noqa: E402

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(scope="module")
def base(encoder):
    return base_model.read_weights(base_model.base_file(base_model.WEIGHTS_FILE))


def test_an_interrupted_run_ends_as_a_whole_one_does(base, host, tmp_path, monkeypatch):
    paths = {"corpora.own.path": str(DATA / "train.jsonl"), "dev.path": str(DATA / "dev.jsonl")}
    sources, _ = load_training(load_settings(None, paths), host)
    monkeypatch.setattr(run, "read_weights", lambda file: base)
    monkeypatch.setattr(run, "FROZEN_LAYERS", 1)
    monkeypatch.setattr(run, "LAYERS", 2)
    monkeypatch.setattr(schedule, "LEAST_PIECES_PER_STEP", 30)
    monkeypatch.setattr(fine_tuning, "SECONDS_PER_CHECKPOINT", 0)
    step_loss, steps = fine_tuning._step_loss, []

    def counted(*arguments):
        steps.append(None)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return step_loss(*arguments)

    def train(folder):
        return run.train_encoder(sources, load_shipped().mentions, {"own": schedule.Share(1)}, [1], folder, rank=4)

    monkeypatch.setattr(fine_tuning, "_step_loss", counted)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "interrupted")
    resumed, steps_in_all = train(tmp_path / "interrupted"), len(steps)
    whole = train(tmp_path / "whole")
    assert steps_in_all - 1 == len(steps) - steps_in_all
    for name, weights in whole.heads.weights.items():
        assert np.allclose(resumed.heads.weights[name], weights, atol=1e-4)
    assert whole.adapters.arrays["encoder.layer.1.output.dense.weight.scales"].all()


def test_the_8_bit_network_agrees_with_torch(base, encoder):
    transformer = Transformer(base, 1, 2, "cpu")
    pieces = np.array(encoder.runtime.tokenizer.encode(" The ferry left, and its crew waved to us.").ids)
    packed, _ = pack([pieces])
    with torch.no_grad():
        before = transformer(packed, training=False)[0].numpy()
        torch.manual_seed(0)
        for weight in transformer.tuned.values():
            weight += 0.05 * torch.randn(len(weight), 1) @ torch.randn(1, weight.shape[1]) if weight.ndim == 2 else 0.01
        expected = transformer(packed, training=False)[0].numpy()
    network = build_network(base, factoring.make_adapters(transformer, base, packed, rank=2))
    found = Runtime(Prepared(network, *prepare(encoder.adapters)[1:]), 1).states(pieces)
    assert np.linalg.norm(found - expected) < 0.2 * np.linalg.norm(before - expected)


def test_windows_that_share_a_line_do_not_see_each_other(base):
    transformer = Transformer(base, 1, 1, "cpu")
    windows = [np.arange(start, start + length) for start, length in ((100, 3), (200, 9), (300, 4))]
    packed, starts = pack(windows)
    assert packed.pieces.shape == (2, 9)
    together = transformer(packed, training=False).flatten(0, 1)
    for pieces, start in zip(windows, starts, strict=True):
        alone = transformer(pack([pieces])[0], training=False)[0]
        assert torch.allclose(together[start : start + len(pieces)], alone, atol=1e-4)
