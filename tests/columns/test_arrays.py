import numpy as np
import pytest

from spacy_hiercoref.columns.arrays import FEW_ROWS, first_true, run_bounds


@pytest.mark.parametrize("rows", [0, 20, FEW_ROWS + 1])
def test_first_true_counts_from_one(rows):
    conditions = np.random.default_rng(0).random((5, rows)) < 0.3
    assert first_true(*conditions).tolist() == np.select(conditions, range(1, 6)).tolist()


@pytest.mark.parametrize(("values", "bounds"), [([], [0]), ([4], [0, 1]), ([4, 4, 2, 4], [0, 2, 3, 4])])
def test_run_bounds(values, bounds):
    assert run_bounds(np.array(values)).tolist() == bounds
