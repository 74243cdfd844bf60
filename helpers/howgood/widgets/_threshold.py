"""The threshold slider."""

from typing import Any

import numpy as np

from howgood import metrics
from howgood.plots._canvas import BLUE, INK, ORANGE, described, styled, titled
from howgood.widgets._slider import Slider


@styled
def threshold_slider(
    is_positive: Any, scores: Any, *, positive: str, negative: str, start: float = 0.5
) -> Slider:
    """Slide a threshold across scores from 0 to 1, with a mark for each case."""
    actual, scores = np.asarray(is_positive, dtype=bool), np.asarray(scores)
    heights = actual + np.random.default_rng(0).uniform(-0.17, 0.33, len(actual))
    ax = titled(None, "", height=5.4)
    (right,) = ax.plot([], [], "o", color=BLUE, alpha=0.55, markersize=6, markeredgewidth=0)
    (wrong,) = ax.plot([], [], "X", color=ORANGE, markersize=9, markeredgewidth=0)
    cursor = ax.axvline(start, color=INK, linewidth=2)
    ax.axhline(0.44, color=INK, linewidth=0.6)
    ax.set_yticks([0.08, 1.08], [f"Actually\n{negative}", f"Actually\n{positive}"])
    ax.set(xlim=(-0.02, 1.02), ylim=(1.42, -0.5))
    ax.set_xlabel(f"Score (at or above the threshold is called {positive})")
    corners = {
        (row, column): ax.text(
            column,
            row - 0.34,
            "",
            ha="right" if column else "left",
            va="center",
            color=BLUE if row == column else ORANGE,
            weight="bold",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 2},
        )
        for row in (0, 1)
        for column in (0, 1)
    }
    names = (negative, positive)

    def update(threshold: float) -> str:
        called = scores >= threshold
        right.set_data(scores[called == actual], heights[called == actual])
        wrong.set_data(scores[called != actual], heights[called != actual])
        cursor.set_xdata([threshold, threshold])
        matrix = metrics.confusion(actual, called, labels=[False, True])
        for (row, column), text in corners.items():
            sign = "✓" if row == column else "✗"
            text.set_text(f"{sign} {matrix.iat[row, column]} called {names[column]}")
        cells = "; ".join(
            f"{names[row]} called {names[column]}: {matrix.iat[row, column]}"
            for row, column in corners
        )
        described(ax, f"One mark for each case, placed by its score. {cells}.")
        rates = metrics.per_class(matrix).iloc[1]
        precision = "undefined" if np.isnan(rates["precision"]) else f"{rates['precision']:.2f}"
        return f"Threshold {threshold:.2f}: recall {rates['recall']:.2f}, precision {precision}"

    options = {f"{step / 100:.2f}": step / 100 for step in range(1, 100)}
    return Slider(ax, update, name="Threshold", options=options, start=start)
