"""Pictures of a confusion matrix."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any, Literal

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm

from howgood import metrics
from howgood._errors import InputError
from howgood._words import shortened
from howgood.plots._canvas import INK, LIGHT_BLUE, LIGHT_ORANGE, described, styled, titled
from howgood.plots._charts import bars

_MOST_CLASSES_DRAWN = 12
_MOST_CLASSES_WORDED = 3
# Both ramps end light, so dark text keeps a contrast above 4.5 to 1 in every cell.
RIGHT_COLOURS = LinearSegmentedColormap.from_list("right", ["#EEF6FC", LIGHT_BLUE])
WRONG_COLOURS = LinearSegmentedColormap.from_list("wrong", ["#FFFAF5", LIGHT_ORANGE])


@styled
def matrix(
    counts: Any,
    *,
    title: str,
    share: Literal["row", "column"] | None = None,
    words: Sequence[Sequence[str]] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a confusion matrix, with its correct cells ticked.

    `share` shows each cell as a share of its row or its column. `words` replaces the captions
    ("Dog called Cat"). Past 12 classes no grid is legible, so the commonest confusions are drawn.
    """
    table = metrics.from_counts(counts)
    size = len(table)
    if size > _MOST_CLASSES_DRAWN:
        return confusions(table, title=title, ax=ax)
    values = _shares(table, share)
    small = size > _MOST_CLASSES_WORDED
    in_panel = ax is not None
    ax = titled(ax, title, height=6.6 if small else 2.6 + size)
    _paint(ax, values, [_tick(label, size) for label in table.index])

    cells = []
    for row, column in product(range(size), repeat=2):
        value = values[row, column]
        text = "–" if np.isnan(value) else f"{value:.0%}" if share else f"{value:,.0f}"
        called = f"{table.index[row]} called {table.columns[column]}"
        caption = words[row][column] if words else called
        cells.append(f"{caption}: {text}")
        tick = "✓" if row == column else ""
        if small:
            _write(ax, row + 0.52, column, tick + text, 11.5 if size > 6 else 15, bool(tick))
        else:
            room = (36 if in_panel else 66) // size
            _write(ax, row + 0.36, column, f"{tick} {text}".strip(), 24, True)
            _write(ax, row + 0.73, column, _broken(caption, room), 13, False)
    kind = f"shares of each {share}" if share else "counts"
    return described(ax, f"Confusion matrix of {kind}, actual class in rows. {'; '.join(cells)}.")


def confusions(counts: Any, *, title: str, most: int = 10, ax: Axes | None = None) -> Axes:
    """Draw the commonest confusions as bars."""
    worst = metrics.commonest_confusions(counts, most=most)
    names = [
        f"{shortened(str(actual), 18)} called {shortened(str(predicted), 18)}"
        for actual, predicted in zip(worst["actual"], worst["predicted"], strict=True)
    ]
    mistakes = pd.Series(worst["count"].to_numpy(), index=names)
    if mistakes.empty:
        mistakes = pd.Series({"No mistakes": 0})
    return bars(mistakes, title=title, xlabel="Cases", ax=ax)


def _shares(table: pd.DataFrame, share: str | None) -> np.ndarray:
    if share not in (None, "row", "column"):
        raise InputError(f'`share` is "row", "column" or None, not {share!r}.')
    counts = table.to_numpy(dtype=float)
    with np.errstate(invalid="ignore"):
        return counts / counts.sum(axis=int(share == "row"), keepdims=True) if share else counts


def _paint(ax: Axes, values: np.ndarray, ticks: list[str]) -> None:
    correct = np.eye(len(values), dtype=bool)
    for colours, hidden in ((RIGHT_COLOURS, ~correct), (WRONG_COLOURS, correct)):
        # In a large grid the mistakes get their own scale, or they would all look white.
        scale = values[~hidden] if len(values) > _MOST_CLASSES_WORDED else values
        sns.heatmap(
            np.nan_to_num(values),
            mask=hidden,
            cmap=colours,
            norm=PowerNorm(0.5, vmin=0, vmax=np.nan_to_num(scale).max() or 1),
            vmin=0,
            vmax=1,
            cbar=False,
            linewidths=3,
            linecolor="white",
            xticklabels=False,
            yticklabels=False,
            ax=ax,
        )
    centres = np.arange(len(ticks)) + 0.5
    crowded = len(ticks) * max(map(len, ticks)) > 70
    ax.set_xticks(centres, ticks, rotation=90 if crowded else 0)
    ax.set_yticks(centres, ticks)
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0)
    ax.set_xlabel("Predicted", fontweight="bold", labelpad=8)
    ax.set_ylabel("Actual", fontweight="bold")


def _broken(caption: str, room: int) -> str:
    """Break a long caption in two where its sense breaks."""
    lines = (
        [caption]
        if len(caption) <= room
        else re.split(r"(?<=:) | (?=called )", caption, maxsplit=1)
    )
    return "\n".join(shortened(line, room) for line in lines)


def _tick(label: object, size: int) -> str:
    return shortened(str(label), 20 if size <= _MOST_CLASSES_WORDED else 14)


def _write(ax: Axes, y: float, column: int, text: str, size: float, bold: bool) -> None:
    weight = "bold" if bold else "normal"
    ax.text(column + 0.5, y, text, ha="center", va="center", size=size, weight=weight, color=INK)
