"""Exercises and questions for lesson 05, "Is it a 1?"."""

import numpy as np

from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question

_DIGITS = [
    (np.array([1, 8, 8, 2, 1, 7, 8, 1]), np.array([1, 1, 1, 1, 0, 0, 0, 1], dtype=bool)),
    (np.array([1, 1, 1, 2, 2, 7, 7, 7, 7]), np.array([1, 1, 1, 1, 1, 0, 0, 1, 0], dtype=bool)),
    (np.array([4, 1, 9, 9, 9, 1, 1, 3]), np.array([1, 1, 0, 0, 0, 1, 0, 0], dtype=bool)),
]
_FLAGS = [(digits == 1, called) for digits, called in _DIGITS]


@exercise(
    cases=_FLAGS,
    hint="`~actual` marks the images that are not ones. What share of those is `predicted` true "
    "for?",
    mistakes={
        "You divided by the images called one. That gives 1 minus precision.": (
            lambda a, p: (p & ~a).sum() / p.sum()
        ),
        "You divided by all the images. Only those that are not ones can raise a false alarm.": (
            lambda a, p: (p & ~a).mean()
        ),
        "That is specificity, the share of them that were left alone.": (
            lambda a, p: (~p[~a]).mean()
        ),
    },
    praise="For our detector it is about 0.01. Try `false_positive_rate(y_train, predicted)`.",
)
def false_positive_rate(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Of the images that are not ones, return the share called one. Both arrays are boolean."""
    return predicted[~actual].mean()


@exercise(
    cases=_DIGITS,
    hint="Keep `digits[predicted & (digits != 1)]`. Then `np.bincount` counts each digit, and "
    "`argmax` finds the largest count.",
    mistakes={
        "You kept the real ones, which are called one most of all. They are not impostors.": (
            lambda d, p: np.bincount(d[p]).argmax()
        ),
        "That is how many times it happened. Return the digit itself.": (
            lambda d, p: np.bincount(d[p & (d != 1)]).max()
        ),
    },
    praise="Try `worst_impostor(digits[train], predicted)`, and look for that digit in the "
    "gallery.",
)
def worst_impostor(digits: np.ndarray, predicted: np.ndarray) -> int:
    """Return the digit, other than 1, that caused the most false alarms."""
    impostors = digits[predicted & (digits != 1)]
    return int(np.bincount(impostors).argmax())


@exercise(
    cases=[
        (
            np.array([1, 1, 0, 1, 1, 1, 0, 0], dtype=bool),
            np.array([1, 0, 1, 1, 1, 1, 1, 1], dtype=bool),
            np.array([0, 0, 0, 1, 1, 1, 1, 1]),
        ),
        (*_FLAGS[1], np.array([0, 1, 2, 0, 1, 2, 0, 1, 2])),
        (*_FLAGS[0], np.array([0, 0, 0, 0, 1, 1, 1, 1])),
    ],
    hint="Loop over `np.unique(fold)`. `actual & (fold == k)` marks the ones in fold `k`.",
    mistakes={
        "Those are the folds' accuracies. Recall looks only at the ones.": (
            lambda a, p, f: [(a == p)[f == k].mean() for k in np.unique(f)]
        ),
        "Those are the folds' precisions: you divided by the images called one.": (
            lambda a, p, f: [a[p & (f == k)].mean() for k in np.unique(f)]
        ),
        "That is the recall of all the folds pooled. Return a list, with one for each fold.": (
            lambda a, p, f: p[a].mean()
        ),
    },
    praise="The spread between folds is a first hint of how far to trust a score.",
)
def recall_by_fold(actual: np.ndarray, predicted: np.ndarray, fold: np.ndarray) -> list[float]:
    """Return each fold's recall, in order. `fold` holds each image's fold number: 0, 1, ..."""
    return [predicted[actual & (fold == k)].mean() for k in np.unique(fold)]


what_98_says = Question(
    "The detector is 98% accurate, and the naive guess is 89% accurate. Which is fair to say?",
    {
        'When it says "one", it is right 98% of the time.': "That would be its precision, which "
        "is 92%. Accuracy is lifted by all the easy images that are not ones.",
        "The 98% means nothing, because ones are rare.": "Too harsh. It shows that most of the "
        "naive guess's mistakes have gone. What it hides is the kind of those that remain.",
        "It removes most of the naive guess's mistakes, but the 98% hides their kind.": "For the "
        "kind, you need the matrix, or precision and recall.",
    },
    right="c",
)

second_look = Question(
    "You open the test set, dislike the score, adjust the model and score it again, ten times "
    "over. What is the best of those scores worth?",
    {
        "It is probably too high.": "You chose the model that suits these very images, luck "
        "included. Make such choices by cross-validation. Lesson 11 measures the damage.",
        "It is fair, because the model was never fitted on those images.": "`fit` never saw "
        "them, but you did, and you steered by what you saw.",
        "It is more reliable, because you measured ten times.": "You measured ten different "
        "models once each, and kept the luckiest measurement.",
    },
    right="a",
)
