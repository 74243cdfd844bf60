from howgood import widgets


def moved(slider, label):
    """Move the slider, and return the new picture's HTML."""
    before = slider.image.value.partition(" alt=")[0]
    slider.control.label = label
    assert not slider.image.value.startswith(before)
    return slider.image.value


def test_threshold():
    slider = widgets.threshold_slider(
        [1, 1, 0, 0], [0.9, 0.3, 0.6, 0.1], positive="ill", negative="well"
    )
    assert "recall 0.50, precision 0.50" in slider.image.value
    assert "recall 1.00, precision 0.67" in moved(slider, "0.30")
    assert "precision undefined" in moved(slider, "0.99")


def test_balance():
    slider = widgets.balance_slider(lambda share: {"A": share, "B": share / 2}, name="Share")
    assert "a 0.60, b 0.30" in moved(slider, "60%")


def test_prevalence():
    slider = widgets.prevalence_slider(0.8, 0.1)
    assert "80 real alarms, 90 false alarms, 20 missed, 810 rightly" in moved(slider, "10%")


def test_cost():
    slider = widgets.cost_slider([1, 1, 0, 0], [0.9, 0.3, 0.6, 0.1], false_alarm=8)
    assert "Cheapest threshold 0.30, at 2.00 per case" in slider.image.value
    assert "Cheapest threshold 0.90, at 1.00 per case" in moved(slider, "0.5")


def test_size():
    slider = widgets.size_slider(0.73, target=0.75)
    assert "0.636 to 0.807, undecided" in slider.image.value
    assert "misses the target" in moved(slider, "2,000")


def test_a_slider_is_also_a_still_picture():
    slider = widgets.threshold_slider([1, 0], [0.9, 0.1], positive="ill", negative="well")
    assert slider._repr_mimebundle_().keys() == {
        "application/vnd.jupyter.widget-view+json",
        "image/png",
        "text/html",
        "text/plain",
    }
