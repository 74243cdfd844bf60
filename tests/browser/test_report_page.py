import numpy as np
import pytest

from driving import serious_faults
from howgood import data
from howgood.report import evaluate

SIXTY = np.arange(600) % 60
REPORTS = {
    "meets, with everything": lambda: evaluate(
        data.load_payment_predictions(),
        positive="Very late",
        score="chance_very_late",
        miss_cost=200,
        false_alarm_cost=30,
        compare="logistic",
        slice_by="age",
    ),
    "undecided": lambda: evaluate(data.load_pets()),
    "misses, with 60 classes": lambda: evaluate(SIXTY, np.sort(SIXTY)),
    "markup": lambda: evaluate(["<img src=//example.org/x>", "猫"], ["猫", "猫"]),
}


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_the_page_stands_alone_and_is_accessible(page, tmp_path, report):
    (tmp_path / "report.html").write_text(report().to_html(), encoding="utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    verdict = page.locator(".hg-verdict").bounding_box()
    assert verdict["y"] + verdict["height"] < page.viewport_size["height"]
    assert serious_faults(page) == []
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 380
