import numpy as np
import pytest

from spacy_hiercoref.columns import quick

CALLS = {
    "flatnonzero": lambda a, b: [(a > 3,), (b,)],
    "full": lambda a, b: [(len(a), -1), (len(a), True), ((len(a), 2), 0.5), (len(a), 7, np.uint64)],
    "append": lambda a, b: [(a, 4), (0, a), (a, b), (a > 3, True)],
    "roll": lambda a, b: [(a, 1), (a, -1), (a, 0)],
    "diff": lambda a, b: [(a,)],
    "cumsum": lambda a, b: [(a,), (a > 3,), ([0, *a.tolist()],)],
    "repeat": lambda a, b: [(a, b), (a, 2)],
    "searchsorted": lambda a, b: [(np.sort(a), b), (np.sort(a), [2, 5], "right")],
    "column_stack": lambda a, b: [([a, b, a > 3],)],
    "array_equal": lambda a, b: [(a, b), (a, a.copy())],
    "clip": lambda a, b: [(a, 2, 5), (a, b, b + 2), (a.astype(np.float32), 0.5, 3)],
    "isin": lambda a, b: [(a, [2, 5]), (a, b), (a, b[:6]), (a, [])],
    "select": lambda a, b: [([a > 5, b > 3], [a, b], -1), ([a > 5, b > 3], [5.0, 2.0])],
}


@pytest.mark.parametrize("name", CALLS)
def test_each_function_gives_what_numpy_does(name):
    generator = np.random.default_rng(0)
    for length in (0, 1, 2, 40):
        for arguments in CALLS[name](*generator.integers(0, 9, (2, length))):
            ours, theirs = (np.asarray(getattr(module, name)(*arguments)) for module in (quick, np))
            assert np.array_equal(ours, theirs) and ours.dtype == theirs.dtype
