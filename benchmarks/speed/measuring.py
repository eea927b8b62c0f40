"""Clocks, memory, and a description of the machine."""

import gc
import hashlib
import os
import platform
import re
import resource
import sys
import time
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

Row = tuple[str, ...]
HOST = "en_core_web_sm"


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    """Older objects are frozen: one full collection over them would outweigh a short measure, if it fell inside."""
    gc.collect()
    gc.freeze()
    start = clock()
    work()
    spent = clock() - start
    gc.unfreeze()
    return spent


def peak_megabytes(who: int = resource.RUSAGE_SELF) -> float:
    """The most memory that this process, or the largest of its children, has held."""
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def figure(measure: str, value: float, unit: str, source: str = "") -> Row:
    return measure, f"{value:.{2 if unit == 'x' else 0}f} {unit}" + f" ({source})" * bool(source)


def describe_setup(weights: str | None) -> str:
    import spacy  # not before the measure, which may be of memory

    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.is_file() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in ("spacy", "thinc", "numpy", HOST))
    saved = spacy.blank("en").create_pipe("hier_coref", config={"weights": weights}).to_bytes()
    return (
        f"`{hashlib.sha256(saved).hexdigest()[:8]}`, on {named[1] if named else platform.machine()} ({cores} cores, "
        f"{platform.system()}) with Python {platform.python_version()}, {versions}"
    )
