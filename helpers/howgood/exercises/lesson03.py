"""Exercises and questions for lesson 03, "Is 0.83 better than 0.73?"."""

import numpy as np
import pandas as pd

from howgood.exercises._cases import INVOICES, PETS
from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question


@exercise(
    cases=[(matrix,) for matrix in (*INVOICES, PETS[0])],
    hint='`matrix.sum(axis="columns")` gives the size of each actual class. The naive guess is '
    "wrong on every class but the largest.",
    mistakes={
        "That is how many the naive guess gets right.": lambda m: m.sum(axis="columns").max(),
        "You used the column totals, which count predictions. Class sizes are the row totals.": (
            lambda m: m.to_numpy().sum() - m.sum().max()
        ),
        "The first class is not always the most common one. Look for the largest.": (
            lambda m: m.iloc[1:].to_numpy().sum()
        ),
    },
    praise="That is the number to beat. A model mends some of these, and adds some of its own.",
)
def naive_mistakes(matrix: pd.DataFrame) -> int:
    """Return how many cases the naive guess gets wrong."""
    class_sizes = matrix.sum(axis="columns")
    return class_sizes.sum() - class_sizes.max()


@exercise(
    cases=[(0.73, 0.5), (0.83, 0.8), (0.98, 0.8875), (0.6, 0.7)],
    hint="The naive guess is wrong on `1 - naive` of the cases. How much of that has gone?",
    mistakes={
        "That is the gain. Divide it by the naive guess's share of mistakes.": lambda a, n: a - n,
        "You divided by the naive guess's accuracy. Divide by its mistakes, `1 - naive`.": (
            lambda a, n: (a - n) / n
        ),
        "That is the share of the mistakes that remain. You want the share that went.": (
            lambda a, n: (1 - a) / (1 - n)
        ),
    },
    praise="Model 1 removes 46% of the mistakes, and model 2 removes 15%. The target asks for 50%.",
)
def mistakes_removed(accuracy: float, naive: float) -> float:
    """Return the share of the naive guess's mistakes that a model of this accuracy removes."""
    return (accuracy - naive) / (1 - naive)


@exercise(
    cases=[([0.5, 0.35, 0.15],), ([0.8, 0.15, 0.05],), ([0.1, 0.9],)],
    hint="A class with share `s` turns up `s` of the time, and is named `s` of the time, "
    "independently. How often do both happen? Add that up over the classes.",
    mistakes={
        "That is the naive guess. This guesser names the rarer classes too.": lambda s: max(s),
        "That guesser names every class equally often. This one follows the shares.": (
            lambda s: 1 / len(s)
        ),
    },
    praise="It never beats the naive guess, which is why the naive guess is the bar to clear. "
    'scikit-learn calls it `DummyClassifier(strategy="stratified")`.',
)
def random_guess_accuracy(shares: list[float]) -> float:
    """Return the accuracy, in the long run, of naming each class at random with its share."""
    return np.square(shares).sum()


fraud = Question(
    "One payment in a hundred is a fraud. A vendor's fraud detector has an accuracy of 0.98. "
    "What does that tell you?",
    {
        "It catches 98% of the frauds.": "Accuracy counts all payments, and nearly all are "
        "honest. The detector could score 0.98 and catch no fraud at all.",
        "It makes twice as many mistakes as calling every payment honest.": "The naive guess "
        "scores 0.99. The detector might still pay its way, if it catches costly frauds, but "
        "this number does not show that.",
        "It is nearly perfect.": "It sounds so until you ask what no model at all would score.",
    },
    right="b",
)

two_teams = Question(
    "Team A reports an accuracy of 0.91 on its data, and team B reports 0.78 on different data. "
    "Whose model adds more?",
    {
        "Team A's, by 0.13.": "That was the argument for model 2. If 90% of team A's cases are "
        "in one class, its model adds almost nothing.",
        "Team B's: a lower accuracy means that its problem is harder.": "It might mean that, or "
        "it might mean a worse model. You have not been told.",
        "You cannot tell without each team's naive accuracy.": "Set each model against the "
        "naive guess on its own data. Better still, score both on the same cases.",
    },
    right="c",
)
