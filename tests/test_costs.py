import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_error

from howgood import InputError, costs, metrics

PETS = metrics.from_counts([[24, 6], [2, 18]], labels=["Dog", "Cat"])


def test_expected_cost_follows_the_names_of_the_classes():
    prices = pd.DataFrame([[0, 10], [1, 0]], index=["Cat", "Dog"], columns=["Cat", "Dog"])
    assert costs.expected_cost(PETS, prices) == (6 * 1 + 2 * 10) / 50
    assert costs.expected_cost(PETS, prices.to_numpy()) == (6 * 10 + 2 * 1) / 50


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_ordinal_distance_is_the_mean_absolute_error(cases):
    actual, predicted = np.transpose(cases)
    matrix = metrics.confusion(actual, predicted, labels=range(4))
    assert costs.ordinal_distance(matrix) == pytest.approx(mean_absolute_error(actual, predicted))


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 6)), min_size=1), st.integers(1, 9))
def test_the_cheapest_threshold_is_the_one_found_by_trying_all(cases, miss):
    actual, scores = zip(*cases, strict=True)

    def bill(threshold):
        return sum(miss * (s < threshold) if a else 2 * (s >= threshold) for a, s in cases)

    best = min(sorted({math.inf, *scores}, reverse=True), key=bill)
    assert costs.cheapest_threshold(actual, scores, miss=miss, false_alarm=2) == best


def test_the_mnist_detectors_precision_if_ones_were_rare():
    matrix = [[49202, 496], [363, 5939]]
    assert round(metrics.precision_at_prevalence(matrix, prevalence=0.01), 2) == 0.49
    same = metrics.precision_at_prevalence(matrix, prevalence=6302 / 56000)
    assert same == pytest.approx(5939 / 6435)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: costs.expected_cost(PETS, [1, 2]), "2 by 2"),
        (lambda: costs.expected_cost(PETS, pd.DataFrame([[1]], ["Dog"], ["Dog"])), "Cat"),
        (lambda: costs.by_threshold(["a"], [1], miss=1, false_alarm=1), "true or false"),
        (lambda: costs.by_threshold([1], [math.nan], miss=1, false_alarm=1), "missing"),
        (lambda: costs.by_threshold([1], [1], miss=-1, false_alarm=1), "zero or more"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
