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


def test_a_slider_is_also_a_still_picture():
    slider = widgets.threshold_slider([1, 0], [0.9, 0.1], positive="ill", negative="well")
    assert slider._repr_mimebundle_().keys() == {
        "application/vnd.jupyter.widget-view+json",
        "image/png",
        "text/html",
        "text/plain",
    }
