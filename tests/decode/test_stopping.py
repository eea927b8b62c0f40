from statistics import harmonic_mean

import numpy as np
import pytest

from spacy_hiercoref.decode.stopping import STOP_FEATURES, TABLE_2, StopModel, stop_features

# S = {0, 1, 2} and T = {3, 4}.
INSIDE = {(0, 1): 0.9, (1, 2): 0.8, (3, 4): 0.3}
CROSSING = {(0, 3): 0.1, (1, 3): 0.25, (2, 3): 0.4, (2, 4): 0.85}
CUT = np.array([[False, False, False, True, True]])
EXPECTED = {
    "st-ratio": 3 / 2,
    "ce-ratio": 4 / 7,
    "c-min": 0.1,
    "c-max": 0.85,
    "c-avg": 0.4,
    "c-hmean": harmonic_mean([0.1, 0.25, 0.4, 0.85]),  # 0.226
    "c-hmeax": 1 - harmonic_mean([0.9, 0.75, 0.6, 0.15]),
    "lt-c-avg-ratio": 2 / 4,
    "lt-c-hmean-ratio": 1 / 4,
    "st-avg": 2 / 3,
    "g-avg": 3.6 / 7,
    "st-wrong-avg-ratio": 1 / 5,  # vertex 2
    "st-wrong-max-ratio": 3 / 5,  # 2, 3 and 4
    "lt-c-avg-ratio < st-lt-c-avg-ratio": 0,  # 2/4 against 1/3
    "g-avg > st-avg": 0,
    "c-max-logit": np.log(0.85 / 0.15),
    "c-density": 1.6 / 6,
    "t-log-size": np.log(2),
}


def named(weights, cut):
    return dict(zip(STOP_FEATURES, stop_features(weights, cut)[0], strict=True))


@pytest.mark.parametrize("cut", [CUT, ~CUT], ids=["T marked", "S marked"])
def test_every_feature_on_a_worked_graph(weights_of, cut):
    assert len(TABLE_2) == 15
    assert named(weights_of(INSIDE | CROSSING), cut) == pytest.approx(EXPECTED)


def test_both_comparisons_hold_for_a_cut_that_is_stronger_than_its_sides(weights_of):
    features = named(weights_of(dict.fromkeys(INSIDE, 0.2) | CROSSING), CUT)
    assert features["lt-c-avg-ratio < st-lt-c-avg-ratio"] == features["g-avg > st-avg"] == 1


def test_a_cut_that_crosses_no_edge_has_no_weight(weights_of):
    features = named(weights_of(INSIDE), CUT)
    assert [features[name] for name in TABLE_2[1:9]] == [0] * 8


@pytest.mark.parametrize("weight", [0.0, 1e-12, 1.0])
def test_features_are_finite_at_the_extremes(weights_of, weight):
    assert np.isfinite(stop_features(weights_of({(0, 1): weight}), np.array([[False, True]]))).all()


def test_the_stop_model_is_linear_in_the_features(weights_of):
    model = StopModel(10.0 * (np.array(STOP_FEATURES) == "c-avg"), bias=-1.0)
    assert model.log_odds(stop_features(weights_of(INSIDE | CROSSING), CUT)) == pytest.approx([3.0])
