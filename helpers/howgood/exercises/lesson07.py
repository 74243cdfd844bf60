"""Exercises and questions for lesson 07, "What if positives are rare?"."""

import numpy as np

from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question


@exercise(
    cases=[(0.94, 0.01, 0.01), (0.8, 0.1, 0.3), (0.5, 0.05, 0.6)],
    hint="Two kinds of case raise no alarm: negatives left alone, `(1 - prevalence) * (1 - fpr)`, "
    "and positives missed. What share of those is the first kind?",
    mistakes={
        "That is precision, the trust you can put in an alarm. Look at the cases with none.": (
            lambda r, f, p: p * r / (p * r + (1 - p) * f)
        ),
        "That is specificity. It starts from the truth, and you start from the prediction.": (
            lambda r, f, p: 1 - f
        ),
        "You left out the prevalence, as if half of all cases were positive.": (
            lambda r, f, p: (1 - f) / ((1 - f) + (1 - r))
        ),
    },
    praise="This is the negative predictive value. Rarity makes alarms doubtful, and silence safe.",
)
def trust_in_silence(recall: float, fpr: float, prevalence: float) -> float:
    """Of the cases that raise no alarm, return the share that really are negative."""
    left_alone = (1 - prevalence) * (1 - fpr)
    missed = prevalence * (1 - recall)
    return left_alone / (left_alone + missed)


@exercise(
    cases=[
        (np.array([True, True, False, False]), np.array([0.9, 0.6, 0.6, 0.2])),
        (np.array([True, False, False, True, False]), np.array([3, 3, 1, 2, 3])),
        (np.array([False, True, True]), np.array([0.1, 0.5, 0.4])),
    ],
    hint="Make all the pairs as the lesson did. Add the share that the positive wins to half the "
    "share that are level.",
    mistakes={
        "You counted a tie as a loss. It is worth half.": (
            lambda a, s: (s[a][:, None] > s[~a]).mean()
        ),
        "You counted a tie as a win. It is worth half.": (
            lambda a, s: (s[a][:, None] >= s[~a]).mean()
        ),
    },
    praise="That is what `roc_auc_score` does. A model that scores every case the same gets 0.5.",
)
def auc_with_ties(actual: np.ndarray, scores: np.ndarray) -> float:
    """Return the ROC AUC by comparing pairs. A pair with equal scores counts as half a win."""
    lead = scores[actual][:, None] - scores[~actual][None, :]
    return (lead > 0).mean() + (lead == 0).mean() / 2


@exercise(
    cases=[(0.94, 0.01, 0.9), (0.8, 0.2, 0.5), (0.5, 0.05, 0.75)],
    hint="Real alarms make up `prevalence * recall` of all cases. For the wanted precision, false "
    "ones may be `(1 - precision) / precision` times as many. They come from the negatives.",
    mistakes={
        "That is false alarms as a share of all cases. The rate is a share of the negatives.": (
            lambda r, p, wanted: p * r * (1 - wanted) / wanted
        ),
        "That is the share of the alarms that may be false, not the share of the negatives.": (
            lambda r, p, wanted: 1 - wanted
        ),
    },
    praise="For 90% precision at 1% prevalence, our detector would need about a tenth of its "
    "present false-positive rate.",
)
def allowed_fpr(recall: float, prevalence: float, precision: float) -> float:
    """Return the false-positive rate at which the model has exactly this precision."""
    false_alarms = prevalence * recall * (1 - precision) / precision
    return false_alarms / (1 - prevalence)


screening = Question(
    "One person in 1,000 has a disease. A test finds 99% of them, and wrongly flags 1% of the "
    "healthy. You are flagged. About how likely are you to be ill?",
    {
        "99%.": "That is the recall: the chance of a flag if you are ill. You want the chance "
        "of being ill if you are flagged.",
        "50%.": "It would be, if 1 person in 100 were ill. This disease is ten times rarer.",
        "9%.": "Of 1,000 people, 1 is ill and flagged, and about 10 are healthy and flagged. "
        "You are one of those 11.",
    },
    right="c",
)

balanced_test_set = Question(
    "A fraud model was tested on a set that is half fraud. In real life, fraud is rare but looks "
    "the same. Which number should you expect to fall?",
    {
        "Precision.": "There will be far more honest payments for each fraud, so far more false "
        "alarms for each real one.",
        "Recall.": "Recall looks only at the frauds. If they look the same, the same share is "
        "found, however few they are.",
        "ROC AUC.": "It compares one fraud with one honest payment, so the mix makes no "
        "difference. That is why it cannot warn you.",
    },
    right="a",
)
