"""Choose what a lesson shows on its slides."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from teaching.lessons import Lesson, tags
from teaching.rendering import render


class Slide(NamedTuple):
    kind: str
    heading: str
    content: str


def deck(lesson: Lesson) -> str:
    return render("slides.html", lesson=lesson, slides=list(_slides(lesson)))


def _slides(lesson: Lesson) -> Iterator[Slide]:
    """The guess, every figure and displayed formula, and the cells that are tagged `slide`."""
    heading = ""
    for cell in lesson.cells:
        if cell.cell_type == "code":
            yield from _outputs(cell, heading)
            continue
        if cell.source.startswith("## "):
            heading = cell.source.splitlines()[0].removeprefix("## ")
        if "guess" in tags(cell):
            yield Slide("guess", "Hands up", lesson.guess)
        if "slide" in tags(cell):
            yield Slide("table", heading, cell.source)
        for formula in re.findall(r"^\$\$(.+)\$\$$", cell.source, re.MULTILINE):
            yield Slide("formula", heading, formula)


def _outputs(cell: Any, heading: str) -> Iterator[Slide]:
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            yield Slide("figure", heading, data["text/html"])
        elif "slide" in tags(cell) and "text/html" in data:
            yield Slide("frame", heading, data["text/html"])
        elif "slide" in tags(cell):
            yield Slide("lines", heading, output.get("text") or data["text/plain"])
