"""Exercises and questions for lesson 08, "What is a mistake worth?"."""

import numpy as np

from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question

_ACTUAL = np.array([0, 1, 1, 0, 1, 0, 0, 1], dtype=bool)
_SCORES = np.array([0.2, 0.9, 0.4, 0.7, 0.8, 0.1, 0.3, 0.6])
_COSTS = np.array([[0, 10, 30], [50, 0, 10], [200, 80, 0]])


@exercise(
    cases=[(50, 10), (1, 1), (3, 12)],
    hint="At the break-even probability `p`, `p * miss` equals `(1 - p) * false_alarm`.",
    mistakes={
        "That is the ratio of the costs, 1/5 where the answer is 1/6. A false alarm is paid only "
        "when the case is negative, `1 - p` of the time.": lambda miss, alarm: alarm / miss,
        "That is 1 minus the threshold. Costlier misses should lower it.": (
            lambda miss, alarm: miss / (miss + alarm)
        ),
    },
    praise="Equal costs give 0.5, which is all that the usual threshold assumes.",
)
def break_even_threshold(miss: float, false_alarm: float) -> float:
    """Return the probability above which it pays to act, given the two costs."""
    return false_alarm / (false_alarm + miss)


@exercise(
    cases=[(_ACTUAL, _SCORES, budget) for budget in (2, 3, 5)],
    hint="`np.argsort(-scores)[:budget]` gives the rows with the highest scores.",
    mistakes={
        "That is precision within the budget. Divide by all the positives.": (
            lambda a, s, k: a[np.argsort(-s)[:k]].mean()
        ),
        "You took the lowest scores: `argsort` puts the smallest first.": (
            lambda a, s, k: a[np.argsort(s)[:k]].sum() / a.sum()
        ),
    },
    praise="This is recall at k. With a small budget, even a perfect model has a low one.",
)
def recall_within_budget(actual: np.ndarray, scores: np.ndarray, budget: int) -> float:
    """Return the share of all the positives that are among the `budget` highest scores."""
    chased = np.argsort(-scores)[:budget]
    return actual[chased].sum() / actual.sum()


@exercise(
    cases=[
        (np.array(chances), _COSTS)
        for chances in ([0.7, 0.25, 0.05], [0.97, 0.02, 0.01], [0.3, 0.4, 0.3], [0.1, 0.85, 0.05])
    ],
    hint="The expected cost of answer `j` is the sum of `chances[i] * prices[i, j]` over the "
    "actual classes `i`. `chances @ prices` gives all of them.",
    mistakes={
        "That is the most likely class, which ignores the costs.": lambda p, c: p.argmax(),
        "You read the costs the other way round. Their rows are the actual class.": (
            lambda p, c: (c @ p).argmin()
        ),
        "That is the lowest expected cost. Return the position of the answer that has it.": (
            lambda p, c: (p @ c).min()
        ),
    },
    praise="A customer who is 70% likely to pay on time is still best treated as late. This is "
    "the threshold rule, for any number of classes.",
)
def cheapest_answer(chances: np.ndarray, prices: np.ndarray) -> int:
    """Return the position of the class to name, given each class's probability for one case."""
    return (chances @ prices).argmin()


is_it_a_probability = Question(
    "A model with an excellent ROC AUC gives a customer a score of 0.8. Is there an 80% chance "
    "that they will pay late?",
    {
        "Yes: scores between 0 and 1 are probabilities.": "Square every score. They still lie "
        "between 0 and 1, and this one is now 0.64.",
        "Yes, because the AUC is high.": "AUC depends only on the order of the scores. The "
        "balanced model had a fine AUC and scores that were far too high.",
        "Only if the model is calibrated.": "Draw a reliability diagram on held-out cases, and "
        "see what became of the customers who scored about 0.8.",
    },
    right="c",
)

rare_class = Question(
    "Positives are rare, and at a threshold of 0.5 your model misses most of them. What do you "
    "try first?",
    {
        "Copy the positives until the classes are balanced, and train again.": "That mostly "
        "shifts the scores upwards, by an amount that has nothing to do with your costs, and it "
        "spoils them as probabilities.",
        "Choose a threshold from the costs, on a tuning set.": "It needs no retraining, and it "
        "answers the real question: which mistakes can you afford?",
        "Choose the threshold that does best on the test set.": "Then the test score is flattered "
        "by your choice. Choose on a tuning set, and only confirm on the test set.",
    },
    right="b",
)
