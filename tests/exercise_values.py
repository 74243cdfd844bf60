"""For each exercise, an input and its answer: counted by hand, or from scikit-learn or SciPy."""

import numpy as np
from sklearn import metrics as sk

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
}
