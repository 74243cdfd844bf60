"""Exercises and questions for lesson 10, "Where does it fail?"."""

import numpy as np
import pandas as pd

from howgood import metrics
from howgood.exercises._cases import INVOICES
from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question


@exercise(
    cases=[(matrix,) for matrix in INVOICES],
    hint="Each class's recall is `np.diag(matrix)` over its row total. Take the smallest.",
    mistakes={
        "That is the lowest precision: you divided by the column totals.": (
            lambda m: (np.diag(m) / m.sum()).min()
        ),
        "That is the mean recall, or balanced accuracy. You want the worst.": (
            metrics.balanced_accuracy
        ),
    },
    praise="An average can hide a class that is nearly always missed. The minimum cannot.",
)
def worst_recall(matrix: pd.DataFrame) -> float:
    """Return the recall of the class that is recognised least often."""
    return (np.diag(matrix) / matrix.sum(axis="columns")).min()


@exercise(
    cases=[
        (np.array([[50, 9, 6], [0, 40, 2], [5, 1, 30]]),),
        (np.array([[20, 1, 0, 2], [3, 20, 8, 5], [1, 0, 20, 1], [0, 7, 2, 20]]),),
    ],
    hint="`counts + counts.T` adds the two directions. `np.triu(..., k=1)` keeps each pair once "
    "and drops the diagonal.",
    mistakes={
        "That is the largest single cell. Add the mistakes in the other direction.": (
            lambda c: (c - np.diag(np.diag(c))).max()
        ),
        "You kept the diagonal, which holds the right answers.": lambda c: (c + c.T).max(),
    },
    praise="Two classes that are confused both ways may be hard to tell apart even for whoever "
    "labelled them.",
)
def worst_pair_total(counts: np.ndarray) -> int:
    """Return the most mistakes between any two classes, counting both directions."""
    return np.triu(counts + counts.T, k=1).max()


_SLICED = [
    pd.DataFrame({"group": list(groups), "actual": list(actual), "predicted": list(predicted)})
    for groups, actual, predicted in (
        ("aaaaaabbbb", "xxxxxyxyxy", "xxxxxxxyyy"),
        ("aaabbbbccc", "xyxyyyxxxy", "xyyyyxxxxy"),
    )
]


@exercise(
    cases=[(rows,) for rows in _SLICED],
    hint='For each group, `group["actual"].value_counts(normalize=True).max()` is the naive '
    'accuracy. Loop over `rows.groupby("group")`.',
    mistakes={
        "Those are the slices' accuracies. Take away each slice's naive accuracy.": (
            lambda r: (r["actual"] == r["predicted"]).groupby(r["group"]).mean()
        ),
        "You took away the naive accuracy of all the rows. Each slice has its own.": (
            lambda r: (
                (r["actual"] == r["predicted"]).groupby(r["group"]).mean()
                - r["actual"].value_counts(normalize=True).max()
            )
        ),
    },
    praise="A slice can have the best accuracy and the least gain, simply because it is lopsided.",
)
def gain_by_slice(rows: pd.DataFrame) -> pd.Series:
    """Return each slice's gain, by name. The columns are `group`, `actual` and `predicted`."""
    gains = {}
    for name, group in rows.groupby("group"):
        naive = group["actual"].value_counts(normalize=True).max()
        gains[name] = (group["actual"] == group["predicted"]).mean() - naive
    return pd.Series(gains)


small_slice = Question(
    "You cut a test set into 40 slices. The worst has 8 cases and an accuracy of 0.62, against "
    "0.90 overall. What next?",
    {
        "Report that the model fails for that group.": "Five right out of eight is thin evidence, "
        "and among 40 slices some will look bad by chance.",
        "Ignore it: 8 cases are too few to matter.": "They are too few to judge by. The group "
        "may be large or important in real life.",
        "Treat it as a lead, and label fresh cases from that group.": "Fresh cases had no part "
        "in picking the slice, so they can confirm it or clear it.",
    },
    right="c",
)

scores_disagree = Question(
    "Model A has the higher balanced accuracy, and model B has the higher MCC. What follows?",
    {
        "They make different kinds of mistake, so look at the matrices and the costs.": "Probably "
        "A finds more of a rare class and raises more false alarms. Which is better depends on "
        "what each mistake costs you.",
        "B is better, because MCC uses the whole matrix.": "It does, but it weighs the cells in "
        "its own way, and that need not be your way.",
        "One of the scores has been worked out wrongly.": "Both can be right. Each squeezes the "
        "matrix into one number, and they drop different things.",
    },
    right="a",
)
