from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from pytest import approx

from tagger.evaluation import statistics


def test_the_interval_is_that_of_plainly_resampling_sentences():
    generator = np.random.default_rng(1)
    lengths = generator.integers(1, 30, 200)
    correct = generator.binomial(lengths, generator.beta(4, 1, 200))  # errors cluster in sentences
    draws = generator.integers(0, 200, (10_000, 200))
    expected = np.quantile(correct[draws].sum(1) / lengths[draws].sum(1), [0.025, 0.975])
    assert statistics.bootstrap(correct, lengths, 0) == approx(expected, abs=0.003)
    assert statistics.bootstrap(correct, lengths, 0) == statistics.bootstrap(correct, lengths, 0)
    assert statistics.bootstrap(correct, lengths, 0) != statistics.bootstrap(correct, lengths, 1)
    assert statistics.bootstrap(correct[:1], lengths[:1], 0) is None


@hypothesis_settings(max_examples=25)
@given(st.lists(st.integers(-3, 4), min_size=1, max_size=9))
def test_the_p_value_is_that_of_trying_every_swap(differences):
    swaps = np.array(list(product((1, -1), repeat=len(differences))))
    expected = np.mean(abs(swaps @ differences) >= abs(sum(differences)))
    assert statistics.paired_p_value(np.array(differences), 0) == approx(expected, abs=0.007)


@pytest.mark.parametrize("folds", [2, 3, 10, 500])
def test_the_interval_of_a_mean_is_students(folds):
    stats = pytest.importorskip("scipy.stats")
    shares = np.random.default_rng(0).normal(0.5, 0.01, folds)
    expected = stats.t.interval(0.95, folds - 1, shares.mean(), stats.sem(shares))
    assert statistics.mean_interval(shares) == approx(expected, abs=1e-6)


def test_calibration_weighs_each_bin_by_its_tokens():
    found = statistics.calibration(np.array([1, 1, 1, 0.62, 0.68]), np.array([1, 1, 0, 1, 1], bool))
    assert found.bins == [approx((0.6, 0.7, 2, 0.65, 1)), approx((0.99, 1, 3, 1, 2 / 3))]
    assert found.error == approx(2 / 5 * 0.35 + 3 / 5 * 1 / 3)
    assert found.brier == approx((1 + 0.38**2 + 0.32**2) / 5)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=20))
def test_v_measure_agrees_with_scikit_learn(pairs):
    truth, classes = np.array(pairs).T
    expected = pytest.importorskip("sklearn.metrics").v_measure_score(truth, classes)
    assert statistics.v_measure(truth, classes) == approx(expected, abs=1e-9)
