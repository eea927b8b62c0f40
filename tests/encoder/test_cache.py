"""Preparing the encoder, with a small stand-in for the base model, and a local server for the hub."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest.mock import Mock

import numpy as np
import pytest
import spacy
from huggingface_hub import constants, file_download, hf_hub_url
from safetensors.numpy import save

from spacy_hiercoref import WeightsError, resolve_texts
from spacy_hiercoref.cli.app import run
from spacy_hiercoref.encoder import base_model, cache, network, runtime
from spacy_hiercoref.encoder.adapters import Adapters
from spacy_hiercoref.model.storage import SHIPPED_FILE

ADAPTERS = Adapters(1, {"bias.change": np.ones(2)})
FILES = {
    "tokenizer.json": b"{}",
    "model.safetensors": save({"roberta.embeddings.word_embeddings.weight": np.ones((3, 2), dtype=np.float32)}),
}


class Hub(BaseHTTPRequestHandler):
    """The server's `faults` are what the next downloads give in place of the file, and `status` is its answer."""

    def do_HEAD(self):
        self.answer(FILES.get(self.path.rpartition("/")[2], b""))

    def do_GET(self):
        content = FILES.get(self.path.rpartition("/")[2], b"")
        content = self.server.faults.pop(0) if self.server.faults else content
        self.server.downloads += 1
        self.answer(content)
        self.wfile.write(content)

    def answer(self, content):
        self.server.requests.append(f"{self.path}\n{self.headers}".lower())
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", base_model.ROBERTA.revision)
        self.send_header("ETag", hashlib.sha256(self.path.encode()).hexdigest())
        self.send_header("Content-Length", len(content))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    hub = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    hub.faults, hub.requests, hub.downloads, hub.status = [], [], 0, 200
    Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{hub.server_port}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    for module in (constants, file_download):  # older clients keep a copy
        monkeypatch.setattr(
            module, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}", raising=False
        )
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    assert hf_hub_url("a/b", "c").startswith(address), "these tests must never reach the real hub"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, data in FILES.items():
        monkeypatch.setitem(base_model.ROBERTA.checksums, name, hashlib.sha256(data).hexdigest())
    monkeypatch.setattr(network, "build_network", lambda base, adapters, rounded: b"network " * 50 * (2 - rounded))
    monkeypatch.setenv("HIERCOREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("HIERCOREF_BASE_MODEL", raising=False)
    monkeypatch.setattr(runtime, "_RUNTIMES", {})
    yield hub
    hub.shutdown()
    hub.server_close()


def cached(tmp_path):
    return [file.name for file in (tmp_path / "cache").iterdir() if file.suffix != ".lock"]


def test_later_loads_need_no_network_and_write_nothing(hub, tmp_path, monkeypatch):
    first = cache.prepare(ADAPTERS)
    hub.status = 500
    monkeypatch.setattr(cache, "atomic_file", None)
    assert cache.prepare(ADAPTERS) == first
    assert (hub.downloads, cached(tmp_path)) == (2, [cache.cache_file(ADAPTERS).name])


def test_other_adapters_get_another_file():
    assert cache.cache_file(ADAPTERS) != cache.cache_file(Adapters(1, {"bias.change": np.zeros(2)}))


def test_neither_a_token_nor_telemetry_is_sent(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    cache.prepare(ADAPTERS)
    assert hub.requests and all(request.startswith("/facebookai/roberta-base/resolve/") for request in hub.requests)
    assert not [word for word in ("authorization", "made_up", "torch/", "agent/") if word in str(hub.requests)]
    assert not constants.HF_HUB_DISABLE_TELEMETRY, "the rest of the user's program keeps its own choice"


def test_no_network(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(WeightsError, match=r"Could not download .*HIERCOREF_BASE_MODEL"):
        cache.prepare(ADAPTERS)
    assert cached(tmp_path) == []


@pytest.mark.parametrize("status", [403, 404, 429, 503])
def test_a_failed_download_is_tried_once_and_gives_its_status(hub, status):
    hub.status = status
    with pytest.raises(WeightsError, match=f"HTTP status {status}"):
        cache.prepare(ADAPTERS)
    assert len(hub.requests) == 1
    hub.status = 200
    assert cache.prepare(ADAPTERS).tokenizer == b"{}"


def test_no_text_is_blamed_for_a_failed_download(hub, tmp_path, capsys):
    hub.status, texts, blamed = 503, ["Ines rows. She is tired."] * 5, []
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("hier_coref", config={"weights": "accurate"}).set_error_handler(lambda *fault: blamed.append(fault))
    for results in (nlp.pipe(texts), resolve_texts(nlp, texts, return_errors=True)):
        with pytest.raises(WeightsError, match="HTTP status 503"):
            next(results)
    (tmp_path / "texts.jsonl").write_text('{"text": "Ines rows."}\n' * 5)
    assert run(["resolve", str(tmp_path / "texts.jsonl"), "--weights", "accurate"]) == 1
    message = capsys.readouterr().err
    assert (blamed, len(hub.requests), message.count("HTTP status 503"), "texts.jsonl" in message) == ([], 3, 1, False)


def test_a_damaged_download_is_fetched_once_more(hub):
    hub.faults = [b"{{", b"{{"]
    with pytest.raises(WeightsError, match="damaged when downloaded"):
        cache.prepare(ADAPTERS)
    assert cache.prepare(ADAPTERS).tokenizer == b"{}"


def test_a_cache_is_made_again_whichever_byte_is_damaged(hub):
    first, file = cache.prepare(ADAPTERS), cache.cache_file(ADAPTERS)
    whole, hub.status = file.read_bytes(), 500
    changed = (whole[:at] + bytes([whole[at] ^ 0x4D]) + whole[at + 1 :] for at in range(len(whole) - 260, len(whole)))
    for damaged in (b"", whole[:200], whole.replace(b"network n", b"netwerk n"), *changed):
        file.write_bytes(damaged)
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


@pytest.mark.parametrize("has_cuda", [True, False])
def test_after_prefer_gpu_the_unrounded_network_goes_to_that_gpu(monkeypatch, has_cuda):
    ops, onnxruntime = Mock(device_type="gpu"), Mock()
    ops.xp.cuda.runtime.getDevice.return_value = 1
    onnxruntime.get_available_providers.return_value = ["CUDAExecutionProvider"] * has_cuda + ["CPUExecutionProvider"]
    monkeypatch.setattr(runtime, "get_current_ops", lambda: ops)
    monkeypatch.setattr(runtime, "_onnxruntime", lambda: onnxruntime)
    monkeypatch.setattr(runtime, "WIDTH", 2)
    monkeypatch.setattr("tokenizers.Tokenizer", Mock())
    runtime.runtime_for(ADAPTERS, 1)
    (opened, _), settings = onnxruntime.InferenceSession.call_args
    assert settings["providers"][0] == (
        ("CUDAExecutionProvider", {"device_id": 1}) if has_cuda else "CPUExecutionProvider"
    )
    assert (opened == cache.prepare(ADAPTERS).network) != has_cuda


def test_the_download_command(capsys, tmp_path):
    assert run(["download"]) == 0
    assert cached(tmp_path)[0] in capsys.readouterr().out
    assert run(["download", "--weights", str(SHIPPED_FILE)]) == 1
    assert "no encoder" in capsys.readouterr().err
