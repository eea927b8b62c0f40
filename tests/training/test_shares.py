import numpy as np
import pytest

from spacy_hiercoref.training.fit_shares import _likeliest_share


@pytest.mark.parametrize("share", [0.2, 0.9])
def test_the_share_that_made_the_choices_is_found(share):
    random = np.random.default_rng(0)
    linear, encoded = 2 * random.normal(size=(2, 3000, 3))
    chosen = ((1 - share) * linear + share * encoded + random.gumbel(size=linear.shape)).argmax(axis=1)
    choices = (linear.ravel(), encoded.ravel(), np.arange(9000) // 3, np.eye(3, dtype=bool)[chosen].ravel())
    assert _likeliest_share([choices]) == pytest.approx(share, abs=0.05)
