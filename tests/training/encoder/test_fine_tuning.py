"""Fine-tunes one layer of the real transformer on a few sentences."""

from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason='needs the "train-accurate" extra')

from spacy_hiercoref.encoder.adapters import Adapters  # noqa: E402
from spacy_hiercoref.encoder.base_model import ROBERTA  # noqa: E402
from spacy_hiercoref.encoder.cache import Prepared, prepare  # noqa: E402
from spacy_hiercoref.encoder.chat_heads import reads_chats  # noqa: E402
from spacy_hiercoref.encoder.network import build_network  # noqa: E402
from spacy_hiercoref.encoder.runtime import Runtime  # noqa: E402
from spacy_hiercoref.training.encoder import fine_tuning, run, schedule  # noqa: E402
from spacy_hiercoref.training.encoder.products import RoundedProduct  # noqa: E402
from spacy_hiercoref.training.encoder.transformer import Transformer  # noqa: E402
from spacy_hiercoref.training.settings import load_settings  # noqa: E402
from spacy_hiercoref.training.sources import load_training  # noqa: E402

DATA = Path(__file__).parents[1] / "data"
UNTRAINED = Adapters(2, {})


@pytest.fixture(scope="module")
def pretrained(encoder):
    return ROBERTA.read()


def test_an_interrupted_run_ends_as_a_whole_one_does(pretrained, host, tmp_path, monkeypatch):
    paths = {"corpora.own.path": str(DATA / "train.jsonl"), "dev.path": str(DATA / "dev.jsonl")}
    sources, _ = load_training(load_settings(None, paths), host)
    monkeypatch.setattr(type(ROBERTA), "read", lambda model: pretrained)
    monkeypatch.setattr(schedule, "LEAST_PIECES_PER_STEP", 30)
    monkeypatch.setattr(fine_tuning, "SECONDS_PER_CHECKPOINT", 0)
    step_loss, steps = fine_tuning._step_loss, []

    def counted(*arguments):
        steps.append(None)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return step_loss(*arguments)

    def train(folder):
        recipe = schedule.Recipe({"own": schedule.Share(1)}, [1], frozen_layers=1, rank=4, rate=1e-3)
        messages = [{"role": "user", "content": text} for text in ("What is miso?", "Is it salty?")]
        chats = [
            {"corpus": "own", "dialogue": str(n), "messages": messages, "rewrite": "Is miso salty?"} for n in range(4)
        ]
        return run.train_encoder(sources, recipe._replace(chat_passes={"own": 1}), folder, UNTRAINED, None, chats)

    monkeypatch.setattr(fine_tuning, "_step_loss", counted)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "interrupted")
    resumed, steps_in_all = train(tmp_path / "interrupted"), len(steps)
    whole = train(tmp_path / "whole")
    assert steps_in_all - 1 == len(steps) - steps_in_all
    for name, weights in whole.heads.weights.items():
        assert np.allclose(resumed.heads.weights[name], weights, atol=1e-4)
    assert reads_chats(whole.heads)
    assert whole.adapters.arrays["encoder.layer.1.output.dense.weight.scales"].all()


@pytest.mark.parametrize(("rounded", "most_error"), [(True, 0.2), (False, 0.05)])
def test_the_network_agrees_with_torch_after_two_trainings(pretrained, encoder, rounded, most_error):
    (_, base), adapters = pretrained, UNTRAINED
    windows = [np.array(encoder.runtime.tokenizer.encode(" The ferry left, and its crew waved to us.").ids)]
    torch.manual_seed(0)
    with torch.no_grad():
        for _ in range(2):
            transformer = Transformer(base, adapters, 1, 2, "cpu")
            before = transformer(windows, training=False).numpy()
            for name, weight in transformer.tuned.items():
                weight += torch.randn(weight.shape) * (0.01 if name.endswith("change") else 0.1)
            adapters = transformer.adapters(windows)
        expected = transformer(windows, training=False).numpy()
    network = build_network(base, adapters, rounded=rounded)
    found = Runtime(Prepared(network, *prepare(encoder.adapters)[1:]), 1).states(windows[0])
    assert np.linalg.norm(found - expected) < most_error * np.linalg.norm(before - expected)


def test_windows_do_not_see_each_other(pretrained):
    transformer = Transformer(pretrained[1], UNTRAINED, 2, 1, "cpu")
    windows = [np.arange(start, start + length) for start, length in ((100, 3), (200, 9), (300, 4))]
    alone = torch.cat([transformer([window], training=False) for window in windows])
    assert torch.allclose(transformer(windows, training=False), alone, atol=1e-4)


def test_a_rounded_product_keeps_a_small_gradient_beside_a_large_one():
    torch.manual_seed(0)
    weight, inputs = torch.randn(48, 32), torch.randn(2, 32, requires_grad=True)
    gradient = torch.randn(2, 48) * torch.tensor([[1.0], [1e-5]])
    RoundedProduct(weight.numpy())(inputs).backward(gradient)
    expected = gradient @ weight
    assert ((inputs.grad - expected).norm(dim=1) < 0.05 * expected.norm(dim=1)).all()
