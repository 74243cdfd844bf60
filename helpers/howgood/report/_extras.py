"""The findings that come on request."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from howgood import _spelling, costs, metrics, uncertainty
from howgood._errors import InputError
from howgood._labels import Coded, encode
from howgood._predictions.columns import Columns
from howgood._words import option
from howgood.report import _doubts, _goal, _scores
from howgood.report._findings import Findings, Prices, Rival
from howgood.report._ranking import rank


def add_ordinal_distance(found: Findings, declared: Any, actual: Any) -> None:
    labels = found.matrix.index
    is_ordered = declared is not None or getattr(getattr(actual, "dtype", None), "ordered", False)
    if not is_ordered and any(_spelling.number(_spelling.key(label)) is None for label in labels):
        raise InputError(
            f"Ordinal distance needs the classes in their order. List them with {option('labels')}."
        )
    found.ordinal_distance = costs.ordinal_distance(found.matrix)


def add_prices(found: Findings, coded: Coded, miss: float, false_alarm: float) -> None:
    is_positive, is_called = _positives(found, coded)
    counts = np.bincount(2 * is_positive + is_called, minlength=4).reshape(2, 2)
    prevalence = float(is_positive.mean())
    as_predicted = costs.expected_cost(counts, [[0, false_alarm], [miss, 0]])
    found.prices = Prices(
        miss, false_alarm, as_predicted, miss * prevalence, false_alarm * (1 - prevalence)
    )


def add_ranking(found: Findings, coded: Coded, scores: np.ndarray, score_of: str | None) -> None:
    is_positive, is_called = _positives(found, coded)
    scores = scores[coded.kept]
    if np.isnan(scores).all():
        raise InputError("The column of scores is empty.")
    scores, turned = _scores.of_positive(
        scores, is_called, max(2, len(coded.labels)), score_of, found.positive
    )
    miss, false_alarm = (found.prices.miss, found.prices.false_alarm) if found.prices else (1, 1)
    found.ranking, doubts = rank(is_positive, scores, miss=miss, false_alarm=false_alarm)
    found.notes += turned + doubts


def add_rival(found: Findings, columns: Columns, labels: Any) -> None:
    """The three columns are coded afresh, so that gaps in the third leave the verdict alone."""
    names = {"actual": "actual", "predicted": "predicted", "second model's": "compare"}
    coded = encode({name: columns.values[role] for name, role in names.items()}, labels)
    first, second = (metrics.from_counts(coded.counts(i), labels=coded.labels) for i in (1, 2))
    if labels is None:
        _doubts.refuse_strangers(second)
    found.rival = Rival(
        columns.names.get("compare", "the second model"),
        _goal.estimate(first, "accuracy", None),
        _goal.estimate(second, "accuracy", None),
        uncertainty.compare_models(*coded.columns),
    )
    found.notes += [f"In the comparison: {note}" for note in coded.notes if note not in found.notes]


def _positives(found: Findings, coded: Coded) -> Iterator[np.ndarray]:
    """Which cases are positive, and which were called positive?"""
    return (column == coded.labels.index(found.positive) for column in coded.columns)
