import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from howgood import InputError, metrics

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")


def pairs_of(labels):
    return st.lists(st.tuples(*[st.sampled_from(labels)] * 2), min_size=1, max_size=40)


columns = st.one_of(pairs_of("abcd"), pairs_of([-1, 2, 10]), pairs_of([False, True])).map(
    lambda pairs: [list(column) for column in zip(*pairs, strict=True)]
)


@given(columns)
def test_rates_agree_with_scikit_learn(pair):
    assert metrics.confusion(*pair).to_numpy().tolist() == sk.confusion_matrix(*pair).tolist()
    assert metrics.accuracy(*pair) == pytest.approx(sk.accuracy_score(*pair))
    assert metrics.macro_f1(*pair) == pytest.approx(sk.f1_score(*pair, average="macro"))
    assert metrics.balanced_accuracy(*pair) == pytest.approx(sk.balanced_accuracy_score(*pair))
    assert metrics.kappa(*pair) == pytest.approx(sk.cohen_kappa_score(*pair), nan_ok=True)
    theirs = sk.precision_recall_fscore_support(*pair, zero_division=np.nan)
    np.testing.assert_allclose(metrics.per_class(*pair).to_numpy().T, theirs)


@given(columns)
def test_mcc_agrees_with_scikit_learn_where_it_is_defined(pair):
    defined = all(len(set(column)) > 1 for column in pair)
    expected = sk.matthews_corrcoef(*pair) if defined else math.nan
    assert metrics.mcc(*pair) == pytest.approx(expected, nan_ok=True, abs=1e-9)


@given(columns)
def test_counts_and_labels_give_the_same(pair):
    counts = sk.confusion_matrix(*pair).tolist()
    for metric in (metrics.accuracy, metrics.macro_f1, metrics.naive_accuracy, metrics.target):
        assert metric(counts) == metric(*pair)


def test_the_positive_class_is_assumed_only_by_convention():
    assert metrics.recall([1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 0, 1]) == 0.75
    assert metrics.recall(["Yes", "Yes", "No"], ["Yes", "No", "No"]) == 0.5
    with pytest.raises(InputError, match="which class is positive"):
        metrics.recall(["cat", "dog"], ["cat", "cat"])
    with pytest.raises(InputError, match='no class "bird"'):
        metrics.recall(["cat", "dog"], ["cat", "cat"], positive="bird")


def test_a_class_that_is_never_predicted_stays_in_the_average():
    table = metrics.per_class(list("aabc"), list("aabb"))
    assert math.isnan(table.loc["c", "precision"])
    assert table.loc["c", "f1"] == 0
    assert round(metrics.macro_f1(list("aabc"), list("aabb")), 4) == 0.5556


def test_a_class_that_is_only_predicted_stays_in_the_average():
    assert metrics.accuracy(list("aabb"), list("aabx")) == 0.75
    assert round(metrics.macro_f1(list("aabb"), list("aabx")), 4) == 0.5556


def test_a_declared_class_that_is_absent_is_undefined():
    matrix = metrics.confusion(list("ab"), list("ab"), labels=list("abc"))
    assert metrics.macro_f1(matrix) == 1
    assert metrics.per_class(matrix).loc["c", ["precision", "recall", "f1"]].isna().all()


def test_one_class():
    matrix = metrics.confusion(["ok"] * 3, ["ok"] * 3)
    assert metrics.accuracy(matrix) == 1
    assert all(math.isnan(metric(matrix)) for metric in (metrics.kappa, metrics.mcc, metrics.gain))


def test_large_counts_do_not_overflow():
    assert metrics.mcc([[60_000, 20_000], [20_000, 60_000]]) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [([[183, 13], [141, 663]], (0.846, 0.804, 0.6081)), ([[8, 2], [1, 9]], (0.85, 0.5, 0.7))],
)
def test_values_published_with_caret(counts, expected):
    found = metrics.accuracy(counts), metrics.naive_accuracy(counts), metrics.kappa(counts)
    assert found == pytest.approx(expected, abs=5e-5)


def test_commonest_confusions():
    matrix = metrics.from_counts([[9, 1, 0], [4, 9, 2], [0, 0, 9]], labels="abc")
    found = metrics.commonest_confusions(matrix, most=2).to_numpy().tolist()
    assert found == [["b", "a", 4], ["b", "c", 2]]


def test_a_table_is_read_by_its_names():
    table = pd.DataFrame([[6, 24], [18, 2]], index=["Dog", "Cat"], columns=["Cat", "Dog"])
    assert metrics.accuracy(table) == 0.84
    assert metrics.recall(metrics.confusion([True, False], [True, True])) == 1
    with pytest.raises(InputError, match="Transpose"):
        metrics.accuracy(metrics.from_counts([[1, 2], [3, 4]]).T)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([[1, 2, 3], [4, 5, 6]], "square"),
        (["a", "b"], "both actual and predicted"),
        ([[1, -2], [3, 4]], "whole numbers"),
        ([[0.5, 0.5], [0.1, 0.9]], "whole numbers"),
        ([[0, 0], [0, 0]], "no cases"),
    ],
)
def test_bad_counts_are_refused(counts, cause):
    with pytest.raises(InputError, match=cause):
        metrics.accuracy(counts)
