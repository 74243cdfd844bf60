"""Exercises and questions for lesson 12, "Is your model good enough?"."""

import math

from howgood import uncertainty
from howgood.exercises._exercise import exercise
from howgood.exercises._question import Question


@exercise(
    cases=[
        (["meets", "meets"],),
        (["meets", "undecided"],),
        (["undecided", "misses", "meets"],),
        (["meets", "meets", "misses"],),
    ],
    hint='Look for "misses" first, with `in`. Then look for "undecided".',
    mistakes={
        "You ship whatever does not miss. Undecided is not a pass.": (
            lambda v: "hold" if "misses" in v else "ship"
        ),
        "More labels will not rescue a model that already misses another target.": (
            lambda v: "label more" if "undecided" in v else "hold" if "misses" in v else "ship"
        ),
        "You hold a model that has missed nothing. If it is only undecided, get more labels.": (
            lambda v: "ship" if set(v) == {"meets"} else "hold"
        ),
    },
    praise="One miss outweighs any number of passes, so set only the targets that you mean.",
)
def decision(verdicts: list[str]) -> str:
    """Return "ship" if all meet, "hold" if any misses, and otherwise "label more"."""
    if "misses" in verdicts:
        return "hold"
    return "label more" if "undecided" in verdicts else "ship"


_RECALLS = {"apple": (0.85, 0.95), "pear": (0.55, 0.9), "plum": (0.3, 0.6), "fig": (0.62, 0.78)}


@exercise(
    cases=[(_RECALLS, 0.8), (_RECALLS, 0.7), (_RECALLS, 0.5)],
    hint="A class surely falls short when even the high end is below the target.",
    mistakes={
        "You tested the low end, so your list has the undecided classes too.": (
            lambda r, target: [name for name, (low, _) in r.items() if low < target]
        ),
        "You judged by the middle of the interval. Some of those classes may only be unlucky.": (
            lambda r, target: [name for name, ends in r.items() if sum(ends) / 2 < target]
        ),
    },
    praise="Those go in the memo as failures. The undecided ones go in as open questions.",
)
def surely_short(intervals: dict[str, tuple[float, float]], target: float) -> list[str]:
    """Return the classes whose recall misses the target, in the order given."""
    return [name for name, (low, high) in intervals.items() if high < target]


def _first_whose_high_end_reaches(total: int, target: float) -> int:
    return next(n for n in range(total + 1) if uncertainty.wilson_interval(n, total).high >= target)


@exercise(
    cases=[(100, 0.75), (40, 0.5), (20, 0.9)],
    hint="Loop over `range(total + 1)`, and return the first count for which "
    "`uncertainty.wilson_interval(right, total).low` reaches the target.",
    mistakes={
        "That many put the score on the target, which leaves the verdict undecided.": (
            lambda total, target: math.ceil(total * target)
        ),
        "That many only avoid a miss. To meet the target, the low end must reach it.": (
            _first_whose_high_end_reaches
        ),
    },
    praise="Run this before you label. If it says None, the test is too small to be passed.",
)
def right_needed(total: int, target: float) -> int | None:
    """Return the fewest right answers that meet the target, or None if even all would not."""
    for right in range(total + 1):
        if uncertainty.wilson_interval(right, total).low >= target:
            return right
    return None


too_good = Question(
    "A colleague's file gets the verdict meets, with a very narrow interval. What do you ask "
    "first?",
    {
        "Nothing: a narrow interval means that the result can be trusted.": "An interval allows "
        "for luck, and for nothing else. A leak gives a narrow interval around the wrong number.",
        "How were these cases kept apart from fitting and tuning?": "The file cannot show it, "
        "and every number in the report depends on it.",
        "Does it also meet the target on other metrics?": "Worth asking later. But if the test "
        "set leaked, every metric is flattered alike.",
    },
    right="b",
)

moving_target = Question(
    "You agreed on a recall target of 0.80. The interval is 0.74 to 0.85, and the release is "
    "tomorrow. What do you write?",
    {
        "Undecided, with the number of labels that would settle it and the risk of shipping.": (
            "Your manager may still ship, but will know what the bet is."
        ),
        "It meets a target of 0.70.": "A target chosen after the result can always be met. "
        "Report against the one that you agreed on.",
        "It meets the target, because the interval reaches above 0.80.": "It reaches below, "
        "too. These cases cannot tell which side the truth is on.",
    },
    right="a",
)
