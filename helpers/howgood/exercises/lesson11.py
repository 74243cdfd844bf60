"""Exercises and questions for lesson 11, "Can you trust the test set?"."""

import numpy as np

from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question


@exercise(
    cases=[
        (np.array([1, 1, 2, 3]), np.array([1, 1, 1, 4, 5])),
        (np.array([7, 8, 9, 9, 9]), np.array([9, 6, 6, 8])),
        (np.array([1, 2]), np.array([3, 4, 4])),
    ],
    hint="`np.isin(test_ids, train_ids)` is true for each test row whose customer is in training.",
    mistakes={
        "That is a share of the training rows. It is the test rows that are compromised.": (
            lambda train, test: np.isin(train, test).mean()
        ),
        "You counted each customer once. Count rows: every one of them is scored.": (
            lambda train, test: np.isin(np.unique(test), train).mean()
        ),
    },
    praise="Run this on any split that you inherit. For new customers, it should give zero.",
)
def share_already_met(train_ids: np.ndarray, test_ids: np.ndarray) -> float:
    """Return the share of the test rows whose customer also has a row in the training set."""
    return np.isin(test_ids, train_ids).mean()


@exercise(
    cases=[
        (np.array([0.7, 0.9, 0.8]), np.array([0.75, 0.78, 0.85])),
        (np.array([0.6, 0.5, 0.4, 0.55]), np.array([0.52, 0.58, 0.5, 0.51])),
    ],
    hint="`tuning.argmax()` is the position of the model that you would choose.",
    mistakes={
        "That is the best test score, so you chose on the test set.": lambda tune, test: test.max(),
        "That is the winner's tuning score, which is flattered by its having won.": (
            lambda tune, test: tune.max()
        ),
    },
    praise="Choose on one set and report from another, even when a rival did better there.",
)
def score_to_report(tuning: np.ndarray, test: np.ndarray) -> float:
    """Each array has a score for each candidate model. Choose one, and return its honest score."""
    return test[tuning.argmax()]


@exercise(
    cases=[
        (np.array([1.0, 2.0, 6.0]), np.array([3.0, 9.0])),
        (np.array([10.0, 30.0, 20.0, 40.0]), np.array([0.0, 25.0, 100.0])),
    ],
    hint="Both the mean and the standard deviation are things learned, so take them from `train`.",
    mistakes={
        "You used the test set's own mean and spread. A single new case would have neither.": (
            lambda train, test: (test - test.mean()) / test.std()
        ),
        "You pooled both sets, so the test set helped to set the scale.": (
            lambda train, test: (test - np.r_[train, test].mean()) / np.r_[train, test].std()
        ),
    },
    praise="Fit on the training set, and only apply to the test set. A pipeline does so for every "
    "step.",
)
def scale_without_leak(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Return `test` less a mean, divided by a standard deviation (NumPy's `std`), with no leak."""
    return (test - train.mean()) / train.std()


x_rays = Question(
    "You have 10,000 X-rays of 2,000 patients, and the model is meant for new patients. How do "
    "you split?",
    {
        "Shuffle the X-rays well.": "Shuffling all but ensures that each patient is on both "
        "sides, and the model can learn to recognise the patient.",
        "Shuffle the X-rays, and stratify by diagnosis.": "That keeps the class balance. It does "
        "nothing to keep a patient's X-rays together.",
        "Put all of a patient's X-rays on the same side.": "Then the test patients are strangers "
        "to the model, like the ones it will meet.",
    },
    right="c",
)

too_good = Question(
    'Adding the column "reminders sent" lifts your late-payment model from 0.90 to 0.99, under '
    "cross-validation. What do you do first?",
    {
        "Ask when that column gets its value.": "Reminders go out after a payment is late. On "
        "the day that you need the prediction, the column will still be zero.",
        "Ship it: cross-validation guards against leaks.": "A column from the future is there in "
        "every fold. No way of splitting the rows can reveal it.",
        "Confirm it on a larger test set.": "If the larger set has the same column, it will "
        "confirm the same illusion, with a narrower interval.",
    },
    right="a",
)
