"""Exercises and questions for lesson 09, "How sure are you?"."""

import numpy as np

from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question

_ACTUAL = np.array([0, 1, 2, 0, 1, 2, 0, 1])
_FIRST = np.array([0, 1, 2, 0, 1, 0, 1, 0])
_SECOND = np.array([0, 2, 0, 1, 1, 2, 2, 0])


@exercise(
    cases=[(0.64, 0.81, 0.75), (0.74, 0.89, 0.9), (0.9, 0.95, 0.9), (0.7, 0.99, 0.8)],
    hint="Compare the low end with the target for meets, and the high end for misses.",
    mistakes={
        "You judged by the middle of the interval. If the target is inside, it is undecided.": (
            lambda low, high, t: "meets" if (low + high) / 2 >= t else "misses"
        ),
        "Failing to prove that it meets the target is not proof that it misses.": (
            lambda low, high, t: "meets" if low >= t else "misses"
        ),
        "Nearly: a low end exactly at the target meets it.": (
            lambda low, high, t: "meets" if low > t else "misses" if high < t else "undecided"
        ),
    },
    praise="Three answers, not two. Undecided is a finding: it tells you to label more cases.",
)
def verdict(low: float, high: float, target: float) -> str:
    """Return "meets" (all of it at or above the target), "misses" (all below) or "undecided"."""
    if low >= target:
        return "meets"
    return "misses" if high < target else "undecided"


@exercise(
    cases=[
        (_ACTUAL, _FIRST, _SECOND),
        (_ACTUAL, _SECOND, _ACTUAL),
        (_ACTUAL[:5], _FIRST[:5], _SECOND[:5]),
    ],
    hint="Start from `first == actual` and `second == actual`, and combine them with `&` and `~`.",
    mistakes={
        "Those are all of each model's right answers. Leave out the ones that they share.": (
            lambda a, f, s: ((f == a).sum(), (s == a).sum())
        ),
        "Two models can disagree and both be wrong. Those cases count for neither.": (
            lambda a, f, s: (((f != s) & (s != a)).sum(), ((f != s) & (f != a)).sum())
        ),
        "Those are the right counts, in the other order.": (
            lambda a, f, s: (((s == a) & (f != a)).sum(), ((f == a) & (s != a)).sum())
        ),
    },
    praise="Those two counts are all that McNemar's test needs.",
)
def disputed(actual: np.ndarray, first: np.ndarray, second: np.ndarray) -> tuple[int, int]:
    """Return how many cases only the first model got right, and how many only the second."""
    first_right, second_right = first == actual, second == actual
    return (first_right & ~second_right).sum(), (second_right & ~first_right).sum()


@exercise(
    cases=[(0.8, 0.05, 0.1), (0.6, 0.1, 0.02), (0.9, 0.02, 0.3)],
    hint="Solve `margin = 1.96 * sqrt(recall * (1 - recall) / n)` for `n`. That `n` counts "
    "positives only. Divide by the prevalence, and round up last.",
    mistakes={
        "That is the number of positives. You must label many negatives to come across them.": (
            lambda r, m, p: np.ceil(1.96**2 * r * (1 - r) / m**2)
        ),
        "The margin should be squared: halving it takes four times the cases.": (
            lambda r, m, p: np.ceil(1.96**2 * r * (1 - r) / m / p)
        ),
        "You rounded the number of positives. Round only at the end.": (
            lambda r, m, p: np.ceil(np.ceil(1.96**2 * r * (1 - r) / m**2) / p)
        ),
        "Right, but round up to a whole number of cases.": (
            lambda r, m, p: 1.96**2 * r * (1 - r) / m**2 / p
        ),
    },
    praise="For a rare class, what counts is the number of its cases, not the test set's size.",
)
def cases_to_label(recall: float, margin: float, prevalence: float) -> int:
    """Return how many random cases to label to know recall to within `margin`. Round up last."""
    positives = 1.96**2 * recall * (1 - recall) / margin**2
    return int(np.ceil(positives / prevalence))


leaderboard = Question(
    "On the same 200 cases, a new model scores 0.86 and the old one 0.84. McNemar's p-value is "
    "0.45. What do you report?",
    {
        "The new model is better.": "It is ahead by four cases. Two equal models would differ "
        "that much nearly half the time.",
        "These cases cannot tell the two apart.": "Either could be the better one. If it "
        "matters, label more cases.",
        "The two models are equally good.": "A large p-value is a lack of evidence, not evidence "
        "of a tie. A real difference can hide in a small test set.",
    },
    right="b",
)

narrower = Question(
    "With 100 cases, your interval is about 9 points either side. About how many cases would "
    "bring that down to 3 points?",
    {
        "300.": "The width falls with the square root of the number of cases. Three times as "
        "many leaves about 5 points.",
        "The same 100, with more bootstrap resamples.": "More resamples pin the interval's ends "
        "down more exactly. They add no information, so it stays as wide.",
        "900.": "A third of the width takes nine times the cases.",
    },
    right="c",
)
