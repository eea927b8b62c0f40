"""Progress bars for the slow stages of one long text. The library shows none unless the command line asks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

_is_wanted = ContextVar("progress_is_wanted", default=False)


@contextmanager
def show_progress(is_wanted: bool) -> Iterator[None]:
    token = _is_wanted.set(is_wanted)
    try:
        yield
    finally:
        _is_wanted.reset(token)


def with_progress(items: Iterable[Item], stage: str, total: int, size: Callable[[Item], int]) -> Iterable[Item]:
    """The items' sizes add up to the total. The bar goes to standard error, if that is a terminal."""
    return _shown(items, stage, total, size) if _is_wanted.get() else items


def _shown(items: Iterable[Item], stage: str, total: int, size: Callable[[Item], int]) -> Iterator[Item]:
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(desc=stage, total=total, bar_format=layout, leave=False, disable=None) as bar:
        for item in items:
            yield item
            bar.update(size(item))
