"""Preparing the encoder, with a small stand-in for the base model and for the hub."""

import hashlib
import time
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save

from spacy_hiercoref import WeightsError
from spacy_hiercoref.cli.app import run
from spacy_hiercoref.encoder import base_model, cache, network
from spacy_hiercoref.encoder.adapters import Adapters
from spacy_hiercoref.model.storage import SHIPPED_FILE

ADAPTERS = Adapters(1, {"bias.change": np.ones(2)})
FILES = {
    "tokenizer.json": b"{}",
    "model.safetensors": save({"roberta.embeddings.word_embeddings.weight": np.ones((3, 2), dtype=np.float32)}),
}


class Hub:
    """`faults` holds what goes wrong in the next downloads: an exception, or bytes to give in place of the file's."""

    def __init__(self, folder):
        self.folder, self.faults, self.downloads = folder, [], 0

    def __call__(self, repository, name, *, revision, force_download):
        assert len(revision) == 40
        self.downloads += 1
        time.sleep(0.02)
        content = self.faults.pop(0) if self.faults else FILES[name]
        if isinstance(content, BaseException):
            raise content
        (self.folder / name).write_bytes(content)
        return self.folder / name


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    hub = Hub(tmp_path)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", hub)
    monkeypatch.setattr(
        base_model, "CHECKSUMS", {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
    )
    monkeypatch.setattr(network, "build_network", lambda base, adapters: b"network " * 50)
    monkeypatch.setenv("HIERCOREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("HIERCOREF_BASE_MODEL", raising=False)
    return hub


def cached(tmp_path):
    return [file.name for file in (tmp_path / "cache").iterdir() if file.suffix != ".lock"]


def test_later_loads_need_no_network_and_write_nothing(hub, tmp_path, monkeypatch):
    first = cache.prepare(ADAPTERS)
    hub.faults = [ConnectionError("no route")]
    monkeypatch.setattr(cache, "atomic_file", None)
    assert cache.prepare(ADAPTERS) == first
    assert (hub.downloads, cached(tmp_path)) == (2, [cache.cache_file(ADAPTERS).name])


def test_other_adapters_get_another_file():
    assert cache.cache_file(ADAPTERS) != cache.cache_file(Adapters(1, {"bias.change": np.zeros(2)}))


def test_no_network(hub, tmp_path):
    hub.faults = [ConnectionError("no route")]
    with pytest.raises(WeightsError, match=r"Could not download .*no route.*HIERCOREF_BASE_MODEL"):
        cache.prepare(ADAPTERS)
    assert cached(tmp_path) == []


def test_an_interrupted_download_leaves_nothing_and_can_be_repeated(hub, tmp_path):
    hub.faults = [FILES["tokenizer.json"], KeyboardInterrupt()]
    with pytest.raises(KeyboardInterrupt):
        cache.prepare(ADAPTERS)
    assert cached(tmp_path) == []
    assert cache.prepare(ADAPTERS).tokenizer == b"{}"


def test_a_damaged_download_is_fetched_once_more(hub):
    hub.faults = [b"{", b"{"]
    with pytest.raises(WeightsError, match="damaged when downloaded"):
        cache.prepare(ADAPTERS)
    hub.faults = [b"{"]
    assert cache.prepare(ADAPTERS).tokenizer == b"{}"


@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda data: data.replace(b"network n", b"netwerk n")])
def test_a_damaged_cache_is_made_again(damage):
    first, file = cache.prepare(ADAPTERS), cache.cache_file(ADAPTERS)
    file.write_bytes(damage(file.read_bytes()))
    assert cache.prepare(ADAPTERS) == first


def test_a_folder_stands_in_for_the_hub_and_must_hold_the_right_model(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HIERCOREF_BASE_MODEL", str(tmp_path))
    (tmp_path / "tokenizer.json").write_bytes(FILES["tokenizer.json"])
    with pytest.raises(WeightsError, match=r"model\.safetensors is missing"):
        cache.prepare(ADAPTERS)
    (tmp_path / "model.safetensors").write_bytes(save({"bert": np.ones(1)}))
    with pytest.raises(WeightsError, match=r"from another model.*roberta-base"):
        cache.prepare(ADAPTERS)
    (tmp_path / "model.safetensors").write_bytes(FILES["model.safetensors"])
    assert (cache.prepare(ADAPTERS).tokenizer, hub.downloads) == (b"{}", 0)


def test_a_cache_that_cannot_be_written_is_found_before_the_download(hub, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    with pytest.raises(WeightsError, match="Set HIERCOREF_CACHE"):
        cache.prepare(ADAPTERS)
    assert hub.downloads == 0


def test_of_several_at_once_one_prepares(hub, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        results = set(pool.map(cache.prepare, [ADAPTERS] * 3))
    assert (len(results), hub.downloads, len(cached(tmp_path))) == (1, 2, 1)


def test_without_the_extra_the_error_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(cache, "find_spec", lambda name: None if name == "onnxruntime" else name)
    with pytest.raises(WeightsError, match=r'need onnxruntime: run pip install "\.\[accurate\]"'):
        cache.prepare(ADAPTERS)


def test_the_download_command(capsys, tmp_path):
    assert run(["download"]) == 0
    assert cached(tmp_path)[0] in capsys.readouterr().out
    assert run(["download", "--weights", str(SHIPPED_FILE)]) == 1
    assert "no encoder" in capsys.readouterr().err
