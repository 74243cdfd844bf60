"""For each exercise, an input and its answer: counted by hand, or from scikit-learn or SciPy."""

import numpy as np
import pandas as pd
from sklearn import metrics as sk
from sklearn.preprocessing import StandardScaler

from howgood.metrics import from_counts

PETS = from_counts([[24, 6], [2, 18]], labels=["Dog", "Cat"])
INVOICES = from_counts([[40, 7, 3], [5, 26, 4], [3, 5, 7]], labels=["On time", "Late", "Very late"])
ACTUAL = np.array([1, 1, 1, 0, 0, 0, 0], dtype=bool)
SCORES = np.array([0.9, 0.7, 0.3, 0.8, 0.6, 0.2, 0.1])
CALLED = SCORES >= 0.5

KNOWN = {
    "error_rate": ((PETS,), 8 / 50),
    "trust": ((PETS, "Cat"), 18 / 24),
    "recognised": (([[24, 2], [6, 18]],), (0.8, 0.9)),
    "predicted_balance": ((INVOICES,), [0.48, 0.38, 0.14]),
    "nasty_surprises": ((INVOICES,), 5 + 3 + 5),
    "within_one_step": ((INVOICES,), 0.94),
    "naive_mistakes": ((INVOICES,), 35 + 15),
    "mistakes_removed": ((0.73, 0.5), 23 / 50),
    "random_guess_accuracy": (([0.8, 0.2],), 0.64 + 0.04),
    "specificity": ((2, 2, 1, 2), sk.recall_score(ACTUAL, CALLED, pos_label=False)),
    "macro_precision": (
        (from_counts([[2, 2], [1, 2]]),),
        sk.precision_score(ACTUAL, CALLED, average="macro"),
    ),
    "could_be_recall": ((0.5, 15), False),
    "false_positive_rate": ((ACTUAL, CALLED), 2 / 4),
    "worst_impostor": ((np.array([1, 1, 1, 7, 7, 8, 8]), CALLED), 7),
    "recall_by_fold": ((ACTUAL, CALLED, np.array([0, 1, 1, 0, 1, 0, 1])), [1, 0.5]),
    "false_alarms": ((ACTUAL, SCORES, 0.6), 2),
    "f_beta": ((2, 2, 1, 2), sk.fbeta_score(ACTUAL, CALLED, beta=2)),
    "threshold_for_precision": ((ACTUAL, SCORES, 0.6), 0.3),
    # Of 1,000 cases, 100 are positive and 20 of those are missed; 810 negatives are left alone.
    "trust_in_silence": ((0.8, 0.1, 0.1), 810 / 830),
    "auc_with_ties": ((ACTUAL, CALLED * 1.0), sk.roc_auc_score(ACTUAL, CALLED)),
    "allowed_fpr": ((0.8, 0.1, 0.5), 80 / 900),
    "break_even_threshold": ((5, 1), 1 / 6),
    "recall_within_budget": ((ACTUAL, SCORES, 2), 1 / 3),
    "cheapest_answer": ((np.array([0.8, 0.2]), np.array([[0, 1], [5, 0]])), 1),
    "verdict": ((0.636, 0.807, 0.75), "undecided"),
    "disputed": ((ACTUAL, CALLED, SCORES > 0.75), (1, 1)),
    # The opinion pollster's 384.16 for five points either way, among one case in ten.
    "cases_to_label": ((0.5, 0.05, 0.1), 3842),
    "worst_recall": ((INVOICES,), 7 / 15),
    "decision": ((["undecided", "meets"],), "label more"),
    "surely_short": (({"a": (0.1, 0.4), "b": (0.3, 0.6)}, 0.5), ["a"]),
    # Wilson's low end reaches p at p + 1.96 * sqrt(p * (1 - p) / n): 0.598 of 100.
    "right_needed": ((100, 0.5), 60),
    "worst_pair_total": ((INVOICES.to_numpy(),), 7 + 5),
    "gain_by_slice": (
        (pd.DataFrame({"group": [*"aabb"], "actual": [*"xyxx"], "predicted": [*"xyxy"]}),),
        [0.5, -0.5],
    ),
    "share_already_met": ((np.array([1, 2]), np.array([2, 2, 3, 4])), 0.5),
    "score_to_report": ((np.array([0.9, 0.8]), np.array([0.7, 0.75])), 0.7),
    "scale_without_leak": (
        (SCORES[:4], SCORES[4:]),
        StandardScaler().fit(SCORES[:4, None]).transform(SCORES[4:, None]).ravel(),
    ),
}
