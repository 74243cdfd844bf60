"""Exercises and questions for lesson 06, "Which mistake is worse?"."""

import numpy as np

from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question

_ACTUAL = np.array([0, 0, 1, 0, 0, 1, 1, 0, 1, 1], dtype=bool)
_SCORES = np.array([0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])


@exercise(
    cases=[(_ACTUAL, _SCORES, threshold) for threshold in (0.5, 0.15, 0.7, 0.85)],
    hint="`scores >= threshold` marks the cases called positive, and `~actual` the negatives.",
    mistakes={
        "Those are the misses, the false negatives. A false alarm is a negative called positive.": (
            lambda a, s, t: (a & (s < t)).sum()
        ),
        "That is all the alarms, the true ones too.": lambda a, s, t: (s >= t).sum(),
        "Nearly: a score equal to the threshold counts as positive. Use `>=`.": (
            lambda a, s, t: (~a & (s > t)).sum()
        ),
    },
    praise="Lowering the threshold can only keep this count or raise it.",
)
def false_alarms(actual: np.ndarray, scores: np.ndarray, threshold: float) -> int:
    """Return how many negative cases score at or above the threshold. `actual` is boolean."""
    return (~actual & (scores >= threshold)).sum()


@exercise(
    cases=[(117, 17, 31, 2.0), (24, 2, 6, 0.5), (9, 7, 1, 3.0)],
    hint="Work out precision and recall from the counts, then use the lesson's formula.",
    mistakes={
        "That is F1: `beta` has no effect on your result.": (
            lambda tp, fp, fn, beta: 2 * tp / (2 * tp + fp + fn)
        ),
        "Precision and recall have changed places. A large `beta` should favour recall.": (
            lambda tp, fp, fn, beta: (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fp + fn)
        ),
        "You used `beta` where the formula has its square.": (
            lambda tp, fp, fn, beta: (1 + beta) * tp / ((1 + beta) * tp + beta * fn + fp)
        ),
    },
    praise="It agrees with `fbeta_score`. Notice that the true negatives play no part.",
)
def f_beta(tp: int, fp: int, fn: int, beta: float) -> float:
    """Return F-beta from the counts."""
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)


@exercise(
    cases=[(_ACTUAL, _SCORES, required) for required in (0.8, 0.6, 0.9, 0.7)],
    hint="Try each score as the threshold. Precision is `actual[scores >= threshold].mean()`. "
    "It does not rise steadily, so try them all.",
    mistakes={
        "That is the highest threshold that qualifies. It throws away good fruit for nothing.": (
            lambda a, s, required: max(t for t in s if a[s >= t].mean() >= required)
        ),
        "That threshold reaches the required recall. The fruit line needs precision.": (
            lambda a, s, required: max(t for t in s if (s[a] >= t).mean() >= required)
        ),
        "A precision equal to the required one is good enough. Use `>=`.": (
            lambda a, s, required: min(t for t in s if a[s >= t].mean() > required)
        ),
    },
    praise="Fix the rate that you must have, then get as much of the other as you can.",
)
def threshold_for_precision(actual: np.ndarray, scores: np.ndarray, required: float) -> float:
    """Return the lowest of the scores that, as a threshold, gives `required` precision or more."""
    return min(t for t in scores if actual[scores >= t].mean() >= required)


spam = Question(
    "A filter deletes spam unseen, and spam is the positive class. Losing a real message is far "
    "worse than seeing some spam. What do you do?",
    {
        "Lower the threshold, for more recall.": "That catches more spam and deletes more real "
        "mail. A real message called spam is a false positive.",
        "Raise the threshold, for more precision.": "The costly mistake is the false positive, "
        "so delete only when the model is very sure.",
        "Keep 0.5, because the model was trained for it.": "Training knew nothing of your costs. "
        "0.5 treats the two mistakes as equally bad.",
    },
    right="b",
)

lower_threshold = Question(
    "You lower the threshold, with the same model and the same cases. What is certain?",
    {
        "Recall does not fall.": "Every case that was called positive still is, so no found "
        "case is lost.",
        "Precision falls.": "It usually does. But if the next case to cross the line is a real "
        "positive, precision rises.",
        "The model now tells the classes apart better.": "The scores have not changed at all. "
        "You have traded one kind of mistake for the other.",
    },
    right="a",
)
