"""An ordered map over worker processes that reads only a little ahead, and leaves no process behind."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from ..errors import HierCorefError

AHEAD = 4  # items for each worker that may be handed out before the oldest is done
_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")

Item = TypeVar("Item")
Result = TypeVar("Result")

_job: Callable[[Any], Any]  # in a worker


def ordered_map(
    job: Callable[[Item], Result],
    items: Iterable[Item],
    processes: int,
    *,
    trial: Item | None = None,
    start_method: str | None = "spawn",
) -> Generator[Result, None, None]:
    """`job` is pickled once for each worker. The executor's own `map` would read all of `items` at once.

    One worker does the `trial` before any other starts, so that what would fail in each fails only once.
    """
    if processes == 1:
        yield from map(job, items)
        return
    others = set(multiprocessing.active_children())
    pending: deque[Future[Result]] = deque()
    with ProcessPoolExecutor(processes, multiprocessing.get_context(start_method), _start, (job,)) as pool:
        try:
            if trial is not None:
                with _inherited():
                    tried = pool.submit(_run, trial)
                tried.result()
            for item in items:
                with _inherited():  # a worker starts when there is work for it
                    pending.append(pool.submit(_run, item))
                while pending and (pending[0].done() or len(pending) > AHEAD * processes):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BaseException as error:
            # The executor would wait for a whole book to be finished.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            if isinstance(error, BrokenExecutor):
                advice = "perhaps for lack of memory; try fewer processes with --n-process or n_process"
                raise HierCorefError(f"a worker process died, {advice}") from None
            raise


@contextmanager
def _inherited() -> Iterator[None]:
    """A worker gets one thread, and leaves Ctrl-C to this process."""
    unset = [name for name in _THREAD_SETTINGS if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    is_main = threading.current_thread() is threading.main_thread()  # no other may set a handler
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN) if is_main else None
    try:
        yield
    finally:
        if is_main:
            signal.signal(signal.SIGINT, handler)
        for name in unset:
            del os.environ[name]


def _start(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)


def _run(item: Any) -> Any:
    return _job(item)
