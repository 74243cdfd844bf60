"""Word the findings that come on request."""

import math
from collections.abc import Iterator

from howgood.report._blocks import Block, Figure, Section, Table, amount, p_value, rate
from howgood.report._findings import Findings, Prices, Rival
from howgood.report._ranking import Ranking
from howgood.report._slices import FEWEST_CASES_TO_JUDGE, Slice
from howgood.report._verdict import metric_name


def sections(found: Findings) -> Iterator[Section]:
    if found.ordinal_distance is not None:
        order = ", ".join(f'"{label}"' for label in found.matrix.index)
        text = f"On average, a prediction is {found.ordinal_distance:.3f} steps off, along {order}."
        yield Section("Ordinal distance", [text], "Lesson 02")
    if found.precision_at_prevalence:
        yield _prevalence(found, *found.precision_at_prevalence)
    if found.ranking:
        yield from _scores(found, found.ranking)
    if found.prices:
        yield _costs(found, found.prices)
    if found.rival:
        yield _comparison(found.rival)
    for column, parts in found.slices.items():
        yield _slices(found, column, parts)


def _prevalence(found: Findings, prevalence: float, precision: float) -> Section:
    rates = found.classes[found.positive]
    table = Table(
        ["Where", "Prevalence", "Precision"],
        [
            [
                "In these cases",
                f"{100 * rates['recall'].total / found.rows:.3g}%",
                rate(rates["precision"].value),
            ],
            ["As you asked", f"{100 * prevalence:.3g}%", rate(precision)],
        ],
    )
    text = (
        f'The rarer "{found.positive}" is, the fewer of the alarms are real. This takes recall and '
        "the false-positive rate to stay as they are. It is rough if false alarms are few."
    )
    return Section("Precision at another prevalence", [text, table], "Lesson 07")


def _scores(found: Findings, ranking: Ranking) -> Iterator[Section]:
    table = Table(
        [f'Scores for "{found.positive}"', "Model", "Random scores"],
        [
            ["ROC AUC", rate(ranking.roc_auc), rate(0.5)],
            ["Average precision", rate(ranking.average_precision), rate(ranking.prevalence)],
        ],
    )
    yield Section("How well the scores rank", [table, Figure("curves")], "Lesson 07")
    if ranking.calibration is not None:
        constant = ranking.prevalence * (1 - ranking.prevalence)
        text = (
            "If the scores are probabilities, the two middle columns agree. The Brier score is "
            f"{ranking.brier:.3f}. Lower is better, and giving every case the prevalence would get "
            f"{constant:.3f}."
        )
        bins = Table(
            ["Scores", "Mean score", "Share really positive", "Cases"],
            [
                [name, rate(mean), rate(share), f"{cases:,}"]
                for name, mean, share, cases in ranking.calibration.itertuples()
            ],
        )
        yield Section("Calibration", [text, bins, Figure("reliability")], "Lesson 08")


def _costs(found: Findings, prices: Prices) -> Section:
    table = Table(
        ["Policy", "Cost per case"],
        [
            ["No model: call none positive", amount(prices.calling_none)],
            ["No model: call all positive", amount(prices.calling_all)],
            ["The predictions as they are", amount(prices.as_predicted)],
        ],
    )
    lead = (
        f'Missing a case of "{found.positive}" costs {prices.miss:,.10g}, '
        f"and a false alarm costs {prices.false_alarm:,.10g}."
    )
    blocks: list[Block] = [lead, table]
    if found.ranking:
        best = found.ranking.cheapest
        rule = "call none" if math.isinf(best.name) else f"{best.name:.8g} or more"
        table.rows.append([f"The cheapest threshold: {rule}", amount(best["cost"])])
        blocks += [
            Figure("cost"),
            "That threshold was chosen on these very cases, so its cost is too kind. "
            "Confirm it on others.",
        ]
    return Section("What the mistakes cost", blocks, "Lesson 08")


def _comparison(rival: Rival) -> Section:
    result = rival.comparison
    table = Table(
        ["Model", "Accuracy", "Cases only it got right"],
        [
            ["This model", rival.first, f"{result.only_first:,}"],
            [rival.name, rival.second, f"{result.only_second:,}"],
        ],
    )
    if result.p_value >= 0.05:
        finding = "These cases cannot tell the two apart"
    else:
        winner = "This model" if result.only_first > result.only_second else "The second model"
        finding = f"{winner} is the more accurate"
    test = f"McNemar's test on {rival.first.total:,} cases, p-value {p_value(result.p_value)}"
    return Section("Against a second model", [f"{finding} ({test}).", table], "Lesson 09")


def _slices(found: Findings, column: str, parts: list[Slice]) -> Section:
    name, is_accuracy = metric_name(found), found.goal.metric == "accuracy"
    table = Table(
        [column, "Cases", name[0].upper() + name[1:], "Naive guess" if is_accuracy else "Out of"],
        [
            [
                part.name + " *" * part.is_too_small,
                f"{part.cases:,}",
                part.estimate,
                rate(part.naive_accuracy) if is_accuracy else f"{part.estimate.total:,}",
            ]
            for part in parts
        ],
    )
    caution = "About one interval in twenty misses by chance, so confirm a surprise on fresh cases."
    if any(part.is_too_small for part in parts):
        caution = f"* Too few to judge: it rests on under {FEWEST_CASES_TO_JUDGE} cases. {caution}"
    return Section(f"Slices by {column}", [table, caution], "Lesson 10")
