"""Runs the prepared transformer with ONNX Runtime."""

import ctypes
import multiprocessing
import os
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from thinc.api import get_current_ops

from ..columns.arrays import Array
from .adapters import Adapters
from .base_model import WIDTH
from .cache import Prepared, check_extra, prepare

MOST_THREADS = 4  # unless the user asks for more; a window is too small to keep more busy
CUDA = "CUDAExecutionProvider"


def _onnxruntime() -> Any:
    check_extra()
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import, before the switch below can be reached
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def open_session(network: bytes, threads: int, gpu: int | None = None, *, keeps_memory: bool = True) -> Any:
    onnxruntime = _onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = options.enable_mem_pattern = keeps_memory
    # It would fuse each sum with its normalisation, into an operator that is five times as slow as the two.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    providers: list[Any] = [] if gpu is None else [(CUDA, {"device_id": gpu})]
    return onnxruntime.InferenceSession(network, options, providers=[*providers, "CPUExecutionProvider"])


def chosen_gpu() -> int | None:
    """The one that `spacy.prefer_gpu()` took, if this build of ONNX Runtime can use it."""
    ops = get_current_ops()
    if ops.device_type != "gpu" or CUDA not in _onnxruntime().get_available_providers():
        return None
    return ops.xp.cuda.runtime.getDevice()


class Runtime:
    def __init__(self, prepared: Prepared, threads: int, gpu: int | None = None) -> None:
        from tokenizers import Tokenizer

        self._session = open_session(prepared.network, threads, gpu)
        self._embeddings = np.frombuffer(prepared.embeddings, dtype=np.float16).reshape(-1, WIDTH)
        self.tokenizer = Tokenizer.from_buffer(prepared.tokenizer)

    def states(self, pieces: Array) -> Array:
        """[piece, width]. One window at a time, as the members of a batch would share their rounding to 8 bits."""
        inputs: dict[str, Array] = {
            "words": self._embeddings[pieces].astype(np.float32),
            "places": np.arange(len(pieces), dtype=np.int64),
        }
        return self._session.run(None, {name: array[None] for name, array in inputs.items()})[0][0]


_RUNTIMES: dict[tuple[str, int, int | None], Runtime] = {}


def _abandon_runtimes() -> None:
    """A forked child inherits a session but not its threads. Freeing it, even at exit, would wait for them for ever."""
    while _RUNTIMES:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(_RUNTIMES.popitem()))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_runtimes)


def runtime_for(adapters: Adapters, threads: int | None) -> Runtime:
    threads, gpu = threads or default_threads(), chosen_gpu()
    key = (adapters.fingerprint, threads, gpu)
    if key not in _RUNTIMES:
        _RUNTIMES[key] = Runtime(prepare(adapters, for_gpu=gpu is not None), threads, gpu)
    return _RUNTIMES[key]


def one_numpy_thread() -> AbstractContextManager[Any]:
    """NumPy would multiply matrices on every core, whatever the user asked for."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> Any:
    check_extra()
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def default_threads() -> int:
    """A worker process takes one, as its siblings have the other cores."""
    if multiprocessing.parent_process() is not None:
        return 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) else min(os.cpu_count() or 1, MOST_THREADS)
